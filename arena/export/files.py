"""Writes an export's files."""

from collections.abc import Callable, Iterable
from pathlib import Path

from arena.calls.messages import Leaderboard, Match, Tournament
from arena.classroom.sheets import csv_bytes
from arena.errors import NotFoundError
from arena.export.layout import FORMAT_VERSION, SUMMARY, replay_path, sheets
from arena.files import write_whole
from arena.replay.file import Replay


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
