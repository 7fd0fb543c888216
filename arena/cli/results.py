"""`arena leaderboard`, `boards`, `matches`, `export` and `verify`."""

from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from arena.api.client import Client
from arena.cli import options
from arena.cli.connection import connect
from arena.cli.output import View, emit, progress, say, table
from arena.cli.views import show_standings
from arena.config.rulesets import load_rules
from arena.errors import InputError, NotFoundError
from arena.export import files
from arena.replay.file import Replay
from arena.replay.wording import rules_title

TournamentNumber = Annotated[int, Option("--tournament", min=0, help="Only this tournament.")]


def leaderboard(
    tournament: TournamentNumber = 0,
    rules: options.RulesName = None,
    changes: options.Changes = None,
    seats: options.Seats = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Each rule set and table size has a leaderboard of its own. The ladder's is the default."""
    with connect(server) as client:
        board = 0
        if rules or changes or seats:
            rule_set = load_rules(rules or "quick", changes or [])
            known = {
                (b["seats"], *b["rules"].items()): b["id"]
                for b in client.call("ListBoards")["boards"]
            }
            if not (board := known.get((seats or 2, *rule_set.options().items()), 0)):
                raise NotFoundError(
                    f"nothing has been played under {rules_title(rule_set, seats or 2)}"
                )
        show_standings(
            client.call("GetLeaderboard", board_id=board, tournament_id=tournament)["leaderboard"],
            as_json,
        )


def boards(server: options.Server = None, as_json: options.AsJson = False) -> None:
    with connect(server) as client:
        view = client.call("ListBoards")
    emit(
        as_json,
        view,
        "\n".join(board["title"] for board in view["boards"]) or "There are none yet.",
    )


def matches(
    tournament: TournamentNumber = 0,
    bot: Annotated[str, Option(help="Only this bot's.")] = "",
    opponent: Annotated[str, Option(help="Only against this bot.")] = "",
    limit: options.Limit = 30,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    with connect(server) as client:
        everything = client.every(
            "ListMatches", "matches", tournament_id=tournament, bot=bot, opponent=opponent
        )
        found = list(islice(everything, limit))
    rows = [
        (
            str(m["id"]),
            str(m["tournament_id"] or "ladder"),
            m["state"],
            m["games"],
            ", ".join(map(_result, m["bots"])),
        )
        for m in found
    ]
    emit(
        as_json,
        {"matches": found},
        table(("match", "tournament", "state", "games", "wins"), rows, "There are none."),
    )


def _result(bot: View) -> str:
    outcome = (
        bot["wins"] if bot["verdict"] == "ok" else f"({bot['verdict']})" if bot["verdict"] else ""
    )
    return f"{bot['name']} {outcome}".strip()


def export(
    out: Annotated[Path, Option(metavar="FOLDER", help="It must be new or empty.")],
    tournament: Annotated[
        int, Argument(min=0, help="Its number. Without one, the main leaderboard.")
    ] = 0,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """A finished tournament also gets its replays and a site that starts at index.html."""
    if out.exists() and (out.is_file() or any(out.iterdir())):
        raise InputError(f"{out} already exists; choose a new folder")
    with connect(server) as client:
        about = (
            client.call("GetTournament", tournament_id=tournament)["tournament"]
            if tournament
            else None
        )
        standings = client.call("GetLeaderboard", tournament_id=tournament)["leaderboard"]
        board = standings["board"]["id"] if standings["board"] else 0
        listed = client.every("ListMatches", "matches", tournament_id=tournament)
        summary = files.summary_of(about, standings, (m for m in listed if m["board_id"] == board))
        out.mkdir(parents=True, exist_ok=True)
        files.write_tables(out, summary)
        if about and about["state"] == "finished":
            from arena.web.offline import write_site  # templates are slow to load

            _save_replays(client, summary["matches"], out)
            write_site(out, summary)
    names = sorted(path.name for path in out.iterdir())
    emit(as_json, {"folder": str(out), "files": names}, f"Wrote {out}/: {', '.join(names)}")


def _save_replays(client: Client, played: list[View], out: Path) -> None:
    (out / "replays").mkdir()
    pruned = 0
    with progress("fetching replays") as report:
        for done, match in enumerate(played, 1):
            try:
                replay = Replay.from_bytes(client.call("GetReplay", match_id=match["id"])["replay"])
            except NotFoundError:
                pruned += 1
                continue
            public = replay.with_bots([bot.public() for bot in replay.bots])
            (out / files.replay_path(match["id"])).write_bytes(public.to_bytes())
            report(done, len(played))
    if pruned:
        say(f"note: {pruned} replays have been pruned, so this export cannot be verified")


def verify(
    source: Annotated[
        Path,
        Argument(metavar="EXPORT", help="The folder that `arena export` wrote, or a zip of it."),
    ],
    as_json: options.AsJson = False,
) -> None:
    """It replays every deal and move, and recomputes the table. Exits 1 on a difference."""
    from arena.export import verify as checks  # numpy is slow to load

    try:
        with progress("replaying") as report:
            view = checks.verify(source, report)
    except checks.MismatchError as error:
        if as_json:
            emit(True, {"verified": False, "problem": str(error)}, "")
        raise
    text = f"Verified {view['matches']:,} matches, {view['games']:,} games and the table."
    emit(
        as_json, view, f"{text}\nCheck that the hash published at the start was {view['seed_hash']}"
    )
