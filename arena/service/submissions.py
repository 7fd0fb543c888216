"""Takes in a bot and queues its qualification."""

import tempfile
import time
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from arena.errors import ConflictError, DeniedError, RateLimitedError
from arena.sandbox.launch import require_sandbox
from arena.service import accounts, bots, rerating
from arena.service.context import Arena, Caller, View
from arena.store.database import Now
from arena.store.models import Archive, Bot, JobState, Upload, User, Version
from arena.submission import intake
from arena.submission.archive import pack
from arena.submission.bundled import HOUSE_BOTS
from arena.submission.manifest import checked_name

_HOUR = 3600
_LONGEST_WAIT = 900


def submit(arena: Arena, caller: Caller, filename: str, name: str, chunks: Iterable[bytes]) -> View:
    caller.must_be_known()
    _count_upload(arena, caller)
    with tempfile.TemporaryDirectory(prefix="arena-") as top:
        folder = Path(top, "bot")
        manifest = intake.from_stream(filename, chunks, folder, arena.settings.max_archive_mib)
        return _store(arena, caller, checked_name(name or manifest.name, "bot"), folder)


def submit_house_bots(arena: Arena) -> None:
    """Adds those that are missing. One that an organiser has retired stays retired."""
    with arena.db.read() as session:
        present = set(session.scalars(select(Bot.name).where(Bot.name.in_(HOUSE_BOTS))))
    for name in [name for name in HOUSE_BOTS if name not in present]:
        with tempfile.TemporaryDirectory(prefix="arena-") as top:
            intake.from_path(HOUSE_BOTS[name], Path(top, "bot"), arena.settings.max_archive_mib)
            _store(arena, accounts.built_in(arena, accounts.HOUSE), name, Path(top, "bot"))


def wait_for_report(
    arena: Arena, caller: Caller, version: View, still_wanted: Callable[[], bool]
) -> View:
    deadline = time.monotonic() + _LONGEST_WAIT
    waiting = (JobState.PENDING, JobState.RUNNING)
    while version["state"] in waiting and still_wanted() and time.monotonic() < deadline:
        time.sleep(0.1)
        version = bots.get_version(arena, caller, version["bot"], version["number"])
    return version


def store_archive(session: Session, fingerprint: str, content: bytes) -> None:
    if not session.scalar(select(Archive.fingerprint).where(Archive.fingerprint == fingerprint)):
        session.add(Archive(fingerprint=fingerprint, content=content))
        session.flush()


@cache
def _house_fingerprints() -> frozenset[str]:
    fingerprints = set()
    for source in HOUSE_BOTS.values():
        with tempfile.TemporaryDirectory(prefix="arena-") as top:
            intake.from_path(source, Path(top, "bot"), max_mib=1)
            fingerprints.add(intake.fingerprint(Path(top, "bot")))
    return frozenset(fingerprints)


def _count_upload(arena: Arena, caller: Caller) -> None:
    if caller.admin:
        return
    limit = arena.settings.submissions_per_hour
    with arena.db.write() as session:
        accounts.must_be_open(session, caller)
        session.get(User, caller.id, with_for_update=True)  # one at a time for each user
        own = Upload.user_id == caller.id
        session.execute(delete(Upload).where(own, Upload.at < Now() - _HOUR))
        count, age = session.execute(
            select(func.count(), Now() - func.min(Upload.at)).where(own)
        ).one()
        if count >= limit:
            minutes = int((_HOUR - age) // 60) + 1
            raise RateLimitedError(f"the limit is {limit} submissions an hour; wait {minutes} min")
        session.add(Upload(user_id=caller.id, at=Now()))


def _store(arena: Arena, caller: Caller, name: str, folder: Path) -> View:
    fingerprint, content = intake.fingerprint(folder), pack(folder)
    is_house_code = fingerprint in _house_fingerprints()
    trusted = is_house_code or caller.unconfined
    if not trusted and not arena.settings.broker_url:  # in a cluster, each worker checks for itself
        require_sandbox("Until then this arena takes no bots but its own.")
    if name in HOUSE_BOTS and not (is_house_code and caller.admin):
        raise ConflictError(f"{name} is a house bot's name; choose another")
    owner = accounts.built_in(arena, accounts.HOUSE) if name in HOUSE_BOTS else caller
    with arena.db.write() as session:
        accounts.must_be_open(session, caller)
        bot = _claim_name(session, caller, owner, name)
        own = select(Version).where(Version.bot_id == bot.id)
        # The same files are the same version, so sending them again cannot reset a rating.
        version = session.scalar(own.where(Version.source == fingerprint))
        if version is None:
            store_archive(session, fingerprint, content)
            last = session.scalar(select(func.max(Version.number)).where(Version.bot_id == bot.id))
            version = Version(bot=bot, number=(last or 0) + 1, source=fingerprint, trusted=trusted)
            version.submitted_at = session.scalar(select(Now())) or 0
            session.add(version)
        elif version.qualified and bot.active_number != version.number:
            bot.active_number = version.number
            rerating.field_changed(session)
        elif not version.qualified and version.state != JobState.RUNNING:
            version.state, version.attempts = JobState.PENDING, 0
        version.trusted = version.trusted or trusted
        version.unconfined = caller.unconfined
        session.flush()
        return bots.version_view(version, caller)


def _claim_name(session: Session, caller: Caller, owner: Caller, name: str) -> Bot:
    bot = session.scalar(select(Bot).where(Bot.name == name).with_for_update(of=Bot))
    if bot is None:
        bot = Bot(name=name, owner_id=owner.id)
        session.add(bot)
        session.flush()
    elif not caller.owns(bot.owner_id):
        raise DeniedError(f"the name {name} belongs to {bot.owner.name}; choose another")
    elif bot.disqualified:
        raise DeniedError(f"{name} has been disqualified")
    return bot
