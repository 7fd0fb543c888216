"""The layout of an export: tournament.json, two CSV files and a folder of replays."""

from collections.abc import Iterable, Iterator
from typing import Any

from arena.classroom.sheets import inert

Json = dict[str, Any]  # as read from an export, which may be of any format, or forged
FORMAT_VERSION = 4
SUMMARY = "tournament.json"
_STANDINGS = (
    "rank",
    "name",
    "version",
    "owner",
    "mu",
    "sigma",
    "score",
    "games",
    "wins",
    "win_rate",
)
_RANGES = ("low", "high", "best_rank", "worst_rank", "faults")
_RESULTS = (
    "match",
    "games",
    "name",
    "version",
    "wins",
    "points",
    "cards_played",
    "cards_drawn",
    "verdict",
)


def replay_path(match_id: int) -> str:
    return f"replays/{int(match_id)}.replay"


def label_of(bot: Json) -> str:
    """In format 1 a bot's name was its alone."""
    return str(bot.get("label", bot["name"]))


def sheets(summary: Json) -> dict[str, list[list[str]]]:
    struck = {label_of(bot) for bot in summary.get("disqualified", [])}
    standings = [
        row | {"low": row["interval"][0], "high": row["interval"][1]}
        for row in summary["standings"]
    ]
    standings += [bot | {"note": "disqualified"} for bot in summary.get("disqualified", [])]

    def note_on(match: Json) -> str:
        culprits = sorted(struck.intersection(map(label_of, match["bots"])))
        return f"not counted: {' and '.join(culprits)} disqualified" if culprits else ""

    results = (
        bot | {"match": match["id"], "games": match["games"], "note": note_on(match)}
        for match in summary["matches"]
        if match["state"] == "done"
        for bot in match["bots"]
    )
    recent = summary["format_version"] > 1
    added = ["note", "field_win_rate"][: summary["format_version"] - 1]  # in formats 2 and 3
    return {
        "standings.csv": list(_rows((*_STANDINGS, *_RANGES, *added), standings)),
        "results.csv": list(_rows((*_RESULTS, *(["owner", "note"] if recent else [])), results)),
    }


def _rows(columns: tuple[str, ...], records: Iterable[Json]) -> Iterator[list[str]]:
    yield list(columns)
    for record in records:
        yield [_cell(record.get(column, "")) for column in columns]


def _cell(value: object) -> str:
    return f"{value:.4f}" if isinstance(value, float) else str(inert(value))
