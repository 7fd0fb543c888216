"""Erases a user, with their details and their own code. Results stay, under a neutral name."""

from collections.abc import Sequence

from sqlalchemy import Select, delete, false, select, update
from sqlalchemy.orm import undefer

from arena.calls import messages
from arena.calls.enums import Role
from arena.classroom.names import gives_away, spellings, squashed
from arena.errors import ConflictError
from arena.service.bots import archives, bots, drafts, removal
from arena.service.catalog import use_case
from arena.service.events import Event
from arena.service.people import accounts, moves, teams
from arena.service.play import entrants
from arena.service.scope import Call, Scope, lock_contest
from arena.store.accounts import Application, SignIn, Ticket
from arena.store.classroom import Benchmark, HandIn, Mark
from arena.store.editor import Run
from arena.store.models import Bot, Change, Member, Review, Team, User, Version
from arena.store.results import Log, MatchBot
from arena.store.sittings import Sitting
from arena.store.states import TeamKind

_DETAILS = ("name", "email", "student_id", "login", "canvas_id", "section", "set_reason", "credit")


@use_case
def erase_user(call: Call, request: messages.EraseUserRequest) -> messages.User:
    with accounts.managing(call, request.name) as (user, scopes):
        if user.id == call.caller.id:
            raise ConflictError("you cannot erase yourself; ask another organiser")
        session = scopes[0].session
        memberships = select(Member).filter_by(user_id=user.id).order_by(Member.contest_id)
        for member in session.scalars(memberships).all():
            scope = Scope.of(session, call.caller, lock_contest(session, member.contest_id))
            _Eraser(scope, member).erase()
            scope.log(Event.ERASED, person=user)
        for kind in (SignIn, Ticket, Application, Sitting):
            session.execute(delete(kind).filter_by(user_id=user.id))
        user.name, user.token_hash = f"{accounts.ERASED}{user.id}", None
        user.admin, user.disabled = False, True
        user.display_name = user.email = user.student_id = user.public_name = ""
        user.password_hash = user.identity = user.confirmed_email = ""
        user.ban = None
        return accounts.view_of(user)


