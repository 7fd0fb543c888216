"""Takes in a bot and queues its qualification."""

import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

from sqlalchemy import ColumnElement, delete, func, select
from sqlalchemy.orm import Session

from arena.errors import ConflictError, DeniedError
from arena.sandbox.launch import require_sandbox
from arena.service import bots, entries, teams, views
from arena.service.access import Action
from arena.service.scope import HOUR, Call, Scope
from arena.store.models import Archive, Bot, Team, Upload, Version
from arena.store.states import JobState
from arena.submission import intake
from arena.submission.archive import pack
from arena.submission.bundled import HOUSE_BOTS, RESERVED_NAMES
from arena.submission.manifest import checked_name

_LONGEST_WAIT = 900


@dataclass(frozen=True)
class Submission:
    filename: str
    chunks: Iterable[bytes]
    name: str = ""  # by default the bot's own
    team: str = ""  # by default the caller's
    keep_retired: bool = False


@dataclass(frozen=True)
class Files:
    fingerprint: str
    content: bytes

    @classmethod
    def of(cls, folder: Path) -> "Files":
        return cls(intake.fingerprint(folder), pack(folder))


def submit(call: Call, submission: Submission) -> views.Version:
    with call.read(Action.ENTER) as scope:  # before a byte of it is read
        if submission.team:
            teams.own(scope, submission.team)
        _check_rate(scope)
        call = call.about(scope.contest.slug)
    with tempfile.TemporaryDirectory(prefix="arena-") as top:
        folder, most = Path(top, "bot"), call.arena.settings.max_archive_mib
        manifest = intake.from_stream(submission.filename, submission.chunks, folder, most)
        name, files = checked_name(submission.name or manifest.name, "bot"), Files.of(folder)
    trusted = must_be_runnable(call, files)
    with call.write(Action.ENTER) as scope:
        _check_rate(scope)
        is_the_house = scope.may(Action.ARRANGE) and not submission.team and _is_house_code(files)
        if name in RESERVED_NAMES and not is_the_house:
            raise ConflictError(f"{name} is a house bot's name; choose another")
        is_the_house &= name in HOUSE_BOTS
        team = teams.house(scope) if is_the_house else teams.own(scope, submission.team)
        version = store(
            scope, find_or_make(scope, team, name), files, trusted, submission.keep_retired
        )
        scope.session.execute(
            delete(Upload).where(_own_uploads(scope), Upload.at < scope.now - HOUR)
        )
        scope.session.add(Upload(contest_id=scope.contest.id, user_id=call.caller.id, at=scope.now))
        return bots.view_of(scope, version)


def must_be_runnable(call: Call, files: Files) -> bool:
    """Returns whether the files may run where there is no sandbox."""
    trusted = _is_house_code(files) or call.caller.unconfined
    if not trusted and not call.arena.settings.broker_url:  # in a cluster, each worker checks
        require_sandbox("Until then this arena takes no bots but its own.")
    return trusted


def house_version(scope: Scope, name: str) -> Version:
    """This release's, to grade or compare against. It does not become an entry by this."""
    bot, files = find_or_make(scope, teams.house(scope), name), _house_files()[name]
    stored = scope.session.scalar(
        select(Version).filter_by(bot_id=bot.id, source=files.fingerprint)
    )
    return stored or _add_version(scope, bot, files, trusted=True)


def watch(
    call: Call, word: str, number: int, still_wanted: Callable[[], bool]
) -> Iterator[views.Version]:
    """Whenever its place in the queue changes, until it has been tested or for 15 minutes."""
    deadline = time.monotonic() + _LONGEST_WAIT
    with call.read() as scope:
        version = bots.find_version(scope, bots.find(scope, word), number)
        view, own, contest = bots.view_of(scope, version), version.id, scope.contest.id
    yield view

    def look() -> dict[int, int]:
        with call.arena.db.read() as session:
            return bots.queue_places(session, contest)

    waiting = (JobState.PENDING, JobState.RUNNING)
    while view.state in waiting and still_wanted() and time.monotonic() < deadline:
        place = call.arena.lookout.next_sight((Version, contest), look).get(own)
        if place is None:
            with call.read(subject=(Version, own)) as scope:
                view = bots.view_of(scope, scope.get(Version, own))
        elif place != view.queue_place:
            state = JobState.PENDING if place else JobState.RUNNING
            view = view.model_copy(update={"queue_place": place, "state": state})
        else:
            continue
        yield view


