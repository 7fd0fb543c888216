"""A contest's members and their roles."""

from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict
from sqlalchemy import select

from arena.errors import ConflictError, NotFoundError
from arena.service import accounts, teams, views
from arena.service.access import Action
from arena.service.accounts import Details
from arena.service.context import Page
from arena.service.scope import Call, Scope
from arena.service.views import Listing
from arena.store.models import Member, Team, User
from arena.store.states import Role


class Place(BaseModel):
    """Where a member stands in a contest. What is left out stays as it is."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    role: Role | None = None
    team: str = ""


def add_user(
    call: Call, name: str, details: Details, place: Place, admin: bool = False
) -> views.NewAccount:
    if admin:
        call.must_administer()
    with call.write(Action.ADMINISTER if admin else Action.ADMIT) as scope:
        user, token = accounts.new_user(scope.session, name, details, admin)
        role = Role.ORGANISER if admin else place.role or Role.PARTICIPANT
        member = admit(scope, user, role, _team_in(scope, place))
        scope.log(f"added {'the administrator ' * admin}{user.name} as {place_of(member)}")
        return new_account(scope, member, token)


def list_members(call: Call, page: Page) -> Listing[views.Member]:
    def views_of(members: Sequence[Member]) -> list[views.Member]:
        return list(map(view_of, members))

    people = select(User.id).where(User.id == Member.user_id, User.token_hash.is_not(None))
    with call.read(Action.INSPECT) as scope:
        query = select(Member).filter_by(contest_id=scope.contest.id).where(people.exists())
        return page.listing(scope.session.scalars(page.of(query, Member.id)).all(), views_of)


def set_member(call: Call, name: str, place: Place) -> views.Member:
    with call.write(Action.ARRANGE) as scope:
        user = accounts.find_user(scope.session, name)
        member, role = member_for(scope, user), place.role
        if member is None or role not in (None, member.role):
            scope.require(Action.ADMIT)
        chosen = _team_in(scope, place)
        if member is None:
            member = admit(scope, user, role or Role.PARTICIPANT, chosen)
        else:
            if role not in (None, member.role):
                _not_oneself(scope, user, "change your own role")
            reassign(scope, member, role or Role(member.role), chosen)
        scope.log(f"made {user.name} {place_of(member)}")
        return view_of(member)


def remove(call: Call, name: str) -> views.Member:
    with call.write(Action.ADMIT) as scope:
        user = accounts.find_user(scope.session, name)
        if (member := member_for(scope, user)) is None:
            raise NotFoundError(f"{user.name} is not a member of {scope.contest.slug}")
        _not_oneself(scope, user, "remove yourself")
        view = view_of(member)
        scope.session.delete(member)
        scope.log(f"removed {user.name} from the contest")
        return view


def member_for(scope: Scope, user: User) -> Member | None:
    return scope.session.scalar(
        select(Member).filter_by(contest_id=scope.contest.id, user_id=user.id)
    )


def admit(scope: Scope, user: User, role: Role, team: Team | None) -> Member:
    member = Member(contest_id=scope.contest.id, user=user, role=role)
    scope.session.add(member)
    reassign(scope, member, role, team)
    return member


def reassign(scope: Scope, member: Member, role: Role, team: Team | None) -> None:
    """A participant always has a team. Staff get one with their first bot."""
    member.role = role
    if team:
        teams.move_member(scope, member, team)
    elif member.team is None and role is Role.PARTICIPANT:
        member.team = teams.team_of_one(scope, member.user)
    scope.session.flush()


def place_of(member: Member) -> str:
    return f"{member.role} in the team {member.team.name}" if member.team else member.role


def new_account(scope: Scope, member: Member, token: str) -> views.NewAccount:
    membership = accounts.membership_of(scope.contest, member)
    return views.NewAccount(user=accounts.view_of(member.user), token=token, membership=membership)


def view_of(member: Member) -> views.Member:
    user = member.user
    return views.Member(
        user=user.name,
        name=user.display_name,
        email=user.email,
        student_id=user.student_id,
        role=Role(member.role),
        team=member.team.name if member.team else "",
        disabled=user.disabled,
    )


def _team_in(scope: Scope, place: Place) -> Team | None:
    return teams.find_or_make(scope, place.team) if place.team else None


def _not_oneself(scope: Scope, user: User, what: str) -> None:
    """So that a contest keeps an organiser."""
    if user.id == scope.caller.id:
        raise ConflictError(f"you cannot {what}; ask another organiser")
