"""The tables. Times are seconds since 1970 by the database's clock, which all machines share."""

from enum import StrEnum
from typing import Any, ClassVar

from sqlalchemy import JSON, BigInteger, Double, ForeignKey, Index, MetaData, Text, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship


class JobState(StrEnum):
    PENDING = "pending"
    RUNNING = "running"
    DONE = "done"
    PARKED = "parked"
    CANCELLED = "cancelled"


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
    type_annotation_map: ClassVar[dict[Any, Any]] = {str: Text, float: Double, dict[str, Any]: JSON}


class Job:
    """Work that a worker holds by a lease. Only the holder of `lease` can record its result."""

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)
    state: Mapped[str] = mapped_column(default=JobState.PENDING)
    lease: Mapped[str | None]
    lease_ends: Mapped[float | None]
    attempts: Mapped[int] = mapped_column(default=0)
    error: Mapped[str] = mapped_column(default="")
    unconfined: Mapped[bool] = mapped_column(default=False)  # asked for with --no-sandbox


class User(Base):
    __tablename__ = "users"
    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    token_hash: Mapped[str | None] = mapped_column(unique=True)
    admin: Mapped[bool] = mapped_column(default=False)
    disabled: Mapped[bool] = mapped_column(default=False)


class Invite(Base):
    __tablename__ = "invites"
    code_hash: Mapped[str] = mapped_column(primary_key=True)
    uses_left: Mapped[int]


class Upload(Base):
    """An attempt to submit, kept for an hour for the rate limit."""

    __tablename__ = "uploads"
    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    at: Mapped[float]


class Contest(Base):
    """One row, with id 1."""

    __tablename__ = "contest"
    id: Mapped[int] = mapped_column(primary_key=True)
    deadline: Mapped[float | None]


class Bot(Base):
    __tablename__ = "bots"
    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    owner_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    active_number: Mapped[int | None]
    disqualified: Mapped[bool] = mapped_column(default=False)
    owner: Mapped[User] = relationship(lazy="joined", innerjoin=True)


class Archive(Base):
    __tablename__ = "archives"
    fingerprint: Mapped[str] = mapped_column(primary_key=True)
    content: Mapped[bytes]


class Version(Job, Base):
    """Its job is to be built and qualified."""

    __tablename__ = "versions"
    __table_args__ = (UniqueConstraint("bot_id", "number"), Index(None, "state"))
    bot_id: Mapped[int] = mapped_column(ForeignKey("bots.id"))
    number: Mapped[int]
    source: Mapped[str] = mapped_column(ForeignKey("archives.fingerprint"))
    built: Mapped[str | None] = mapped_column(ForeignKey("archives.fingerprint"))
    trusted: Mapped[bool]  # may run where there is no sandbox
    qualified: Mapped[bool] = mapped_column(default=False)
    seconds_per_decision: Mapped[float] = mapped_column(default=0)
    report: Mapped[dict[str, Any] | None] = mapped_column(deferred=True)
    submitted_at: Mapped[float]
    bot: Mapped[Bot] = relationship(lazy="joined", innerjoin=True)


class RatingTable(Base):
    """The standings of a board or a tournament. They are out of date while `changes > rated`."""

    __tablename__ = "rating_tables"
    id: Mapped[int] = mapped_column(primary_key=True)
    changes: Mapped[int] = mapped_column(default=1)
    rated: Mapped[int] = mapped_column(default=0)
    rest_until: Mapped[float] = mapped_column(default=0)
    games: Mapped[int] = mapped_column(BigInteger, default=0)
    system: Mapped[str] = mapped_column(default="")


class Board(Base):
    """A leaderboard: all results under one rule set and table size."""

    __tablename__ = "boards"
    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    rules: Mapped[dict[str, Any]]
    seats: Mapped[int]
    table_id: Mapped[int] = mapped_column(ForeignKey("rating_tables.id"))
    table: Mapped[RatingTable] = relationship(lazy="joined", innerjoin=True)


class Tournament(Base):
    __tablename__ = "tournaments"
    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    format: Mapped[str]
    state: Mapped[str]
    board_id: Mapped[int] = mapped_column(ForeignKey("boards.id"))
    table_id: Mapped[int] = mapped_column(ForeignKey("rating_tables.id"))
    seed: Mapped[str]
    deals: Mapped[int]
    swiss_rounds: Mapped[int]
    budget: Mapped[int] = mapped_column(BigInteger)
    bank: Mapped[float]
    increment: Mapped[float]
    unconfined: Mapped[bool]
    stages: Mapped[int] = mapped_column(default=1)
    created_at: Mapped[float]
    board: Mapped[Board] = relationship(lazy="joined", innerjoin=True)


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


