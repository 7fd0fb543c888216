"""A contest's settings as the fields of a form, and back."""

import re

from pydantic import TypeAdapter, ValidationError

from arena.calls.messages import ContestSettings
from arena.calls.settings import Setting, listed_settings
from arena.config.grading import GradingPlan
from arena.config.rulesets import rules_overridden
from arena.config.settings import Settings
from arena.config.userfiles import validate
from arena.engine.rules import PRESETS
from arena.errors import InputError
from arena.pages import contests
from arena.web.forms import Form

_PLAN = ("beats", "rank_bonus", "percent_per_day", "days")
_CAPS = ("bots_per_team", "team_size")  # of which 0 means none
_BEATS = re.compile(r"([\w./-]+)\s*[=:\s]\s*([\d.]+)")
LISTED = listed_settings()


def defaults(server: Settings) -> dict[str, str]:
    return values_of(contests.usual_settings(server))


def values_of(settings: ContestSettings) -> dict[str, str]:
    plan = settings.grading or GradingPlan()
    return {setting.name: _text(getattr(settings, setting.name)) for setting in LISTED} | {
        "front_page": "",  # its field offers to leave it as it is
        "preset": _text(settings.preset),
        "schedule": _text(settings.schedule),
        "options": ", ".join(f"{name}={value}" for name, value in settings.options.items()),
        "beats": ", ".join(f"{name}={points:g}" for name, points in plan.beats.items()),
        "rank_bonus": ", ".join(f"{points:g}" for points in plan.rank_bonus),
        "percent_per_day": _text(plan.late and plan.late.percent_per_day),
        "days": _text(plan.late and plan.late.days),
    }


def _text(value: object) -> str:
    """A switch reads as a browser sends it."""
    if value is None or isinstance(value, bool):
        return "on" if value else ""
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def as_shown(form: Form) -> dict[str, str]:
    """The values that the form was opened with."""
    try:
        return TypeAdapter(dict[str, str]).validate_json(form["shown"] or "{}")
    except ValidationError:
        raise InputError("the form was damaged on its way; load the page again") from None


def edits(form: Form, before: dict[str, str]) -> dict[str, str]:
    return {name: form[name] for name in before if form[name] != before[name].strip()}


def read(form: Form, before: dict[str, str]) -> ContestSettings:
    """Only what was changed."""
    changed = edits(form, before).keys()
    values = {
        setting.name: _value(setting, form[setting.name])
        for setting in LISTED
        if setting.name in changed
    }
    if "schedule" in changed:
        values["schedule"] = form["schedule"]
    if changed & set(_PLAN):
        values["grading"] = {
            "beats": _beats(form["beats"]),
            "rank_bonus": _numbers(form["rank_bonus"]),
            "late": form.given("percent_per_day", "days") or None,
        }
    if changed & {"preset", "options"}:
        # A name that is no preset's would be taken for a file of the server's.
        preset = form["preset"] if form["preset"] in PRESETS else "quick"
        values = rules_overridden(values, preset, _items(re.sub(r"\s*=\s*", "=", form["options"])))
    return validate(ContestSettings, values)


def _value(setting: Setting, typed: str) -> object:
    if typed or setting.kind is str:
        return typed
    if setting.kind is bool:  # a browser sends nothing for a box that is not ticked
        return False
    if setting.name not in _CAPS:  # whoever empties a limit does not mean to allow nothing
        raise InputError(f"the field {setting.label!r} needs a number")
    return 0


def _items(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _numbers(text: str) -> list[str]:
    """Split a list of numbers, unless one of its commas may be a decimal comma."""
    tight = re.findall(r"\d,(?=\d)", text)
    if tight and (len(tight) == 1 or re.search(r"[\s;]", text)):
        raise InputError(
            f"in {text[:60]!r} a comma could be a decimal one; write the bonuses as in 10, 7.5, 3"
        )
    return _items(text.replace(";", " "))


def _beats(text: str) -> dict[str, str]:
    if _items(_BEATS.sub("", text)):
        raise InputError("write the bots to beat with their marks, as in random=40, greedy=30")
    return dict(_BEATS.findall(text))
