"""Whole standings, from the results alone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import TypeVar

import numpy as np

from arena.rating.figures import Figures
from arena.rating.intervals import samples_of, win_rate_interval
from arena.rating.meeting import Meeting, without_repeats
from arena.rating.separation import Flags, clearly_better
from arena.rating.skill import Skill, rate

Key = TypeVar("Key")
Versus = tuple[int, int, int]  # games together, own wins, the rival's wins


class Row(Figures):
    player: int
    versus: dict[int, Versus]


@dataclass(frozen=True)
class Standings:
    rows: list[Row]  # best first
    games: int


def standings(
    players: int,
    meetings: Iterable[Meeting],
    system: str = "trueskill",
    checkpoints: int = 1,
    established_games: int = 0,
) -> Standings:
    """Players numbered from `players` up get no row, but the games against them count.

    A bot is provisional while it has fewer than `established_games` and under half as many as
    the most played. It then passes an established bot only on clear evidence.
    """
    counted = without_repeats(meetings)
    everyone = max([players, *(max(meeting.players) + 1 for meeting in counted)])
    skills = rate(everyone, counted, system)[:players]
    better = clearly_better(everyone, counted, checkpoints, compared=players)
    games = [0] * everyone
    for meeting in counted:
        for player in meeting.players:
            games[player] += meeting.games
    enough = min(established_games, max(games[:players], default=0) // 2)
    provisional = np.array([count < enough for count in games[:players]], bool)
    merit = [(not games[p], -skills[p].score) for p in range(players)]
    places = _held_back(merit, provisional, better)
    ordered = sorted(places)
    ranks = [ordered.index(place) + 1 for place in places]
    # Forfeits can put a bot below one that it outplays. Nothing is then claimed either way.
    better &= np.less.outer(ranks, ranks)
    rows = rows_of(counted, skills, ranks, better, provisional)
    return Standings(rows, sum(meeting.games for meeting in counted))


def _held_back(
    merit: list[tuple[bool, float]], provisional: Flags, better: Flags
) -> list[tuple[object, ...]]:
    """Sort keys that put a provisional bot below every established one it has not beaten.

    Otherwise resubmitting one bot again and again would buy a lucky start at the top.
    """
    places: list[tuple[object, ...]] = []
    for player, own in enumerate(merit):
        unbeaten = np.flatnonzero(~provisional & ~better[player]) if provisional[player] else ()
        places.append((max([own, *(merit[rival] for rival in unbeaten)]), provisional[player], own))
    return places


def rows_of(
    meetings: Sequence[Meeting],
    skills: Sequence[Skill],
    ranks: Sequence[int],
    better: Flags,
    provisional: Flags,
) -> list[Row]:
    players = len(skills)
    order = sorted(range(players), key=ranks.__getitem__)
    samples = samples_of(players, meetings)
    versus = head_to_head((m.games, m.players, m.total_wins) for m in meetings)
    faults = np.bincount([m.players[n] for m in meetings for n in m.forfeits], minlength=players)
    return [
        Row(
            player=p,
            rank=ranks[p],
            mu=skills[p].mu,
            sigma=skills[p].sigma,
            score=skills[p].score,
            games=int(samples[p][1].sum()),
            wins=int(samples[p][0].sum()),
            win_rate=samples[p][0].sum() / (samples[p][1].sum() or 1),
            interval=win_rate_interval(*samples[p]),
            best_rank=min(ranks[p], 1 + int(better[:, p].sum())),
            worst_rank=max(ranks[p], players - int(better[p].sum())),
            tied_with_next=below < players and not better[p, order[below]],
            provisional=bool(provisional[p]),
            faults=int(faults[p]),
            versus=versus[p],
        )
        for below, p in enumerate(order, 1)
    ]


def head_to_head(
    matches: Iterable[tuple[int, Sequence[Key], Sequence[int]]],
) -> dict[Key, dict[Key, Versus]]:
    """Each match is its number of games, who played, and how many games each of them won."""
    versus: dict[Key, dict[Key, Versus]] = defaultdict(dict)
    for games, seated, wins in matches:
        for (player, won), (rival, lost) in permutations(zip(seated, wins, strict=True), 2):
            before = versus[player].get(rival, (0, 0, 0))
            versus[player][rival] = before[0] + games, before[1] + won, before[2] + lost
    return versus
