"""`arena contest`, `arena deadline` and `arena audit`."""

from collections.abc import Callable
from functools import partial
from inspect import Parameter, Signature, signature
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from arena.calls import remarks
from arena.calls.messages import Contest, ContestSettings
from arena.calls.settings import listed_settings
from arena.cli import options
from arena.cli.asking import after_asking
from arena.cli.connection import connect
from arena.cli.contests.settings_file import read_contest_file
from arena.cli.output import columns, emit
from arena.cli.play.entering import Packed, packed
from arena.config.grading import GradingPlan
from arena.config.rulesets import rules_overridden
from arena.config.times import local_zone
from arena.config.userfiles import validate
from arena.errors import InputError
from arena.replay.wording import allowances_in_words, grading_in_words, rules_title
from arena.sandbox.spec import MIB
from arena.submission.kits import MAX_STARTER_MIB

contest = Typer()
Slug = Annotated[str | None, Argument(metavar="[SLUG]", help="By default as with --contest.")]
_TIME_HELP = (
    "Such as 2027-03-01 (the end of that day), '2027-03-01 23:59 Europe/Oslo', now, +3h or none."
)


def _with_a_flag_for_each_setting(command: Callable[..., None]) -> Callable[..., None]:
    parameters = [p for p in signature(command).parameters.values() if p.kind is not p.VAR_KEYWORD]
    for setting in listed_settings():
        names = [f"--{setting.name}/--{setting.opposite}"] if setting.opposite else []
        option = Option(*names, help=f"{setting.label}. {setting.hint}", rich_help_panel="Settings")
        kind = Annotated[setting.kind | None, option]  # type: ignore[name-defined]
        parameters.append(
            Parameter(setting.name, Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        )
    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return command


def _setting_command(name: str, summary: str) -> None:
    @contest.command(name, help=summary)
    @_with_a_flag_for_each_setting
    def command(
        slug: Annotated[
            str | None, Argument(metavar="SLUG", help="Its name in commands and addresses.")
        ] = None,
        file: Annotated[Path | None, Argument(help="A TOML file. Options override it.")] = None,
        rules: options.RulesName = None,
        changes: options.Changes = None,
        starter: Annotated[
            str | None, Option(metavar="BOT", help="The kit for students to start from, or none.")
        ] = None,
        like: Annotated[
            str, Option(metavar="SLUG", hidden=name != "create", help="Be its next season.")
        ] = "",
        yes: options.Yes = False,
        named: options.Contest = None,
        server: options.Server = None,
        as_json: options.AsJson = False,
        **flags: object,
    ) -> None:
        if slug and slug.lower().endswith(".toml") and not file:
            file, slug = Path(slug), None
        if like and name != "create":
            raise InputError("--like is for a new contest")
        written, kit = read_contest_file(file) if file else (ContestSettings(), None)
        sent = _kit_in(starter or kit)
        values = written.given() | {key: value for key, value in flags.items() if value is not None}
        settings = validate(ContestSettings, rules_overridden(values, rules, changes or []))
        with connect(server, slug or named) as client:
            given: dict[str, Any] = {"settings": settings, "sender_zone": local_zone()}
            if name == "create":
                view = client.create_contest(like=like, **given)
            else:
                view = after_asking(partial(client.edit_contest, **given), yes, as_json)
            if sent:
                client.set_starter(filename=sent.filename, content=sent.content)
                view = client.get_contest()
        emit(as_json, {"contest": view}, _described(view))


def _kit_in(source: str | Path | None) -> Packed | None:
    """Checked here first, so that a bad one leaves the contest as it was."""
    if source is None or source == "none":
        return None if source is None else Packed("", "", b"")
    kit = packed(str(source))
    if len(kit.content) > MAX_STARTER_MIB * MIB:
        raise InputError(f"a starter kit may have {MAX_STARTER_MIB} MiB, and {source} has more")
    return kit


_setting_command("create", "Create a contest. The house bots are entered in it.")
_setting_command("edit", "Change the settings that you name. New terms start a new board.")


@contest.command()
def show(
    slug: Slug = None,
    named: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Print a contest's terms and settings."""
    with connect(server, slug or named) as client:
        view = client.get_contest()
    emit(as_json, {"contest": view}, f"{_described(view)}\n\n{view.settings.description}".strip())


@contest.command("list")
def list_contests(server: options.Server = None, as_json: options.AsJson = False) -> None:
    """List the public contests and your own."""
    with connect(server) as client:
        found = list(client.all_contests())
    rows = [
        (
            c.slug,
            c.title,
            c.own_state + (", private" if c.settings.private else ""),
            c.deadline_local,
            c.role or "",
        )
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
    yes: options.Yes = False,
    named: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Make a contest read-only and stop all its play."""
    with connect(server, slug or named) as client:
        view = after_asking(partial(client.archive_contest, undo=undo), yes, as_json)
    emit(as_json, {"contest": view}, f"{view.slug} is {view.state}.")


@contest.command()
def notices(
    addresses: Annotated[
        list[str], Argument(metavar="ADDRESS...", help="As Apprise writes them, or none.")
    ],
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Send results and announcements to Discord, Slack or a webhook."""
    with connect(server, contest) as client:
        done = client.set_notices(addresses=[] if addresses == ["none"] else addresses)
    emit(as_json, done, remarks.notices_set(done))


def deadline(
    when: Annotated[list[str] | None, Argument(metavar="[WHEN]", help=_TIME_HELP)] = None,
    yes: options.Yes = False,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """A time with no zone is in the contest's, or else in yours."""
    with connect(server, contest) as client:
        if when:
            settings = ContestSettings(deadline=" ".join(when))
            change = partial(client.edit_contest, settings=settings, sender_zone=local_zone())
            after_asking(change, yes, as_json)
        view = client.get_contest()
    times = view.model_dump(include={"deadline", "deadline_local", "extension", "extension_local"})
    emit(as_json, times, _deadline_text(view))


def audit(
    limit: options.Limit = 50,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    with connect(server, contest) as client:
        changes = list(islice(client.all_changes(), limit))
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
        sentences.append(f"Late ones are taken until {view.late_until_local}, for fewer marks.")
    return " ".join(sentences)


def _described(view: Contest) -> str:
    settings = view.settings
    access, marks = "private" if settings.private else "public", settings.grading or GradingPlan()
    lines = [
        f"{view.slug}: {view.title} ({view.own_state}, {access})",
        f"Submissions open at {view.opens_local}." if view.opens else "",
        _deadline_text(view),
        f"The board freezes at {view.freeze_local}." if view.freeze else "",
        f"Rules: {rules_title(view.terms.rules, view.terms.seats)}.",
        *allowances_in_words(view.terms),
        f"Active bots for each team: {settings.bots_per_team}." if settings.bots_per_team else "",
        f"Marks: {grading_in_words(marks)}." if grading_in_words(marks) else "",
        "The site's front page shows it." if settings.front_page else "",
        f"Sign-up is {settings.sign_up}." if settings.sign_up != "invite" else "",
        f"Divisions: {settings.divisions}." if settings.divisions else "",
        (settings.schedule or "").strip(),
        f"Notices go to {' and '.join(view.notices)}." if view.notices else "",
        f"Its next season is {view.next_season}." if view.next_season else "",
        f"Your team is {view.team_title}." if view.team else "",
        *(f"Announced: {announcement.text}" for announcement in view.announcements),
    ]
    return "\n".join(filter(None, lines))
