"""Submits each hand-in from a learning platform for its team."""

import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import select

from arena.classroom.handins import HandIn, Person, assemble, sort_out, teams_for
from arena.errors import DeniedError, InputError
from arena.sandbox.spec import MIB
from arena.service import entries, submissions, teams, views
from arena.service.access import Action
from arena.service.scope import Call, Scope
from arena.service.submissions import Files
from arena.store.models import Member
from arena.store.states import Role
from arena.submission import intake
from arena.submission.archive import MAX_UNPACKED_MIB, Unpacker
from arena.submission.bundled import RESERVED_NAMES


@dataclass(frozen=True)
class _Ready:
    view: views.HandIn
    fingerprint: str = ""
    folder: Path = Path()


def collect(call: Call, chunks: Iterable[bytes], dry_run: bool) -> list[views.HandIn]:
    """One that cannot be matched to exactly one team, or holds no bot, is listed and left out."""
    with call.read(Action.ARRANGE) as scope:
        people, call = _people(scope), call.about(scope.contest.slug)
    with tempfile.TemporaryDirectory(prefix="arena-") as name:
        top = Path(name)
        with (top / "sent").open("wb") as file:
            shutil.copyfileobj(intake.Upload(chunks, MAX_UNPACKED_MIB), file)
        Unpacker(top / "all", of="the hand-ins").add_archive(top / "sent", ".")
        found = sort_out(top / "all", people)
        if not found:
            raise InputError("the archive holds no files")
        ready = [_prepare(each, people, top / str(n) / "bot") for n, each in enumerate(found)]
        by_team: dict[str, list[_Ready]] = defaultdict(list)
        for each in ready:
            by_team[each.view.team] += [each] * (not each.view.problem)
        return [_submit(call, each, by_team[each.view.team], dry_run) for each in ready]


def _people(scope: Scope) -> list[Person]:
    query = select(Member).filter_by(contest_id=scope.contest.id, role=Role.PARTICIPANT)
    return [
        Person(
            member.team.name,
            member.user.display_name,
            (
                member.user.name,
                member.user.email,
                member.user.student_id,
                member.platform.get("login", ""),
            ),
            member.platform.get("canvas_id", ""),
        )
        for member in scope.session.scalars(query)
        if member.team
    ]


def _prepare(handin: HandIn, people: list[Person], folder: Path) -> _Ready:
    possible, about = (
        sorted(teams_for(handin, people)),
        views.HandIn(path=handin.path, late=handin.late),
    )
    if len(possible) != 1:
        problem = (
            f"it could be from {' or '.join(possible)}"
            if possible
            else "it is from nobody on the roster"
        )
        return _Ready(about.model_copy(update={"problem": problem}))
    try:
        name = assemble(handin, folder).name
    except InputError as error:
        return _Ready(about.model_copy(update={"team": possible[0], "problem": str(error)}))
    own = {"team": possible[0], "bot": "bot" if name in RESERVED_NAMES else name}
    return _Ready(about.model_copy(update=own), intake.fingerprint(folder), folder)


def _submit(call: Call, ready: _Ready, of_the_team: list[_Ready], dry_run: bool) -> views.HandIn:
    view = ready.view
    if view.problem:
        return view
    try:
        if others := [
            other.view.path for other in of_the_team if other.fingerprint != ready.fingerprint
        ]:
            raise InputError(
                f"its team also handed in {others[0]}, which differs; submit one for them"
            )
        files, most = Files.of(ready.folder), call.arena.settings.max_archive_mib
        if len(files.content) > most * MIB:
            raise InputError(f"it is larger than {most} MiB")
        trusted = submissions.must_be_runnable(call, files)
        with call.write(Action.ARRANGE) as scope:
            team = teams.find(scope, view.team)
            playing = entries.in_play(scope, team)  # a hand-in replaces the team's one bot
            bot = (
                playing[0] if len(playing) == 1 else submissions.find_or_make(scope, team, view.bot)
            )
            stored = {
                "version": submissions.store(scope, bot, files, trusted).number * (not dry_run),
                "bot": bot.name,
            }
            if dry_run:
                scope.session.rollback()
        return view.model_copy(update=stored)
    except (InputError, DeniedError) as error:
        return view.model_copy(update={"problem": str(error)})
