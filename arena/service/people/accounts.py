"""Users and their tokens. An account is the server's, and can be a member of many contests."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from arena.calls import messages
from arena.calls.enums import Role
from arena.classroom.names import why_not_a_number
from arena.errors import ConflictError, DeniedError, InputError, NotFoundError, UnauthenticatedError
from arena.service.access import Action, actor_of, administers, states_for
from arena.service.catalog import use_case
from arena.service.context import ANYONE, Arena, Caller
from arena.service.events import Event
from arena.service.outbox import letters
from arena.service.paging import page_of
from arena.service.people import finding
from arena.service.people.hashing import hashed
from arena.service.people.impostors import poses_as_staff
from arena.service.people.tickets import Kind
from arena.service.scope import Call, Scope, lock_contest
from arena.store.accounts import SignIn, Ticket
from arena.store.models import Contest, Member, User
from arena.store.queries import IS_MEMBER
from arena.store.states import HOUSE, LOCAL, MAIN
from arena.submission.manifest import checked_name, plain_name

ERASED = "erased-"  # begins the name of an erased user and of their team
# A detail that is None stays as it is.
Details = messages.AddUserRequest | messages.EditUserRequest | messages.SetMemberRequest


def identify(arena: Arena, token: str) -> Caller:
    if not token:
        return ANYONE
    with arena.db.read() as session:
        user = session.scalar(select(User).where(User.token_hash == hashed(token)))
        if user is None:
            raise UnauthenticatedError(
                "that token is not known here; an organiser can issue another"
            )
        return caller_for(user)


def caller_for(user: User, session: str = "") -> Caller:
    if user.disabled:
        raise DeniedError(f"the account {user.name} has been disabled")
    return Caller(user.id, user.name, user.admin, session=session)


def local_user(arena: Arena, unconfined: bool = False) -> Caller:
    """It has no token, so nobody can be it from outside."""
    with arena.db.read() as session:
        user_id = session.scalar(select(User.id).filter_by(name=LOCAL))
    if user_id is None:
        with suppress(ConflictError), arena.db.write() as session:  # unless another just did
            session.add(User(name=LOCAL, admin=True))
        return local_user(arena, unconfined)
    return Caller(user_id, LOCAL, admin=True, unconfined=unconfined)


@use_case
def who_am_i(call: Call, request: messages.WhoAmIRequest) -> messages.WhoAmIResponse:
    call.caller.must_be_known()
    joined = (
        select(Contest, Member)
        .join(Member)
        .where(Member.user_id == call.caller.id, ~Member.gone)
        .order_by(Contest.id)
    )
    with call.arena.db.read() as session:
        places = session.execute(joined).all()
        return messages.WhoAmIResponse(
            user=view_of(session.get_one(User, call.caller.id)),
            memberships=[membership_of(c, member) for c, member in places if member.accepted],
            invitations=[membership_of(c, member) for c, member in places if not member.accepted],
        )


@use_case
def list_users(call: Call, request: messages.ListUsersRequest) -> messages.ListUsersResponse:
    call.must_administer()
    query = select(User).where(User.token_hash.is_not(None))
    with call.arena.db.read() as session:
        users, token = page_of(request, session.scalars, query, User.id)
        return messages.ListUsersResponse(users=list(map(view_of, users)), next_page_token=token)


@use_case
def rotate_token(call: Call, request: messages.RotateTokenRequest) -> messages.RotateTokenResponse:
    """All that the old token could have opened ends with it, but for the caller's own session."""
    with managing(call, request.name, or_own=True) as (user, scopes):
        for scope in scopes:
            scope.log(Event.REPLACED_TOKEN, person=user)
        token = replace_token(scopes[0].session, user, call.caller)
        return messages.RotateTokenResponse(token=token)


def replace_token(session: Session, user: User, caller: Caller) -> str:
    sessions = delete(SignIn).filter_by(user_id=user.id, is_link=False)
    if user.id == caller.id:
        sessions = sessions.where(SignIn.by_token, SignIn.secret_hash != caller.session)
    session.execute(sessions)
    session.execute(delete(Ticket).filter_by(user_id=user.id, kind=Kind.ADDRESS))
    if user.password_by_token:
        user.password_hash, user.password_by_token = "", False
    if user.confirmed_by_token:
        user.confirmed_email, user.identity, user.confirmed_by_token = "", "", False
    return issue_token(user)


@use_case
def disable_user(call: Call, request: messages.DisableUserRequest) -> messages.User:
    with managing(call, request.name) as (user, scopes):
        if user.id == call.caller.id:
            raise ConflictError("you cannot disable yourself")
        if user.banned:
            raise ConflictError(f"{user.name} is banned; lift the ban instead")
        user.disabled = not request.undo
        for scope in scopes:
            scope.log(Event.DISABLED if user.disabled else Event.ENABLED, person=user)
        return view_of(user)


@use_case
def get_user(call: Call, request: messages.GetUserRequest) -> messages.GetUserResponse:
    call.caller.must_be_known()
    name = account_meant(call, request.name)
    with call.arena.db.read() as session:
        user = _manageable(session, call.caller, name)
        records = select(Member.name).filter_by(user_id=user.id, accepted=True)
        names = sorted(set(session.scalars(records)) - {""})
        return messages.GetUserResponse(user=view_of(user), names_on_record=names)


