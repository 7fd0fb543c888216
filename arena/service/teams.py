"""Teams, which own the bots: their names, members and extensions."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import select, update

from arena.config.times import Moment, local_text, read_moment, utc_text
from arena.errors import ConflictError, DeniedError, InputError, NotFoundError
from arena.service import bots, entries, views
from arena.service.access import Action
from arena.service.context import Page
from arena.service.scope import Call, Scope
from arena.service.views import Listing
from arena.store import queries
from arena.store.models import Bot, Invite, Member, Team, User
from arena.store.queries import of_participants
from arena.store.states import HOUSE, Role
from arena.submission.bundled import RESERVED_NAMES
from arena.submission.manifest import as_name, checked_name, unused_name


def list_teams(call: Call, page: Page) -> Listing[views.Team]:
    with call.read() as scope:
        query = page.of(select(Team).filter_by(contest_id=scope.contest.id), Team.id)
        return page.listing(scope.session.scalars(query).all(), lambda rows: _views(scope, rows))


def get_own(call: Call) -> views.Team:
    with call.read(Action.READ_OWN) as scope:
        if scope.team is None:
            raise NotFoundError("you are in no team here")
        return _views(scope, [scope.team])[0]


def without_entry(call: Call) -> dict[str, str]:
    """Each team of participants that has no working bot, and why."""
    with call.read(Action.INSPECT) as scope:
        reasons, here = entries.why_no_entry(scope), scope.contest.id
        entered = queries.entries(here, Bot.team_id).order_by(None)
        lacking = select(Team).where(Team.id.in_(of_participants(here)), Team.id.not_in(entered))
        return {
            t.name: reasons.get(t.id, entries.NOTHING_SENT)
            for t in scope.session.scalars(lacking.order_by(Team.name))
        }


def rename(call: Call, team_name: str, new_name: str) -> views.Team:
    with call.write(Action.FORM_TEAM) as scope:
        team, name = own(scope, team_name), checked_name(new_name, "team")
        if team.name == HOUSE:
            raise ConflictError("the house's team keeps its name")
        if name != team.name and name != free_name(scope, name):
            raise ConflictError(f"the name {name} is taken")
        scope.log(f"renamed the team {team.name} to {name}")
        team.name = name
        return _views(scope, [team])[0]


def extend(call: Call, team_name: str, deadline: str, sender_zone: str = "") -> views.Team:
    with call.write(Action.EXTEND) as scope:
        team, contest = find(scope, team_name), scope.contest
        moment = read_moment(deadline, contest.time_zone or sender_zone or contest.deadline_zone)
        if moment and not contest.deadline:
            raise ConflictError(f"{contest.slug} has no deadline to extend")
        if moment and contest.deadline and moment.seconds <= contest.deadline:
            common = local_text(contest.deadline, contest.deadline_zone)
            raise InputError(f"an extension must end after the contest's deadline, {common}")
        team.deadline, team.deadline_zone = moment or (None, "")
        scope.log(
            f"set the extension of {team.name} to {local_text(*moment) if moment else 'none'}"
        )
        return _views(scope, [team])[0]


def move_bot(call: Call, bot_name: str, team_name: str, new_name: str = "") -> views.Version:
    with call.write(Action.ARRANGE) as scope:
        bot, team = bots.find(scope, bot_name), find(scope, team_name)
        name, before = checked_name(new_name or bot.name, "bot"), bots.full_name(bot)
        if bot.team.name == HOUSE or name in RESERVED_NAMES:
            raise ConflictError("a house bot keeps its name and its team")
        if name != bots.free_name(scope, team, name):
            raise ConflictError(f"{team.name} has a bot named {name}; give this one a new name")
        if team is not bot.team and entries.is_in_play(scope, bot):
            entries.must_have_room(scope, team, bot)
        bot.team, bot.name = team, name
        scope.log(f"moved {before} to {bots.full_name(bot)}")
        return bots.view_of(scope, bots.find_version(scope, bot, 0))


def find(scope: Scope, name: str) -> Team:
    if team := bots.team_named(scope, name):
        return team
    raise NotFoundError(f"there is no team {name} in {scope.contest.slug}")


def own(scope: Scope, name: str = "") -> Team:
    """The caller's own team, or any for staff who name one."""
    if name:
        team = find(scope, name)
        if not (scope.is_own(team.id) or scope.may(Action.ARRANGE)):
            raise DeniedError(f"you are not in the team {team.name}")
        return team
    if scope.member is None:  # an administrator
        user = scope.session.get_one(User, scope.caller.id)
        scope.member = Member(contest_id=scope.contest.id, user=user, role=Role.ORGANISER)
        scope.session.add(scope.member)
    team = scope.member.team = scope.member.team or team_of_one(scope, scope.member.user)
    return team


