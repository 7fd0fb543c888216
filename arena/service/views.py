"""What pages show beyond the API's messages."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import Field

from arena.calls.base import Answer
from arena.calls.enums import JobState
from arena.calls.messages import Board, KnockoutRound, SimilarPair, Standing, Tie, Winner
from arena.referee.tryout import Tryout

Record = tuple[int, int, int]  # games together, own wins, the rival's wins


class PasswordState(Answer):
    is_set: bool
    needs_old: bool  # to set another
    ends_with_token: bool  # one that is set now would


class Invitation(Answer):
    contest: str
    title: str
    team_title: str  # empty if each gets a team of their own
    members_only: bool


class Who(Answer):
    """One version of a bot."""

    name: str
    version: int
    owner: str
    label: str


class HeadToHead(Answer):
    columns: list[Who]
    rows: list[tuple[Who, list[Record | None]]]


class RatingPoint(Answer):
    version: int
    at: float
    mu: float
    sigma: float


class Habits(Answer):
    rounds: int
    cards_drawn: int
    bluffs: int
    challenges: int
    challenges_won: int
    decisions: int
    cpu_seconds: float


class Rights(Answer):
    """The caller's, over one bot."""

    read: bool  # its code and logs
    change: bool  # its entry
    publish: bool


class Profile(Answer):
    name: str
    owner: str
    team_title: str
    label: str
    contest: str
    retired: bool
    disqualified: bool
    restorable: int  # the version that would come back, if it is retired
    entry: int
    in_play: bool
    left_ladder: bool
    board: Board
    standing: Standing | None
    history: list[RatingPoint]
    rivals: list[tuple[Who, Record]]
    habits: Habits | None


class SourceFile(Answer):
    name: str
    text: str | None  # None if it is binary or very large
    marked: frozenset[int] = frozenset()  # lines


class Evidence(Answer):
    pair: SimilarPair
    files: tuple[list[SourceFile], list[SourceFile]]
    shared_quirks: int
    examples: list[tuple[str, str]]  # a position, and the move that both chose


class Cue(Answer):
    """Where a tournament's stage stands."""

    scene: int
    is_ready: bool  # the tournament has finished
    is_sealed: bool
    is_host: bool
    revision: int  # changes whenever a scene may read differently


class Place(Answer):
    place: int
    name: str
    standing: Standing


class Scene(Answer):
    """Each kind has only some of the fields."""

    kind: Literal["title", "bracket", "round", "score", "places", "podium"]
    heading: str
    number: int = 0
    last: int = 0
    names: Sequence[str] = ()
    rounds: Sequence[KnockoutRound] = ()
    story: Any = None
    scores: Sequence[list[int]] = ()  # for each name, its wins as the games go by
    games: int = 0
    tie: Tie | None = None
    ahead: Sequence[str] = ()  # those who have won the tie
    is_last_round: bool = False
    is_awarded: bool = False  # to the next, since its winner has been disqualified
    hidden: int = 0  # places at the top that are not shown yet
    places: Sequence[Place] = ()
    winners: Sequence[Winner] = ()


class Script(Answer):
    """Something that a draft can be started from."""

    title: str
    text: str


class Workbench(Answer):
    """All that the editor opens with."""

    draft: int
    text: str
    edits: int
    name: str  # of the bot that it would become
    scripts: list[Script]
    newer: str  # the title of a version that was uploaded after the draft's last change
    rivals: list[tuple[str, str]]  # how to name each, and how to show it


class Edit(Answer):
    editor: str = Field(max_length=40, pattern=r"^\w*$")  # the browser tab that made it
    changes: list[int | list[int | str]]  # see `submission.edits`


class DraftNews(Answer):
    edits: list[Edit]
    is_too_old: bool = False  # the edits that this editor has missed are no longer kept


class Run(Answer):
    id: int
    state: JobState
    rival: str
    outcome: Tryout | None
