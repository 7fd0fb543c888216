"""Invite codes: to a contest, or to a team within it."""

import secrets
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import select
from sqlalchemy.orm import Session

from arena.config.times import read_expiry, utc_text
from arena.errors import ConflictError, DeniedError, InputError
from arena.service import accounts, members, teams, views
from arena.service.access import Action, Actor, actor_of
from arena.service.accounts import Details
from arena.service.context import ANYONE, Caller, Page
from arena.service.scope import Call, Scope, lock_contest
from arena.service.views import Listing
from arena.store.models import Invite, User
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
            team = teams.find_or_make(scope, offer.team) if admits else teams.own(scope, offer.team)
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
        to_team = f" in the team {team.name}" if team else ""
        scope.log(f"made invite {invite.id}, for {invite.uses_left} as {role}{to_team}")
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
        scope.log(f"revoked invite {invite.id}")
        return _view(scope, invite)


def register(
    call: Call, code: str, name: str, details: Details, password_hash: str = ""
) -> views.NewAccount:
    with call.arena.db.write() as session:
        scope, invite = _spend(session, ANYONE, code)
        user, token = accounts.new_user(session, name, details)
        user.password_hash = password_hash
        scope.caller = accounts.caller_for(user)
        member = members.admit(scope, user, Role(invite.role), invite.team)
        scope.log(f"registered with invite {invite.id}, as {members.place_of(member)}")
        return members.new_account(scope, member, token)


def join(call: Call, code: str) -> views.Membership:
    call.caller.must_be_known()
    with call.arena.db.write() as session:
        scope, invite = _spend(session, call.caller, code)
        role, member = Role(invite.role), scope.member
        if member is None:
            member = members.admit(scope, session.get_one(User, call.caller.id), role, invite.team)
        else:
            promoted = Actor[role.name] > actor_of(ANYONE, member.role)
            if invite.team and not scope.is_own(invite.team_id):
                scope.require(Action.FORM_TEAM)
            elif not promoted:
                raise ConflictError(
                    f"you are {members.place_of(member)} in {scope.contest.slug} already"
                )
            members.reassign(scope, member, role if promoted else Role(member.role), invite.team)
        scope.log(f"joined with invite {invite.id}, as {members.place_of(member)}")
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
    invite.uses_left -= 1
    return scope, invite


def _view(scope: Scope, invite: Invite) -> views.Invite:
    return views.Invite(
        id=invite.id,
        role=Role(invite.role),
        team=invite.team.name if invite.team else "",
        uses_left=invite.uses_left,
        expires_at=utc_text(invite.expires_at),
        usable=invite.uses_left > 0 and scope.now <= (invite.expires_at or scope.now),
    )
