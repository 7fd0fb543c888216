"""`arena roster`."""

import sys
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer, confirm, prompt

from arena.api.client import Client
from arena.calls import remarks
from arena.calls.messages import CreateLinksResponse, ImportRosterResponse, Member, Question
from arena.classroom.roster import FIELDS, link_rows
from arena.classroom.sheets import ENCODINGS, MAX_SHEET_BYTES, csv_bytes, xlsx_bytes
from arena.cli import options
from arena.cli.asking import after_asking, can_ask
from arena.cli.connection import connect, site_of
from arena.cli.output import columns, emit, say, tame
from arena.errors import InputError
from arena.files import must_have_a_folder, write_whole

roster = Typer()
UserName = Annotated[str, Argument(metavar="USER")]


@roster.command("import")
def import_roster(
    file: Annotated[Path, Argument(exists=True, dir_okay=False, help="CSV or XLSX.")],
    column: Annotated[
        list[str] | None,
        Option(
            metavar="FIELD=HEADING",
            help=f"Where to read one of {', '.join(FIELDS)}; FIELD= for nowhere.",
        ),
    ] = None,
    encoding: Annotated[
        str, Option(metavar="NAME", help="If names come out garbled: cp1252, cp1250 or mac-roman.")
    ] = "",
    dry_run: Annotated[bool, Option("--dry-run", help="Only show what was understood.")] = False,
    links: Annotated[
        Path | None, Option(metavar="FILE", dir_okay=False, help="Also write sign-in links.")
    ] = None,
    site: options.Site = "",
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Add and update participants from a learning platform's export. Nobody is removed."""
    must_have_a_folder(links)
    with file.open("rb") as opened:
        content = opened.read(MAX_SHEET_BYTES + 1)
    answers = {
        name.strip().lower(): heading
        for name, _, heading in (each.partition("=") for each in column or [])
    }
    asking = sys.stdin.isatty() and not (yes or as_json)
    with connect(server, contest) as client:

        def send(dry_run: bool) -> ImportRosterResponse:
            return client.import_roster(
                content=content, columns=answers, dry_run=dry_run, encoding=encoding
            )

        found = send(dry_run or asking)
        if found.questions:
            answers |= {question.field: _answer(question, asking) for question in found.questions}
            found = send(dry_run=True)
        if asking and not dry_run:
            say(_understood(found, "to be"))
            confirm("Import this?", abort=True, err=True)
            found = send(dry_run=False)
        text = _understood(found, "to be" if dry_run else "")
        emit(as_json, found, text.rpartition("\n")[2] if asking and not dry_run else text)
        if links and not dry_run:
            write_sheet(links, _link_rows(client, client.create_links(), site))


def _answer(question: Question, asking: bool) -> str:
    name, choices = question.field, question.choices
    if not asking:
        ways = " or ".join(f'--column {name}="{heading}"' for heading in choices)
        raise InputError(
            f"it is unclear which column is the {name}; add {ways}, or --column {name}= for none"
        )
    listed = ", ".join(f"[{number}] {heading}" for number, heading in enumerate(["none", *choices]))
    while (
        number := prompt(tame(f"Which column is the {name}? {listed}"), type=int, err=True)
    ) not in range(len(choices) + 1):
        say(f"Type a number from 0 to {len(choices)}.")
    return str(["", *choices][number])


def _understood(found: ImportRosterResponse, tense: str) -> str:
    rows = [
        (
            str(m.line),
            m.user,
            m.name,
            m.email,
            m.student_id,
            m.team,
            ". ".join([m.outcome, *m.effects]) or f"left out: {m.problem}",
        )
        for m in found.members
    ]
    counts = Counter(member.outcome or "left out" for member in found.members)
    return "\n".join(
        [
            "Columns: "
            + ", ".join(
                f"{name} from {found.columns[name]!r}" for name in FIELDS if name in found.columns
            ),
            columns(("line", "user", "name", "e-mail", "student number", "team", ""), rows),
            *(f"Skipped {line}" for line in found.skipped),
            *(f"Enrolled, but not in this file: {m.name} ({m.user})" for m in found.absent),
            *_guess_of(found.encoding),
            ", ".join(
                " ".join(filter(None, (str(n), tense, outcome))) for outcome, n in counts.items()
            )
            + ".",
        ]
    )


def _guess_of(encoding: str) -> list[str]:
    if not encoding or encoding.startswith("utf"):
        return []
    return [f"Read as {ENCODINGS[encoding]}. If names are garbled, give another --encoding."]


@roster.command()
def links(
    user: Annotated[str, Argument(help="By default, every participant with no password yet.")] = "",
    out: Annotated[
        Path | None, Option(metavar="FILE", dir_okay=False, help="Write them as .csv or .xlsx.")
    ] = None,
    site: options.Site = "",
    mail: Annotated[bool, Option("--mail", help="Send each to its owner instead.")] = False,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Make one-time links that sign in to the site. One also lets a person set a new password."""
    must_have_a_folder(out)
    with connect(server, contest) as client:
        made = client.create_links(user=user, mail=mail)
        if mail and not out:
            emit(as_json, made, remarks.links_mailed(made))
            return
        headings, *rows = _link_rows(client, made, site)
    if out:
        write_sheet(out, [headings, *rows])
    emit(
        as_json,
        made,
        f"{len(rows)} people." if out else columns(headings, rows, "Everyone has a password."),
    )


def _link_rows(client: Client, made: CreateLinksResponse, site: str) -> list[list[str]]:
    served_at = site_of(client, made.site)
    if not site:
        say(f"note: the links start with {served_at}; --site gives another address")
    return link_rows(made.links, site or served_at)


def write_sheet(path: Path, rows: list[list[Any]]) -> None:
    """Only its owner may read it, since it holds marks or ways to sign in."""
    content = xlsx_bytes(rows) if path.suffix.lower() == ".xlsx" else csv_bytes(rows)
    write_whole(path, content, private=True)
    say(f"Wrote {path}")


@roster.command("list")
def list_members(
    contest: options.Contest = None, server: options.Server = None, as_json: options.AsJson = False
) -> None:
    """List the members, with their roles and teams."""
    with connect(server, contest) as client:
        members = list(client.all_members())[::-1]
    rows = [(m.user, m.name, _standing(m), m.team, _addresses(m), m.student_id) for m in members]
    headings = ("user", "name", "role", "team", "e-mail", "student number")
    emit(as_json, {"members": members}, columns(headings, rows, "There are no members yet."))


def _addresses(member: Member) -> str:
    registered = member.own_email and f"(their own: {member.own_email})"
    return f"{member.email} {registered}".strip()


def _standing(member: Member) -> str:
    if member.banned:
        return f"{member.role}, banned"
    if member.invited or member.disabled:
        return f"{member.role}, {'invited' if member.invited else 'disabled'}"
    return member.role


@roster.command("set")
def set_member(
    user: UserName,
    role: options.RoleName = None,
    team: options.TeamName = "",
    display_name: options.DisplayName = None,
    email: options.Email = None,
    student_id: options.StudentId = None,
    yes: options.Yes = False,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Invite a user who has an account, or change a member's role, team or record."""
    with connect(server, contest) as client:
        change = partial(
            client.set_member,
            user=user,
            role=role,
            team=team,
            display_name=display_name,
            email=email,
            student_id=student_id,
        )
        member = after_asking(change, yes, as_json)
    told = [remarks.member_placed(member), *([] if can_ask(yes) else member.effects)]
    emit(as_json, {"member": member}, " ".join(told))


@roster.command()
def applicants(
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """List those who are waiting to be approved."""
    with connect(server, contest) as client:
        found = client.list_applicants()
    rows = [(each.name, each.display_name, each.confirmed_email) for each in found.applicants]
    emit(as_json, found, columns(("user", "name", "e-mail"), rows, "Nobody is waiting."))


@roster.command()
def approve(
    users: Annotated[list[str], Argument(metavar="USER...")],
    decline: Annotated[bool, Option("--decline", help="Say no.")] = False,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Admit applicants."""
    with connect(server, contest) as client:
        done = client.approve_applicants(users=users, decline=decline)
    emit(as_json, done, f"{'Declined' if decline else 'Approved'}: {', '.join(done.users)}.")


@roster.command()
def remove(
    user: UserName,
    yes: options.Yes = False,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Take a member out of the contest. Their team's bots play on, and they can come back."""
    with connect(server, contest) as client:
        member = after_asking(partial(client.remove_member, user=user), yes, as_json)
    emit(as_json, {"member": member}, remarks.member_removed(member))
