"""A match's result, bot by bot, as users read it."""

from dataclasses import dataclass

import numpy as np

from arena.rating.intervals import win_rate_interval
from arena.rating.meeting import Meeting
from arena.referee.match import MatchResult
from arena.replay.terms import Verdict


@dataclass(frozen=True)
class BotScore:
    name: str
    wins: int
    win_rate: float
    interval: tuple[float, float]  # 95%
    points: int
    cards_played: int
    cards_drawn: int
    verdict: Verdict


def scores_of(result: MatchResult) -> list[BotScore]:
    terms = result.replay.terms
    wins = Meeting(0, tuple(range(terms.seats)), result.ranks).wins()
    games = np.broadcast_to(float(terms.seats), terms.deals)
    return [
        BotScore(
            name=result.replay.bots[bot].name,
            wins=tally.wins,
            win_rate=tally.wins / terms.games,
            interval=win_rate_interval(wins[:, bot], games),
            points=tally.points,
            cards_played=tally.cards_played,
            cards_drawn=tally.cards_drawn,
            verdict=result.verdict(bot),
        )
        for bot, tally in enumerate(result.tallies)
    ]
