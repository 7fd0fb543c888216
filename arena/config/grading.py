"""A contest's grading plan: what gives points, and what lateness costs."""

from typing import Annotated

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    field_validator,
)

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
