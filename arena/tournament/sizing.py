"""Turns a plan into a schedule, and reckons how long that will take."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, comb

from arena.config.terms import Terms
from arena.errors import InputError
from arena.replay.dealing import deals_for, decisions_per_game
from arena.tournament.bracket import ties_by_round
from arena.tournament.formats import Format, Schedule
from arena.tournament.plan import Estimate, Plan, must_fill
from arena.tournament.seating import Fixture, longest_match, trial_deals
from arena.tournament.stages import Stage, first_stage

MAX_MATCHES = 250_000
_USUAL_BUDGET = 10  # times the first pass
_START_SECONDS = 0.15  # of a bot
_REFEREE_SECONDS = 20e-6  # for each decision
USUAL_PACE = 30e-6  # seconds per decision of a bot that has not been measured


def schedule_for(plan: Plan, terms: Terms, owners: Sequence[object]) -> tuple[Schedule, Stage]:
    """The schedule and its first stage."""
    must_fill(terms.seats, len(owners))
    deals = deals_for(plan.games, terms.seats)
    longest = longest_match(terms.rules, terms.seats, terms.increment)
    everyone = plan.format is Format.ROUND_ROBIN
    groups = comb(len(owners), 2) / comb(terms.seats, 2) if everyone else len(owners)
    if groups * ceil(deals / longest) > MAX_MATCHES:
        raise InputError(f"that is over {MAX_MATCHES:,} matches; play fewer games, or Swiss")
    schedule = Schedule(plan.format, owners, terms.seats, deals, longest, plan.swiss_rounds or 0)
    if plan.minutes:
        schedule = replace(schedule, minutes=plan.minutes)
    elif plan.format is Format.KNOCKOUT:
        schedule = replace(schedule, budget=_knockout_budget(plan, schedule))
    first = first_stage(schedule, trial_deals(terms.rules, terms.seats))
    if plan.until_settled and not (schedule.minutes or schedule.budget):
        planned = schedule.planned_stages * _games_in(first.fixtures)
        if plan.budget and plan.budget < planned:
            raise InputError(f"the first pass alone is {planned:,} games, more than the budget")
        schedule = replace(schedule, budget=plan.budget or _USUAL_BUDGET * planned)
    return schedule, first


def _knockout_budget(plan: Plan, schedule: Schedule) -> int:
    ties = sum(ties_by_round(len(schedule.owners), schedule.seats))
    if plan.budget and plan.budget < ties * schedule.seats:
        raise InputError(f"its {ties} ties need a budget of at least {ties * schedule.seats} games")
    return plan.budget or _USUAL_BUDGET * ties * schedule.deals * schedule.seats


def _games_in(stage: Sequence[Fixture]) -> int:
    return sum(len(fixture.players) * fixture.deals for fixture in stage)


def estimate(
    terms: Terms, schedule: Schedule, first: list[Fixture], pace: Sequence[float], workers: int
) -> Estimate:
    """`pace` is each entrant's seconds per decision. A budget or a slot counts as spent in full."""
    decisions = decisions_per_game(terms.rules, terms.seats)
    games = _games_in(first)
    playing = sum(
        decisions * fixture.deals * sum(pace[p] + _REFEREE_SECONDS for p in fixture.players)
        for fixture in first
    )
    if schedule.minutes:
        seconds = 60 * schedule.minutes
        times = seconds * workers / playing
    else:
        times = schedule.budget / games if schedule.budget else schedule.planned_stages
        seconds = (playing + len(first) * terms.seats**2 * _START_SECONDS) * times / workers
    return Estimate(
        matches=len(first) * schedule.planned_stages,
        games=min(round(games * times), 2**32 - 1),
        seconds=seconds,
        workers=workers,
    )