@use_case
def edit_user(call: Call, request: messages.EditUserRequest) -> messages.User:
    """What people say of themselves stays in their account, and never reaches a grade sheet."""
    with managing(call, request.name, or_own=request.student_id is None) as (user, scopes):
        changed = set_details(user, request)
        is_own = user.id == call.caller.id
        if is_own and request.display_name is not None:
            user.public_name = "" if poses_as_staff(request.display_name) else request.display_name
        if is_own and request.email:
            letters.confirm_address(scopes[0].session, call.arena.settings, user)
        for scope in scopes:
            member = scope.session.scalar(
                select(Member).filter_by(contest_id=scope.contest.id, user_id=user.id)
            )
            recorded = record_details(member, request) if member and not is_own else []
            if changed or recorded:
                scope.log(Event.EDITED, person=user, what=" and ".join(changed or recorded))
        return view_of(user)


@contextmanager
def managing(call: Call, name: str, or_own: bool = False) -> Iterator[tuple[User, list[Scope]]]:
    """A user whom the caller may manage, with the contests in whose logs that belongs.

    An organiser of only some of them could otherwise get into the others with the user's token.
    """
    caller = call.caller
    caller.must_be_known()
    plain = account_meant(call, name) if name else caller.name
    with call.arena.db.write() as session:
        yield managed(session, caller, plain, or_own)


def managed(
    session: Session, caller: Caller, name: str, or_own: bool = False
) -> tuple[User, list[Scope]]:
    theirs = select(Member.contest_id).join(User).where(User.name == name, Member.accepted)
    ids = sorted(session.scalars(theirs))
    ids = ids or list(session.scalars(select(Contest.id).filter_by(slug=MAIN)))
    scopes = [Scope.of(session, caller, lock_contest(session, each)) for each in ids]
    return _manageable(session, caller, name, or_own), scopes


def _manageable(session: Session, caller: Caller, name: str, or_own: bool = False) -> User:
    user = session.scalar(select(User).filter_by(name=name).where(User.token_hash.is_not(None)))
    if not (may_manage(session, caller, user) or (or_own and name == caller.name)):
        raise DeniedError(f"only an organiser of every contest that {name} is in may do this")
    if user is None:
        raise NotFoundError(f"there is no user {name}")
    return user


def account_meant(call: Call, word: str) -> str:
    """An account's own name comes before anything that the caller's contest has on record."""
    with suppress(NotFoundError, DeniedError), call.read(Action.INSPECT) as scope:
        exact = select(User.id).filter_by(name=plain_name(word).replace("\0", "?"))
        if not scope.session.scalar(exact) and (member := finding.member_named(scope, word)):
            return member.user.name
    return checked_name(word, "user")


def may_manage(session: Session, caller: Caller, user: User | None) -> bool:
    """A contest that they have left counts too, since they may come back to it."""
    if administers(caller) or user is None or user.admin:
        return administers(caller)
    theirs = set(
        session.scalars(select(Member.contest_id).filter_by(user_id=user.id, accepted=True))
    )
    joined = select(Member.contest_id, Member.role).where(Member.user_id == caller.id, IS_MEMBER)
    roles = dict(session.execute(joined).all())
    return bool(theirs) and all(
        states_for(actor_of(caller, roles.get(each)), Action.MANAGE_ACCOUNTS) for each in theirs
    )


def new_user(session: Session, name: str, admin: bool = False) -> tuple[User, str]:
    """Also returns the token."""
    name = checked_name(name, "user")
    reserved = name in (HOUSE, LOCAL) or name.startswith(ERASED)
    if reserved or session.scalar(select(User.id).filter_by(name=name)):
        raise ConflictError(f"the name {name} is taken")
    user = User(name=name, admin=admin)
    token = issue_token(user)
    session.add(user)
    session.flush()
    return user, token


def find_user(session: Session, name: str) -> User:
    named = select(User).filter_by(name=checked_name(name, "user"))
    user = session.scalar(named.where(User.token_hash.is_not(None)))
    if user is None:
        raise NotFoundError(f"there is no user {name}")
    return user


def set_details(user: User, details: Details) -> list[str]:
    """Returns the names of those that changed."""
    return _assign(
        user, {name: getattr(details, name) for name in ("display_name", "email", "student_id")}
    )


def record_details(member: Member, details: Details) -> list[str]:
    return _assign(
        member,
        {"name": details.display_name, "email": details.email, "student_id": details.student_id},
    )


def _assign(row: User | Member, values: dict[str, str | None]) -> list[str]:
    if problem := why_not_a_number(values["student_id"] or ""):
        raise InputError(problem)
    changes = {name: v for name, v in values.items() if v not in (None, getattr(row, name))}
    for name, value in changes.items():
        setattr(row, name, value)
    return list(changes)


def issue_token(user: User) -> str:
    token = f"uno_{secrets.token_hex(24)}"
    user.token_hash = hashed(token)
    return token


def view_of(user: User) -> messages.User:
    return messages.User.model_validate(user, from_attributes=True)


def membership_of(contest: Contest, member: Member) -> messages.Membership:
    name, title = (member.team.name, member.team.title) if member.team else ("", "")
    return messages.Membership(
        contest=contest.slug, role=Role(member.role), team=name, team_title=title
    )
