"""Matches between imaginary bots of known strength, for checking the statistics."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import inf

import numpy as np

from arena.engine import Rules
from arena.rating.meeting import Meeting
from arena.rating.sequential import Finding, SequentialTest
from arena.rating.standings import Row, standings
from arena.replay.results import Tally, settle
from arena.tournament import ladder, stages
from arena.tournament.bracket import Round
from arena.tournament.doubt import Field
from arena.tournament.formats import Format, Schedule
from arena.tournament.seating import Fixture, trial_deals
from arena.tournament.timetable import Timetable, paces

# The share of deals that the cards decide, so that each bot wins one leg. It makes a mirrored
# pair a quarter less variable than two unrelated games, as with real bots.
DECIDED_BY_CARDS = 0.25


@dataclass
class World:
    """Bot i beats bot j with probability 0.5 + edges[i] - edges[j]."""

    edges: Sequence[float]
    seed: int
    crashes: float = 0.0  # each bot's chance of forfeiting a match
    meetings: list[Meeting] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.rng = np.random.default_rng(self.seed)

    def play(self, fixture: Fixture, deck: int = 0) -> Meeting:
        one, other = fixture.players
        edge = (self.edges[one] - self.edges[other]) / (1 - DECIDED_BY_CARDS)
        won = self.rng.random((fixture.deals, 2)) < 0.5 + edge
        cards = np.random.default_rng([self.seed, deck, fixture.first_deal]).random(fixture.deals)
        won[cards < DECIDED_BY_CARDS] = True, False
        ranks = bytearray(np.stack([2 - won, 1 + won], axis=2).astype(np.uint8).tobytes())
        out = tuple(n for n in (0, 1) if self.crashes and self.rng.random() < self.crashes)
        settled = settle(ranks, [Tally(), Tally()], out)
        self.meetings.append(
            Meeting(len(self.meetings), fixture.players, settled, deck, fixture.first_deal, out)
        )
        return self.meetings[-1]

    def tournament(self, games: int, budget: int = 0, system: str = "trueskill") -> list[Row]:
        bots = len(self.edges)
        schedule = Schedule(Format.ROUND_ROBIN, range(bots), 2, games // 2, 10**6, budget=budget)
        played: list[Fixture] = []
        stage, count = schedule.first_stage(), 0
        while True:
            for fixture in stage:
                self.play(fixture)
            played += stage
            count += 1
            table = standings(bots, self.meetings, system, schedule.checkpoints).rows
            if not (stage := schedule.next_stage(count, played, table)):
                return table

    def against_the_clock(self, seconds: float, workers: int, pace: Sequence[float]) -> list[Row]:
        """Each bot adds its `pace` in seconds to a deal, and a match takes a tenth to start."""
        bots, trial = len(self.edges), trial_deals(Rules(), 2)
        schedule = Schedule(Format.ROUND_ROBIN, range(bots), 2, 1000, 10**6, minutes=seconds / 60)
        timed: list[tuple[Fixture, float]] = []
        stage, count, left = stages.first_stage(schedule, trial), 0, seconds
        while True:
            began = left
            for fixture in stage.fixtures:
                takes = 0.1 + sum(pace[bot] for bot in fixture.players) * fixture.deals
                if began - left + takes / workers > (stage.cut_after or inf):
                    left = began - (stage.cut_after or 0)
                    break
                self.play(fixture)
                timed.append((fixture, takes))
                left -= takes / workers
            count += 1
            table = standings(
                bots, self.meetings, checkpoints=schedule.checkpoints, timed=True
            ).rows
            timetable = Timetable(2, trial, seconds, left, workers, paces(timed))
            played = [fixture for fixture, _ in timed]
            stage = stages.timed_stage(schedule, timetable, count, played, table)
            if not stage.fixtures:
                return table

    def knockout(self, games: int, budget: int) -> Sequence[Round]:
        bots = range(len(self.edges))
        schedule = Schedule(Format.KNOCKOUT, bots, 2, games // 2, 10**6, budget=budget)
        stage = stages.first_stage(schedule, 0)
        while stage.fixtures:
            for fixture in stage.fixtures:
                self.play(fixture)
            stage = stages.knockout_stage(schedule, None, stage.rounds, self.meetings, ())
        return stage.rounds

    def growing_ladder(self, quota: int) -> list[Row]:
        """The bots arrive one at a time, and the ladder plays itself out between arrivals."""
        for newcomer in range(1, len(self.edges)):
            self.place(newcomer, quota)
            while self.climb(newcomer + 1, quota):
                pass
        return self.board(len(self.edges), quota)

    def board(self, bots: int, quota: int) -> list[Row]:
        return standings(bots, self.meetings, established_games=quota // 2).rows

    def place(self, newcomer: int, quota: int) -> None:
        rows = self.board(newcomer + 1, quota)
        place = [row.player for row in rows].index(newcomer)
        groups = ladder.placement(place, Field.of(rows, range(len(rows)), 2))
        for number, group in enumerate(groups):
            self.play_afresh([rows[n].player for n in group], 1000 if number else 50)

    def climb(self, bots: int, quota: int) -> bool:
        """One visit to the ladder, with two workers. False if there was nothing to play."""
        rows, games = self.board(bots, quota), ladder.games_per_match(quota)
        groups = ladder.background(Field.of(rows, range(bots), 2), quota, games, 8)
        for group in groups:
            self.play_afresh([rows[n].player for n in group], games)
        return bool(groups)

    def play_afresh(self, players: Sequence[int], games: int) -> None:
        self.play(Fixture(tuple(players), 0, games // 2), deck=len(self.meetings))

    def compare(self, margin: float = 0.01) -> tuple[Finding, int]:
        test = SequentialTest(margin)
        while test.finding is Finding.UNDECIDED:
            test.add(self.play(Fixture((0, 1), test.pairs, 500)).wins()[:, 0] / 2)
        return test.finding, 2 * test.pairs

    @property
    def games(self) -> int:
        return sum(2 * meeting.deals for meeting in self.meetings)

    def true_win_rate(self, bot: int) -> float:
        rivals = [edge for other, edge in enumerate(self.edges) if other != bot]
        return 0.5 + self.edges[bot] - sum(rivals) / len(rivals)

    def kendall_tau(self, table: Sequence[Row]) -> float:
        pairs = list(combinations([self.edges[row.player] for row in table], 2))
        return sum(1 if above > below else -1 for above, below in pairs) / len(pairs)


def evenly_spaced(bots: int, gap: float) -> list[float]:
    return [gap * bot for bot in range(bots)]
