"""Users, tokens, invites and the submission deadline."""

import secrets
from datetime import datetime
from hashlib import sha256

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from arena.errors import ConflictError, DeniedError, InputError, NotFoundError, UnauthenticatedError
from arena.service.context import ANYONE, Arena, Caller, Page, View, timestamp
from arena.store.database import Now
from arena.store.models import Contest, Invite, User
from arena.submission.manifest import checked_name

HOUSE = "house"  # owns the house bots
LOCAL = "local"  # whoever runs commands on the arena's own machine


def _hashed(secret: str) -> str:
    """Secrets are random and long, so a fast hash is enough."""
    return sha256(secret.strip().encode(errors="replace")).hexdigest()


def identify(arena: Arena, token: str) -> Caller:
    if not token:
        return ANYONE
    with arena.db.read() as session:
        user = session.scalar(select(User).where(User.token_hash == _hashed(token)))
        if user is None:
            raise UnauthenticatedError(
                "that token is not known here; an organiser can issue another"
            )
        if user.disabled:
            raise DeniedError(f"the account {user.name} has been disabled")
        return Caller(user.id, user.name, user.admin)


def built_in(arena: Arena, name: str, unconfined: bool = False) -> Caller:
    """HOUSE or LOCAL. They have no token, so nobody can be them from outside."""
    with arena.db.read() as session:
        user_id = session.scalar(select(User.id).where(User.name == name))
    if user_id is None:
        try:
            with arena.db.write() as session:
                session.add(User(name=name, admin=True))
        except ConflictError:
            pass  # another process has just added it
        return built_in(arena, name, unconfined)
    return Caller(user_id, name, admin=True, unconfined=unconfined)


def who_am_i(caller: Caller) -> View:
    caller.must_be_known()
    return {"user": {"name": caller.name, "admin": caller.admin}}


def add_user(arena: Arena, caller: Caller, name: str, admin: bool) -> View:
    caller.must_be_admin()
    with arena.db.write() as session:
        return _create(session, name, admin)


def register(arena: Arena, invite_code: str, name: str) -> View:
    spend = (
        update(Invite)
        .where(Invite.code_hash == _hashed(invite_code.lower()), Invite.uses_left > 0)
        .values(uses_left=Invite.uses_left - 1)
        .returning(Invite.uses_left)
    )
    with arena.db.write() as session:
        if session.scalar(spend) is None:
            raise DeniedError("that invite code is wrong or used up")
        return _create(session, name, admin=False)


def create_invite(arena: Arena, caller: Caller, uses: int) -> View:
    caller.must_be_admin()
    if not 0 <= uses <= 100_000:
        raise InputError("an invite can have 1 to 100,000 uses")
    code = "-".join(secrets.token_hex(2) for _ in range(4))
    with arena.db.write() as session:
        session.add(Invite(code_hash=_hashed(code), uses_left=uses or 1))
    return {"invite_code": code}


def rotate_token(arena: Arena, caller: Caller, name: str) -> View:
    caller.must_be_known()
    if name and checked_name(name, "user") != caller.name:
        caller.must_be_admin()
    with arena.db.write() as session:
        return {"token": _issue_token(_find(session, name or caller.name))}


def set_disabled(arena: Arena, caller: Caller, name: str, disabled: bool) -> View:
    caller.must_be_admin()
    with arena.db.write() as session:
        user = _find(session, name)
        if user.id == caller.id:
            raise ConflictError("you cannot disable yourself")
        user.disabled = disabled
        return {"user": _view(user)}


def list_users(arena: Arena, caller: Caller, page: Page) -> View:
    caller.must_be_admin()
    query = select(User).where(User.token_hash.is_not(None), User.id <= page.start)
    with arena.db.read() as session:
        found = session.scalars(query.order_by(User.id.desc()).limit(page.limit)).all()
        users, token = page.cut(found, lambda user: user.id)
        return {"users": [_view(user) for user in users], "next_page_token": token}


def set_deadline(arena: Arena, caller: Caller, deadline: str) -> View:
    caller.must_be_admin()
    moment = _seconds_of(deadline)
    with arena.db.write() as session:
        session.execute(update(Contest).values(deadline=moment))
    return {"deadline": timestamp(moment)}


def _seconds_of(text: str) -> float | None:
    try:
        return datetime.fromisoformat(text.strip().upper()).timestamp() if text else None
    except (ValueError, OverflowError):
        raise InputError(f"{text!r} is not a time like 2027-03-01T18:00+01:00") from None


def deadline(arena: Arena) -> str:
    with arena.db.read() as session:
        return timestamp(session.scalar(select(Contest.deadline)))


def must_be_open(session: Session, caller: Caller) -> None:
    passed = session.scalar(select(Contest.deadline).where(Contest.deadline < Now()))
    if passed is not None and not caller.admin:
        raise ConflictError(f"submissions closed at {timestamp(passed)}")


def _create(session: Session, name: str, admin: bool) -> View:
    name = checked_name(name, "user")
    if name in (HOUSE, LOCAL) or session.scalar(select(User.id).where(User.name == name)):
        raise ConflictError(f"the name {name} is taken")
    user = User(name=name, admin=admin, disabled=False)
    session.add(user)
    return {"user": _view(user), "token": _issue_token(user)}


def _issue_token(user: User) -> str:
    token = f"uno_{secrets.token_hex(24)}"
    user.token_hash = _hashed(token)
    return token


def _find(session: Session, name: str) -> User:
    named = User.name == checked_name(name, "user")
    user = session.scalar(select(User).where(named, User.token_hash.is_not(None)))
    if user is None:
        raise NotFoundError(f"there is no user {name}")
    return user


def _view(user: User) -> View:
    return {"name": user.name, "admin": user.admin, "disabled": user.disabled}
