"""What pages show beyond the API's messages."""

from arena.calls.base import Answer
from arena.calls.messages import Board, SimilarPair, Standing

Record = tuple[int, int, int]  # games together, own wins, the rival's wins


class PasswordState(Answer):
    is_set: bool
    needs_old: bool  # to set another
    ends_with_token: bool  # one that is set now would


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


class Profile(Answer):
    name: str
    owner: str
    label: str
    contest: str
    retired: bool
    disqualified: bool
    restorable: int  # the version that would come back, if it is retired
    entry: int
    in_play: bool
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
