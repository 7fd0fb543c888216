"""What a Python bot imports. Only these names are public."""

from arena.engine import (
    Card,
    Color,
    Decision,
    Event,
    EventKind,
    Move,
    Rules,
    Scoring,
    Stacking,
    Symbol,
    WildDrawFour,
)
from arena.sdk.bot import Bot, RoundEnd
from arena.sdk.parameters import parameter
from arena.sdk.server import serve
from arena.sdk.turn import Turn

__all__ = [
    "Bot",
    "Card",
    "Color",
    "Decision",
    "Event",
    "EventKind",
    "Move",
    "RoundEnd",
    "Rules",
    "Scoring",
    "Stacking",
    "Symbol",
    "Turn",
    "WildDrawFour",
    "parameter",
    "serve",
]
