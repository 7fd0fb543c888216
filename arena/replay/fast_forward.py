"""Plays recorded moves with no pause between them."""

from arena.engine import Round, turns
from arena.engine.round import position_of
from arena.replay.file import NO_UNO_CALL


def play_round(state: Round, record: bytes, at: int) -> int:
    """From `at` to the end of the round or of the record, or to a move that is not legal."""
    position = position_of(state)
    turns.make_forced_moves(position)
    while at < len(record) and position.allows(record[at] & ~NO_UNO_CALL):
        turns.apply(position, record[at] & ~NO_UNO_CALL, record[at] < NO_UNO_CALL)
        turns.make_forced_moves(position)
        at += 1
    return at
