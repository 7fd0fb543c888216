"""The rule under which a bot gains nothing by slowing down in a timed tournament.

Its pace is fixed before its results are known. What it takes beyond that pace is given back to the
tournament, so as many games are played as if it had kept to it. A match that has begun is never
dropped, and a bot that takes several times its pace forfeits the match, so that the end is not
put off for long. Only a bot's own time counts, which a busy host does not add to.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from arena.config.pace import Pace

_TIMES_SLOWER_TO_FORFEIT = 4
_SECONDS_FOR_A_COLD_START = 1.0
_SECONDS_UNSEEN = 0.02  # the kernel counts CPU time in hundredths
_TIMES_SLOWER_BY_CHANCE = 1.25


class Spent(NamedTuple):
    """What a bot took in one match, or in several together."""

    matches: int = 0
    decisions: int = 0
    seconds: float = 0  # of CPU time and sleep, once it had started
    start: float = 0  # the longest

    def plus(self, other: "Spent") -> "Spent":
        return Spent(
            self.matches + other.matches,
            self.decisions + other.decisions,
            self.seconds + other.seconds,
            max(self.start, other.start),
        )

    @property
    def per_decision(self) -> float:
        return (self.seconds + _SECONDS_UNSEEN) / max(1, self.decisions)


def slowest_allowed(
    before: Spent, in_the_tournament: Sequence[Spent], qualified_at: float, bank: float
) -> Pace | None:
    """Returns the pace beyond which a bot forfeits its next match, or None if it has yet to play.

    It follows from the bot's matches under these terms `before` the tournament, its first one in
    it, and its seconds for a decision in qualifying. A bot may keep its thinking for a few hard
    decisions, so even a short match allows for a usual match's time. On top of that it has one
    `bank` for the whole tournament, in case the machine hangs while the bot is at work.
    """
    known, times = before.plus(next(iter(in_the_tournament), Spent())), _TIMES_SLOWER_TO_FORFEIT
    if not known.matches:
        return None
    limit = Pace(
        start=times * known.start + _SECONDS_FOR_A_COLD_START,
        per_match=times * min(bank, known.seconds / known.matches + _SECONDS_UNSEEN),
        per_decision=times * max(known.per_decision, qualified_at),
    )
    overdrawn = sum(
        max(0, spent.start - limit.start)
        + max(0, spent.seconds - limit.seconds_for(spent.decisions))
        for spent in in_the_tournament
    )
    spare = max(0, bank - overdrawn)
    return limit._replace(start=limit.start + spare, per_match=limit.per_match + spare)


def usual_pace(before: Spent, in_the_tournament: Sequence[Spent]) -> Pace:
    """A later match can show that a bot is quicker than it seemed, but never that it is slower."""
    _, *totals = accumulate(in_the_tournament, Spent.plus, initial=before)
    return Pace(
        start=min(spent.start for spent in in_the_tournament),
        per_match=min(spent.seconds for spent in in_the_tournament) + _SECONDS_UNSEEN,
        per_decision=min(total.per_decision for total in totals),
    )


def delay(table: Iterable[tuple[Spent, Pace]]) -> float:
    """Returns the seconds by which the bots of one match held it up.

    If all of them were slower than usual, the machine was, and so much is nobody's doing.
    """
    times = [
        (spent.start + spent.seconds, pace.start + pace.seconds_for(spent.decisions))
        for spent, pace in table
    ]
    machine = max(1.0, min(taken / usual for taken, usual in times))
    return sum(
        taken - machine * usual
        for taken, usual in times
        if taken > _TIMES_SLOWER_BY_CHANCE * machine * usual
    )
