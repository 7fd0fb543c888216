from arena.protocol.v1 import contest_pb2 as _contest_pb2
from arena.protocol.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Review(_message.Message):
    __slots__ = ("state", "rival", "findings", "fault", "forfeits", "can_be_watched")
    STATE_FIELD_NUMBER: _ClassVar[int]
    RIVAL_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    FAULT_FIELD_NUMBER: _ClassVar[int]
    FORFEITS_FIELD_NUMBER: _ClassVar[int]
    CAN_BE_WATCHED_FIELD_NUMBER: _ClassVar[int]
    state: _contest_pb2.JobState
    rival: str
    findings: Findings
    fault: str
    forfeits: Forfeits
    can_be_watched: bool
    def __init__(self, state: _Optional[_Union[_contest_pb2.JobState, str]] = ..., rival: _Optional[str] = ..., findings: _Optional[_Union[Findings, _Mapping]] = ..., fault: _Optional[str] = ..., forfeits: _Optional[_Union[Forfeits, _Mapping]] = ..., can_be_watched: bool = ...) -> None: ...

class Forfeits(_message.Message):
    __slots__ = ("count", "matches", "latest")
    COUNT_FIELD_NUMBER: _ClassVar[int]
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    LATEST_FIELD_NUMBER: _ClassVar[int]
    count: int
    matches: int
    latest: _contest_pb2.Log
    def __init__(self, count: _Optional[int] = ..., matches: _Optional[int] = ..., latest: _Optional[_Union[_contest_pb2.Log, _Mapping]] = ...) -> None: ...

class Findings(_message.Message):
    __slots__ = ("rounds", "decisions", "trials", "habits")
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    TRIALS_FIELD_NUMBER: _ClassVar[int]
    HABITS_FIELD_NUMBER: _ClassVar[int]
    rounds: int
    decisions: int
    trials: int
    habits: _containers.RepeatedCompositeFieldContainer[Habit]
    def __init__(self, rounds: _Optional[int] = ..., decisions: _Optional[int] = ..., trials: _Optional[int] = ..., habits: _Optional[_Iterable[_Union[Habit, _Mapping]]] = ...) -> None: ...

class Habit(_message.Message):
    __slots__ = ("kind", "text", "cost", "interval", "count", "examples")
    KIND_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    COST_FIELD_NUMBER: _ClassVar[int]
    INTERVAL_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    kind: str
    text: str
    cost: float
    interval: _containers.RepeatedScalarFieldContainer[float]
    count: int
    examples: _containers.RepeatedCompositeFieldContainer[Example]
    def __init__(self, kind: _Optional[str] = ..., text: _Optional[str] = ..., cost: _Optional[float] = ..., interval: _Optional[_Iterable[float]] = ..., count: _Optional[int] = ..., examples: _Optional[_Iterable[_Union[Example, _Mapping]]] = ...) -> None: ...

class Example(_message.Message):
    __slots__ = ("round", "move", "situation", "chosen", "better", "cost", "position")
    ROUND_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    SITUATION_FIELD_NUMBER: _ClassVar[int]
    CHOSEN_FIELD_NUMBER: _ClassVar[int]
    BETTER_FIELD_NUMBER: _ClassVar[int]
    COST_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    round: int
    move: int
    situation: str
    chosen: str
    better: str
    cost: float
    position: str
    def __init__(self, round: _Optional[int] = ..., move: _Optional[int] = ..., situation: _Optional[str] = ..., chosen: _Optional[str] = ..., better: _Optional[str] = ..., cost: _Optional[float] = ..., position: _Optional[str] = ...) -> None: ...

class Remark(_message.Message):
    __slots__ = ("move", "seat", "chance", "better", "cost")
    MOVE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CHANCE_FIELD_NUMBER: _ClassVar[int]
    BETTER_FIELD_NUMBER: _ClassVar[int]
    COST_FIELD_NUMBER: _ClassVar[int]
    move: int
    seat: int
    chance: float
    better: str
    cost: float
    def __init__(self, move: _Optional[int] = ..., seat: _Optional[int] = ..., chance: _Optional[float] = ..., better: _Optional[str] = ..., cost: _Optional[float] = ...) -> None: ...