def add_missing_house_bots(call: Call) -> None:
    """One that an organiser has retired stays retired."""
    with call.write(Action.LOOK) as scope:
        if scope.may(Action.ARRANGE):
            for name in HOUSE_BOTS:
                bot = find_or_make(scope, teams.house(scope), name)
                if not (bot.choices or bot.disqualified):
                    store(scope, bot, _house_files()[name], trusted=True)


def set_house_bots(scope: Scope, wanted: bool) -> None:
    if wanted:
        for name, files in _house_files().items():
            bot = find_or_make(scope, teams.house(scope), name)
            if not (bot.disqualified or entries.is_in_play(scope, bot)):
                store(scope, bot, files, trusted=True)
        return
    present = select(Bot).filter_by(team_id=teams.house(scope).id)
    for bot in scope.session.scalars(present).all():
        if entries.is_in_play(scope, bot):
            entries.choose(scope, bot, None)


def store_archive(session: Session, fingerprint: str, content: bytes) -> None:
    # Two contests can be sent the same files at the same moment.
    insert = import_module(f"sqlalchemy.dialects.{session.get_bind().dialect.name}").insert
    if not session.scalar(select(Archive.fingerprint).filter_by(fingerprint=fingerprint)):
        row = insert(Archive).values(fingerprint=fingerprint, content=content)
        session.execute(row.on_conflict_do_nothing())


@cache
def _house_files() -> dict[str, Files]:
    files = {}
    for name, source in HOUSE_BOTS.items():
        with intake.staged(source, max_mib=1) as (_, folder):
            files[name] = Files.of(folder)
    return files


def _is_house_code(files: Files) -> bool:
    return files.fingerprint in {own.fingerprint for own in _house_files().values()}


def _own_uploads(scope: Scope) -> ColumnElement[bool]:
    return (Upload.user_id == scope.caller.id) & (Upload.contest_id == scope.contest.id)


def _check_rate(scope: Scope) -> None:
    """Only what was stored counts, so a refused file costs nothing."""
    query = select(Upload.at).where(_own_uploads(scope), Upload.at >= scope.now - HOUR)
    recent = scope.session.scalars(query).all()
    scope.require_allowance("submissions", scope.contest.submissions_per_hour, recent)


def find_or_make(scope: Scope, team: Team, name: str) -> Bot:
    bot = scope.session.scalar(select(Bot).filter_by(team_id=team.id, name=name))
    if bot is None:
        bot = Bot(contest_id=scope.contest.id, team=team, name=name)
        scope.session.add(bot)
        scope.session.flush()
    return bot


def store(
    scope: Scope, bot: Bot, files: Files, trusted: bool, keep_retired: bool = False
) -> Version:
    session = scope.session
    if bot.disqualified:
        raise DeniedError(f"{bot.name} has been disqualified")
    stays_retired = keep_retired and bot.retired
    if not stays_retired:
        entries.must_have_room(scope, bot.team, bot)
    # The same files are the same version, so sending them again cannot reset a rating.
    version = session.scalar(select(Version).filter_by(bot_id=bot.id, source=files.fingerprint))
    if version is None:
        version = _add_version(scope, bot, files, trusted)
    elif not version.qualified and version.state != JobState.RUNNING:
        version.state, version.attempts, version.choice = JobState.PENDING, 0, 0
    version.trusted, version.unconfined = version.trusted or trusted, scope.caller.unconfined
    scope.log(f"submitted {bots.full_name(bot)} v{version.number}")
    if not stays_retired:
        entries.choose(scope, bot, version)
    session.flush()
    return version


def _add_version(scope: Scope, bot: Bot, files: Files, trusted: bool) -> Version:
    session = scope.session
    store_archive(session, files.fingerprint, files.content)
    last = session.scalar(select(func.max(Version.number)).where(Version.bot_id == bot.id)) or 0
    version = Version(contest_id=bot.contest_id, bot=bot, number=last + 1, trusted=trusted)
    version.source, version.submitted_at = files.fingerprint, scope.now
    version.unconfined = scope.caller.unconfined
    session.add(version)
    session.flush()
    return version
