"""Browser sessions, and the ways to open one: a password, a one-time link or an API token."""

import secrets
from contextlib import suppress

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from arena.calls import messages
from arena.calls.enums import Role
from arena.errors import ConflictError, DeniedError, NotFoundError, UnauthenticatedError
from arena.service import views
from arena.service.access import Action
from arena.service.catalog import use_case
from arena.service.context import ANYONE, Arena, Caller
from arena.service.events import Event
from arena.service.people import accounts, invites, passwords
from arena.service.people.accounts import hashed
from arena.service.scope import DAY, HOUR, Call, Scope
from arena.store.database import Now
from arena.store.models import Member, SignIn, User
from arena.store.queries import IS_MEMBER
from arena.submission.manifest import as_name, plain_name

SESSION_SECONDS = 30 * DAY
LINK_DAYS = 60
_SECOND_CLICK_SECONDS = 60
_MOST_NAMESAKES = 3  # accounts with one address, each of which costs a hash
_SPENT = "this link has been used or has expired. Sign in with your password, or ask for a new link"


def identify(arena: Arena, secret: str) -> Caller:
    with arena.db.read() as session:
        found = _find(session, hashed(secret), is_link=False)
        return accounts.caller_for(found.user, found.secret_hash) if found else ANYONE


def with_password(arena: Arena, name: str, password: str, address: str) -> str:
    """`name` may be an e-mail address. Like the others, this returns the session's secret."""
    name = plain_name(name).replace("\0", "")
    on_record = User.id.in_(
        select(Member.user_id).where(func.lower(Member.email) == name, IS_MEMBER)
    )
    named = select(User).where(
        User.name.in_([name, as_name(name)]) | on_record | (func.lower(User.email) == name),
        User.password_hash != "",
    )
    named = named.order_by(on_record.desc(), User.id).limit(_MOST_NAMESAKES)
    with passwords.guess(arena, as_name(name), address):
        with arena.db.read() as session:
            users = session.scalars(named).all() if name else []
        user = next(
            (user for user in users if passwords.matches(password, user.password_hash)), None
        )
        if user is None:
            if not users:
                passwords.matches(password, "")
            raise DeniedError("the name or the password is wrong")
    with arena.db.write() as session:
        return _open(session, accounts.caller_for(user), by_token=user.password_by_token)


def with_token(arena: Arena, token: str) -> str:
    """A token is too long to guess, so failures cost no wait."""
    try:
        caller = accounts.identify(arena, token)
    except UnauthenticatedError:
        raise DeniedError("that token is not known here") from None
    with arena.db.write() as session:
        return _open(session, caller, by_token=True)


def register(call: Call, request: messages.RegisterRequest, password: str, address: str) -> str:
    """The same form sent again, as by a double click, signs in to the account that it made."""
    try:
        made = invites.register(call, request, passwords.hash_of(password) if password else "")
    except (ConflictError, DeniedError):
        with suppress(DeniedError):
            return with_password(call.arena, request.name, password, address)
        raise
    with call.arena.db.write() as session:
        user = accounts.find_user(session, made.user.name)
        return _open(session, accounts.caller_for(user), may_reset=True)


@use_case
def create_links(call: Call, request: messages.CreateLinksRequest) -> messages.CreateLinksResponse:
    """Earlier links go on working until the person has used one."""
    with call.write(Action.MANAGE_ACCOUNTS) as scope:
        wanted = select(Member).filter_by(contest_id=scope.contest.id, gone=False)
        everyone = scope.session.scalars(wanted.order_by(Member.id))
        people = [m for m in everyone if m.user.token_hash and not (m.accepted and m.user.disabled)]
        if request.user:
            people = [member for member in people if member.user.name == plain_name(request.user)]
            if not people:
                raise NotFoundError(
                    f"{request.user} is not a member of {scope.contest.slug}, or is disabled"
                )
            scope.log(Event.MADE_LINK, person=people[0].user)
        else:
            people = [m for m in people if m.role == Role.PARTICIPANT and _needs_a_way_in(m)]
            scope.log(Event.MADE_LINKS, people=len(people))
        links = [_link_for(scope, member) for member in people]
        return messages.CreateLinksResponse(links=links, site=call.arena.site)


def _needs_a_way_in(member: Member) -> bool:
    return not (member.accepted and member.user.password_hash)


