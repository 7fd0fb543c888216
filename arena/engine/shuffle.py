"""All randomness, derived from a seed in a way that no Python release can change."""

from collections.abc import Sequence
from hashlib import blake2b, sha256, shake_256
from operator import mod
from struct import unpack


def seed_key(seed: int) -> bytes:
    """The secret from which everything in a match is derived."""
    return sha256(b"uno-arena key %d" % seed).digest()


def derive(key: bytes, purpose: bytes, number: int) -> bytes:
    """A keyed hash: it reveals nothing of `key` or of anything else derived from it."""
    return blake2b(b"%b %d" % (purpose, number), key=key, digest_size=32).digest()


def shuffled(cards: Sequence[int], key: bytes) -> bytearray:
    """Each 64 bits of SHAKE-256(key), little-endian, modulo the cards left, pick the next card."""
    count = len(cards)
    tickets = unpack(f"<{count}Q", shake_256(key).digest(8 * count))
    return bytearray(map(list(cards).pop, map(mod, tickets, range(count, 0, -1))))
