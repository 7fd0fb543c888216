"""Everything one seat may know, and nothing else."""

from dataclasses import dataclass

from arena.engine.cards import Card, Color
from arena.engine.events import Event
from arena.engine.moves import Decision, Move
from arena.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class View:
    rules: Rules
    seat: int
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    top: Card
    color: Color
    direction: int  # 1 is clockwise, towards higher seats; -1 is the other way
    draw_pile_size: int
    pending_draw: int
    turn_number: int
    decision: Decision | None  # None unless this seat is the one to decide
    legal: tuple[Move, ...]
    history: tuple[Event, ...]  # the round so far
