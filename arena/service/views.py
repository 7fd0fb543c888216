"""What the use cases return. gRPC, JSON and pages are three renderings of these values.

A view that is named like a message has exactly that message's fields, where they are explained.
"""

from enum import StrEnum
from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict

from arena.analysis.findings import Review
from arena.classroom.gradebook import Mark
from arena.classroom.roster import Question
from arena.config.contest import GradingPlan
from arena.config.terms import Terms
from arena.engine import Rules
from arena.rating.figures import Figures
from arena.referee.report import Report
from arena.replay.verdict import Verdict
from arena.store.states import JobState, Role, Route, TournamentState
from arena.tournament.formats import Format
from arena.tournament.plan import Estimate

Item = TypeVar("Item")
Record = tuple[int, int, int]  # games together, own wins, the rival's wins


class View(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Listing(View, Generic[Item]):
    """One page of a list. Each front door gives `items` the list's own name."""

    items: list[Item]
    next_page_token: str = ""

    def named(self, name: str) -> dict[str, object]:
        return {name: self.items, "next_page_token": self.next_page_token}


class ContestState(StrEnum):
    DRAFT = "draft"
    OPEN = "open"
    LATE = "late"
    CLOSED = "closed"
    ARCHIVED = "archived"


class Contest(View):
    slug: str
    title: str
    description: str
    state: ContestState
    private: bool
    time_zone: str
    opens: str
    opens_local: str
    deadline: str
    deadline_local: str
    bots_per_team: int
    team_size: int
    ladder_games: int
    submissions_per_hour: int
    challenges_per_hour: int = 0
    rating_system: str
    terms: Terms
    role: Role | None
    team: str
    extension: str
    extension_local: str
    grading: GradingPlan
    own_state: ContestState
    revision: int
    late_until: str
    late_until_local: str
    has_starter: bool


class User(View):
    name: str
    admin: bool
    disabled: bool
    display_name: str
    email: str
    student_id: str


class Membership(View):
    contest: str
    role: Role
    team: str


class Identity(View):
    user: User
    memberships: list[Membership]
    invitations: list[Membership]


class PasswordState(View):
    is_set: bool
    needs_old: bool  # to set another
    ends_with_token: bool  # one that is set now would


class NewAccount(View):
    user: User
    token: str
    membership: Membership


class Member(View):
    user: str
    name: str
    email: str
    student_id: str
    role: Role
    team: str
    disabled: bool
    invited: bool
    own_email: str
    extension_local: str


class Team(View):
    name: str
    members: list[str]
    bots: list[str]
    deadline: str
    deadline_local: str


class Invite(View):
    id: int
    role: Role
    team: str
    uses_left: int
    expires_at: str
    usable: bool


class NewInvite(View):
    invite_code: str
    invite: Invite


class Change(View):
    id: int
    at: str
    user: str
    text: str


class Version(View):
    bot: str
    number: int
    owner: str
    state: JobState
    qualified: bool
    active: bool
    disqualified: bool
    submitted_at: str
    report: Report | None
    label: str
    contest: str
    queue_place: int = 0
    retired: bool = False
    like_house: str

    @property
    def full_name(self) -> str:
        return f"{self.owner}/{self.bot}"

    @property
    def status(self) -> str:
        if self.disqualified or self.active:
            return "disqualified" if self.disqualified else "active"
        if self.state is not JobState.DONE:
            return self.state
        if not self.qualified:
            return "failed"
        return "retired" if self.retired else "qualified"


class Disqualification(View):
    bot: str
    disqualified: bool


class Log(View):
    match_id: int
    version: int
    verdict: Verdict
    fault: str
    output: str


class Who(View):
    """One version of a bot."""

    name: str
    version: int
    owner: str
    label: str


class Entrant(Who):
    disqualified: bool


class Tournament(View):
    id: int
    name: str
    format: Format
    state: TournamentState
    rules: Rules
    seats: int
    matches: int
    matches_done: int
    matches_parked: int
    seed_hash: str
    seed: str
    created_at: str
    entrants: list[Entrant]
    looks: int
    bank: float
    increment: float
    contest: str
    terms: Terms
    waiting_for: int
    error: str
    notes: list[str]


class NewTournament(View):
    tournament: Tournament | None
    estimate: Estimate
    warnings: list[str]


class MatchBot(Who):
    wins: int
    points: int
    cards_played: int
    cards_drawn: int
    verdict: Verdict | None


class Match(View):
    id: int
    tournament_id: int
    number: int
    state: JobState
    first_deal: int
    games: int
    rounds: int
    seconds: float
    sandboxed: bool
    bots: list[MatchBot]
    replay_hash: str
    error: str
    board_id: int
    contest: str
    challenge: bool = False


class Standing(Who, Figures):
    like_house: str = ""


class Board(View):
    id: int
    title: str
    rules: Rules
    seats: int
    terms: Terms


class Leaderboard(View):
    board: Board
    games: int
    rating_system: str
    standings: list[Standing]
    contest: str
    disqualified: list[Entrant]
    error: str


class HeadToHead(View):
    columns: list[Who]
    rows: list[tuple[Who, list[Record | None]]]


class RatingPoint(View):
    version: int
    at: float
    mu: float
    sigma: float


class Habits(View):
    rounds: int
    cards_drawn: int
    bluffs: int
    challenges: int
    challenges_won: int
    decisions: int
    cpu_seconds: float


class VersionReview(View):
    state: JobState
    rival: str
    findings: Review | None
    fault: str


class Rights(View):
    """The caller's, over one bot."""

    read: bool  # its code and logs
    change: bool  # its entry


class Profile(View):
    name: str
    owner: str
    label: str
    contest: str
    retired: bool
    disqualified: bool
    restorable: int  # the newest version that has qualified
    board: Board
    standing: Standing | None
    history: list[RatingPoint]
    rivals: list[tuple[Who, Record]]
    habits: Habits | None


class Worker(View):
    name: str
    busy: bool
    seen_seconds_ago: float


class Parked(View):
    match_id: int
    what: str
    error: str


class Status(View):
    workers: list[Worker]
    pending: int
    running: int
    done: int
    submissions_waiting: int
    games_per_second: float
    parked: list[Parked]
    warning: str = ""


class RosterLine(View):
    line: int
    user: str
    name: str
    email: str
    student_id: str
    team: str
    outcome: str
    problem: str


class RosterImport(View):
    headings: list[str]
    columns: dict[str, str]
    questions: list[Question]
    members: list[RosterLine]
    skipped: list[str]
    absent: list[Member]
    encoding: str


class SignInLink(View):
    user: str
    name: str
    email: str
    path: str
    problem: str


class SignInLinks(View):
    links: list[SignInLink]
    site: str

    def rows(self, site: str) -> list[list[str]]:
        """As a sheet to merge into e-mails."""
        return [["Name", "Email", "Username", "Link", "Note"]] + [
            [
                link.name,
                link.email,
                link.user,
                link.path and site.rstrip("/") + link.path,
                link.problem,
            ]
            for link in self.links
        ]


class HandInState(StrEnum):
    LEFT_OUT = "left_out"
    TESTING = "testing"
    QUALIFIED = "qualified"
    FAILED = "failed"


class HandIn(View):
    path: str
    team: str
    problem: str
    bot: str
    version: int
    late: bool
    id: int
    user: str
    route: Route
    at: str
    state: HandInState
    assignable: bool


class Grading(View):
    tournament: Tournament
    warnings: list[str]


class MarkChange(View):
    user: str
    name: str
    before: float | None
    after: float | None
    why: str


class Grades(View):
    tournament_id: int = 0
    outdated: bool = False
    possible: float
    students: list[Mark] = []
    sheet: int = 0
    made_at: str = ""
    changes: list[MarkChange] = []
    digest: str = ""


class SetMark(View):
    user: str
    points: float | None
    why: str


class Goal(View):
    bot: str
    points: float
    games: int
    win_rate: float
    interval: tuple[float, float]
    outlook: str
    graded: bool = False


class SimilarPair(View):
    a: str
    b: str
    code: float
    play: float
    flagged_by: list[str]
    disqualified: list[str]


class Similarity(View):
    pairs: list[SimilarPair]
    waiting: int
    notes: list[str]


class SourceFile(View):
    name: str
    text: str | None  # None if it is binary or very large
    marked: frozenset[int] = frozenset()  # lines


class Evidence(View):
    pair: SimilarPair
    files: tuple[list[SourceFile], list[SourceFile]]
    shared_quirks: int
    examples: list[tuple[str, str]]  # a position, and the move that both chose
