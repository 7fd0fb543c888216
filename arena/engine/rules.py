"""A rule set: its options, the presets, and how options are read from text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum

MIN_SEATS = 2
MAX_SEATS = 10
# With nine cards left over, one of them is sure not to be a wild and can start the round.
_MOST_CARDS_DEALT = 99
_RANGES = {
    "target": (1, 5000),
    "uno_penalty": (0, 20),
    "hand_size": (1, _MOST_CARDS_DEALT // MIN_SEATS),
    "max_turns": (1, 10_000),
}
_SWITCHES = {"true": True, "yes": True, "on": True, "1": True}
_SWITCHES |= {"false": False, "no": False, "off": False, "0": False}


class RulesError(ValueError):
    """A rule set that is misspelt, out of range or impossible to deal."""


class Scoring(StrEnum):
    SINGLE = "single"
    POINTS = "points"
    LOWEST = "lowest"


class WildDrawFour(StrEnum):
    CHALLENGE = "challenge"
    STRICT = "strict"
    FREE = "free"


class Stacking(StrEnum):
    OFF = "off"
    SAME = "same"
    ANY = "any"


@dataclass(frozen=True, slots=True)
class Rules:
    """Every option of the game. The defaults are the `quick` preset."""

    scoring: Scoring = Scoring.SINGLE
    target: int = 500
    uno_penalty: int = 2
    hand_size: int = 7
    wild_draw_four: WildDrawFour = WildDrawFour.CHALLENGE
    stacking: Stacking = Stacking.OFF
    seven_o: bool = False
    jump_in: bool = False
    draw_to_match: bool = False
    max_turns: int = 2000

    def __post_init__(self) -> None:
        for option in fields(self):
            value = _read(option.name, option.default, getattr(self, option.name))
            object.__setattr__(self, option.name, value)

    @classmethod
    def preset(cls, name: str) -> Rules:
        if rules := PRESETS.get(name.strip().lower()):
            return rules
        raise RulesError(f"unknown preset {name!r}; {nearest_name(name, PRESETS)}")

    def with_options(self, options: Mapping[str, object]) -> Rules:
        """A copy with some options changed. Names and values may be text, in any letter case."""
        names = [option.name for option in fields(self)]
        changes = {}
        for spelling, value in options.items():
            name = spelling.strip().lower().replace("-", "_")
            if name not in names:
                raise RulesError(f"unknown option {spelling!r}; {nearest_name(name, names)}")
            changes[name] = value
        return replace(self, **changes)  # type: ignore[arg-type]

    def options(self) -> dict[str, str | int | bool]:
        """All options as plain values, in the form that `with_options` reads."""
        values = {option.name: getattr(self, option.name) for option in fields(self)}
        return {k: str(v) if isinstance(v, StrEnum) else v for k, v in values.items()}

    def check_seats(self, seats: int) -> None:
        if not MIN_SEATS <= seats <= MAX_SEATS:
            raise RulesError(f"a table has {MIN_SEATS} to {MAX_SEATS} seats, not {seats}")
        if self.hand_size * seats > _MOST_CARDS_DEALT:
            raise RulesError(
                f"hand_size={self.hand_size} cannot be dealt to {seats} seats; "
                f"the most is {_MOST_CARDS_DEALT // seats}"
            )


def nearest_name(wrong: str, names: Iterable[str]) -> str:
    """The second half of an error about a misspelt name."""
    from difflib import get_close_matches  # only errors pay for this import

    known = list(names)
    close = get_close_matches(wrong.strip().lower(), known, n=1)
    return f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(known)}"


def _read(name: str, default: object, value: object) -> object:
    text = str(value).strip().lower()
    if isinstance(default, bool):
        if text not in _SWITCHES:
            raise RulesError(f"{name} must be true or false, not {value!r}")
        return _SWITCHES[text]
    if isinstance(default, StrEnum):
        choices = {str(choice): choice for choice in type(default)}
        if text not in choices:
            raise RulesError(f"{name} cannot be {value!r}; {nearest_name(text, choices)}")
        return choices[text]
    low, high = _RANGES[name]
    if not (text.isdecimal() and len(text) < 9 and low <= int(text) <= high):
        raise RulesError(f"{name} must be a whole number from {low} to {high}, not {value!r}")
    return int(text)


PRESETS: Mapping[str, Rules] = {
    "quick": Rules(),
    "classic": Rules(scoring=Scoring.POINTS, uno_penalty=4),
    "party": Rules(uno_penalty=4, stacking=Stacking.ANY, seven_o=True, jump_in=True),
}