def _link_for(scope: Scope, member: Member) -> messages.SignInLink:
    path, problem = "", ""
    if not member.accepted:
        path, problem = "/account", "they have an account already; they sign in and accept"
    elif member.user_id == scope.caller.id:  # or a token could set the password that way
        problem = "nobody can make one for themselves; ask another organiser"
    elif not accounts.may_manage(scope.session, scope.caller, member.user):
        problem = "they are in another contest too, so only an administrator can make one"
    else:
        link = SignIn(user_id=member.user_id, is_link=True, expires_at=Now() + LINK_DAYS * DAY)
        path = f"/link/{_add(scope.session, link)}"
    return messages.SignInLink(
        user=member.user.name, name=member.name, email=member.email, path=path, problem=problem
    )


def whose_link(arena: Arena, code: str) -> str:
    """The name to greet them by. Looking does not spend it, since mail filters open links too."""
    with arena.db.read() as session:
        link = _find(session, hashed(code), is_link=True)
        if link is None or link.used_by:
            raise DeniedError(_SPENT)
        listed = select(Member.name).where(Member.user_id == link.user_id, IS_MEMBER)
        return link.user.display_name or session.scalar(listed.limit(1)) or link.user.name


def with_link(arena: Arena, code: str, browser: str) -> str:
    """`browser` tells a double click from a second person."""
    with arena.db.write() as session:
        link = _find(session, hashed(code), is_link=True, lock=True)
        if link is None or link.used_by not in ("", hashed(browser)):
            raise DeniedError(_SPENT)
        if not link.used_by:
            others = delete(SignIn).filter_by(user_id=link.user_id, is_link=True)
            session.execute(others.where(SignIn.secret_hash != link.secret_hash))
            link.used_by = hashed(browser)
            link.expires_at = session.scalars(select(Now())).one() + _SECOND_CLICK_SECONDS
        return _open(session, accounts.caller_for(link.user), may_reset=True)


def password_state(call: Call) -> views.PasswordState:
    call.caller.must_be_known()
    with call.arena.db.read() as session:
        user = session.get_one(User, call.caller.id)
        own = _find(session, call.caller.session, is_link=False)
        may_reset = own and own.may_reset_until > session.scalars(select(Now())).one()
        needs_old = bool(user.password_hash) and not may_reset
        return views.PasswordState(
            is_set=bool(user.password_hash),
            needs_old=needs_old,
            ends_with_token=user.password_by_token if needs_old else own is None or own.by_token,
        )


def set_password(call: Call, old: str, new: str, address: str) -> None:
    """Signs the caller out everywhere else."""
    state, fresh = password_state(call), passwords.hash_of(new)
    if state.needs_old:
        with (
            passwords.guess(call.arena, call.caller.name, address),
            call.arena.db.read() as session,
        ):
            if not passwords.matches(old, session.get_one(User, call.caller.id).password_hash):
                raise DeniedError("the present password is wrong")
    with accounts.managing(call, "", or_own=True) as (user, scopes):
        session = scopes[0].session
        user.password_hash, user.password_by_token = fresh, state.ends_with_token
        others = SignIn.secret_hash != call.caller.session
        session.execute(delete(SignIn).filter_by(user_id=user.id).where(others))
        if own := _find(session, call.caller.session, is_link=False):
            own.may_reset_until = 0
        for scope in scopes:
            scope.log(Event.SET_PASSWORD)


def sign_out(call: Call, everywhere: bool = False) -> None:
    own = delete(SignIn).filter_by(user_id=call.caller.id)
    with call.arena.db.write() as session:
        session.execute(own if everywhere else own.filter_by(secret_hash=call.caller.session))


def _find(session: Session, secret_hash: str, is_link: bool, lock: bool = False) -> SignIn | None:
    query = select(SignIn).filter_by(secret_hash=secret_hash, is_link=is_link)
    query = query.where(SignIn.expires_at > Now())
    return session.scalar(query.with_for_update(of=SignIn) if lock else query)


def _open(session: Session, caller: Caller, may_reset: bool = False, by_token: bool = False) -> str:
    caller.must_be_known()
    session.execute(delete(SignIn).filter_by(user_id=caller.id).where(SignIn.expires_at < Now()))
    opened = SignIn(
        user_id=caller.id,
        is_link=False,
        by_token=by_token,
        expires_at=Now() + SESSION_SECONDS,
        may_reset_until=Now() + HOUR if may_reset else 0,
    )
    return _add(session, opened)


def _add(session: Session, sign_in: SignIn) -> str:
    secret = secrets.token_urlsafe(24)
    sign_in.secret_hash = hashed(secret)
    session.add(sign_in)
    return secret
