"""The contest settings that get a flag and a field in the form: all that have a label."""

from dataclasses import dataclass
from typing import get_args

from arena.calls.declaration import rule_of
from arena.calls.messages import ContestSettings


@dataclass(frozen=True)
class Setting:
    name: str
    kind: type
    label: str
    hint: str
    heading: str
    choices: list[str]
    opposite: str


def listed_settings() -> list[Setting]:
    found = []
    for name, field in ContestSettings.model_fields.items():
        rule = rule_of(ContestSettings.__name__, name)
        if rule.label:
            kind = str if rule.choices else get_args(field.annotation)[0]
            hint, choices = field.description or "", list(rule.choices)
            found.append(
                Setting(name, kind, rule.label, hint, rule.heading, choices, rule.opposite)
            )
    return found
