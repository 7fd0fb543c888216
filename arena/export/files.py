"""The layout of an export: tournament.json, two CSV files and a folder of replays."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from arena.classroom.sheets import csv_bytes, inert
from arena.errors import NotFoundError
from arena.files import write_whole
from arena.replay.file import Replay
from arena.service.views import Leaderboard, Match, Tournament

Json = dict[str, Any]  # as read from an export, which may be of any format, or forged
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


class Export(Leaderboard):
    """What tournament.json holds."""

    format_version: int = FORMAT_VERSION
    tournament: Tournament | None
    matches: list[Match]


def export_of(
    tournament: Tournament | None, standings: Leaderboard, matches: Iterable[Match]
) -> Export:
    own = [match for match in matches if match.board_id == standings.board.id]
    own = [match for match in own if not match.challenge]
    own.sort(key=lambda match: (match.tournament_id, match.number, match.id))
    return Export(**dict(standings), tournament=tournament, matches=own)


def write_sheets(folder: Path, export: Export) -> None:
    write_whole(folder / SUMMARY, export.model_dump_json(indent=1) + "\n")
    for name, rows in sheets(export.model_dump(mode="json")).items():
        write_whole(folder / name, csv_bytes(rows))


def write_replays(
    folder: Path,
    export: Export,
    fetch: Callable[[int], Replay],
    on_match: Callable[[int, int], None],
) -> int:
    """Returns how many have been pruned."""
    (folder / "replays").mkdir()
    pruned = 0
    for done, match in enumerate(export.matches, 1):
        try:
            replay = fetch(match.id)
        except NotFoundError:
            pruned += 1
            continue
        public = replay.with_bots([bot.public() for bot in replay.bots])
        write_whole(folder / replay_path(match.id), public.to_bytes())
        on_match(done, len(export.matches))
    return pruned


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
        return f"not counted: {' and '.join(culprits)} disqualified" * bool(culprits)

    results = (
        bot | {"match": match["id"], "games": match["games"], "note": note_on(match)}
        for match in summary["matches"]
        if match["state"] == "done"
        for bot in match["bots"]
    )
    recent = summary["format_version"] > 1
    return {
        "standings.csv": list(_rows((*_STANDINGS, *_RANGES, *["note"] * recent), standings)),
        "results.csv": list(_rows((*_RESULTS, *["owner", "note"] * recent), results)),
    }


def _rows(columns: tuple[str, ...], records: Iterable[Json]) -> Iterator[list[str]]:
    yield list(columns)
    for record in records:
        yield [_cell(record.get(column, "")) for column in columns]


def _cell(value: object) -> str:
    return f"{value:.4f}" if isinstance(value, float) else str(inert(value))
