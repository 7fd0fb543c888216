"""What an organiser asks for in a tournament, checked and with the defaults filled in."""

import os
from collections.abc import Sequence
from dataclasses import replace
from math import ceil, comb
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, field_validator

from arena.config.rulesets import load_rules, rules_from_table
from arena.config.terms import TimeControl
from arena.config.userfiles import read_toml, refuse_unknown, validate
from arena.engine import Rules, RulesError
from arena.errors import InputError
from arena.replay.dealing import deals_for
from arena.submission.bundled import HOUSE_BOTS
from arena.tournament.formats import Format, Schedule
from arena.tournament.seating import Fixture, decisions_per_game, longest_match

MAX_GAMES = 10_000_000
MAX_MATCHES = 250_000
_USUAL_BUDGET = 10  # times the first pass
_START_SECONDS = 0.15  # of a bot
_REFEREE_SECONDS = 20e-6  # for each decision


class Plan(BaseModel):
    """The fields of the `TournamentPlan` message."""

    name: str = Field(default="", max_length=80, pattern=r"^[^\x00-\x1f]*$")
    bots: list[str] = Field(default=[], max_length=2000)
    format: Format = Format.ROUND_ROBIN
    preset: str = "quick"
    options: dict[str, str] = {}
    seats: int = 2
    games: int = Field(default=2000, ge=1, le=MAX_GAMES)
    seed: str = Field(default="", pattern=r"^(-?[0-9]{1,80})?$")
    until_settled: bool = False
    budget: int | None = Field(default=None, ge=1, le=10**10)
    swiss_rounds: int | None = Field(default=None, ge=1, le=100)
    bank: float = Field(default=TimeControl.bank, ge=0.05, le=60)
    increment: float = Field(default=TimeControl.increment, ge=0, le=1)

    @field_validator("format", mode="before")
    @classmethod
    def _any_spelling(cls, name: object) -> str:
        return str(name).strip().lower().replace("-", "_").replace(" ", "_")

    @field_validator("seed", mode="before")
    @classmethod
    def _as_text(cls, seed: object) -> str:
        return str(seed)

    @property
    def rules(self) -> Rules:
        return Rules.preset(self.preset).with_options(self.options)

    def under(self, rules: Rules) -> "Plan":
        rules.check_seats(self.seats)
        options = {name: str(value) for name, value in rules.options().items()}
        return self.model_copy(update={"options": options})


def read_plan(values: dict[str, Any], source: str = "tournament") -> Plan:
    plan = validate(Plan, {k: v for k, v in values.items() if v not in (None, "")}, source)
    try:
        plan.rules.check_seats(plan.seats)
    except RulesError as error:
        raise InputError(str(error)) from None
    if plan.budget and not plan.until_settled:
        raise InputError("a budget only makes sense together with until-settled")
    if plan.swiss_rounds and plan.format is not Format.SWISS:
        raise InputError("swiss_rounds only makes sense with the swiss format")
    return plan


def plan_from_file(path: Path) -> Plan:
    """Paths in the file are relative to it. `rules` is a preset, a file, or a table of options."""
    values = read_toml(path)
    refuse_unknown(values, {*Plan.model_fields, "rules"} - {"preset", "options"}, str(path))
    rules = values.pop("rules", "quick")
    if isinstance(rules, dict):
        rule_set = rules_from_table(rules, str(path))
    else:
        rule_set = load_rules(str(rules), relative_to=path.parent)
    plan = read_plan(values, str(path)).under(rule_set)
    paths = {word: path.parent / word.replace("\\", "/") for word in plan.bots}
    is_file = {w for w, p in paths.items() if w.lower() not in HOUSE_BOTS and os.path.exists(p)}  # noqa: PTH110
    return plan.model_copy(
        update={"bots": [str(paths[w]) if w in is_file else w for w in plan.bots]}
    )


def schedule_for(plan: Plan, owners: Sequence[object]) -> tuple[Schedule, list[Fixture]]:
    """The schedule and its first stage."""
    if len(owners) < plan.seats:
        raise InputError(f"{plan.seats} seats need at least {plan.seats} bots, not {len(owners)}")
    deals = deals_for(plan.games, plan.seats)
    longest = longest_match(plan.rules, plan.seats, plan.increment)
    everyone = plan.format is Format.ROUND_ROBIN
    groups = comb(len(owners), 2) / comb(plan.seats, 2) if everyone else len(owners)
    if groups * ceil(deals / longest) > MAX_MATCHES:
        raise InputError(f"that is over {MAX_MATCHES:,} matches; play fewer games, or Swiss")
    schedule = Schedule(plan.format, owners, plan.seats, deals, longest, plan.swiss_rounds or 0)
    first = schedule.first_stage()
    if plan.until_settled:
        planned = schedule.planned_stages * plan.seats * sum(fixture.deals for fixture in first)
        if plan.budget and plan.budget < planned:
            raise InputError(f"the first pass alone is {planned:,} games, more than the budget")
        schedule = replace(schedule, budget=plan.budget or _USUAL_BUDGET * planned)
    return schedule, first


def estimate(
    plan: Plan, schedule: Schedule, first: list[Fixture], pace: Sequence[float], workers: int
) -> dict[str, float]:
    """`pace` is each entrant's seconds per decision. A budget counts as spent in full."""
    decisions = decisions_per_game(plan.rules, plan.seats)
    games = plan.seats * sum(fixture.deals for fixture in first)
    seconds = sum(
        plan.seats**2 * _START_SECONDS
        + decisions * fixture.deals * sum(pace[p] + _REFEREE_SECONDS for p in fixture.players)
        for fixture in first
    )
    times = schedule.budget / games if schedule.budget else schedule.planned_stages
    return {
        "matches": len(first) * schedule.planned_stages,
        "games": min(round(games * times), 2**32 - 1),
        "seconds": seconds * times / workers,
        "workers": workers,
    }
