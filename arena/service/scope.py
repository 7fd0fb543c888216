"""Opens a transaction on one contest, for a caller who may do what they ask."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from math import ceil
from typing import TypeVar

from sqlalchemy import FromClause, Select, bindparam, select
from sqlalchemy.orm import Session

from arena.calls.enums import ContestState
from arena.config.times import Moment, local_text
from arena.errors import ConflictError, DeniedError, NotFoundError
from arena.service.access import Action, Actor, actor_of, administers, least_actor, states_for
from arena.service.cache import Answer
from arena.service.context import Arena, Caller, storable_id
from arena.service.events import Event
from arena.service.play import rerating
from arena.service.results.visibility import Results
from arena.store.database import Now
from arena.store.models import (
    Board,
    Bot,
    Change,
    Contest,
    InContest,
    Member,
    Team,
    Tournament,
    User,
)
from arena.store.queries import IS_MEMBER
from arena.store.results import Match
from arena.store.states import MAIN
from arena.submission.manifest import plain_name

HOUR = 3600
DAY = 24 * HOUR
GRACE_SECONDS = 120  # for which an upload that began in time may go on after the deadline
Row = TypeVar("Row", bound=InContest)
# A row that is named by its id, such as (Match, 41). It says which contest is meant.
Subject = tuple[type[InContest], int]
# Every call runs these, and building a query takes longer than running it.
_MEMBER = select(Member).filter_by(user_id=bindparam("user"), contest_id=bindparam("contest"))
_MEMBER = _MEMBER.where(IS_MEMBER)
_NOW = select(Now())
# Uploads are left out: they hide nothing, and in a rush they would leave nothing to share.
_LATEST_CHANGE = select(Change.id).where(
    Change.contest_id == bindparam("contest"), Change.event != Event.SUBMITTED.name.lower()
)
_LATEST_CHANGE = _LATEST_CHANGE.order_by(Change.id.desc()).limit(1)
_ONLY = {
    Actor.PARTICIPANT: "you are not a member of {}; ask its organiser for an invite, or name "
    "another contest",
    Actor.ASSISTANT: "only an organiser or an assistant may do this",
    Actor.ORGANISER: "only an organiser may do this",
    Actor.ADMINISTRATOR: "only an organiser who administers this server may do this",
}


@dataclass
class Scope:
    session: Session
    caller: Caller
    contest: Contest
    member: Member | None
    now: float
    waited: float = 0  # seconds since the request began
    may_be_projected: bool = False
    effects: list[str] = field(default_factory=list)  # what the change costs, in sentences

    @classmethod
    def of(cls, session: Session, caller: Caller, contest: Contest) -> "Scope":
        ids = {"user": caller.id, "contest": contest.id}
        member = session.scalar(_MEMBER, ids) if caller.id else None
        return cls(session, caller, contest, member, session.connection().scalars(_NOW).one())

    @property
    def team(self) -> Team | None:
        return self.member.team if self.member else None

    @property
    def results(self) -> Results:
        team_id, is_staff = self.team.id if self.team else None, self.may(Action.INSPECT)
        return Results(
            self.session, self.contest, self.now, team_id, is_staff, self.may_be_projected
        )

    @property
    def actor(self) -> Actor:
        return actor_of(self.caller, self.member.role if self.member else None)

    @property
    def visible(self) -> bool:
        return not self.contest.private or self.may(Action.SEE_PRIVATE)

    @property
    def asked_at(self) -> float:
        """The time by which a deadline is judged."""
        return self.now - min(self.waited, GRACE_SECONDS)

    def revision(self, tournament: Tournament | None = None) -> int:
        """Return a number that grows with the contest's log, and with a tournament's standings."""
        logged = self.session.scalar(_LATEST_CHANGE, {"contest": self.contest.id}) or 0
        return logged + (tournament.standings.rated if tournament else 0)

    def extension(self, *holders: Team | Member | None) -> Moment | None:
        """Return the latest of their extensions, if that is after the contest's deadline."""
        granted = (Moment(h.deadline, h.deadline_zone) for h in holders if h and h.deadline)
        latest, common = max(granted, default=None), self.contest.deadline
        return latest if latest and common and latest.seconds > common else None

    def deadline(self, *holders: Team | Member | None) -> Moment | None:
        if not self.contest.deadline:
            return None
        return self.extension(*holders) or Moment(self.contest.deadline, self.contest.deadline_zone)

    def late_until(self, deadline: Moment | None) -> Moment | None:
        late = self.contest.grading.get("late")
        if not (deadline and late):
            return None
        return Moment(deadline.seconds + late["days"] * DAY, deadline.zone)

    def days_late(self, at: float, *holders: Team | Member | None) -> int:
        """A day that has begun counts in full."""
        deadline = self.deadline(*holders)
        return max(0, ceil((at - deadline.seconds) / DAY)) if deadline else 0

    def state(self, *holders: Team | Member | None) -> ContestState:
        """Return the contest's state for somebody who has the extensions of these holders."""
        if self.contest.archived:
            return ContestState.ARCHIVED
        if self.now < (self.contest.opens or 0):
            return ContestState.DRAFT
        deadline = self.deadline(*holders)
        if not deadline or self.asked_at <= deadline.seconds:
            return ContestState.OPEN
        end = self.late_until(deadline) or deadline
        return ContestState.LATE if self.asked_at <= end.seconds else ContestState.CLOSED

    @property
    def own_state(self) -> ContestState:
        return self.state(self.team, self.member)

    def has_closed_for_all(self) -> bool:
        """No extension and no late policy lets anybody submit."""
        extended: list[Team | Member] = []
        for kind in (Team, Member):
            held = select(kind).filter_by(contest_id=self.contest.id, gone=False)
            extended += self.session.scalars(held.where(kind.deadline.is_not(None)))
        return self.state(*extended) in (ContestState.CLOSED, ContestState.ARCHIVED)

    def may(self, action: Action) -> bool:
        return self.own_state in states_for(self.actor, action)

    def require(self, action: Action) -> None:
        contest, state = self.contest, self.own_state
        if not (states := states_for(self.actor, action)):
            self.caller.must_be_known()
            raise DeniedError(_ONLY[least_actor(action)].format(contest.slug))
        if state in states:
            return
        if state is ContestState.DRAFT:
            raise ConflictError(
                f"submissions open at {local_text(contest.opens, contest.opens_zone)}"
            )
        if state is not ContestState.ARCHIVED and (end := self.deadline(self.team, self.member)):
            if action is Action.ENTER:
                end = self.late_until(end) or end
            raise ConflictError(f"submissions closed at {local_text(*end)}")
        raise ConflictError(f"{contest.slug} is archived, so nothing in it can change")

    def is_own(self, team_id: int | None) -> bool:
        return self.team is not None and self.team.id == team_id

    def may_read(self, team_id: int) -> bool:
        """Return whether the caller may see that team's code, reports, logs and notes."""
        return self.may(Action.READ_OWN if self.is_own(team_id) else Action.INSPECT)

    def get(self, kind: type[Row], number: int) -> Row:
        row = self.session.get(kind, storable_id(number))
        if row is None or row.contest_id != self.contest.id:
            raise _missing((kind, number))
        return row

    def log(
        self,
        event: Event,
        *,
        person: User | None = None,
        team: Team | None = None,
        to_team: Team | None = None,
        bot: Bot | None = None,
        rival: Bot | None = None,
        **facts: object,
    ) -> None:
        """No fact may be a person's name or details. A bot's team goes without saying."""
        subjects = {
            "person_id": person,
            "team_id": team or (bot and bot.team),
            "to_team_id": to_team or (rival and rival.team),
            "bot_id": bot,
            "rival_id": rival,
        }
        change = Change(**{column: row.id for column, row in subjects.items() if row})
        change.contest_id, change.user_id, change.at = self.contest.id, self.caller.id, self.now
        change.event, change.facts = event.name.lower(), facts
        self.session.add(change)


