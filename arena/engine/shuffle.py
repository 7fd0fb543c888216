"""All randomness, derived from a seed in a way that no Python release can change."""

import sys
from array import array
from collections.abc import Sequence
from hashlib import blake2b, sha256, shake_256

_BIG_ENDIAN = sys.byteorder == "big"


def seed_key(seed: int) -> bytes:
    """The secret from which everything in a match is derived."""
    return sha256(b"uno-arena key %d" % seed).digest()


def derive(key: bytes, purpose: bytes, number: int) -> bytes:
    """A keyed hash: it reveals nothing of `key` or of anything else derived from it."""
    return blake2b(b"%b %d" % (purpose, number), key=key, digest_size=32).digest()


def shuffled(cards: Sequence[int], key: bytes) -> bytearray:
    """Each 64 bits of SHAKE-256(key), little-endian, modulo the cards left, pick the next card."""
    count = len(cards)
    # The first half is ballast. Compiled, a list pops in place only while it stays over half full.
    left = [*cards] * 2
    numbers = array("Q", shake_256(key).digest(8 * count))
    if _BIG_ENDIAN:
        numbers.byteswap()
    tickets, order = numbers, bytearray(count)
    for place in range(count):
        pick = tickets[place] % (count - place)
        order[place] = left.pop(count + pick)
    return order