class Match(Job, Base):
    __tablename__ = "matches"
    __table_args__ = (
        UniqueConstraint("tournament_id", "number"),
        Index(None, "state", "priority", "id"),
        Index(None, "tournament_id", "state"),
        Index(None, "news"),
        Index(None, "finished_at"),
    )
    board_id: Mapped[int] = mapped_column(ForeignKey("boards.id"))
    tournament_id: Mapped[int | None] = mapped_column(ForeignKey("tournaments.id"))
    number: Mapped[int]
    priority: Mapped[int]  # lowest first
    seed: Mapped[str]
    first_deal: Mapped[int]
    deals: Mapped[int]
    games: Mapped[int]
    rounds: Mapped[int] = mapped_column(default=0)
    seconds: Mapped[float] = mapped_column(default=0)
    sandboxed: Mapped[bool] = mapped_column(default=False)
    ranks: Mapped[bytes | None] = mapped_column(deferred=True)  # zlib, of [deal][leg][position]
    replay_hash: Mapped[str] = mapped_column(default="")
    finished_at: Mapped[float | None]
    # Recorded, but its tables not yet told. Workers then need not queue for one table's row.
    news: Mapped[bool] = mapped_column(default=False)


class Participant(Base):
    __tablename__ = "participants"
    __table_args__ = (Index(None, "version_id", "match_id"),)
    match_id: Mapped[int] = mapped_column(ForeignKey("matches.id"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    version_id: Mapped[int] = mapped_column(ForeignKey("versions.id"))
    verdict: Mapped[str | None]
    wins: Mapped[int] = mapped_column(server_default="0")
    points: Mapped[int] = mapped_column(server_default="0")
    cards_played: Mapped[int] = mapped_column(server_default="0")
    cards_drawn: Mapped[int] = mapped_column(server_default="0")
    bluffs: Mapped[int] = mapped_column(server_default="0")
    challenges: Mapped[int] = mapped_column(server_default="0")
    challenges_won: Mapped[int] = mapped_column(server_default="0")
    decisions: Mapped[int] = mapped_column(server_default="0")
    cpu_seconds: Mapped[float] = mapped_column(server_default="0")


class ReplayFile(Base):
    __tablename__ = "replays"
    match_id: Mapped[int] = mapped_column(ForeignKey("matches.id"), primary_key=True)
    content: Mapped[bytes]


class Log(Base):
    """Kept only for a bot that printed something or forfeited."""

    __tablename__ = "logs"
    match_id: Mapped[int] = mapped_column(ForeignKey("matches.id"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    fault: Mapped[str]
    output: Mapped[str]


class Rating(Base):
    __tablename__ = "ratings"
    table_id: Mapped[int] = mapped_column(ForeignKey("rating_tables.id"), primary_key=True)
    version_id: Mapped[int] = mapped_column(ForeignKey("versions.id"), primary_key=True)
    rank: Mapped[int]
    mu: Mapped[float]
    sigma: Mapped[float]
    score: Mapped[float]
    games: Mapped[int]
    wins: Mapped[int]
    low: Mapped[float]
    high: Mapped[float]
    best_rank: Mapped[int]
    worst_rank: Mapped[int]
    tied_with_next: Mapped[bool]
    provisional: Mapped[bool]
    faults: Mapped[int]
    versus: Mapped[dict[str, Any]]  # rival's version id: [games, own wins, its wins]


class RatingPoint(Base):
    """A version's rating on a board at one time."""

    __tablename__ = "rating_points"
    __table_args__ = (Index(None, "table_id", "version_id"),)
    id: Mapped[int] = mapped_column(primary_key=True)
    table_id: Mapped[int] = mapped_column(ForeignKey("rating_tables.id"))
    version_id: Mapped[int] = mapped_column(ForeignKey("versions.id"))
    at: Mapped[float]
    mu: Mapped[float]
    sigma: Mapped[float]
    score: Mapped[float]
    games: Mapped[int]


class Worker(Base):
    __tablename__ = "workers"
    name: Mapped[str] = mapped_column(primary_key=True)
    busy: Mapped[bool]
    seen_at: Mapped[float]