@dataclass(frozen=True)
class Call:
    """The first argument of every use case."""

    arena: Arena
    caller: Caller
    contest: str = ""  # a slug; empty is `main`, or the caller's only contest
    began: float | None = None  # of an upload, by `time.monotonic`
    still_wanted: Callable[[], bool] = lambda: False  # for a call that waits
    may_be_projected: bool = False  # the answer may appear in front of an audience

    def require(self, action: Action) -> None:
        with self.read(action):
            pass

    def about(self, contest: str) -> "Call":
        return replace(self, contest=contest)

    def must_administer(self) -> None:
        self.caller.must_be_known()
        if not administers(self.caller):
            raise DeniedError(_ONLY[Actor.ADMINISTRATOR])

    @contextmanager
    def read(self, action: Action = Action.LOOK, subject: Subject | None = None) -> Iterator[Scope]:
        with self.arena.db.read() as session:
            yield self._enter(session, action, subject, lock=False)

    @contextmanager
    def write(
        self, action: Action, subject: Subject | None = None, dry_run: bool = False
    ) -> Iterator[Scope]:
        """Lock the contest for one change, so that its caps and names hold.

        Standings that the change outdates are computed again before the caller goes on.
        A dry run makes the change too, and then takes it back.
        """
        with self.arena.db.write() as session:
            yield self._enter(session, action, subject, lock=True)
            if dry_run:
                session.rollback()
                return
        self.arena.changed.set()
        rerating.refresh_after(self.arena, session)

    def cached(
        self, question: Hashable, make: Callable[[], Answer], subject: Subject | None = None
    ) -> Answer:
        """Share an answer among all callers of one role, until the contest's revision moves."""
        with self.read(subject=subject) as scope:
            row = scope.get(*subject) if subject else None
            revision = scope.revision(row if isinstance(row, Tournament) else None)
            key = scope.contest.id, revision, scope.actor, question
        return self.arena.cache.answer(key, make)

    def shared_in_a_crowd(
        self, question: Hashable, make: Callable[[], Answer], subject: Subject | None = None
    ) -> Answer:
        """Cache an answer that play keeps changing: briefly, and only for a crowd of visitors."""
        period = None if self.caller.id else self.arena.cache.period_of_a_crowd()
        return make() if period is None else self.cached((question, period), make, subject)

    def _enter(
        self, session: Session, action: Action, subject: Subject | None, lock: bool
    ) -> Scope:
        if least_actor(action) > Actor.VISITOR:
            self.caller.must_be_known()
        if subject:
            query = _contest_of(subject[0].__table__, lock)
            contest = session.scalar(query, {"key": storable_id(subject[1])})
            missing = _missing(subject)
        else:
            slug = plain_name(self.contest).replace("\0", "?")[:80] or self._usual_contest(session)
            contest = session.scalar(_contest_of(None, lock), {"key": slug})
            hint = "" if self.caller.id else "; if it is private, sign in first"
            missing = NotFoundError(f"there is no contest {slug}{hint}")
        scope = contest and Scope.of(session, self.caller, contest)
        if not (scope and scope.visible):  # a private contest looks just like none
            raise missing
        if self.began is not None:
            scope.waited = time.monotonic() - self.began
        scope.may_be_projected = self.may_be_projected
        scope.require(action)
        return scope

    def _usual_contest(self, session: Session) -> str:
        if not self.caller.id or administers(self.caller):
            return MAIN
        joined = select(Contest.slug, Contest.archived).join(Member)
        joined = joined.where(Member.user_id == self.caller.id, IS_MEMBER)
        archived = dict(session.execute(joined).all())
        slugs = [slug for slug in archived if not archived[slug]] or list(archived)
        return slugs[0] if len(slugs) == 1 else MAIN


def subject_of(match_id: int = 0, tournament_id: int = 0, board_id: int = 0) -> Subject | None:
    """Return the first of these that is named. It tells which contest a request is about."""
    named: list[Subject] = [(Match, match_id), (Tournament, tournament_id), (Board, board_id)]
    return next((subject for subject in named if subject[1]), None)


def lock_contest(session: Session, contest_id: int) -> Contest:
    query = select(Contest).filter_by(id=contest_id).with_for_update(key_share=True)
    return session.scalars(query).one()


@cache
def _contest_of(table: FromClause | None, lock: bool) -> Select[Contest]:
    """Select a contest by the id of one of its rows in that table, or else by its slug."""
    query = select(Contest).with_for_update(key_share=True) if lock else select(Contest)
    if table is None:
        return query.filter_by(slug=bindparam("key"))
    holder = select(table.c.contest_id).where(table.c.id == bindparam("key"))
    return query.where(Contest.id == holder.scalar_subquery())


def _missing(subject: Subject) -> NotFoundError:
    return NotFoundError(f"there is no {subject[0].__name__.lower()} {subject[1]}")
