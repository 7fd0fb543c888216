"""The main tables. Times are seconds since 1970 by the database's clock, which machines share."""

from typing import Any, ClassVar

from sqlalchemy import (
    JSON,
    BigInteger,
    Double,
    ForeignKey,
    FromClause,
    Index,
    MetaData,
    Text,
    UniqueConstraint,
    text,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from arena.calls.enums import JobState
from arena.store.states import CHALLENGES_PER_HOUR, RUNS_PER_HOUR, SITTINGS_PER_HOUR


class Base(DeclarativeBase):
    # Named constraints are the only kind that a later migration can alter on SQLite.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: Text,
        float: Double,
        **dict.fromkeys((dict[str, Any], list[str], list[Any]), JSON),
    }


class InContest:
    __table__: ClassVar[FromClause]
    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-2)
    contest_id: Mapped[int] = mapped_column(ForeignKey("contests.id"), sort_order=-1)


class Job(InContest):
    """Work that a worker holds by a lease. Only the holder of `lease` can record its result."""

    state: Mapped[str] = mapped_column(default=JobState.PENDING)
    lease: Mapped[str | None]
    lease_ends: Mapped[float | None]
    attempts: Mapped[int] = mapped_column(default=0)
    error: Mapped[str] = mapped_column(default="")
    unconfined: Mapped[bool] = mapped_column(default=False)  # asked for with --no-sandbox


class User(Base):
    __tablename__ = "users"
    __table_args__ = tuple(
        Index(
            None,
            name,
            unique=True,
            sqlite_where=text(f"{name} != ''"),
            postgresql_where=text(f"{name} != ''"),
        )
        for name in ("confirmed_email", "identity")
    )
    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    token_hash: Mapped[str | None] = mapped_column(unique=True)  # none: built in, or erased
    admin: Mapped[bool] = mapped_column(default=False)
    disabled: Mapped[bool] = mapped_column(default=False)
    display_name: Mapped[str] = mapped_column(default="")
    email: Mapped[str] = mapped_column(default="")
    student_id: Mapped[str] = mapped_column(default="")
    # What a team of their own may be called, where outsiders see it. A roster never sets it.
    public_name: Mapped[str] = mapped_column(default="")
    password_hash: Mapped[str] = mapped_column(default="")
    password_by_token: Mapped[bool] = mapped_column(default=False)  # so it ends with the token
    confirmed_email: Mapped[str] = mapped_column(default="")  # as `addresses.mailbox_of` gives it
    identity: Mapped[str] = mapped_column(default="")  # the issuer and subject of single sign-on
    confirmed_by_token: Mapped[bool] = mapped_column(default=False)  # so both end with the token
    ban: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))  # what to undo

    @property
    def banned(self) -> bool:
        return self.ban is not None


class Contest(Base):
    """Its terms are those of its current board."""

    __tablename__ = "contests"
    id: Mapped[int] = mapped_column(primary_key=True)
    slug: Mapped[str] = mapped_column(unique=True)
    title: Mapped[str]
    description: Mapped[str] = mapped_column(default="")
    private: Mapped[bool] = mapped_column(default=False)
    archived: Mapped[bool] = mapped_column(default=False)
    time_zone: Mapped[str] = mapped_column(default="")
    opens: Mapped[float | None]
    opens_zone: Mapped[str] = mapped_column(default="")
    deadline: Mapped[float | None]
    deadline_zone: Mapped[str] = mapped_column(default="")
    freeze: Mapped[float | None]
    freeze_zone: Mapped[str] = mapped_column(default="")
    bots_per_team: Mapped[int] = mapped_column(default=0)
    team_size: Mapped[int] = mapped_column(default=0)
    ladder_games: Mapped[int]
    submissions_per_hour: Mapped[int]
    challenges_per_hour: Mapped[int] = mapped_column(default=CHALLENGES_PER_HOUR)
    runs_per_hour: Mapped[int] = mapped_column(default=RUNS_PER_HOUR)
    sittings_per_hour: Mapped[int] = mapped_column(default=SITTINGS_PER_HOUR)
    rating_system: Mapped[str]
    grading: Mapped[dict[str, Any]] = mapped_column(default=dict)
    revision: Mapped[int] = mapped_column(default=1)  # of its settings
    front_page: Mapped[bool] = mapped_column(default=False)  # it is at the site's bare address
    sign_up: Mapped[str] = mapped_column(default="invite")
    divisions: Mapped[list[str]] = mapped_column(default=list)
    # Each with its `cron`, its `plan`, and the time `after` which its next occurrence comes.
    schedule: Mapped[list[Any]] = mapped_column(default=list)
    notices: Mapped[list[Any]] = mapped_column(default=list)  # each a service and a secret address
    successor_id: Mapped[int | None]  # the contest that is its next season

    @property
    def zone(self) -> str:
        """In which its times are read. Empty if it has never been given one, nor a time."""
        return self.time_zone or self.deadline_zone or self.opens_zone

    def is_frozen(self, now: float) -> bool:
        return self.freeze is not None and self.freeze <= now


