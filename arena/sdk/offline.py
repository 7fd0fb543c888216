"""Makes a `Turn` from a view, for code that has no referee."""

from collections.abc import Sequence
from functools import lru_cache

from arena.engine import View
from arena.protocol.encode import request_head, view_field
from arena.sdk.turn import Call, RoundMemory, Turn


def turn_of(
    view: View,
    clock: bytes,
    scores: Sequence[int] = (),
    round_in_game: int = 1,
    events_seen: int = 0,
) -> Turn:
    """The turn that the seat would be sent, if it has been told so much of its history before."""
    if view.decision is None:
        raise ValueError("only the seat that is deciding has a turn")
    seats = len(view.hand_sizes)
    field = view_field(view, round_in_game, scores or (0,) * seats)
    call, memory = Call(_head(view.rules, seats, view.seat) + clock + field), RoundMemory()
    memory.turns.append(b"")  # stands for all earlier turns
    memory.events.extend(view.history)
    memory.counts.extend((events_seen, len(memory.events)))
    return Turn(call.turns[0], call, memory)


_head = lru_cache(maxsize=64)(request_head)