class _Eraser:
    """It touches only teams that the member is or was in, and in those only what is theirs."""

    def __init__(self, scope: Scope, member: Member) -> None:
        self._scope, self._session, self._member = scope, scope.session, member
        user = member.user
        self._names = (
            f"{user.name} {user.display_name} {user.public_name} {member.name} {member.credit}"
        )
        self._numbers = user.student_id, member.student_id, member.login.partition("@")[0]

    def erase(self) -> None:
        member = self._member
        for team in self._teams():
            self._erase_from(team)
        self._forget_handins()
        self._session.execute(delete(Mark).filter_by(member_id=member.id))
        self._session.execute(delete(Run).filter_by(user_id=member.user_id))
        moves.leave(self._scope, member)
        for detail in _DETAILS:
            setattr(member, detail, "")

    def _tells(self, label: str) -> bool:
        return gives_away(label, self._names, *self._numbers)

    def _teams(self) -> list[Team]:
        member = self._member
        in_the_log = select(Change.team_id).where(
            (Change.person_id == member.user_id)
            | ((Change.user_id == member.user_id) & (Change.event == "renamed_team"))
        )
        lately = Team.id.in_([member.team_id or 0, member.former_team_id or 0])
        with_their_code = select(Bot.team_id).join(Version).where(Version.id.in_(self._sent()))
        theirs = lately | (Team.founder_id == member.user_id) | Team.id.in_(in_the_log)
        theirs |= Team.id.in_(with_their_code)
        here = select(Team).filter_by(contest_id=member.contest_id)
        return list(self._session.scalars(here.where(theirs, Team.kind != TeamKind.HOUSE)))

    def _erase_from(self, team: Team) -> None:
        scope, member = self._scope, self._member
        others = select(Member.id).join(Member.user).where(User.token_hash.is_not(None))
        others = others.where(Member.team_id == team.id, Member.id != member.id)
        is_theirs = team.id == member.team_id or team.founder_id == member.user_id
        has_others = bool(self._session.scalar(others))
        alone = is_theirs and not has_others
        if alone or self._tells(team.name):
            neutral = f"{accounts.ERASED}{member.user_id}" if alone else f"team-{team.id}"
            teams.give_name(team, teams.free_name(scope, neutral))
        if self._tells(team.group_key):
            team.group_key = ""
        for change in self._session.scalars(select(Change).filter_by(team_id=team.id)):
            telling = {k for k in ("before", "after") if self._tells(change.facts.get(k, ""))}
            change.facts = change.facts | dict.fromkeys(telling, f"team-{team.id}")
        for bot in self._session.scalars(select(Bot).filter_by(team_id=team.id)).all():
            doomed = select(Version.id).filter_by(bot_id=bot.id)
            doomed = doomed.where(Version.id.not_in(self._sent_by_others()))
            if not (alone or self._is_brought_along_and_idle(bot)):
                doomed = doomed.where(false() if has_others else Version.id.in_(self._sent()))
            ids = self._session.scalars(doomed).all()
            for each in (bot, *self._copies_of(bot)):
                self._erase_bot(each, ids)
        self._session.execute(update(Mark).filter_by(team_id=team.id).values(quote=""))
        if alone:
            self._forget(select(HandIn).filter_by(team_id=team.id))
        if alone or (team.gone and team.id == member.former_team_id):
            drafts.forget(scope, team.id)

    def _sent(self) -> Select[int | None]:
        return select(HandIn.version_id).filter_by(member_id=self._member.id)

    def _sent_by_others(self) -> Select[int | None]:
        """Select the versions of participants who stay, such as a teammate who has moved on."""
        sent = select(HandIn.version_id).join(HandIn.member).join(Member.user)
        return sent.where(
            HandIn.version_id.is_not(None),
            ~HandIn.taken_back,
            Member.id != self._member.id,
            Member.role == Role.PARTICIPANT,
            User.token_hash.is_not(None),
        )

    def _copies_of(self, bot: Bot) -> Sequence[Bot]:
        """That were entered in other contests after it had been published."""
        versions = select(Version.id).filter_by(bot_id=bot.id)
        copied = select(Version.bot_id).where(Version.origin_id.in_(versions.correlate(None)))
        return self._session.scalars(select(Bot).where(Bot.id.in_(copied))).all()

    def _erase_bot(self, bot: Bot, doomed: Sequence[int]) -> None:
        """Delete the code of these versions or of their copies. A bot left with none is renamed."""
        versions = self._session.scalars(select(Version).filter_by(bot_id=bot.id)).all()
        whole = [each for each in versions if not each.erased]
        lost = [each for each in whole if each.id in doomed or each.origin_id in doomed]
        if lost or self._tells(bot.name):
            self._forget_output(bot)
        if (lost and lost == whole) or self._tells(bot.name):
            bot.name = bot.former_name = bots.free_name(self._scope, bot.team, f"bot-{bot.id}")
        if lost and not self._session.scalar(select(Benchmark.id).filter_by(bot_id=bot.id)):
            self._forget(select(HandIn).where(HandIn.version_id.in_([each.id for each in lost])))
            removal.remove_code(self._session, lost)

    def _is_brought_along_and_idle(self, bot: Bot) -> bool:
        """They brought it from a team of their own, and the new team is not graded by it."""
        home = self._session.get(Team, bot.former_team_id or 0)
        graded = entrants.one_for_each_team(self._session, bot.contest_id).get(bot.team_id)
        in_use = graded and self._session.get_one(Version, graded.likeliest).bot is bot
        return bool(home and home.founder_id == self._member.user_id and not in_use)

    def _forget_output(self, bot: Bot) -> None:
        """What a bot printed can hold its author's name."""
        versions, connection = (
            select(Version.id).filter_by(bot_id=bot.id),
            self._session.connection(),
        )
        seat = (MatchBot.match_id == Log.match_id) & (MatchBot.position == Log.position)
        played = select(MatchBot).where(seat, MatchBot.version_id.in_(versions))
        connection.execute(delete(Log).where(played.exists()))
        connection.execute(
            delete(Review).where(Review.version_id.in_(versions), Review.fault != "")
        )
        reported = select(Version).filter_by(bot_id=bot.id).options(undefer(Version.report))
        for version in self._session.scalars(reported):
            version.filename = ""
            version.report = version.report and version.report | {"output": "", "problem": ""}

    def _forget_handins(self) -> None:
        """With any unmatched one that has their whole name."""
        member = self._member
        self._forget(select(HandIn).filter_by(member_id=member.id))
        unmatched = select(HandIn).filter_by(contest_id=member.contest_id, team_id=None)
        named = [
            handin.id
            for handin in self._session.scalars(unmatched)
            if any(name in squashed(handin.path) for name in spellings(member.name) if name)
        ]
        self._forget(select(HandIn).where(HandIn.id.in_(named)))

    def _forget(self, handins: Select[HandIn]) -> None:
        """One that became a version keeps its time, on which a teammate's mark may rest."""
        stored = set()
        for handin in self._session.scalars(handins).all():
            stored |= {handin.source} if handin.source else set()
            handin.path, handin.name, handin.source = "", "", None
            if handin.version_id is None:
                self._session.delete(handin)
        archives.drop_unused(self._session, stored)