class Announcement(InContest, Base):
    __tablename__ = "announcements"
    __table_args__ = (Index(None, "contest_id", "id"),)
    text: Mapped[str]
    at: Mapped[float]
    withdrawn: Mapped[bool] = mapped_column(default=False)


class Usage(Base):
    """A contest's recent share of the workers. Apart from its row, which every change locks."""

    __tablename__ = "usage"
    contest_id: Mapped[int] = mapped_column(ForeignKey("contests.id"), primary_key=True)
    seconds: Mapped[float] = mapped_column(default=0)
    at: Mapped[float] = mapped_column(default=0)
    owed: Mapped[float] = mapped_column(default=0)  # seconds of work, to its tournaments


class Team(InContest, Base):
    __tablename__ = "teams"
    __table_args__ = (
        Index(
            None,
            "contest_id",
            "name",
            unique=True,
            sqlite_where=text("NOT gone"),
            postgresql_where=text("NOT gone"),
        ),
    )
    name: Mapped[str]
    title: Mapped[str]  # the name as it was typed
    kind: Mapped[str]
    gone: Mapped[bool] = mapped_column(default=False)
    group_key: Mapped[str] = mapped_column(default="")  # finds it from a roster, whatever its name
    founder_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))  # of a team of one
    deadline: Mapped[float | None]  # an extension
    deadline_zone: Mapped[str] = mapped_column(default="")
    disqualified: Mapped[bool] = mapped_column(default=False)
    division: Mapped[str] = mapped_column(default="")
    division_is_fixed: Mapped[bool] = mapped_column(default=False)
    barred_names: Mapped[list[str]] = mapped_column(default=list)  # hashes of those that staff took
    predecessor_id: Mapped[int | None]  # the team that it was in the last season


class Member(InContest, Base):
    __tablename__ = "members"
    __table_args__ = (UniqueConstraint("user_id", "contest_id"), Index(None, "contest_id", "id"))
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    role: Mapped[str]
    team_id: Mapped[int | None] = mapped_column(ForeignKey("teams.id"), index=True)
    former_team_id: Mapped[int | None] = mapped_column(ForeignKey("teams.id"))  # that they emptied
    accepted: Mapped[bool] = mapped_column(default=True)  # until then the account has no part in it
    gone: Mapped[bool] = mapped_column(default=False)
    # The staff's record of them, which goes into the grade sheet.
    name: Mapped[str] = mapped_column(default="")
    email: Mapped[str] = mapped_column(default="")
    student_id: Mapped[str] = mapped_column(default="")
    login: Mapped[str] = mapped_column(default="")
    canvas_id: Mapped[str] = mapped_column(default="")
    section: Mapped[str] = mapped_column(default="")
    deadline: Mapped[float | None]  # an extension, which stays theirs in any team
    deadline_zone: Mapped[str] = mapped_column(default="")
    set_points: Mapped[float | None]  # a mark that staff have set
    set_reason: Mapped[str] = mapped_column(default="")
    credit: Mapped[str] = mapped_column(default="")  # their name among the winners, if they agree
    user: Mapped[User] = relationship(lazy="joined", innerjoin=True)
    team: Mapped[Team | None] = relationship(lazy="joined", foreign_keys=team_id)


