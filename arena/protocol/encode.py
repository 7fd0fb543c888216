"""Writes a seat's turns as protobuf bytes.

This runs for every decision, so it builds no message objects.
Nearly every number in a turn is below 128, so it is its own one-byte varint.
"""

from functools import lru_cache
from struct import pack

from arena.engine import Event, Game, Move, Round, Rules
from arena.engine.rules import MAX_SEATS
from arena.protocol.plain import to_message
from arena.protocol.v1 import game_pb2, player_pb2

DECIDE_METHOD = "/arena.v1.PlayerService/Decide"


class _Varints(dict[int, bytes]):
    def __missing__(self, number: int) -> bytes:
        encoded = (
            bytes([number]) if number < 128 else b"%c%b" % (number % 128 + 128, self[number >> 7])
        )
        if number < 16384:
            self[number] = encoded
        return encoded


_VARINT = _Varints()
_TURN: bytes = b"%b\x20%b\x28%c\x32%c%b\x3a%c%b\x42%c%b%b\x60%c\x68%c%b"


@lru_cache(maxsize=16384)
def _public_part(fields: tuple[int | None, ...]) -> bytes:
    names = ("kind", "seat", "card", "color", "number", "other")
    values = dict(zip(names, fields, strict=True))
    return game_pb2.Event(**values).SerializeToString()  # type: ignore[arg-type]


class _EventFields(dict[Event, bytes]):
    """Events as one seat sees them, each wrapped as a field of its parent message."""

    def __init__(self, seat: int, tag: int) -> None:
        self._seat, self._tag = seat, tag

    def __missing__(self, event: Event) -> bytes:
        body = _public_part(event[:6])
        if event.cards and event.seat == self._seat:
            body += b"\x3a%c%b" % (len(event.cards), bytes(event.cards))
        field = b"%c%b%b" % (self._tag, _VARINT[len(body)], body)
        if len(event.cards) < 2:  # longer lists hardly ever recur
            self[event] = field
        return field


_TURN_EVENTS = [_EventFields(seat, 0x7A).__getitem__ for seat in range(MAX_SEATS)]
_END_EVENTS = [_EventFields(seat, 0x3A).__getitem__ for seat in range(MAX_SEATS)]
_TOP = {
    direction: {
        face: b"\x48%c\x50%c\x58%c" % (face.card, face.color, direction == 1)
        for face in Move
        if face.card and face.color
    }
    for direction in (1, -1)
}


def request_head(rules: Rules, seats: int, seat: int) -> bytes:
    """The start of every request to one seat. A request is its parts joined together."""
    values = {"rules": rules.options(), "seats": seats, "seat": seat}
    return to_message(player_pb2.DecideRequest, values).SerializeToString()


def clock_field(remaining: float, increment: float) -> bytes:
    return pack("<BBBdBd", 0x22, 18, 0x09, remaining, 0x11, increment)


def _identity(number: int, seed: bytes, round_number: int) -> bytes:
    return b"\x08%b\x11%b\x18%b" % (_VARINT[number], seed, _VARINT[round_number])


def _scores(tag: int, scores: tuple[int, ...]) -> bytes:
    packed = b"".join(map(_VARINT.__getitem__, scores))
    return b"%c%c%b" % (tag, len(packed), packed)


def turn_head(number: int, seed: bytes, round_number: int, scores: tuple[int, ...]) -> bytes:
    """The fields of a turn that stay the same for a whole round."""
    return _identity(number, seed, round_number) + _scores(0x72, scores)


def turn_field(head: bytes, state: Round, events_seen: int) -> bytes:
    """The turn of `state.to_move`, who has already been sent `events_seen` events."""
    seat, legal, hands = state.to_move, state.legal, state._hands
    hand = hands[seat]
    body = _TURN % (
        head,
        _VARINT[state.turn_number],
        state.decision,
        len(legal),
        bytes(legal),
        len(hand),
        hand,
        len(hands),
        bytes(map(len, hands)),
        _TOP[state.direction][state._face],
        len(state._pile),
        state.pending_draw,
        b"".join(map(_TURN_EVENTS[seat], state._log[events_seen:])),
    )
    return b"\x32%b%b" % (_VARINT[len(body)], body)


def round_end_field(
    number: int, seed: bytes, game: Game, ended: Round, seat: int, events_seen: int
) -> bytes:
    """The end of the round `ended`, once `game` has scored it."""
    assert ended.winner is not None
    ranks = bytes(game.ranks or ())
    body = b"%b\x20%c%b\x32%c%b%b" % (
        _identity(number, seed, game.round_number - (not ranks)),
        ended.winner,
        _scores(0x2A, game.scores),
        len(ranks),
        ranks,
        b"".join(map(_END_EVENTS[seat], ended._log[events_seen:])),
    )
    return b"\x2a%b%b" % (_VARINT[len(body)], body)
