"""What an organiser can set in a contest, and the file that holds it."""

from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    field_validator,
)

from arena.config.rulesets import rules_as_settings
from arena.config.terms import Terms
from arena.config.userfiles import ONE_LINE, plain_keys, read_toml, refuse_unknown, validate
from arena.engine import Rules, RulesError
from arena.errors import InputError

RatingSystem = Annotated[
    Literal["trueskill", "openskill"], BeforeValidator(lambda name: str(name).strip().lower())
]
# TOML has dates and times of its own, for those who leave the quotes out.
_Time = Annotated[str, BeforeValidator(lambda v: v.isoformat() if isinstance(v, date) else v)]
_Count = Annotated[int, Field(ge=0, le=10**9)]


def _as_words(packages: object) -> object:
    if isinstance(packages, list) and all(isinstance(line, str) for line in packages):
        return " ".join("".join(line.split()) for line in packages)
    return packages


_Points = Annotated[float, Field(ge=0, le=10**6, allow_inf_nan=False)]
_BotName = Annotated[
    str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^\s*[\w./-]{1,81}\s*$")
]


class LatePolicy(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    percent_per_day: Annotated[float, Field(ge=0, le=100)]
    days: Annotated[int, Field(ge=1, le=365)]

    def share_kept(self, late_days: int) -> float:
        return max(0, 1 - self.percent_per_day * late_days / 100) if late_days <= self.days else 0


class GradingPlan(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    beats: Annotated[dict[_BotName, _Points], Field(max_length=10)] = {}
    rank_bonus: Annotated[list[_Points], Field(max_length=50)] = []
    late: LatePolicy | None = None

    @field_validator("beats")
    @classmethod
    def _in_one_order(cls, beats: dict[str, float]) -> dict[str, float]:
        return dict(sorted(beats.items(), key=lambda goal: (-goal[1], goal[0])))

    @field_validator("rank_bonus")
    @classmethod
    def _falling(cls, bonuses: list[float]) -> list[float]:
        if bonuses != sorted(bonuses, reverse=True):
            raise ValueError("a lower place cannot get more than a higher one")
        return bonuses

    @property
    def possible(self) -> float:
        return sum(self.beats.values()) + max(self.rank_bonus, default=0)


class ContestSettings(BaseModel):
    """None leaves a setting as it is."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    title: Annotated[str, Field(max_length=120, pattern=ONE_LINE)] | None = None
    description: Annotated[str, Field(max_length=50_000, pattern=r"^[^\x00]*$")] | None = None
    private: bool | None = None
    time_zone: str | None = None
    opens: _Time | None = None
    deadline: _Time | None = None
    bots_per_team: _Count | None = None
    team_size: _Count | None = None
    house_bots: bool | None = None
    ladder_games: _Count | None = None
    submissions_per_hour: Annotated[_Count, Field(ge=1)] | None = None
    challenges_per_hour: _Count | None = None
    rating_system: RatingSystem | None = None
    preset: str | None = None
    options: dict[str, Annotated[str, BeforeValidator(str)]] = {}
    seats: int | None = None
    bank: float | None = None
    increment: float | None = None
    startup_seconds: float | None = None
    stall_seconds: float | None = None
    memory_mib: int | None = None
    processes: int | None = None
    open_files: int | None = None
    scratch_mib: int | None = None
    output_kib: int | None = None
    packages: Annotated[str, BeforeValidator(_as_words)] | None = None
    grading: GradingPlan | None = None

    def given(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True)

    def applied_to(self, terms: Terms) -> Terms:
        changes = {
            name: value for name, value in self.given().items() if name in Terms.model_fields
        }
        if self.packages is not None:
            changes["packages"] = self.packages.split()
        try:
            rules = (Rules.preset(self.preset) if self.preset else terms.rules).with_options(
                self.options
            )
        except RulesError as error:
            raise InputError(str(error)) from None
        return terms.changed(**changes, rules=rules)


def read_contest_file(path: Path) -> tuple[ContestSettings, Path | None]:
    """With its starter kit. `rules` is a preset, a file beside this one, or a section."""
    values, source = read_toml(path), str(path)
    known = {*ContestSettings.model_fields, "rules", "starter"} - {"preset", "options"}
    refuse_unknown(values, known, source)
    rules, starter = values.pop("rules", None), values.pop("starter", None)
    if rules is not None:
        values |= rules_as_settings(rules, path)
    if isinstance(values.get("grading"), dict):
        values["grading"] = plain_keys(values["grading"], source)
        refuse_unknown(values["grading"], GradingPlan.model_fields, source)
        if isinstance(late := values["grading"].get("late"), dict):
            values["grading"]["late"] = plain_keys(late, source)
            refuse_unknown(values["grading"]["late"], LatePolicy.model_fields, source)
    kit = path.parent / str(starter).replace("\\", "/") if starter else None
    return validate(ContestSettings, values, source), kit
