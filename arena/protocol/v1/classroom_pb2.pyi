from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class GradingPlan(_message.Message):
    __slots__ = ("beats", "rank_bonus")
    class BeatsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    BEATS_FIELD_NUMBER: _ClassVar[int]
    RANK_BONUS_FIELD_NUMBER: _ClassVar[int]
    beats: _containers.ScalarMap[str, float]
    rank_bonus: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, beats: _Optional[_Mapping[str, float]] = ..., rank_bonus: _Optional[_Iterable[float]] = ...) -> None: ...

class Question(_message.Message):
    __slots__ = ("field", "choices")
    FIELD_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    field: str
    choices: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, field: _Optional[str] = ..., choices: _Optional[_Iterable[str]] = ...) -> None: ...

class RosterLine(_message.Message):
    __slots__ = ("line", "user", "name", "email", "student_id", "team", "outcome", "problem")
    LINE_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    EMAIL_FIELD_NUMBER: _ClassVar[int]
    STUDENT_ID_FIELD_NUMBER: _ClassVar[int]
    TEAM_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    line: int
    user: str
    name: str
    email: str
    student_id: str
    team: str
    outcome: str
    problem: str
    def __init__(self, line: _Optional[int] = ..., user: _Optional[str] = ..., name: _Optional[str] = ..., email: _Optional[str] = ..., student_id: _Optional[str] = ..., team: _Optional[str] = ..., outcome: _Optional[str] = ..., problem: _Optional[str] = ...) -> None: ...

class SignInLink(_message.Message):
    __slots__ = ("user", "name", "email", "path", "problem")
    USER_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    EMAIL_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    user: str
    name: str
    email: str
    path: str
    problem: str
    def __init__(self, user: _Optional[str] = ..., name: _Optional[str] = ..., email: _Optional[str] = ..., path: _Optional[str] = ..., problem: _Optional[str] = ...) -> None: ...

class HandIn(_message.Message):
    __slots__ = ("path", "team", "problem", "bot", "version", "late")
    PATH_FIELD_NUMBER: _ClassVar[int]
    TEAM_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    LATE_FIELD_NUMBER: _ClassVar[int]
    path: str
    team: str
    problem: str
    bot: str
    version: int
    late: bool
    def __init__(self, path: _Optional[str] = ..., team: _Optional[str] = ..., problem: _Optional[str] = ..., bot: _Optional[str] = ..., version: _Optional[int] = ..., late: bool = ...) -> None: ...

class Mark(_message.Message):
    __slots__ = ("user", "name", "email", "student_id", "team", "bot", "points", "passed", "bonus", "reason", "login", "canvas_id", "section")
    USER_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    EMAIL_FIELD_NUMBER: _ClassVar[int]
    STUDENT_ID_FIELD_NUMBER: _ClassVar[int]
    TEAM_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    PASSED_FIELD_NUMBER: _ClassVar[int]
    BONUS_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    LOGIN_FIELD_NUMBER: _ClassVar[int]
    CANVAS_ID_FIELD_NUMBER: _ClassVar[int]
    SECTION_FIELD_NUMBER: _ClassVar[int]
    user: str
    name: str
    email: str
    student_id: str
    team: str
    bot: str
    points: float
    passed: _containers.RepeatedScalarFieldContainer[str]
    bonus: float
    reason: str
    login: str
    canvas_id: str
    section: str
    def __init__(self, user: _Optional[str] = ..., name: _Optional[str] = ..., email: _Optional[str] = ..., student_id: _Optional[str] = ..., team: _Optional[str] = ..., bot: _Optional[str] = ..., points: _Optional[float] = ..., passed: _Optional[_Iterable[str]] = ..., bonus: _Optional[float] = ..., reason: _Optional[str] = ..., login: _Optional[str] = ..., canvas_id: _Optional[str] = ..., section: _Optional[str] = ...) -> None: ...

class Grades(_message.Message):
    __slots__ = ("tournament_id", "outdated", "possible", "students")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    OUTDATED_FIELD_NUMBER: _ClassVar[int]
    POSSIBLE_FIELD_NUMBER: _ClassVar[int]
    STUDENTS_FIELD_NUMBER: _ClassVar[int]
    tournament_id: int
    outdated: bool
    possible: float
    students: _containers.RepeatedCompositeFieldContainer[Mark]
    def __init__(self, tournament_id: _Optional[int] = ..., outdated: bool = ..., possible: _Optional[float] = ..., students: _Optional[_Iterable[_Union[Mark, _Mapping]]] = ...) -> None: ...

class Goal(_message.Message):
    __slots__ = ("bot", "points", "games", "win_rate", "interval", "outlook")
    BOT_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    WIN_RATE_FIELD_NUMBER: _ClassVar[int]
    INTERVAL_FIELD_NUMBER: _ClassVar[int]
    OUTLOOK_FIELD_NUMBER: _ClassVar[int]
    bot: str
    points: float
    games: int
    win_rate: float
    interval: _containers.RepeatedScalarFieldContainer[float]
    outlook: str
    def __init__(self, bot: _Optional[str] = ..., points: _Optional[float] = ..., games: _Optional[int] = ..., win_rate: _Optional[float] = ..., interval: _Optional[_Iterable[float]] = ..., outlook: _Optional[str] = ...) -> None: ...

class SimilarPair(_message.Message):
    __slots__ = ("a", "b", "code", "play", "flagged_by")
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    CODE_FIELD_NUMBER: _ClassVar[int]
    PLAY_FIELD_NUMBER: _ClassVar[int]
    FLAGGED_BY_FIELD_NUMBER: _ClassVar[int]
    a: str
    b: str
    code: float
    play: float
    flagged_by: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, a: _Optional[str] = ..., b: _Optional[str] = ..., code: _Optional[float] = ..., play: _Optional[float] = ..., flagged_by: _Optional[_Iterable[str]] = ...) -> None: ...
