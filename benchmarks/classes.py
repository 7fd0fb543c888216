"""How fair the grades are.  python -m benchmarks.classes"""

from collections.abc import Sequence
from statistics import mean

from arena.rating.beating import Outcome, Result
from arena.rating.bonus import Ranking
from arena.rating.duels import Duels
from arena.rating.grading import assess
from arena.tournament.seating import Fixture
from benchmarks.simulated import World


class Class:
    """Teams 1, 2, … of known strength, and the benchmark 0."""

    def __init__(self, edges: Sequence[float], seed: int, bonuses: int = 0) -> None:
        self.world, self.bonuses = World([0, *edges], seed), bonuses
        self.results: dict[tuple[int, int], Result] = {}
        self.ranking = Ranking()

    def grade(self, teams: Sequence[int] = ()) -> dict[int, int]:
        """Returns the places that get a bonus."""
        teams, world = teams or range(1, len(self.world.edges)), self.world
        world.meetings = [meeting for meeting in world.meetings if meeting.players[1] == 0]
        while True:
            duels = Duels(world.meetings, 2)
            found = assess(duels, teams, [0], self.bonuses, self.results, self.ranking)
            if not found.to_play:
                self.results, self.ranking = self.results | found.results, found.ranking
                return self.ranking.places(teams, self.bonuses)
            for team, opponent, first, laps in found.to_play:
                world.play(Fixture((team, opponent), first, laps))


def verdicts(runs: int, edge: float) -> list[Result]:
    results = []
    for seed in range(runs):
        one = Class([edge], seed)
        one.grade()
        results.append(one.results[1, 0])
    return results


def share_of(outcome: Outcome, results: Sequence[Result]) -> float:
    return mean(result.outcome is outcome for result in results)


def equals_share_a_bonus(runs: int, equals: int) -> float:
    places = (Class([0.05] * equals + [-0.05], seed, 3).grade() for seed in range(runs))
    return mean(all(found.get(team) == 1 for team in range(1, equals + 1)) for found in places)


def best_stands_alone(runs: int, lead: float, comes_later: bool = False) -> float:
    alone = 0
    for seed in range(runs):
        teams = Class([0.05 + lead, 0.05, 0.05, 0], seed, 1)
        if comes_later:
            teams.grade([2, 3, 4])
        alone += teams.grade() == {1: 1}
    return alone / runs


def main() -> None:
    for edge in (-0.02, 0, 0.01, 0.02, 0.1):
        found = verdicts(5000, edge)
        shares = ", ".join(f"{outcome} {share_of(outcome, found):.2%}" for outcome in Outcome)
        print(f"{edge:+.0%}: {shares}; {mean(r.games for r in found):,.0f} games", flush=True)
    for equals in (2, 5):
        print(f"{equals} equals share the first bonus: {equals_share_a_bonus(100, equals):.1%}")
    print(f"a lead of 3 points takes it alone: {best_stands_alone(100, 0.03):.1%}")
    print(f"also if it is graded later: {best_stands_alone(100, 0.03, True):.1%}", flush=True)


if __name__ == "__main__":
    main()
