"""Browser sessions, and the ways to open one: a password, a one-time link or an API token."""

import secrets
from contextlib import suppress

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from arena.errors import ConflictError, DeniedError, NotFoundError, UnauthenticatedError
from arena.service import accounts, invites, members, passwords, views
from arena.service.access import Action
from arena.service.accounts import Details, hashed
from arena.service.context import ANYONE, Arena, Caller
from arena.service.scope import Call
from arena.store.database import Now
from arena.store.models import Member, SignIn, User
from arena.store.states import Role
from arena.submission.manifest import plain_name

SESSION_SECONDS = 30 * 86400
LINK_DAYS = 60
_RESET_SECONDS = 3600
_SECOND_CLICK_SECONDS = 60
_SPENT = "this link has been used or has expired. Sign in with your password, or ask for a new link"


def identify(arena: Arena, secret: str) -> Caller:
    with arena.db.read() as session:
        found = _find(session, secret, is_link=False) if secret else None
        return accounts.caller_for(found.user) if found else ANYONE


def with_password(arena: Arena, name: str, password: str, address: str) -> str:
    """`name` may be an e-mail address. Like the others, this returns the session's secret."""
    name = plain_name(name).replace("\0", "")
    named = select(User).where(
        (User.name == name) | (func.lower(User.email) == name), User.password_hash != ""
    )
    with passwords.guess(arena, name, address):
        with arena.db.read() as session:
            users = session.scalars(named.order_by(User.id).limit(3)).all() if name else []
        user = next(
            (user for user in users if passwords.matches(password, user.password_hash)), None
        )
        if user is None:
            if not users:
                passwords.matches(password, "")
            raise DeniedError("the name or the password is wrong")
    with arena.db.write() as session:
        return _open(session, accounts.caller_for(user), may_reset=False)


def with_token(arena: Arena, token: str, address: str) -> str:
    with passwords.guess(arena, f"a token from {address}", address):
        try:
            caller = accounts.identify(arena, token)
        except UnauthenticatedError:
            raise DeniedError("that token is not known here") from None
    with arena.db.write() as session:
        return _open(session, caller, may_reset=True)


def register(
    call: Call, code: str, name: str, details: Details, password: str, address: str
) -> str:
    """The same form sent again, as by a double click, signs in to the account that it made."""
    try:
        made = invites.register(
            call, code, name, details, passwords.hash_of(password) if password else ""
        )
    except (ConflictError, DeniedError):
        with suppress(DeniedError):
            return with_password(call.arena, name, password, address)
        raise
    with call.arena.db.write() as session:
        return _open(
            session, accounts.caller_for(accounts.find_user(session, made.user.name)), True
        )


def create_links(call: Call, name: str = "") -> views.SignInLinks:
    """Earlier links go on working until the person has used one."""
    with call.write(Action.MANAGE_ACCOUNTS) as scope:
        session = scope.session
        wanted = select(Member).filter_by(contest_id=scope.contest.id).order_by(Member.id)
        people = [m for m in session.scalars(wanted) if m.user.token_hash and not m.user.disabled]
        if name:
            people = [member for member in people if member.user.name == plain_name(name)]
            if not people:
                raise NotFoundError(
                    f"{name} is not a member of {scope.contest.slug}, or is disabled"
                )
        else:
            people = [m for m in people if m.role == Role.PARTICIPANT and not m.user.password_hash]
        links = []
        for member in people:
            path, problem = (
                "",
                "they are in another contest too, so only an administrator can make one",
            )
            if accounts.may_manage(session, call.caller, member.user):
                path, problem = (
                    f"/link/{_add(session, member.user_id, True, LINK_DAYS * 86400)}",
                    "",
                )
            who = members.view_of(member)
            links.append(
                views.SignInLink(
                    user=who.user, name=who.name, email=who.email, path=path, problem=problem
                )
            )
        scope.log(
            f"made sign-in links for {people[0].user.name if name else f'{len(links)} people'}"
        )
        return views.SignInLinks(links=links, site=call.arena.site)


