"""What the generated messages and methods are built on."""

from typing import Annotated, Any, Protocol, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints

Text = Annotated[str, BeforeValidator(str)]  # JSON and TOML give numbers and switches as such
Verbatim = Annotated[str, StringConstraints(strip_whitespace=False)]
AnyCase = BeforeValidator(lambda word: str(word).strip().lower())


class Input(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        defer_build=True,
        extra="forbid",
        allow_inf_nan=False,
        str_strip_whitespace=True,
    )

    def given(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True)


class Answer(BaseModel):
    model_config = ConfigDict(
        frozen=True, defer_build=True, json_schema_serialization_defaults_required=True
    )


class Costly(Protocol):
    """The answer to a change that can be tried with `dry_run`."""

    @property
    def effects(self) -> list[str]:
        """What the change costs, in sentences."""


CostlyAnswer = TypeVar("CostlyAnswer", bound=Costly)