def find_or_make(scope: Scope, name: str) -> Team:
    """A team to put members in."""
    name = checked_name(name, "team")
    if name == HOUSE:
        raise ConflictError("the house's team has no members")
    return _by_exact_name(scope, name)


def house(scope: Scope) -> Team:
    return _by_exact_name(scope, HOUSE)


def team_of_one(scope: Scope, user: User) -> Team:
    """Team names are public, and an account's name may be a student number."""
    wanted = as_name(user.display_name) or user.name
    gives_it_away = user.student_id and as_name(user.student_id) in wanted
    return _by_exact_name(scope, free_name(scope, f"team-{user.id}" if gives_it_away else wanted))


def free_name(scope: Scope, wanted: str) -> str:
    alike = select(Team.name).filter_by(contest_id=scope.contest.id)
    alike = alike.where(Team.name.startswith(wanted[:30], autoescape=True))
    return unused_name(wanted, {HOUSE, *scope.session.scalars(alike)})


def members_of(scope: Scope, team: Team) -> Sequence[Member]:
    return scope.session.scalars(select(Member).filter_by(team_id=team.id)).all()


def move_member(scope: Scope, member: Member, team: Team) -> None:
    """The last to leave a team takes its bots along. Any that would break the cap are retired."""
    session, old, member.team = scope.session, member.team, team
    if old is None or old is team or members_of(scope, old):
        return
    for bot in session.scalars(select(Bot).filter_by(team_id=old.id).order_by(Bot.id.desc())).all():
        before, name = bots.full_name(bot), bots.free_name(scope, team, bot.name)
        crowded = entries.is_in_play(scope, bot) and not entries.has_room(scope, team, bot)
        bot.team, bot.name = team, name
        scope.log(f"moved {before} to {bots.full_name(bot)}, with its last member")
        if crowded:
            entries.choose(scope, bot, None)
    session.execute(update(Invite).filter_by(team_id=old.id).values(team_id=None, uses_left=0))
    session.flush()
    session.delete(old)


def _by_exact_name(scope: Scope, name: str) -> Team:
    team = scope.session.scalar(select(Team).filter_by(contest_id=scope.contest.id, name=name))
    if team is None:
        team = Team(contest_id=scope.contest.id, name=name)
        scope.session.add(team)
        scope.session.flush()
    return team


def _views(scope: Scope, teams: Sequence[Team]) -> list[views.Team]:
    ids, people, active = [team.id for team in teams], defaultdict(list), defaultdict(list)
    readable = [team_id for team_id in ids if scope.may_read(team_id)]
    for member in scope.session.scalars(
        select(Member).where(Member.team_id.in_(readable)).order_by(Member.id)
    ):
        people[member.team_id].append(member.user.display_name or member.user.name)
    entered = select(Bot.team_id, Bot.name).where(Bot.active_number.is_not(None), ~Bot.disqualified)
    for team_id, name in scope.session.execute(
        entered.where(Bot.team_id.in_(ids)).order_by(Bot.name)
    ):
        active[team_id].append(name)

    def view(team: Team) -> views.Team:
        extension = (scope.extension(team) if team.id in readable else None) or Moment(0, "")
        return views.Team(
            name=team.name,
            members=people[team.id],
            bots=active[team.id],
            deadline=utc_text(extension.seconds),
            deadline_local=local_text(*extension),
        )

    return list(map(view, teams))