class Change(InContest, Base):
    """One event of a contest's log. `service.log` puts it into words, with the names of today."""

    __tablename__ = "changes"
    __table_args__ = (Index(None, "contest_id", "id"),)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))  # who did it
    at: Mapped[float]
    event: Mapped[str]
    person_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    team_id: Mapped[int | None] = mapped_column(ForeignKey("teams.id"))
    to_team_id: Mapped[int | None] = mapped_column(ForeignKey("teams.id"))
    bot_id: Mapped[int | None] = mapped_column(ForeignKey("bots.id"))
    rival_id: Mapped[int | None] = mapped_column(ForeignKey("bots.id"))
    facts: Mapped[dict[str, Any]]


class Bot(InContest, Base):
    """Submitting, activating and retiring are choices of its entry, numbered as they are made.

    A submission takes effect once it qualifies, unless a later choice is in force by then.
    """

    __tablename__ = "bots"
    __table_args__ = (UniqueConstraint("team_id", "name"), Index(None, "contest_id", "name"))
    name: Mapped[str]
    team_id: Mapped[int] = mapped_column(ForeignKey("teams.id"))
    active_number: Mapped[int | None]  # of its entry, as its latest `EntryChange` has it
    choices: Mapped[int] = mapped_column(default=0)
    choice_in_force: Mapped[int] = mapped_column(default=0)
    disqualified: Mapped[bool] = mapped_column(default=False)
    struck_with_team: Mapped[bool] = mapped_column(default=False)  # so it is reinstated with it
    # Set while it is only brought along: it came with the last member of another team, and goes
    # back with them under its former name and entry. Any choice of its entry ends that.
    former_team_id: Mapped[int | None] = mapped_column(ForeignKey("teams.id"))
    former_name: Mapped[str] = mapped_column(default="")
    former_number: Mapped[int | None]
    team: Mapped[Team] = relationship(lazy="joined", innerjoin=True, foreign_keys=team_id)

    @property
    def retired(self) -> bool:
        return self.active_number is None and self.choice_in_force > 0


class Archive(Base):
    __tablename__ = "archives"
    fingerprint: Mapped[str] = mapped_column(primary_key=True)
    content: Mapped[bytes]


class Version(Job, Base):
    """Its job is to be built and qualified."""

    __tablename__ = "versions"
    __table_args__ = (
        UniqueConstraint("bot_id", "number"),
        Index(None, "state", "contest_id"),
        Index(None, "contest_id", "id"),
        Index(None, "contest_id", "substance"),
    )
    bot_id: Mapped[int] = mapped_column(ForeignKey("bots.id"))
    number: Mapped[int]
    choice: Mapped[int] = mapped_column(default=0)  # of its bot's; 0 never takes effect
    source: Mapped[str] = mapped_column(ForeignKey("archives.fingerprint"))
    built: Mapped[str | None] = mapped_column(ForeignKey("archives.fingerprint"))
    substance: Mapped[str] = mapped_column(default="")  # the same for the same files, renamed
    filename: Mapped[str] = mapped_column(server_default="")  # of a bot that came as one .py file
    erased: Mapped[bool] = mapped_column(default=False)  # its code is gone, and its results stay
    like_house: Mapped[str | None]  # the house bot that it copies, or ""; None until checked
    published: Mapped[bool] = mapped_column(default=False)
    # Of a guest: the published version that it was copied from, and is erased with.
    origin_id: Mapped[int | None] = mapped_column(ForeignKey("versions.id"))
    trusted: Mapped[bool]  # may run where there is no sandbox
    qualified: Mapped[bool] = mapped_column(default=False)
    seconds_per_decision: Mapped[float] = mapped_column(default=0)
    start_seconds: Mapped[float] = mapped_column(server_default="0")  # 0 if it was not measured
    forfeits_in_a_row: Mapped[int] = mapped_column(server_default="0")  # on the ladder
    left_ladder_at: Mapped[float | None]
    report: Mapped[dict[str, Any] | None] = mapped_column(deferred=True)
    trial_clock: Mapped[dict[str, Any] | None]  # a tournament's, if it is to qualify under that
    submitted_at: Mapped[float]
    bot: Mapped[Bot] = relationship(lazy="joined", innerjoin=True)


