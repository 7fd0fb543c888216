"""Stored bots and their versions: look up, list, activate, retire, disqualify."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session, undefer

from arena.errors import ConflictError, DeniedError, NotFoundError
from arena.service import accounts, rerating
from arena.service.context import Arena, Caller, Page, View, storable_id, timestamp
from arena.store.models import Archive, Bot, User, Version
from arena.submission.manifest import checked_name


def find_bot(session: Session, name: str) -> Bot:
    bot = session.scalar(select(Bot).where(Bot.name == checked_name(name, "bot")))
    if bot is None:
        raise NotFoundError(f"there is no bot named {name}")
    return bot


def own_bot(session: Session, caller: Caller, name: str) -> Bot:
    caller.must_be_known()
    bot = find_bot(session, name)
    if not caller.owns(bot.owner_id):
        raise DeniedError(f"{bot.name} belongs to {bot.owner.name}")
    return bot


def find_version(session: Session, bot: Bot, number: int) -> Version:
    """Number 0 is the newest."""
    query = select(Version).where(Version.bot_id == bot.id).order_by(Version.number.desc())
    if number:
        query = query.where(Version.number == storable_id(number))
    version = session.scalar(query.limit(1))
    if version is None:
        raise NotFoundError(f"{bot.name} has no version {number}")
    return version


def version_view(version: Version, caller: Caller) -> View:
    bot = version.bot
    return {
        "bot": bot.name,
        "number": version.number,
        "owner": bot.owner.name,
        "state": version.state,
        "qualified": version.qualified,
        "active": bot.active_number == version.number,
        "disqualified": bot.disqualified,
        "submitted_at": timestamp(version.submitted_at),
        "report": version.report if caller.owns(bot.owner_id) else None,
    }


def get_version(arena: Arena, caller: Caller, bot: str, number: int) -> View:
    with arena.db.read() as session:
        return version_view(find_version(session, find_bot(session, bot), number), caller)


def list_versions(arena: Arena, caller: Caller, bot: str, owner: str, page: Page) -> View:
    query = select(Version).where(Version.id <= page.start).options(undefer(Version.report))
    with arena.db.read() as session:
        if bot:
            query = query.where(Version.bot_id == find_bot(session, bot).id)
        if owner:
            owned = select(Bot.id).join(User).where(User.name == checked_name(owner, "user"))
            query = query.where(Version.bot_id.in_(owned))
        found = session.scalars(query.order_by(Version.id.desc()).limit(page.limit)).all()
        versions, token = page.cut(found, lambda version: version.id)
        return {"versions": _briefly(versions, caller), "next_page_token": token}


def _briefly(versions: Sequence[Version], caller: Caller) -> list[View]:
    """Only the end of each output, so that a page fits in a gRPC message."""
    views = [version_view(version, caller) for version in versions]
    for view in views:
        if view["report"]:
            view["report"] = view["report"] | {"output": view["report"]["output"][-1500:]}
    return views


def activate(arena: Arena, caller: Caller, name: str, number: int) -> View:
    with arena.db.write() as session:
        bot = own_bot(session, caller, name)
        accounts.must_be_open(session, caller)
        version = find_version(session, bot, number)
        if not version.qualified:
            raise ConflictError(f"{bot.name} v{version.number} has not qualified")
        bot.active_number = version.number
        rerating.field_changed(session)
        view = version_view(version, caller)
    rerating.refresh_small_tables(arena)
    return {"version": view}


def retire(arena: Arena, caller: Caller, name: str) -> View:
    with arena.db.write() as session:
        bot = own_bot(session, caller, name)
        if bot.active_number is None:
            raise ConflictError(f"{bot.name} has no active version")
        version = find_version(session, bot, bot.active_number)
        bot.active_number = None
        rerating.field_changed(session)
        view = version_view(version, caller)
    rerating.refresh_small_tables(arena)
    return {"version": view}


def disqualify(arena: Arena, caller: Caller, name: str, undo: bool) -> View:
    caller.must_be_admin()
    with arena.db.write() as session:
        bot = find_bot(session, name)
        bot.disqualified = not undo
        rerating.everything_changed(session)
    rerating.refresh_small_tables(arena)
    return {"bot": bot.name, "disqualified": bot.disqualified}


def download(arena: Arena, caller: Caller, name: str, number: int) -> bytes:
    with arena.db.read() as session:
        version = find_version(session, own_bot(session, caller, name), number)
        return session.get_one(Archive, version.source).content
