"""Adds games up into a match's results, and applies the forfeit rule."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from arena.engine import Event, EventKind, Round
from arena.engine.game import ranks_of
from arena.replay.dealing import Dealing


@dataclass
class Tally:
    wins: int = 0
    points: int = 0
    cards_played: int = 0
    cards_drawn: int = 0
    bluffs: int = 0
    challenges: int = 0
    challenges_won: int = 0


class Scorekeeper:
    def __init__(self, dealing: Dealing) -> None:
        self.rounds = 0
        self._dealing = dealing
        self._tallies = [Tally() for _ in range(dealing.seats)]
        self._ranks = bytearray(dealing.games * dealing.seats)
        # Counter.update runs in C; each distinct event is then looked at in Python only once.
        self._events: Counter[Event] = Counter()
        self._leg = 0

    def add_round(self, leg: int, ended: Round) -> None:
        if leg != self._leg or len(self._events) > 4096:
            self._fold_events()
            self._leg = leg
        self.rounds += 1
        self._events.update(ended._log)
        if any(ended._bluffs):
            for seat, bluffs in enumerate(ended._bluffs):
                self._tallies[self._dealing.bot_at(seat, leg)].bluffs += bluffs

    def add_game(self, leg: int, deal: int, ranks_by_seat: tuple[int, ...]) -> None:
        seats = self._dealing.seats
        at = (self._dealing.game_number(leg, deal) - 1) * seats
        self._ranks[at : at + seats] = ranks_by_seat[-leg:] + ranks_by_seat[:-leg]

    def finish(self, forfeits: Collection[int]) -> tuple[bytes, list[Tally]]:
        """Every bot's rank in every game, indexed [deal][leg][bot], and each bot's totals."""
        self._fold_events()
        return settle(self._ranks, self._tallies, forfeits), self._tallies

    def _fold_events(self) -> None:
        tallies = [
            self._tallies[self._dealing.bot_at(s, self._leg)] for s in range(self._dealing.seats)
        ]
        played = (EventKind.PLAYED, EventKind.JUMPED_IN)
        drawn = (EventKind.DREW, EventKind.TOOK_PENALTY)
        won = (EventKind.ROUND_WON, EventKind.ROUND_STOPPED)
        challenged = (EventKind.CHALLENGE_WON, EventKind.CHALLENGE_LOST)
        for event, times in self._events.items():
            kind, tally = event.kind, tallies[event.seat]
            if kind in drawn:
                tally.cards_drawn += event.number * times
            elif kind in played:
                tally.cards_played += times
            elif kind in won:
                tally.points += event.number * times
            elif kind in challenged:
                tally.challenges += times
                tally.challenges_won += times * (kind is EventKind.CHALLENGE_WON)
        self._events.clear()


def after_forfeits(ranks: Sequence[int], forfeits: Collection[int]) -> list[int]:
    """One game's ranks, with those who forfeited last and the others moved up."""
    live = ranks_of([99 if place in forfeits else rank for place, rank in enumerate(ranks)])
    return [len(ranks) if place in forfeits else rank for place, rank in enumerate(live)]


def settle(ranks: bytearray, tallies: list[Tally], forfeits: Collection[int]) -> bytes:
    """Counts the wins. A bot that forfeits is last in every game, those before its fault too."""
    seats = len(tallies)
    if forfeits:
        for at in range(0, len(ranks), seats):
            ranks[at : at + seats] = after_forfeits(ranks[at : at + seats], forfeits)
    for bot, tally in enumerate(tallies):
        tally.wins = ranks[bot::seats].count(1)
        if bot in forfeits:
            tally.points = 0
    return bytes(ranks)
