"""Makes a `Turn` straight from the engine, for code that has no referee."""

from arena.engine import Round
from arena.protocol.encode import request_head, turn_field, turn_head
from arena.protocol.v1 import packed_pb2
from arena.sdk.turn import Call, RoundMemory, Turn


def turn_of(state: Round, head: bytes = b"", events_seen: int = 0) -> Turn:
    """The turn that the seat to move would be sent."""
    head = head or turn_head(0, bytes(8), 1, (0,) * state.seats)
    start = request_head(state.rules, state.seats, state.to_move)
    whole = packed_pb2.Request.FromString(start + turn_field(head, state, 0)).turns[0]
    memory = RoundMemory()
    memory.events = whole.events[:events_seen]
    del whole.events[:events_seen]
    return Turn(whole, Call(packed_pb2.Request.FromString(start)), memory)
