"""The parts of a request that are not about a table."""

from struct import pack

from arena.engine import Rules
from arena.protocol.plain import to_message
from arena.protocol.v1 import player_pb2

DECIDE_METHOD = "/arena.v1.PlayerService/Decide"


def request_head(rules: Rules, seats: int, seat: int) -> bytes:
    """The start of every request to one seat. A request is its parts joined together."""
    values = {"rules": rules.options(), "seats": seats, "seat": seat}
    return to_message(player_pb2.DecideRequest, values).SerializeToString()


def clock_field(remaining: float, increment: float) -> bytes:
    return pack("<BBBdBd", 0x22, 18, 0x09, remaining, 0x11, increment)
