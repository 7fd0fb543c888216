"""Takes in a bot and queues its qualification."""

import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sqlalchemy import delete, func, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from arena.errors import ConflictError, DeniedError, RateLimitedError
from arena.sandbox.launch import require_sandbox
from arena.service import bots, entries, teams, views
from arena.service.access import Action
from arena.service.scope import Call, Scope
from arena.store.models import Archive, Bot, Team, Upload, Version
from arena.store.states import JobState
from arena.submission import intake
from arena.submission.archive import pack
from arena.submission.bundled import HOUSE_BOTS
from arena.submission.manifest import checked_name

_HOUR = 3600
_LONGEST_WAIT = 900


@dataclass(frozen=True)
class Submission:
    filename: str
    chunks: Iterable[bytes]
    name: str = ""  # by default the bot's own
    team: str = ""  # by default the caller's
    keep_retired: bool = False


@dataclass(frozen=True)
class _Files:
    fingerprint: str
    content: bytes

    @classmethod
    def of(cls, folder: Path) -> "_Files":
        return cls(intake.fingerprint(folder), pack(folder))


def submit(call: Call, submission: Submission) -> views.Version:
    settings = call.arena.settings
    with call.write(Action.ENTER) as scope:  # before a byte of it is read
        if submission.team:
            teams.own(scope, submission.team)
        _count_upload(scope)
        call = call.about(scope.contest.slug)
    with tempfile.TemporaryDirectory(prefix="arena-") as top:
        folder = Path(top, "bot")
        manifest = intake.from_stream(
            submission.filename, submission.chunks, folder, settings.max_archive_mib
        )
        name, files = checked_name(submission.name or manifest.name, "bot"), _Files.of(folder)
    is_house_code = files.fingerprint in {own.fingerprint for own in _house_files().values()}
    trusted = is_house_code or call.caller.unconfined
    if not trusted and not settings.broker_url:  # in a cluster, each worker checks for itself
        require_sandbox("Until then this arena takes no bots but its own.")
    with call.write(Action.ENTER) as scope:
        if name in HOUSE_BOTS and not (
            is_house_code and scope.may(Action.ARRANGE) and not submission.team
        ):
            raise ConflictError(f"{name} is a house bot's name; choose another")
        team = teams.house(scope) if name in HOUSE_BOTS else teams.own(scope, submission.team)
        bot = _find_or_make(scope, team, name)
        return bots.view_of(scope, _store(scope, bot, files, trusted, submission.keep_retired))


def wait_for_report(
    call: Call, version: views.Version, still_wanted: Callable[[], bool]
) -> views.Version:
    call, deadline = call.about(version.contest), time.monotonic() + _LONGEST_WAIT
    waiting = (JobState.PENDING, JobState.RUNNING)
    while version.state in waiting and still_wanted() and time.monotonic() < deadline:
        time.sleep(0.1)
        version = bots.get_version(call, version.full_name, version.number)
    return version


def add_missing_house_bots(call: Call) -> None:
    """One that an organiser has retired stays retired."""
    with call.write(Action.LOOK) as scope:
        if scope.may(Action.ARRANGE):
            for name in HOUSE_BOTS:
                bot = _find_or_make(scope, teams.house(scope), name)
                if not (bot.choices or bot.disqualified):
                    _store(scope, bot, _house_files()[name], trusted=True)


def set_house_bots(scope: Scope, wanted: bool) -> None:
    if wanted:
        for name, files in _house_files().items():
            bot = _find_or_make(scope, teams.house(scope), name)
            if not (bot.disqualified or entries.is_in_play(scope, bot)):
                _store(scope, bot, files, trusted=True)
        return
    present = select(Bot).where(Bot.contest_id == scope.contest.id, Bot.name.in_(HOUSE_BOTS))
    for bot in scope.session.scalars(present).all():
        if entries.is_in_play(scope, bot):
            entries.choose(scope, bot, None)


def store_archive(session: Session, fingerprint: str, content: bytes) -> None:
    # Two contests can be sent the same files at the same moment.
    insert = sqlite.insert if session.get_bind().dialect.name == "sqlite" else postgresql.insert
    if not session.scalar(select(Archive.fingerprint).filter_by(fingerprint=fingerprint)):
        row = insert(Archive).values(fingerprint=fingerprint, content=content)
        session.execute(row.on_conflict_do_nothing())


@cache
def _house_files() -> dict[str, _Files]:
    files = {}
    for name, source in HOUSE_BOTS.items():
        with intake.staged(source, max_mib=1) as (_, folder):
            files[name] = _Files.of(folder)
    return files


def _count_upload(scope: Scope) -> None:
    if scope.may(Action.ARRANGE):
        return
    limit, session = scope.contest.submissions_per_hour, scope.session
    own = (Upload.user_id == scope.caller.id) & (Upload.contest_id == scope.contest.id)
    session.execute(delete(Upload).where(own, Upload.at < scope.now - _HOUR))
    count, oldest = session.execute(select(func.count(), func.min(Upload.at)).where(own)).one()
    if count >= limit:
        minutes = int((oldest + _HOUR - scope.now) // 60) + 1
        raise RateLimitedError(f"the limit is {limit} submissions an hour; wait {minutes} min")
    session.add(Upload(contest_id=scope.contest.id, user_id=scope.caller.id, at=scope.now))


def _find_or_make(scope: Scope, team: Team, name: str) -> Bot:
    bot = scope.session.scalar(select(Bot).filter_by(team_id=team.id, name=name))
    if bot is None:
        bot = Bot(contest_id=scope.contest.id, team=team, name=name)
        scope.session.add(bot)
        scope.session.flush()
    return bot


def _store(
    scope: Scope, bot: Bot, files: _Files, trusted: bool, keep_retired: bool = False
) -> Version:
    session = scope.session
    if bot.disqualified:
        raise DeniedError(f"{bot.name} has been disqualified")
    stays_retired = keep_retired and bot.choice_in_force and bot.active_number is None
    if not stays_retired:
        entries.must_have_room(scope, bot.team, bot)
    # The same files are the same version, so sending them again cannot reset a rating.
    version = session.scalar(select(Version).filter_by(bot_id=bot.id, source=files.fingerprint))
    if version is None:
        store_archive(session, files.fingerprint, files.content)
        last = session.scalar(select(func.max(Version.number)).filter_by(bot_id=bot.id)) or 0
        version = Version(contest_id=bot.contest_id, bot=bot, number=last + 1, trusted=trusted)
        version.source, version.submitted_at = files.fingerprint, scope.now
        session.add(version)
    elif not version.qualified and version.state != JobState.RUNNING:
        version.state, version.attempts, version.choice = JobState.PENDING, 0, 0
    version.trusted, version.unconfined = version.trusted or trusted, scope.caller.unconfined
    scope.log(f"submitted {bots.full_name(bot)} v{version.number}")
    if not stays_retired:
        entries.choose(scope, bot, version)
    session.flush()
    return version
