"""One round, move by move: each seat's chance as it could judge it, and the clear mistakes."""

from math import sqrt
from typing import TypedDict

from arena.analysis.cases import Case, affordable, case_of, judging, manners_in
from arena.replay.choices import Moment
from arena.replay.file import NO_UNO_CALL, Replay
from arena.replay.playback import find_round, round_places, round_steps

_TRIALS = 50_000
_MOST_CHOICES, _CHOICES_FOR_MANNERS = 300, 4000
_CANDIDATES, _SURE = 8, 2.5


class Remark(TypedDict):
    move: int
    seat: int
    chance: float  # of winning the round after the move that was made
    better: str  # empty unless one clearly was
    cost: float  # in points


def annotate(replay: Replay, number: int) -> list[Remark]:
    """A very long round gets its last choices only."""
    dealing, place = replay.dealing, find_round(round_places(replay), number)
    manners, cases = manners_in(replay, _CHOICES_FOR_MANNERS), list[Case]()
    skipped = place.moves - _MOST_CHOICES
    for move, step in enumerate(round_steps(replay, place), 1):
        if step.move and len(step.state.legal) > 1 and (skipped := skipped - 1) < 0:
            moment = Moment(place, move, 0, step.state, step.move, step.call_uno)
            cases.append(case_of(replay, moment, manners))
    if not cases:
        return []
    half = affordable(_TRIALS, dealing.rules, dealing.seats) / 2
    made = [case.chosen + (0 if case.call_uno else NO_UNO_CALL) for case in cases]
    moves = [bytes(dict.fromkeys((own, *c.view.legal))) for c, own in zip(cases, made, strict=True)]
    few, many = max(8, round(half / sum(map(len, moves)))), max(60, round(half / 2 / _CANDIDATES))
    with judging(1, number, lambda _: None) as judge:
        rates = judge([(case, own, few) for case, own in zip(cases, moves, strict=True)])
        best = [own[rate.index(max(rate))] for own, rate in zip(moves, rates, strict=True)]
        doubted = sorted(range(len(cases)), key=lambda n: rates[n][0] - max(rates[n]))[:_CANDIDATES]
        again = judge([(cases[n], bytes((made[n], best[n])), many) for n in doubted])
    remarks = [
        Remark(move=case.move, seat=case.view.seat, chance=round(rate[0], 3), better="", cost=0)
        for case, rate in zip(cases, rates, strict=True)
    ]
    for n, (chance, with_the_best) in zip(doubted, again, strict=True):
        remarks[n]["chance"] = round(chance, 3)
        if with_the_best - chance > _SURE * sqrt(0.4 / many):
            better = next(move for move in cases[n].view.legal if move == best[n])
            remarks[n]["better"] = str(better)
            remarks[n]["cost"] = round(100 * (with_the_best - chance), 1)
    return remarks
