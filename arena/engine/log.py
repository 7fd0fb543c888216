"""Reads a position's log: as events, and as each seat's totals."""

from arena.engine.cards import CARDS, Color, cards_of
from arena.engine.codes import (
    CARD_OF,
    CAUGHT,
    CHALLENGE_LOST,
    CHALLENGE_WON,
    COLOR_OF,
    DREW,
    JUMPED_IN,
    PLAYED,
    RESHUFFLED,
    ROUND_WON,
    SWAPPED,
    TOOK_PENALTY,
)
from arena.engine.events import Event, EventKind
from arena.engine.position import Position

_COMMON: dict[int, Event] = {}


def read_events(position: Position, at: int, events: list[Event]) -> None:
    """Adds the events from this place in the log on."""
    log = position.log.data
    while at < position.log.size:
        kind, seat, value, cards = log[at], log[at + 1], log[at + 2], log[at + 3]
        if cards > 1 or kind >= ROUND_WON:
            events.append(_event(position, kind, seat, value, log[at + 4 : at + 4 + cards]))
        else:
            key = kind + 32 * (seat + 16 * (value + 128 * (log[at + 4] if cards else 0)))
            if key not in _COMMON:
                _COMMON[key] = _event(position, kind, seat, value, log[at + 4 : at + 4 + cards])
            events.append(_COMMON[key])
        at += 4 + cards


def names_another_seat(kind: int) -> bool:
    return CAUGHT <= kind <= SWAPPED


def number_of(position: Position, kind: int, value: int, cards: int) -> int:
    if kind >= ROUND_WON:
        return position.points_won()
    return value if kind == RESHUFFLED else 0 if names_another_seat(kind) else cards


def _event(position: Position, kind: int, seat: int, value: int, cards: bytearray) -> Event:
    if kind <= JUMPED_IN:
        color = Color(COLOR_OF[value]) if COLOR_OF[value] else None
        return Event(EventKind(kind), seat, CARDS[CARD_OF[value]], color)
    number = number_of(position, kind, value, len(cards))
    other = value if names_another_seat(kind) else None
    return Event(EventKind(kind), seat, None, None, number, other, cards_of(cards))


class Totals:
    """What one seat did over many rounds."""

    def __init__(self) -> None:
        self.points = self.cards_played = self.cards_drawn = 0
        self.bluffs = self.challenges = self.challenges_won = 0


def add_up(ended: Position, by_seat: list[Totals]) -> None:
    log, at = ended.log.data, 0
    while at < ended.log.size:
        kind, totals, cards = log[at], by_seat[log[at + 1]], log[at + 3]
        if PLAYED <= kind <= JUMPED_IN:
            totals.cards_played += 1
        elif DREW <= kind <= TOOK_PENALTY:
            totals.cards_drawn += cards
        elif CHALLENGE_WON <= kind <= CHALLENGE_LOST:
            totals.challenges += 1
            totals.challenges_won += kind == CHALLENGE_WON
        elif kind >= ROUND_WON:
            totals.points += ended.points_won()
        at += 4 + cards
    for seat in range(ended.seats):
        totals, bluffs = by_seat[seat], ended.bluffs[seat]
        totals.bluffs += bluffs