class Story(_message.Message):
    __slots__ = ("round", "rounds", "game", "games", "round_in_game", "rounds_in_game", "heading", "scored", "winner", "game_winners", "notices", "ending", "twins", "names", "rules", "frames")
    ROUND_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    ROUND_IN_GAME_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_IN_GAME_FIELD_NUMBER: _ClassVar[int]
    HEADING_FIELD_NUMBER: _ClassVar[int]
    SCORED_FIELD_NUMBER: _ClassVar[int]
    WINNER_FIELD_NUMBER: _ClassVar[int]
    GAME_WINNERS_FIELD_NUMBER: _ClassVar[int]
    NOTICES_FIELD_NUMBER: _ClassVar[int]
    ENDING_FIELD_NUMBER: _ClassVar[int]
    TWINS_FIELD_NUMBER: _ClassVar[int]
    NAMES_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    FRAMES_FIELD_NUMBER: _ClassVar[int]
    round: int
    rounds: int
    game: int
    games: int
    round_in_game: int
    rounds_in_game: int
    heading: str
    scored: bool
    winner: str
    game_winners: _containers.RepeatedScalarFieldContainer[str]
    notices: _containers.RepeatedScalarFieldContainer[str]
    ending: _containers.RepeatedScalarFieldContainer[str]
    twins: _containers.RepeatedScalarFieldContainer[int]
    names: _containers.RepeatedScalarFieldContainer[str]
    rules: _containers.RepeatedScalarFieldContainer[str]
    frames: _containers.RepeatedCompositeFieldContainer[Frame]
    def __init__(self, round: _Optional[int] = ..., rounds: _Optional[int] = ..., game: _Optional[int] = ..., games: _Optional[int] = ..., round_in_game: _Optional[int] = ..., rounds_in_game: _Optional[int] = ..., heading: _Optional[str] = ..., scored: bool = ..., winner: _Optional[str] = ..., game_winners: _Optional[_Iterable[str]] = ..., notices: _Optional[_Iterable[str]] = ..., ending: _Optional[_Iterable[str]] = ..., twins: _Optional[_Iterable[int]] = ..., names: _Optional[_Iterable[str]] = ..., rules: _Optional[_Iterable[str]] = ..., frames: _Optional[_Iterable[_Union[Frame, _Mapping]]] = ...) -> None: ...

class Frame(_message.Message):
    __slots__ = ("events", "names", "scores", "hands", "top", "color", "direction", "draw_pile_size", "pending_draw", "seat", "decision", "question", "legal", "chosen", "note", "fault", "stand_in", "position")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    NAMES_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    HANDS_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    DIRECTION_FIELD_NUMBER: _ClassVar[int]
    DRAW_PILE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PENDING_DRAW_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    DECISION_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    LEGAL_FIELD_NUMBER: _ClassVar[int]
    CHOSEN_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    FAULT_FIELD_NUMBER: _ClassVar[int]
    STAND_IN_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[Line]
    names: _containers.RepeatedScalarFieldContainer[str]
    scores: _containers.RepeatedScalarFieldContainer[int]
    hands: _containers.RepeatedCompositeFieldContainer[CardList]
    top: str
    color: str
    direction: int
    draw_pile_size: int
    pending_draw: int
    seat: int
    decision: str
    question: str
    legal: _containers.RepeatedScalarFieldContainer[str]
    chosen: str
    note: str
    fault: str
    stand_in: bool
    position: str
    def __init__(self, events: _Optional[_Iterable[_Union[Line, _Mapping]]] = ..., names: _Optional[_Iterable[str]] = ..., scores: _Optional[_Iterable[int]] = ..., hands: _Optional[_Iterable[_Union[CardList, _Mapping]]] = ..., top: _Optional[str] = ..., color: _Optional[str] = ..., direction: _Optional[int] = ..., draw_pile_size: _Optional[int] = ..., pending_draw: _Optional[int] = ..., seat: _Optional[int] = ..., decision: _Optional[str] = ..., question: _Optional[str] = ..., legal: _Optional[_Iterable[str]] = ..., chosen: _Optional[str] = ..., note: _Optional[str] = ..., fault: _Optional[str] = ..., stand_in: bool = ..., position: _Optional[str] = ...) -> None: ...

class Line(_message.Message):
    __slots__ = ("seat", "public", "private")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    PUBLIC_FIELD_NUMBER: _ClassVar[int]
    PRIVATE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    public: str
    private: str
    def __init__(self, seat: _Optional[int] = ..., public: _Optional[str] = ..., private: _Optional[str] = ...) -> None: ...

class CardList(_message.Message):
    __slots__ = ("items",)
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, items: _Optional[_Iterable[str]] = ...) -> None: ...
