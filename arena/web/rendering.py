"""The template environment, shared by the live site and the offline pages."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from arena.engine import Rules
from arena.replay.wording import rules_in_words, rules_title
from arena.web import charts

STATIC = Path(__file__).with_name("static")


@dataclass(frozen=True)
class Links:
    """Where things are on the live site. An empty link is shown as plain text."""

    board: int = 0
    live = True

    def asset(self, name: str) -> str:
        return f"/static/{name}"

    def bot(self, name: str) -> str:
        return f"/bots/{quote(name)}" + (f"?board={self.board}" if self.board else "")

    def meetings(self, tournament: int, bot: str, opponent: str) -> str:
        return f"/matches?tournament={tournament}&bot={quote(bot)}&opponent={quote(opponent)}"

    def match(self, match: int) -> str:
        return f"/matches/{match}"


@dataclass(frozen=True)
class StaticLinks(Links):
    first_meetings: dict[tuple[str, str], int] = field(default_factory=dict)
    live = False

    def asset(self, name: str) -> str:
        return name

    def bot(self, name: str) -> str:
        return ""

    def meetings(self, tournament: int, bot: str, opponent: str) -> str:
        return self.match(self.first_meetings[bot, opponent])

    def match(self, match: int) -> str:
        return f"matches/{match}.html"


def _query(**values: object) -> str:
    return "?" + urlencode({name: value for name, value in values.items() if value})


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {
    "number": "{:,}".format,
    "percent": "{:.1%}".format,
    "words": lambda name: str(name).replace("_", " "),
    "moment": lambda stamp: f"{stamp[:10]} {stamp[11:16]} UTC",
}
_templates.globals |= {
    "query": _query,
    "standing_rows": charts.standing_rows,
    "heat_rows": charts.heat_rows,
    "heat_level": charts.heat_level,
    "share_of": charts.share_of,
    "history_chart": charts.history_chart,
    "rules_title": lambda rules, seats: rules_title(Rules(**rules), seats),
    "rules_in_words": lambda rules: rules_in_words(Rules(**rules)),
}


def render(template: str, **values: Any) -> str:
    return _templates.get_template(f"{template}.html").render(
        {"links": Links(), "user": None} | values
    )
