"""`arena contest`, `arena deadline` and `arena audit`."""

from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from arena.cli import options
from arena.cli.connection import connect
from arena.cli.output import columns, emit
from arena.cli.play.entering import UPLOAD_NAME, packed
from arena.config.contest import ContestSettings, read_contest_file
from arena.config.rulesets import rules_overridden
from arena.config.times import local_zone
from arena.config.userfiles import validate
from arena.errors import InputError
from arena.replay.wording import allowances_in_words, grading_in_words, rules_title
from arena.sandbox.spec import MIB
from arena.service.views import Change, Contest
from arena.submission.kits import MAX_STARTER_MIB

contest = Typer()
Slug = Annotated[str | None, Argument(metavar="[SLUG]", help="By default as with --contest.")]
_TIME_HELP = "Such as 2027-03-01 (the end of that day), '2027-03-01 23:59 Europe/Oslo', or none."


def _count(about: str) -> object:
    return Option(metavar="N", help=about)


def _setting_command(method: str, summary: str) -> None:
    @contest.command(method.removesuffix("Contest").lower(), help=summary)
    def command(
        slug: Annotated[
            str | None, Argument(metavar="SLUG", help="Its name in commands and addresses.")
        ] = None,
        file: Annotated[Path | None, Argument(help="A TOML file. Options override it.")] = None,
        title: Annotated[str | None, Option()] = None,
        description: Annotated[str | None, Option(help="In Markdown.")] = None,
        private: Annotated[
            bool | None, Option("--private/--public", help="Only members see a private one.")
        ] = None,
        opens: Annotated[str | None, Option(metavar="WHEN", help="When submissions open.")] = None,
        deadline: Annotated[str | None, Option(metavar="WHEN", help=_TIME_HELP)] = None,
        time_zone: Annotated[
            str | None, Option(metavar="ZONE", help="Of times given without one.")
        ] = None,
        bots_per_team: Annotated[int | None, _count("Active ones; 0 is no cap.")] = None,
        team_size: Annotated[
            int | None, _count("For teams that form by invite; 0 is no cap.")
        ] = None,
        rules: options.RulesName = None,
        changes: options.Changes = None,
        seats: options.Seats = None,
        bank: options.Bank = None,
        increment: options.Increment = None,
        startup_seconds: Annotated[
            float | None, Option(help="For a bot to start listening (10).")
        ] = None,
        memory_mib: Annotated[int | None, _count("For each bot (512).")] = None,
        packages: Annotated[
            str | None, Option(help="Python packages for all bots, between spaces.")
        ] = None,
        ladder_games: Annotated[
            int | None, _count("Each bot's quota on the ladder (20000).")
        ] = None,
        challenges_per_hour: Annotated[
            int | None, _count("For each team (10); 0 switches them off.")
        ] = None,
        house_bots: Annotated[
            bool | None, Option(help="Enter the house bots as opponents.")
        ] = None,
        starter: Annotated[
            str | None, Option(metavar="BOT", help="The kit for students to start from, or none.")
        ] = None,
        named: options.Contest = None,
        server: options.Server = None,
        as_json: options.AsJson = False,
    ) -> None:
        flags = {
            name: value for name, value in locals().items() if name in ContestSettings.model_fields
        }
        if slug and slug.lower().endswith(".toml") and not file:
            file, slug = Path(slug), None
        written, kit = read_contest_file(file) if file else (ContestSettings(), None)
        content = _kit_in(starter or kit)
        values = written.given()
        values |= {name: value for name, value in flags.items() if value is not None}
        settings = validate(ContestSettings, rules_overridden(values, rules, changes or []))
        with connect(server, slug or named) as client:
            view = client.get(Contest, method, settings=settings, sender_zone=local_zone())
            if content is not None:
                client.call("SetStarter", filename=UPLOAD_NAME, content=content)
                view = client.get(Contest, "GetContest")
        emit(as_json, {"contest": view}, _described(view))


def _kit_in(source: str | Path | None) -> bytes | None:
    """Checked here first, so that a bad one leaves the contest as it was."""
    if source is None or source == "none":
        return None if source is None else b""
    content = packed(str(source)).content
    if len(content) > MAX_STARTER_MIB * MIB:
        raise InputError(f"a starter kit may have {MAX_STARTER_MIB} MiB, and {source} has more")
    return content


_setting_command("CreateContest", "Create a contest. The house bots are entered in it.")
_setting_command("EditContest", "Change the settings that you name. New terms start a new board.")


@contest.command()
def show(
    slug: Slug = None,
    named: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Print a contest's terms and settings."""
    with connect(server, slug or named) as client:
        view = client.get(Contest, "GetContest")
    emit(as_json, {"contest": view}, f"{_described(view)}\n\n{view.description}".strip())


@contest.command("list")
def list_contests(server: options.Server = None, as_json: options.AsJson = False) -> None:
    """List the public contests and your own."""
    with connect(server) as client:
        found = list(client.every(Contest, "ListContests"))
    rows = [
        (c.slug, c.title, c.state + ", private" * c.private, c.deadline_local, c.role or "")
        for c in found
    ]
    text = columns(
        ("contest", "title", "state", "deadline", "you are"), rows, "There are none to see."
    )
    emit(as_json, {"contests": found}, text)


@contest.command()
def archive(
    slug: Slug = None,
    undo: Annotated[bool, Option("--undo", help="Bring it back.")] = False,
    named: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Make a contest read-only and stop all its play."""
    with connect(server, slug or named) as client:
        view = client.get(Contest, "ArchiveContest", undo=undo)
    emit(as_json, {"contest": view}, f"{view.slug} is {view.state}.")


def deadline(
    when: Annotated[list[str] | None, Argument(metavar="[WHEN]", help=_TIME_HELP)] = None,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """A time with no zone is in the contest's, or else in yours."""
    with connect(server, contest) as client:
        if when:
            client.call("SetDeadline", deadline=" ".join(when), sender_zone=local_zone())
        view = client.get(Contest, "GetContest")
    times = view.model_dump(include={"deadline", "deadline_local", "extension", "extension_local"})
    emit(as_json, times, _deadline_text(view))


def audit(
    limit: options.Limit = 50,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    with connect(server, contest) as client:
        changes = list(islice(client.every(Change, "ListChanges"), limit))
    rows = [(change.at, change.user, change.text) for change in changes]
    emit(
        as_json,
        {"changes": changes},
        columns(("when", "who", "what"), rows, "Nothing has changed."),
    )


def _deadline_text(view: Contest) -> str:
    if not view.deadline:
        return "There is no deadline."
    verb = "closed" if view.state in ("late", "closed") else "close"
    sentences = [f"Submissions {verb} at {view.deadline_local}."]
    if view.extension:
        sentences.append(f"Your team has until {view.extension_local}.")
    if view.late_until:
        sentences.append(f"Late ones are taken until {view.late_until_local}, for fewer points.")
    return " ".join(sentences)


def _described(view: Contest) -> str:
    lines = [
        f"{view.slug}: {view.title} ({view.state}, {'private' if view.private else 'public'})",
        f"Submissions open at {view.opens_local}." * bool(view.opens),
        _deadline_text(view),
        f"Rules: {rules_title(view.terms.rules, view.terms.seats)}.",
        *allowances_in_words(view.terms),
        f"Active bots for each team: {view.bots_per_team}." * bool(view.bots_per_team),
        f"Points: {grading_in_words(view.grading)}." * bool(grading_in_words(view.grading)),
        f"Your team is {view.team}." * bool(view.team),
    ]
    return "\n".join(filter(None, lines))
