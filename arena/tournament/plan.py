"""What an organiser asks for in a tournament, checked and with the defaults filled in."""

import os
from collections.abc import Sequence
from dataclasses import replace
from math import ceil, comb
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from arena.config.rulesets import rules_as_settings
from arena.config.terms import Bank, Increment, Terms
from arena.config.userfiles import ONE_LINE, read_toml, refuse_unknown, validate
from arena.engine import Rules
from arena.errors import InputError
from arena.replay.dealing import deals_for, decisions_per_game
from arena.submission.bundled import HOUSE_BOTS
from arena.tournament.formats import Format, Schedule
from arena.tournament.seating import Fixture, longest_match

MAX_GAMES = 10_000_000
MAX_MATCHES = 250_000
_USUAL_BUDGET = 10  # times the first pass
_START_SECONDS = 0.15  # of a bot
_REFEREE_SECONDS = 20e-6  # for each decision
USUAL_PACE = 30e-6  # seconds per decision of a bot that has not been measured


class Estimate(BaseModel):
    model_config = ConfigDict(frozen=True)

    matches: int
    games: int
    seconds: float
    workers: int


class Plan(BaseModel):
    """Terms that are left out are the contest's."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str = Field(default="", max_length=80, pattern=ONE_LINE)
    bots: list[str] = Field(default=[], max_length=2000)
    format: Format = Format.ROUND_ROBIN
    preset: str = ""
    options: dict[str, Annotated[str, BeforeValidator(str)]] = {}
    seats: int | None = None
    games: int = Field(default=2000, ge=1, le=MAX_GAMES)
    seed: str = Field(default="", pattern=r"^(-?[0-9]{1,80})?$")
    until_settled: bool = False
    budget: int | None = Field(default=None, ge=1, le=10**10)
    swiss_rounds: int | None = Field(default=None, ge=1, le=100)
    bank: Bank | None = None
    increment: Increment | None = None

    @field_validator("format", mode="before")
    @classmethod
    def _any_spelling(cls, name: object) -> str:
        return str(name).strip().lower().replace("-", "_").replace(" ", "_")

    @field_validator("seed", mode="before")
    @classmethod
    def _as_text(cls, seed: object) -> str:
        return str(seed)

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if self.format is Format.GRADING:
            raise ValueError("grading is not a format to choose; it follows the contest's plan")
        if self.budget and not self.until_settled:
            raise ValueError("a budget only makes sense together with until-settled")
        if self.swiss_rounds and self.format is not Format.SWISS:
            raise ValueError("swiss_rounds only makes sense with the swiss format")
        return self

    def applied_to(self, terms: Terms) -> Terms:
        return terms.with_settings(dict(self))


def read_plan(values: dict[str, Any], source: str = "tournament") -> Plan:
    return validate(Plan, {k: v for k, v in values.items() if v not in (None, "")}, source)


def plan_from_file(path: Path) -> Plan:
    """Paths are relative to the file. `rules` is a preset, a file, or a section of options."""
    values = read_toml(path)
    refuse_unknown(values, {*Plan.model_fields, "rules"} - {"preset", "options"}, str(path))
    if "rules" in values:
        values |= rules_as_settings(values.pop("rules"), path)
    plan = read_plan(values, str(path))
    paths = {word: path.parent / word.replace("\\", "/") for word in plan.bots}
    is_file = {w for w, p in paths.items() if w.lower() not in HOUSE_BOTS and os.path.exists(p)}  # noqa: PTH110
    return plan.model_copy(
        update={"bots": [str(paths[w]) if w in is_file else w for w in plan.bots]}
    )


def must_fill(seats: int, bots: int) -> None:
    Rules(hand_size=1).check_seats(seats)
    if bots < seats:
        raise InputError(f"{seats} seats need at least {seats} bots, not {bots}")


def schedule_for(
    plan: Plan, terms: Terms, owners: Sequence[object]
) -> tuple[Schedule, list[Fixture]]:
    """The schedule and its first stage."""
    must_fill(terms.seats, len(owners))
    deals = deals_for(plan.games, terms.seats)
    longest = longest_match(terms.rules, terms.seats, terms.increment)
    everyone = plan.format is Format.ROUND_ROBIN
    groups = comb(len(owners), 2) / comb(terms.seats, 2) if everyone else len(owners)
    if groups * ceil(deals / longest) > MAX_MATCHES:
        raise InputError(f"that is over {MAX_MATCHES:,} matches; play fewer games, or Swiss")
    schedule = Schedule(plan.format, owners, terms.seats, deals, longest, plan.swiss_rounds or 0)
    first = schedule.first_stage()
    if plan.until_settled:
        planned = schedule.planned_stages * terms.seats * sum(fixture.deals for fixture in first)
        if plan.budget and plan.budget < planned:
            raise InputError(f"the first pass alone is {planned:,} games, more than the budget")
        schedule = replace(schedule, budget=plan.budget or _USUAL_BUDGET * planned)
    return schedule, first


def estimate(
    terms: Terms, schedule: Schedule, first: list[Fixture], pace: Sequence[float], workers: int
) -> Estimate:
    """`pace` is each entrant's seconds per decision. A budget counts as spent in full."""
    decisions = decisions_per_game(terms.rules, terms.seats)
    games = terms.seats * sum(fixture.deals for fixture in first)
    seconds = sum(
        terms.seats**2 * _START_SECONDS
        + decisions * fixture.deals * sum(pace[p] + _REFEREE_SECONDS for p in fixture.players)
        for fixture in first
    )
    times = schedule.budget / games if schedule.budget else schedule.planned_stages
    return Estimate(
        matches=len(first) * schedule.planned_stages,
        games=min(round(games * times), 2**32 - 1),
        seconds=seconds * times / workers,
        workers=workers,
    )