class Standings(InContest, Base):
    """Of a board or a tournament. They are out of date while `changes > rated`."""

    __tablename__ = "standings"
    changes: Mapped[int] = mapped_column(default=1)
    rated: Mapped[int] = mapped_column(default=0)
    rated_at: Mapped[float] = mapped_column(server_default="0")  # when the tallies were read
    stale_since: Mapped[float | None]
    # Its tallies must be counted afresh while the first is above the second.
    recounts: Mapped[int] = mapped_column(server_default="0")
    recounted: Mapped[int] = mapped_column(server_default="0")
    rest_until: Mapped[float] = mapped_column(default=0)
    games: Mapped[int] = mapped_column(BigInteger, default=0)
    system: Mapped[str] = mapped_column(default="")
    error: Mapped[str] = mapped_column(default="")


class Board(InContest, Base):
    """A contest's results under one set of terms. Those never change, and matches point here."""

    __tablename__ = "boards"
    __table_args__ = (UniqueConstraint("contest_id", "key"),)
    key: Mapped[str]
    terms: Mapped[dict[str, Any]]
    current: Mapped[bool] = mapped_column(default=False)
    standings_id: Mapped[int] = mapped_column(ForeignKey("standings.id"))
    standings: Mapped[Standings] = relationship(
        lazy="joined", innerjoin=True, foreign_keys=standings_id
    )
    # The same up to the contest's freeze, if it has ever had one.
    frozen_id: Mapped[int | None] = mapped_column(ForeignKey("standings.id"))
    frozen: Mapped[Standings | None] = relationship(foreign_keys=frozen_id)


class Tournament(InContest, Base):
    """A schedule of matches, which are played one phase after another."""

    __tablename__ = "tournaments"
    __table_args__ = (Index(None, "contest_id", "id"),)
    name: Mapped[str]
    format: Mapped[str]
    state: Mapped[str]
    error: Mapped[str] = mapped_column(default="")
    board_id: Mapped[int] = mapped_column(ForeignKey("boards.id"))
    standings_id: Mapped[int] = mapped_column(ForeignKey("standings.id"))
    seed: Mapped[str]
    laps: Mapped[int] = mapped_column(default=0)
    swiss_rounds: Mapped[int] = mapped_column(default=0)
    budget: Mapped[int] = mapped_column(BigInteger, default=0)
    unconfined: Mapped[bool]
    phases: Mapped[int] = mapped_column(default=0)  # none while it waits for uploads to be tested
    plan: Mapped[dict[str, Any] | None]  # only if it had to wait
    prospects: Mapped[list[Any] | None]  # then, or if it grades: the versions that may play
    arena_version: Mapped[str] = mapped_column(server_default="")  # that created it
    created_at: Mapped[float]
    finished_at: Mapped[float | None]
    bracket: Mapped[list[Any] | None]  # a knockout's rounds so far
    is_final: Mapped[bool] = mapped_column(default=False)  # as `Plan.is_final` had it
    is_result: Mapped[bool] = mapped_column(default=False)
    board: Mapped[Board] = relationship(lazy="joined", innerjoin=True)
    standings: Mapped[Standings] = relationship()
    clock: Mapped["Clock | None"] = relationship(lazy="joined")
    show: Mapped["Show | None"] = relationship(lazy="joined")

    @property
    def minutes(self) -> float:
        return self.clock.minutes if self.clock else 0

    @property
    def is_paid_for(self) -> bool:
        """Its bots can reach the network and have time to ask a model, which may cost money."""
        return self.unconfined and bool(self.board.terms.get("move_seconds"))


class Clock(Base):
    """The time of a tournament that has a limit. It starts when the tournament has its entrants."""

    __tablename__ = "clocks"
    tournament_id: Mapped[int] = mapped_column(ForeignKey("tournaments.id"), primary_key=True)
    minutes: Mapped[float]
    ends_at: Mapped[float | None]
    cut_at: Mapped[float | None]  # when the matches that its phase has not begun are dropped
    ticked_at: Mapped[float | None]  # when the scheduler last saw it run


