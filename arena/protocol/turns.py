"""Writes a seat's turns as protobuf bytes, straight from a position.

This runs for every decision, so it builds no message objects. A tag is a field's number times 8,
plus its wire type. Nearly every number in a turn is below 128, so it is its own one-byte varint.
"""

from arena.engine import log
from arena.engine.codes import CARD_OF, COLOR_OF, JUMPED_IN
from arena.engine.position import Position
from arena.engine.tape import Tape


def turn_head(game: int, seed: bytes, round_number: int, scores: tuple[int, ...]) -> bytes:
    """The fields of a turn that stay the same for a whole round."""
    tape = Tape(32)
    _identity(tape, game, seed, round_number)
    _numbers(tape, 0x72, scores)
    return tape.written()


def turn_field(tape: Tape, head: bytes, position: Position, log_seen: int) -> bytearray:
    """The turn of the seat to move, who knows the log up to `log_seen`. `tape` is for scratch."""
    seat, tape.size = position.to_move, 0
    whole = _open(tape, 0x32)
    tape.extend(head)
    _number(tape, 0x20, position.turn_number)
    tape.put_two(0x28, position.decision)
    legal = _open(tape, 0x32)
    position.write_legal(tape)
    _close(tape, legal)
    tape.put_two(0x3A, position.hand(seat).size)
    position.hand(seat).write(tape)
    tape.put_two(0x42, position.seats)
    for other in range(position.seats):
        tape.put(position.hand(other).size)
    tape.put_two(0x48, CARD_OF[position.face])
    tape.put_two(0x50, COLOR_OF[position.face])
    tape.put_two(0x58, position.direction == 1)
    tape.put_two(0x60, position.pile_size)
    tape.put_two(0x68, position.pending_draw)
    _events(tape, 0x7A, position, log_seen, seat)
    _close(tape, whole)
    return tape.data[: tape.size]  # one copy, where `written` makes two


def round_end_field(
    game: int,
    seed: bytes,
    round_number: int,
    scores: tuple[int, ...],
    ranks: tuple[int, ...],
    ended: Position,
    log_seen: int,
    seat: int,
) -> bytes:
    tape = Tape(128)
    whole = _open(tape, 0x2A)
    _identity(tape, game, seed, round_number)
    tape.put_two(0x20, ended.winner)
    _numbers(tape, 0x2A, scores)
    _numbers(tape, 0x32, ranks)
    _events(tape, 0x3A, ended, log_seen, seat)
    _close(tape, whole)
    return tape.written()


def _identity(tape: Tape, game: int, seed: bytes, round_number: int) -> None:
    _number(tape, 0x08, game)
    tape.put(0x11)
    tape.extend(seed)
    _number(tape, 0x18, round_number)


def _events(tape: Tape, tag: int, position: Position, at: int, viewer: int) -> None:
    entries = position.log.data
    while at < position.log.size:
        kind, seat, value, cards = entries[at], entries[at + 1], entries[at + 2], entries[at + 3]
        at += 4
        event = _open(tape, tag)
        tape.put_two(0x08, kind)
        if seat:
            tape.put_two(0x10, seat)
        if kind <= JUMPED_IN:
            tape.put_two(0x18, CARD_OF[value])
            if COLOR_OF[value]:
                tape.put_two(0x20, COLOR_OF[value])
        elif log.names_another_seat(kind):
            tape.put_two(0x30, value)
        elif number := log.number_of(position, kind, value, cards):
            _number(tape, 0x28, number)
        if cards and seat == viewer:
            tape.put_two(0x3A, cards)
            for place in range(at, at + cards):
                tape.put(entries[place])
        at += cards
        _close(tape, event)


def _numbers(tape: Tape, tag: int, numbers: tuple[int, ...]) -> None:
    start = _open(tape, tag)
    for number in numbers:
        _varint(tape, number)
    _close(tape, start)


def _number(tape: Tape, tag: int, number: int) -> None:
    tape.put(tag)
    _varint(tape, number)


def _varint(tape: Tape, number: int) -> None:
    while number > 127:
        tape.put(number & 127 | 128)
        number >>= 7
    tape.put(number)


def _open(tape: Tape, tag: int) -> int:
    """Begins a field whose length `_close` fills in."""
    tape.put_two(tag, 0)
    return tape.size


def _close(tape: Tape, start: int) -> None:
    length = tape.size - start
    if length < 128:
        tape.data[start - 1] = length
    else:
        longer = Tape(4)
        _varint(longer, length)
        tape.data[start - 1 : start] = longer.written()
        tape.size += longer.size - 1
