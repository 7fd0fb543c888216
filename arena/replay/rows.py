"""Reads a dataset's row back as a turn."""

from collections.abc import Mapping
from functools import lru_cache
from math import isnan
from typing import Any

from arena.config.rulesets import load_rules
from arena.engine import Card, Color, Decision, Event, EventKind, Move, Rules, View
from arena.replay.choices import USUAL_CLOCK
from arena.sdk import Turn
from arena.sdk.offline import turn_of

_NUMBERS = ("seat", "direction", "draw_pile_size", "pending_draw", "turn_number")


def turn_in(row: Mapping[str, Any]) -> Turn:
    """As JSON, PyArrow or pandas gives it. The last has NumPy's numbers, arrays and NaN."""
    view = View(
        rules=_rules(row["rules"]),
        hand=tuple(map(Card.parse, row["hand"])),
        hand_sizes=tuple(map(int, row["hand_sizes"])),
        top=Card.parse(row["top"]),
        color=Color[row["color"].upper()],
        decision=Decision[row["decision"].upper()],
        legal=tuple(map(Move.parse, row["legal"])),
        history=tuple(map(_event, row["history"])),
        **{name: int(row[name]) for name in _NUMBERS},
    )
    # A dataset of an earlier release lacks the last two.
    more = int(row.get("round_in_game", 1)), int(row.get("events_seen", 0))
    return turn_of(view, USUAL_CLOCK, [*map(int, row["scores"])], *more)


@lru_cache(maxsize=64)
def _rules(text: str) -> Rules:
    preset, *changes = text.split()
    return load_rules(preset, changes)


def _event(row: Mapping[str, Any]) -> Event:
    given = {
        k: v for k, v in row.items() if v is not None and not (isinstance(v, float) and isnan(v))
    }
    return Event(
        kind=EventKind[given["kind"].upper()],
        seat=int(given["seat"]),
        card=Card.parse(given["card"]) if "card" in given else None,
        color=Color[given["color"].upper()] if "color" in given else None,
        number=int(given.get("number", 0)),
        other=int(given["other"]) if "other" in given else None,
        cards=tuple(map(Card.parse, given.get("cards", ()))),
    )
