"""The layout of an export: tournament.json, two CSV files and a folder of replays."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

View = dict[str, Any]
FORMAT_VERSION = 2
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


def summary_of(tournament: View | None, leaderboard: View, matches: Iterable[View]) -> View:
    return {
        "format_version": FORMAT_VERSION,
        "tournament": tournament,
        **leaderboard,
        "matches": sorted(
            matches, key=lambda match: (match["tournament_id"], match["number"], match["id"])
        ),
    }


def write_tables(folder: Path, summary: View) -> None:
    (folder / SUMMARY).write_text(json.dumps(summary, indent=1) + "\n")
    for name, rows in tables(summary).items():
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        # The byte order mark makes Excel read names as UTF-8.
        (folder / name).write_bytes(text.getvalue().encode("utf-8-sig"))


def tables(summary: View) -> dict[str, list[list[str]]]:
    standings = (
        s | {"low": s["interval"][0], "high": s["interval"][1]} for s in summary["standings"]
    )
    results = (
        bot | {"match": match["id"], "games": match["games"]}
        for match in summary["matches"]
        if match["state"] == "done"
        for bot in match["bots"]
    )
    return {
        "standings.csv": list(_rows((*_STANDINGS, *_RANGES), standings)),
        "results.csv": list(_rows(_RESULTS, results)),
    }


def _rows(columns: tuple[str, ...], records: Iterable[View]) -> Iterator[list[str]]:
    yield list(columns)
    for record in records:
        yield [_cell(record[column]) for column in columns]


def _cell(value: object) -> str:
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"  # or a spreadsheet would run it as a formula
    return f"{value:.4f}" if isinstance(value, float) else str(value)
