"""A whole table of standings, from scratch."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from arena.rating.intervals import win_rate_interval
from arena.rating.meeting import Floats, Meeting
from arena.rating.separation import by_deck, clearly_better
from arena.rating.skill import rate

Player = TypeVar("Player")
Versus = tuple[int, int, int]  # games together, own wins, the rival's wins


@dataclass(frozen=True)
class Row:
    player: int
    rank: int
    mu: float
    sigma: float
    score: float
    games: int
    wins: int
    interval: tuple[float, float]
    best_rank: int
    worst_rank: int
    tied_with_next: bool
    provisional: bool
    versus: dict[int, Versus]


def standings(
    players: int,
    meetings: Sequence[Meeting],
    system: str = "trueskill",
    looks: int = 1,
    established_games: int = 0,
) -> list[Row]:
    """Best first.

    A bot is provisional while it has fewer than `established_games` and under half as many as
    the most played. It then passes an established bot only on clear evidence.
    """
    meetings = sorted(meetings, key=lambda meeting: meeting.order)
    skills = rate(players, meetings, system)
    better = clearly_better(players, meetings, looks)
    per_deal = _per_deal(players, meetings)
    games = [int(played.sum()) for _, played in per_deal]
    enough = min(established_games, max(games, default=0) // 2)
    provisional = [count < enough for count in games]
    order = sorted(range(players), key=lambda p: (not games[p], -skills[p].score, p))
    _hold_back(order, provisional, better)
    versus = head_to_head(
        (m.deals * len(m.players), m.players, m.wins().sum(0).astype(int).tolist())
        for m in meetings
    )
    return [
        Row(
            player=p,
            rank=rank,
            mu=skills[p].mu,
            sigma=skills[p].sigma,
            score=skills[p].score,
            games=games[p],
            wins=int(per_deal[p][0].sum()),
            interval=win_rate_interval(*per_deal[p]),
            best_rank=min(rank, 1 + int(better[:, p].sum())),
            worst_rank=max(rank, players - int(better[p].sum())),
            tied_with_next=rank < players and not better[p, order[rank]],
            provisional=provisional[p],
            versus=versus[p],
        )
        for rank, p in enumerate(order, 1)
    ]


def _hold_back(order: list[int], provisional: list[bool], better: NDArray[np.bool_]) -> None:
    """Otherwise resubmitting one bot again and again would buy a lucky start at the top."""
    for newcomer in [player for player in reversed(order) if provisional[player]]:
        place = order.index(newcomer)
        unbeaten = [p for p in order[place:] if not provisional[p] and not better[newcomer, p]]
        if unbeaten:
            order.remove(newcomer)
            order.insert(order.index(unbeaten[0]) + 1, newcomer)


def _per_deal(players: int, meetings: Sequence[Meeting]) -> list[tuple[Floats, Floats]]:
    """Each player's wins and games, one total for each distinct deal."""
    parts: list[list[Floats]] = [[np.zeros((2, 0))] for _ in range(players)]
    for group in by_deck(meetings):
        deals = max(meeting.first_deal + meeting.deals for meeting in group)
        totals = {p: np.zeros((2, deals)) for p in {p for m in group for p in m.players}}
        for meeting in group:
            span = slice(meeting.first_deal, meeting.first_deal + meeting.deals)
            for player, wins in zip(meeting.players, meeting.wins().T, strict=True):
                totals[player][0, span] += wins
                totals[player][1, span] += len(meeting.players)
        for player, total in totals.items():
            parts[player].append(total)
    return [(wins, games) for wins, games in (np.hstack(own) for own in parts)]


def head_to_head(
    tables: Iterable[tuple[int, Sequence[Player], Sequence[int]]],
) -> dict[Player, dict[Player, Versus]]:
    """Each table is its number of games, who sat there, and how many games each of them won."""
    versus: dict[Player, dict[Player, Versus]] = defaultdict(dict)
    for games, seated, wins in tables:
        for (player, won), (rival, lost) in permutations(zip(seated, wins, strict=True), 2):
            before = versus[player].get(rival, (0, 0, 0))
            versus[player][rival] = before[0] + games, before[1] + won, before[2] + lost
    return versus
