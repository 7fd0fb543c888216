"""`arena submit`, `arena bot` and `arena logs`."""

from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from arena.cli import options
from arena.cli.connection import connect, is_embedded
from arena.cli.local_bots import staged
from arena.cli.output import View, emit, say, table
from arena.cli.views import version_text
from arena.submission.archive import pack

bot = Typer()
UPLOAD_NAME = "bot.tar.gz"


def packed(word: str) -> tuple[str, bytes]:
    """A bot's name and its files, checked here first so that mistakes cost no upload."""
    with staged(word) as (manifest, folder):
        return manifest.name, pack(folder)


def submit(
    word: options.BotWord,
    name: Annotated[str | None, Option(help="Submit it under this name instead.")] = None,
    no_sandbox: options.NoSandbox = False,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """If it qualifies it becomes the bot's active version. Exits 1 if it does not."""
    own_name, content = packed(word)
    with connect(server, workers=1, no_sandbox=no_sandbox) as client:
        say(f"qualifying {name or own_name}")
        version = client.submit(UPLOAD_NAME, name or own_name, content)
        if version["qualified"] and is_embedded(client):
            say("It is in the embedded arena, whose ladder plays while `arena serve` runs.")
    emit(as_json, {"version": version}, version_text(version))
    raise Exit(0 if version["qualified"] else 1)


def _status(version: View) -> str:
    if version["disqualified"] or version["active"]:
        return "disqualified" if version["disqualified"] else "active"
    if version["state"] != "done":
        return str(version["state"])
    return "qualified" if version["qualified"] else "failed"


@bot.command("list")
def list_versions(
    name: Annotated[str, Argument(help="Only this bot.")] = "",
    owner: Annotated[str, Option(help="Only this user's bots.")] = "",
    limit: options.Limit = 200,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """List versions, newest first."""
    with connect(server) as client:
        versions = list(
            islice(client.every("ListVersions", "versions", bot=name, owner=owner), limit)
        )
    rows = [(v["bot"], v["number"], v["owner"], _status(v), v["submitted_at"]) for v in versions]
    text = table(
        ("bot", "version", "owner", "status", "submitted"), rows, "Nothing has been submitted."
    )
    emit(as_json, {"versions": versions}, text)


@bot.command()
def activate(
    name: options.BotName,
    number: Annotated[int, Argument(metavar="VERSION", min=1)],
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Choose the version that is rated and entered."""
    with connect(server) as client:
        emit(
            as_json,
            client.call("ActivateVersion", bot=name, number=number),
            f"{name} v{number} is active.",
        )


@bot.command()
def retire(
    name: options.BotName, server: options.Server = None, as_json: options.AsJson = False
) -> None:
    """Take a bot off the ladder and out of future tournaments."""
    with connect(server) as client:
        emit(as_json, client.call("RetireVersion", bot=name), f"{name} is retired.")


@bot.command()
def download(
    name: options.BotName,
    number: Annotated[int, Argument(metavar="[VERSION]", help="By default the newest.")] = 0,
    out: Annotated[Path | None, Option(metavar="FILE")] = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Save a version's files as a .tar.gz."""
    with connect(server) as client:
        content = b"".join(
            part["chunk"] for part in client.stream("DownloadVersion", bot=name, number=number)
        )
    path = out or Path(f"{name}.tar.gz")
    with path.open("wb" if out else "xb") as file:
        file.write(content)
    emit(as_json, {"written": [str(path)]}, f"Wrote {path}")


@bot.command()
def disqualify(
    name: options.BotName,
    undo: Annotated[bool, Option("--undo", help="Count its results again.")] = False,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Leave a bot's results out of every table."""
    with connect(server) as client:
        view = client.call("DisqualifyBot", bot=name, undo=undo)
    emit(
        as_json,
        view,
        f"{name} is {'reinstated' if undo else 'disqualified'}; the tables are rebuilt.",
    )


def logs(
    name: options.BotName,
    match: Annotated[int, Option(help="Only this match.")] = 0,
    faults: Annotated[bool, Option("--faults", help="Only matches that it forfeited.")] = False,
    limit: options.Limit = 5,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    with connect(server) as client:
        wanted = {
            "bot": name,
            "match_id": match,
            "faults_only": faults,
            "page_size": min(limit, 500),
        }
        found = list(islice(client.every("ListLogs", "logs", **wanted), limit))
        (newest,) = client.call("ListVersions", bot=name, page_size=1)["versions"]
    parts = []
    for log in found:
        parts.append(f"match {log['match_id']}, v{log['version']}: {log['verdict']}")
        parts += filter(None, (log["fault"], log["output"]))
    if not newest["qualified"] and not match:
        parts.insert(0, version_text(newest))
    emit(
        as_json,
        {"logs": found},
        "\n".join(parts) or f"{name} has printed nothing and never forfeited.",
    )
