"""Makes a `Turn` straight from the engine, for code that has no referee."""

from arena.engine import Round
from arena.engine.round import position_of
from arena.engine.tape import Tape
from arena.protocol.encode import request_head
from arena.protocol.turns import turn_field, turn_head
from arena.sdk.turn import Call, RoundMemory, Turn


def turn_of(state: Round, head: bytes = b"", events_seen: int = 0, clock: bytes = b"") -> Turn:
    """The turn that the seat to move would be sent."""
    head, position = head or turn_head(0, bytes(8), 1, (0,) * state.seats), position_of(state)
    field = turn_field(Tape(64), head, position, position.log.size)
    call = Call(request_head(state.rules, state.seats, state.to_move) + clock + field)
    memory = RoundMemory()
    memory.turns.append(b"")  # stands for all earlier turns
    memory.events.extend(event.seen_by(state.to_move) for event in state.history)
    memory.counts.extend((events_seen, len(memory.events)))
    return Turn(call.turns[0], call, memory)