class Show(Base):
    """How far a tournament has been shown. It has none until the stage or a reveal needs one."""

    __tablename__ = "shows"
    tournament_id: Mapped[int] = mapped_column(ForeignKey("tournaments.id"), primary_key=True)
    state: Mapped[str]
    scene: Mapped[int] = mapped_column(default=0)  # that its host is showing


class Entrant(Base):
    __tablename__ = "entrants"
    tournament_id: Mapped[int] = mapped_column(ForeignKey("tournaments.id"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    version_id: Mapped[int] = mapped_column(ForeignKey("versions.id"))


class Placement(Base):
    """Says that a version's first ladder matches have been scheduled."""

    __tablename__ = "placements"
    board_id: Mapped[int] = mapped_column(ForeignKey("boards.id"), primary_key=True)
    version_id: Mapped[int] = mapped_column(ForeignKey("versions.id"), primary_key=True)


class Probe(Job, Base):
    """Its job is to put a board's standard positions to a version, perhaps of another contest."""

    __tablename__ = "probes"
    __table_args__ = (
        UniqueConstraint("board_id", "version_id"),
        Index(None, "state", "contest_id"),
    )
    board_id: Mapped[int] = mapped_column(ForeignKey("boards.id"))
    version_id: Mapped[int] = mapped_column(ForeignKey("versions.id"))
    choices: Mapped[bytes | None]
    quirks: Mapped[bytes | None]


class Review(Job, Base):
    """Its job is to play a version against the house, and find its costly habits."""

    __tablename__ = "reviews"
    __table_args__ = (
        UniqueConstraint("board_id", "version_id"),
        Index(None, "state", "contest_id"),
    )
    board_id: Mapped[int] = mapped_column(ForeignKey("boards.id"))
    version_id: Mapped[int] = mapped_column(ForeignKey("versions.id"))
    rival_id: Mapped[int] = mapped_column(ForeignKey("versions.id"))
    findings: Mapped[dict[str, Any] | None]
    fault: Mapped[str] = mapped_column(default="")  # why there are none
    replay: Mapped[bytes | None] = mapped_column(deferred=True)  # of the games behind them


class Errand(Job, Base):
    """The heavy part of a request, which a worker does while the request waits for the answer."""

    __tablename__ = "errands"
    __table_args__ = (
        Index(None, "state", "contest_id"),
        Index(None, "key"),
        {"sqlite_autoincrement": True},  # or a late message could claim the next with its id
    )
    name: Mapped[str]
    asked_at: Mapped[float]
    caller: Mapped[dict[str, Any]]
    arguments: Mapped[list[Any]]
    file: Mapped[bytes | None] = mapped_column(deferred=True)
    # Only if anyone may ask for it. All who ask with the same key then share one answer.
    key: Mapped[str] = mapped_column(default="")
    rest_until: Mapped[float] = mapped_column(default=0)  # before the next such one goes first
    answer: Mapped[bytes | None] = mapped_column(deferred=True)  # JSON
    refusal: Mapped[str] = mapped_column(default="")  # the kind of error, if that is the answer


class Worker(Base):
    """One place for a job, in a Celery worker that is reporting in."""

    __tablename__ = "workers"
    name: Mapped[str] = mapped_column(primary_key=True)
    busy: Mapped[bool]
    seen_at: Mapped[float]
    idle_beside_work_since: Mapped[float | None]
    queues: Mapped[str] = mapped_column(server_default="")  # between spaces
    speed: Mapped[float] = mapped_column(server_default="0")  # as `referee.speed` measures it


class Backup(Base):
    """One night's backup, or the latest try at it."""

    __tablename__ = "backups"
    day: Mapped[str] = mapped_column(primary_key=True)  # as 2027-03-01
    began_at: Mapped[float]
    checked_at: Mapped[float | None]
    error: Mapped[str] = mapped_column(default="")