def whose_link(arena: Arena, code: str) -> views.User:
    """Looking does not spend it, since mail filters open links too."""
    with arena.db.read() as session:
        link = _find(session, code, is_link=True)
        if link is None or link.used_by:
            raise DeniedError(_SPENT)
        return accounts.view_of(link.user)


def with_link(arena: Arena, code: str, browser: str) -> str:
    """`browser` tells a double click from a second person."""
    with arena.db.write() as session:
        link = _find(session, code, is_link=True, lock=True)
        if link is None or link.used_by not in ("", hashed(browser)):
            raise DeniedError(_SPENT)
        if not link.used_by:
            others = delete(SignIn).filter_by(user_id=link.user_id, is_link=True)
            session.execute(others.where(SignIn.secret_hash != link.secret_hash))
            link.used_by = hashed(browser)
            link.expires_at = session.scalars(select(Now())).one() + _SECOND_CLICK_SECONDS
        return _open(session, accounts.caller_for(link.user), may_reset=True)


def password_state(call: Call, secret: str) -> tuple[bool, bool]:
    """Whether the caller has a password, and whether it takes that one to set another."""
    call.caller.must_be_known()
    with call.arena.db.read() as session:
        has_one = bool(session.get_one(User, call.caller.id).password_hash)
        fresh = (
            select(SignIn.user_id)
            .filter_by(secret_hash=hashed(secret))
            .where(SignIn.may_reset_until > Now())
        )
        return has_one, has_one and session.scalar(fresh) != call.caller.id


def set_password(call: Call, secret: str, old: str, new: str, address: str) -> None:
    """Signs the caller out everywhere else."""
    needs_old, fresh = password_state(call, secret)[1], passwords.hash_of(new)
    if needs_old:
        with (
            passwords.guess(call.arena, call.caller.name, address),
            call.arena.db.read() as session,
        ):
            if not passwords.matches(old, session.get_one(User, call.caller.id).password_hash):
                raise DeniedError("the present password is wrong")
    with accounts.managing(call, "", or_own=True) as (user, scopes):
        session, user.password_hash = scopes[0].session, fresh
        session.execute(
            delete(SignIn).filter_by(user_id=user.id).where(SignIn.secret_hash != hashed(secret))
        )
        if own := _find(session, secret, is_link=False):
            own.may_reset_until = 0
        for scope in scopes:
            scope.log("set their password")


def sign_out(call: Call, secret: str, everywhere: bool = False) -> None:
    which = SignIn.user_id == call.caller.id if everywhere else SignIn.secret_hash == hashed(secret)
    with call.arena.db.write() as session:
        session.execute(delete(SignIn).where(which))


def _find(session: Session, secret: str, is_link: bool, lock: bool = False) -> SignIn | None:
    query = (
        select(SignIn)
        .filter_by(secret_hash=hashed(secret), is_link=is_link)
        .where(SignIn.expires_at > Now())
    )
    return session.scalar(query.with_for_update(of=SignIn) if lock else query)


def _open(session: Session, caller: Caller, may_reset: bool) -> str:
    caller.must_be_known()
    session.execute(delete(SignIn).filter_by(user_id=caller.id).where(SignIn.expires_at < Now()))
    return _add(session, caller.id, False, SESSION_SECONDS, _RESET_SECONDS * may_reset)


def _add(
    session: Session, user_id: int, is_link: bool, seconds: int, reset_seconds: int = 0
) -> str:
    secret = secrets.token_urlsafe(24)
    times = {
        "expires_at": Now() + seconds,
        "may_reset_until": Now() + reset_seconds if reset_seconds else 0,
    }
    session.add(SignIn(secret_hash=hashed(secret), user_id=user_id, is_link=is_link, **times))
    return secret
