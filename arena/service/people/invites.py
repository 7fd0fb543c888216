"""Invite codes: to a contest, or to a team within it."""

import secrets
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import select
from sqlalchemy.orm import Session

from arena.config.times import read_expiry, utc_text
from arena.errors import ConflictError, DeniedError, InputError
from arena.service import views
from arena.service.access import Action, Actor, actor_of
from arena.service.bots import entries
from arena.service.context import ANYONE, Caller, Page
from arena.service.events import Event
from arena.service.people import accounts, members, teams
from arena.service.people.accounts import Details
from arena.service.scope import Call, Scope, lock_contest
from arena.service.views import ContestState, Listing
from arena.store.models import Invite, Team, User
from arena.store.states import Role


class Offer(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    uses: Annotated[int, Field(ge=0, le=100_000)] = 1
    role: Role | None = None
    team: str = ""
    expires: str = ""
    sender_zone: str = ""


def create(call: Call, offer: Offer) -> views.NewInvite:
    """One that a participant makes for their own team works only for the contest's members."""
    code = "-".join(secrets.token_hex(2) for _ in range(4))
    with call.write(Action.FORM_TEAM if offer.team else Action.ADMIT) as scope:
        admits, role = scope.may(Action.ADMIT), offer.role or Role.PARTICIPANT
        if role is not Role.PARTICIPANT:
            scope.require(Action.ADMIT)
        team = None
        if offer.team:
            team = (
                teams.find_or_make(scope, offer.team, role)
                if admits
                else teams.own(scope, offer.team)
            )
            if role is Role.PARTICIPANT and admits:
                teams.must_be_for_participants(team)
        expires = read_expiry(
            offer.expires, scope.contest.time_zone or offer.sender_zone, scope.now
        )
        if expires and expires <= scope.now:
            raise InputError(f"the invite would have expired already, at {utc_text(expires)}")
        invite = Invite(contest_id=scope.contest.id, code_hash=accounts.hashed(code), team=team)
        invite.uses_left, invite.expires_at = offer.uses or 1, expires
        invite.role, invite.members_only = role, not admits
        scope.session.add(invite)
        scope.session.flush()
        scope.log(Event.MADE_INVITE, team=team, invite=invite.id, uses=invite.uses_left, role=role)
        return views.NewInvite(invite_code=code, invite=_view(scope, invite))


def list_invites(call: Call, page: Page) -> Listing[views.Invite]:
    with call.read(Action.INSPECT) as scope:
        query = page.of(select(Invite).filter_by(contest_id=scope.contest.id), Invite.id)
        found = scope.session.scalars(query).all()
        return page.listing(found, lambda invites: [_view(scope, each) for each in invites])


def revoke(call: Call, invite_id: int) -> views.Invite:
    with call.write(Action.ADMIT) as scope:
        invite = scope.get(Invite, invite_id)
        invite.uses_left = 0
        scope.log(Event.REVOKED_INVITE, invite=invite.id)
        return _view(scope, invite)


def register(
    call: Call, code: str, name: str, details: Details, password_hash: str = ""
) -> views.NewAccount:
    with call.arena.db.write() as session:
        scope, invite = _spend(session, ANYONE, code)
        user, token = accounts.new_user(session, name, details)
        user.password_hash, user.public_name = password_hash, user.display_name or user.name
        scope.caller = accounts.caller_for(user)
        member = members.admit(scope, user, Role(invite.role), invite.team)
        members.log_place(scope, Event.REGISTERED, member, invite.id)
        return members.new_account(scope, member, token)


def join(call: Call, code: str) -> views.Membership:
    call.caller.must_be_known()
    with call.arena.db.write() as session:
        scope, invite = _spend(session, call.caller, code)
        role, member = Role(invite.role), scope.member
        if member:
            promoted = Actor[role.name] > actor_of(ANYONE, member.role)
            if invite.team and not scope.is_own(invite.team_id):
                scope.require(Action.FORM_TEAM)
            elif not promoted:
                in_team = f" in the team {member.team.name}" if member.team else ""
                raise ConflictError(
                    f"you are {member.role}{in_team} in {scope.contest.slug} already"
                )
            role = role if promoted else Role(member.role)
        member = members.admit(scope, session.get_one(User, call.caller.id), role, invite.team)
        members.log_place(scope, Event.JOINED, member, invite.id)
        return accounts.membership_of(scope.contest, member)


def _spend(session: Session, caller: Caller, code: str) -> tuple[Scope, Invite]:
    """The use is given back with the transaction, should anything fail later."""
    coded = select(Invite).filter_by(code_hash=accounts.hashed(code.lower()))
    contest_id = session.scalar(coded.with_only_columns(Invite.contest_id))
    scope = Scope.of(session, caller, lock_contest(session, contest_id)) if contest_id else None
    invite = session.scalar(coded)
    if not (scope and invite and _view(scope, invite).usable):
        raise DeniedError("that invite code is wrong, expired or used up")
    if invite.members_only and not scope.member:
        raise DeniedError(
            "that code is for a team; first join its contest with an organiser's code"
        )
    scope.require(Action.JOIN)
    most = scope.contest.team_size
    if invite.team and most and len(teams.members_of(scope, invite.team)) >= most:
        raise ConflictError(f"the team {invite.team.name} is full: a team may have {most} here")
    if invite.team and invite.role == Role.PARTICIPANT and not scope.may(Action.ARRANGE):
        _must_still_be_forming(scope, invite.team)
    invite.uses_left -= 1
    return scope, invite


def _must_still_be_forming(scope: Scope, team: Team) -> None:
    """Or a newcomer would get the mark of work that is finished. Their own extension is no help."""
    is_over = scope.state(team) in (ContestState.LATE, ContestState.CLOSED)
    if is_over and (teams.members_of(scope, team) or entries.in_play(scope, team)):
        raise ConflictError(f"the deadline of {team.name} has passed, so only staff can add to it")


def _view(scope: Scope, invite: Invite) -> views.Invite:
    return views.Invite(
        id=invite.id,
        role=Role(invite.role),
        team=invite.team.name if invite.team else "",
        uses_left=invite.uses_left,
        expires_at=utc_text(invite.expires_at),
        usable=invite.uses_left > 0 and scope.now <= (invite.expires_at or scope.now),
    )
