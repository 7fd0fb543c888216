"""A contest's settings as the fields of a form, and back."""

import re

from pydantic import TypeAdapter, ValidationError

from arena.config.contest import ContestSettings
from arena.config.rulesets import rules_overridden
from arena.config.settings import Settings
from arena.config.terms import Terms
from arena.config.userfiles import validate
from arena.engine.rules import PRESETS
from arena.errors import InputError
from arena.replay.wording import nearest_preset
from arena.service.contests.contests import POLICIES
from arena.service.views import Contest
from arena.store.states import CHALLENGES_PER_HOUR
from arena.web.forms import Form

_ABOUT = (
    "title",
    "description",
    "time_zone",
    "bots_per_team",
    "team_size",
    "challenges_per_hour",
    *POLICIES,
)
_MAY_BE_EMPTY = ("title", "description", "time_zone", "opens", "deadline", "packages")
_PLAN = ("beats", "rank_bonus", "percent_per_day", "days")
_BEATS = re.compile(r"([\w./-]+)\s*[=:\s]\s*([\d.]+)")


def defaults(settings: Settings) -> dict[str, str]:
    empty = dict.fromkeys((*_ABOUT, "opens", "deadline", "private", *_PLAN), "")
    empty["challenges_per_hour"] = str(CHALLENGES_PER_HOUR)
    return (
        empty | {name: str(getattr(settings, name)) for name in POLICIES} | _terms(settings.terms())
    )


def values_of(contest: Contest) -> dict[str, str]:
    late = contest.grading.late
    return (
        {name: str(getattr(contest, name)) for name in _ABOUT}
        | {"opens": contest.opens_local, "deadline": contest.deadline_local}
        | {"private": "on" * contest.private}
        | {
            "beats": ", ".join(
                f"{name}={points:g}" for name, points in contest.grading.beats.items()
            )
        }
        | {"rank_bonus": ", ".join(f"{points:g}" for points in contest.grading.rank_bonus)}
        | {"percent_per_day": f"{late.percent_per_day:g}" if late else ""}
        | {"days": str(late.days) if late else ""}
        | _terms(contest.terms)
    )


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
    values: dict[str, object] = {
        name: form[name] if name in _MAY_BE_EMPTY else form[name] or 0
        for name in changed & ContestSettings.model_fields.keys() - {"preset", "options"}
    }
    values |= form.given("house_bots")
    if changed & set(_PLAN):
        values["grading"] = {
            "beats": _beats(form["beats"]),
            "rank_bonus": _items(form["rank_bonus"]),
            "late": form.given("percent_per_day", "days") or None,
        }
    if changed & {"preset", "options"}:
        # A name that is no preset's would be taken for a file of the server's.
        preset = form["preset"] if form["preset"] in PRESETS else "quick"
        values = rules_overridden(values, preset, _items(re.sub(r"\s*=\s*", "=", form["options"])))
    return validate(ContestSettings, values)


def _terms(terms: Terms) -> dict[str, str]:
    preset, changes = nearest_preset(terms.rules)
    numbers = {name: f"{value:.10g}" for name, value in terms if name not in ("rules", "packages")}
    return numbers | {
        "preset": preset,
        "options": ", ".join(changes),
        "packages": " ".join(terms.packages),
    }


def _items(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _beats(text: str) -> dict[str, str]:
    if _items(_BEATS.sub("", text)):
        raise InputError("write the bots to beat with their points, as in random=40, greedy=30")
    return dict(_BEATS.findall(text))
