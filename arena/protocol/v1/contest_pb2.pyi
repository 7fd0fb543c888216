from arena.protocol.v1 import classroom_pb2 as _classroom_pb2
from arena.protocol.v1 import finals_pb2 as _finals_pb2
from arena.protocol.v1 import game_pb2 as _game_pb2
from arena.protocol.v1 import options_pb2 as _options_pb2
from arena.protocol.v1 import people_pb2 as _people_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Verdict(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    VERDICT_UNSPECIFIED: _ClassVar[Verdict]
    VERDICT_OK: _ClassVar[Verdict]
    VERDICT_TIMEOUT: _ClassVar[Verdict]
    VERDICT_CRASH: _ClassVar[Verdict]
    VERDICT_ILLEGAL_MOVE: _ClassVar[Verdict]
    VERDICT_PROTOCOL_ERROR: _ClassVar[Verdict]
    VERDICT_MEMORY: _ClassVar[Verdict]
    VERDICT_FAILED_TO_START: _ClassVar[Verdict]

class JobState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    JOB_STATE_UNSPECIFIED: _ClassVar[JobState]
    JOB_STATE_PENDING: _ClassVar[JobState]
    JOB_STATE_RUNNING: _ClassVar[JobState]
    JOB_STATE_DONE: _ClassVar[JobState]
    JOB_STATE_PARKED: _ClassVar[JobState]
    JOB_STATE_CANCELLED: _ClassVar[JobState]
    JOB_STATE_VOID: _ClassVar[JobState]

class Format(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    FORMAT_UNSPECIFIED: _ClassVar[Format]
    FORMAT_ROUND_ROBIN: _ClassVar[Format]
    FORMAT_GAUNTLET: _ClassVar[Format]
    FORMAT_SWISS: _ClassVar[Format]
    FORMAT_GRADING: _ClassVar[Format]
    FORMAT_KNOCKOUT: _ClassVar[Format]

class TournamentState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TOURNAMENT_STATE_UNSPECIFIED: _ClassVar[TournamentState]
    TOURNAMENT_STATE_RUNNING: _ClassVar[TournamentState]
    TOURNAMENT_STATE_FINISHED: _ClassVar[TournamentState]
    TOURNAMENT_STATE_CANCELLED: _ClassVar[TournamentState]
    TOURNAMENT_STATE_STALLED: _ClassVar[TournamentState]

class ContestState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    CONTEST_STATE_UNSPECIFIED: _ClassVar[ContestState]
    CONTEST_STATE_DRAFT: _ClassVar[ContestState]
    CONTEST_STATE_OPEN: _ClassVar[ContestState]
    CONTEST_STATE_CLOSED: _ClassVar[ContestState]
    CONTEST_STATE_ARCHIVED: _ClassVar[ContestState]
    CONTEST_STATE_LATE: _ClassVar[ContestState]
VERDICT_UNSPECIFIED: Verdict
VERDICT_OK: Verdict
VERDICT_TIMEOUT: Verdict
VERDICT_CRASH: Verdict
VERDICT_ILLEGAL_MOVE: Verdict
VERDICT_PROTOCOL_ERROR: Verdict
VERDICT_MEMORY: Verdict
VERDICT_FAILED_TO_START: Verdict
JOB_STATE_UNSPECIFIED: JobState
JOB_STATE_PENDING: JobState
JOB_STATE_RUNNING: JobState
JOB_STATE_DONE: JobState
JOB_STATE_PARKED: JobState
JOB_STATE_CANCELLED: JobState
JOB_STATE_VOID: JobState
FORMAT_UNSPECIFIED: Format
FORMAT_ROUND_ROBIN: Format
FORMAT_GAUNTLET: Format
FORMAT_SWISS: Format
FORMAT_GRADING: Format
FORMAT_KNOCKOUT: Format
TOURNAMENT_STATE_UNSPECIFIED: TournamentState
TOURNAMENT_STATE_RUNNING: TournamentState
TOURNAMENT_STATE_FINISHED: TournamentState
TOURNAMENT_STATE_CANCELLED: TournamentState
TOURNAMENT_STATE_STALLED: TournamentState
CONTEST_STATE_UNSPECIFIED: ContestState
CONTEST_STATE_DRAFT: ContestState
CONTEST_STATE_OPEN: ContestState
CONTEST_STATE_CLOSED: ContestState
CONTEST_STATE_ARCHIVED: ContestState
CONTEST_STATE_LATE: ContestState

class User(_message.Message):
    __slots__ = ("name", "admin", "disabled", "display_name", "email", "student_id", "confirmed_email", "banned")
    NAME_FIELD_NUMBER: _ClassVar[int]
    ADMIN_FIELD_NUMBER: _ClassVar[int]
    DISABLED_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    EMAIL_FIELD_NUMBER: _ClassVar[int]
    STUDENT_ID_FIELD_NUMBER: _ClassVar[int]
    CONFIRMED_EMAIL_FIELD_NUMBER: _ClassVar[int]
    BANNED_FIELD_NUMBER: _ClassVar[int]
    name: str
    admin: bool
    disabled: bool
    display_name: str
    email: str
    student_id: str
    confirmed_email: str
    banned: bool
    def __init__(self, name: _Optional[str] = ..., admin: bool = ..., disabled: bool = ..., display_name: _Optional[str] = ..., email: _Optional[str] = ..., student_id: _Optional[str] = ..., confirmed_email: _Optional[str] = ..., banned: bool = ...) -> None: ...

class Version(_message.Message):
    __slots__ = ("bot", "number", "owner", "state", "qualified", "active", "disqualified", "submitted_at", "report", "label", "contest", "queue_place", "retired", "like_house", "full_name", "status", "team_title", "published", "left_ladder")
    BOT_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    QUALIFIED_FIELD_NUMBER: _ClassVar[int]
    ACTIVE_FIELD_NUMBER: _ClassVar[int]
    DISQUALIFIED_FIELD_NUMBER: _ClassVar[int]
    SUBMITTED_AT_FIELD_NUMBER: _ClassVar[int]
    REPORT_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    QUEUE_PLACE_FIELD_NUMBER: _ClassVar[int]
    RETIRED_FIELD_NUMBER: _ClassVar[int]
    LIKE_HOUSE_FIELD_NUMBER: _ClassVar[int]
    FULL_NAME_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    TEAM_TITLE_FIELD_NUMBER: _ClassVar[int]
    PUBLISHED_FIELD_NUMBER: _ClassVar[int]
    LEFT_LADDER_FIELD_NUMBER: _ClassVar[int]
    bot: str
    number: int
    owner: str
    state: JobState
    qualified: bool
    active: bool
    disqualified: bool
    submitted_at: str
    report: Report
    label: str
    contest: str
    queue_place: int
    retired: bool
    like_house: str
    full_name: str
    status: str
    team_title: str
    published: bool
    left_ladder: bool
    def __init__(self, bot: _Optional[str] = ..., number: _Optional[int] = ..., owner: _Optional[str] = ..., state: _Optional[_Union[JobState, str]] = ..., qualified: bool = ..., active: bool = ..., disqualified: bool = ..., submitted_at: _Optional[str] = ..., report: _Optional[_Union[Report, _Mapping]] = ..., label: _Optional[str] = ..., contest: _Optional[str] = ..., queue_place: _Optional[int] = ..., retired: bool = ..., like_house: _Optional[str] = ..., full_name: _Optional[str] = ..., status: _Optional[str] = ..., team_title: _Optional[str] = ..., published: bool = ..., left_ladder: bool = ...) -> None: ...

class Report(_message.Message):
    __slots__ = ("verdict", "problem", "output", "decisions", "seconds_per_decision", "increment", "peak_memory_mib", "memory_limit_mib", "sandboxed", "start_seconds")
    class DecisionsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_FIELD_NUMBER: _ClassVar[int]
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    SECONDS_PER_DECISION_FIELD_NUMBER: _ClassVar[int]
    INCREMENT_FIELD_NUMBER: _ClassVar[int]
    PEAK_MEMORY_MIB_FIELD_NUMBER: _ClassVar[int]
    MEMORY_LIMIT_MIB_FIELD_NUMBER: _ClassVar[int]
    SANDBOXED_FIELD_NUMBER: _ClassVar[int]
    START_SECONDS_FIELD_NUMBER: _ClassVar[int]
    verdict: Verdict
    problem: str
    output: str
    decisions: _containers.ScalarMap[str, int]
    seconds_per_decision: float
    increment: float
    peak_memory_mib: float
    memory_limit_mib: float
    sandboxed: bool
    start_seconds: float
    def __init__(self, verdict: _Optional[_Union[Verdict, str]] = ..., problem: _Optional[str] = ..., output: _Optional[str] = ..., decisions: _Optional[_Mapping[str, int]] = ..., seconds_per_decision: _Optional[float] = ..., increment: _Optional[float] = ..., peak_memory_mib: _Optional[float] = ..., memory_limit_mib: _Optional[float] = ..., sandboxed: bool = ..., start_seconds: _Optional[float] = ...) -> None: ...

class Log(_message.Message):
    __slots__ = ("match_id", "version", "verdict", "fault", "output")
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    FAULT_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_FIELD_NUMBER: _ClassVar[int]
    match_id: int
    version: int
    verdict: Verdict
    fault: str
    output: str
    def __init__(self, match_id: _Optional[int] = ..., version: _Optional[int] = ..., verdict: _Optional[_Union[Verdict, str]] = ..., fault: _Optional[str] = ..., output: _Optional[str] = ...) -> None: ...

class TournamentPlan(_message.Message):
    __slots__ = ("name", "bots", "format", "preset", "options", "seats", "games", "seed", "until_settled", "budget", "swiss_rounds", "bank", "increment", "minutes", "teams_only", "stage", "division", "move_seconds")
    class OptionsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    BOTS_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    PRESET_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    UNTIL_SETTLED_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    SWISS_ROUNDS_FIELD_NUMBER: _ClassVar[int]
    BANK_FIELD_NUMBER: _ClassVar[int]
    INCREMENT_FIELD_NUMBER: _ClassVar[int]
    MINUTES_FIELD_NUMBER: _ClassVar[int]
    TEAMS_ONLY_FIELD_NUMBER: _ClassVar[int]
    STAGE_FIELD_NUMBER: _ClassVar[int]
    DIVISION_FIELD_NUMBER: _ClassVar[int]
    MOVE_SECONDS_FIELD_NUMBER: _ClassVar[int]
    name: str
    bots: _containers.RepeatedScalarFieldContainer[str]
    format: Format
    preset: str
    options: _containers.ScalarMap[str, str]
    seats: int
    games: int
    seed: str
    until_settled: bool
    budget: int
    swiss_rounds: int
    bank: float
    increment: float
    minutes: float
    teams_only: bool
    stage: bool
    division: str
    move_seconds: float
    def __init__(self, name: _Optional[str] = ..., bots: _Optional[_Iterable[str]] = ..., format: _Optional[_Union[Format, str]] = ..., preset: _Optional[str] = ..., options: _Optional[_Mapping[str, str]] = ..., seats: _Optional[int] = ..., games: _Optional[int] = ..., seed: _Optional[str] = ..., until_settled: bool = ..., budget: _Optional[int] = ..., swiss_rounds: _Optional[int] = ..., bank: _Optional[float] = ..., increment: _Optional[float] = ..., minutes: _Optional[float] = ..., teams_only: bool = ..., stage: bool = ..., division: _Optional[str] = ..., move_seconds: _Optional[float] = ...) -> None: ...

class Estimate(_message.Message):
    __slots__ = ("matches", "games", "seconds", "workers")
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    WORKERS_FIELD_NUMBER: _ClassVar[int]
    matches: int
    games: int
    seconds: float
    workers: int
    def __init__(self, matches: _Optional[int] = ..., games: _Optional[int] = ..., seconds: _Optional[float] = ..., workers: _Optional[int] = ...) -> None: ...

class Entrant(_message.Message):
    __slots__ = ("name", "version", "owner", "disqualified", "label", "team_title", "competing", "hash")
    NAME_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    DISQUALIFIED_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    TEAM_TITLE_FIELD_NUMBER: _ClassVar[int]
    COMPETING_FIELD_NUMBER: _ClassVar[int]
    HASH_FIELD_NUMBER: _ClassVar[int]
    name: str
    version: int
    owner: str
    disqualified: bool
    label: str
    team_title: str
    competing: bool
    hash: str
    def __init__(self, name: _Optional[str] = ..., version: _Optional[int] = ..., owner: _Optional[str] = ..., disqualified: bool = ..., label: _Optional[str] = ..., team_title: _Optional[str] = ..., competing: bool = ..., hash: _Optional[str] = ...) -> None: ...

class Tournament(_message.Message):
    __slots__ = ("id", "name", "format", "state", "matches", "matches_done", "matches_parked", "seed_hash", "seed", "created_at", "entrants", "looks", "contest", "terms", "waiting_for", "error", "notes", "minutes", "ends_at", "sealed", "is_result", "bracket", "arena_version", "arguments", "effects")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    MATCHES_DONE_FIELD_NUMBER: _ClassVar[int]
    MATCHES_PARKED_FIELD_NUMBER: _ClassVar[int]
    SEED_HASH_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    CREATED_AT_FIELD_NUMBER: _ClassVar[int]
    ENTRANTS_FIELD_NUMBER: _ClassVar[int]
    LOOKS_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    WAITING_FOR_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    MINUTES_FIELD_NUMBER: _ClassVar[int]
    ENDS_AT_FIELD_NUMBER: _ClassVar[int]
    SEALED_FIELD_NUMBER: _ClassVar[int]
    IS_RESULT_FIELD_NUMBER: _ClassVar[int]
    BRACKET_FIELD_NUMBER: _ClassVar[int]
    ARENA_VERSION_FIELD_NUMBER: _ClassVar[int]
    ARGUMENTS_FIELD_NUMBER: _ClassVar[int]
    EFFECTS_FIELD_NUMBER: _ClassVar[int]
    id: int
    name: str
    format: Format
    state: TournamentState
    matches: int
    matches_done: int
    matches_parked: int
    seed_hash: str
    seed: str
    created_at: str
    entrants: _containers.RepeatedCompositeFieldContainer[Entrant]
    looks: int
    contest: str
    terms: Terms
    waiting_for: int
    error: str
    notes: _containers.RepeatedScalarFieldContainer[str]
    minutes: float
    ends_at: str
    sealed: bool
    is_result: bool
    bracket: _containers.RepeatedCompositeFieldContainer[_finals_pb2.KnockoutRound]
    arena_version: str
    arguments: _containers.RepeatedScalarFieldContainer[str]
    effects: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, id: _Optional[int] = ..., name: _Optional[str] = ..., format: _Optional[_Union[Format, str]] = ..., state: _Optional[_Union[TournamentState, str]] = ..., matches: _Optional[int] = ..., matches_done: _Optional[int] = ..., matches_parked: _Optional[int] = ..., seed_hash: _Optional[str] = ..., seed: _Optional[str] = ..., created_at: _Optional[str] = ..., entrants: _Optional[_Iterable[_Union[Entrant, _Mapping]]] = ..., looks: _Optional[int] = ..., contest: _Optional[str] = ..., terms: _Optional[_Union[Terms, _Mapping]] = ..., waiting_for: _Optional[int] = ..., error: _Optional[str] = ..., notes: _Optional[_Iterable[str]] = ..., minutes: _Optional[float] = ..., ends_at: _Optional[str] = ..., sealed: bool = ..., is_result: bool = ..., bracket: _Optional[_Iterable[_Union[_finals_pb2.KnockoutRound, _Mapping]]] = ..., arena_version: _Optional[str] = ..., arguments: _Optional[_Iterable[str]] = ..., effects: _Optional[_Iterable[str]] = ...) -> None: ...

class MatchBot(_message.Message):
    __slots__ = ("name", "version", "wins", "points", "cards_played", "cards_drawn", "verdict", "owner", "label", "disqualified", "team_title", "counters")
    class CountersEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    CARDS_PLAYED_FIELD_NUMBER: _ClassVar[int]
    CARDS_DRAWN_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    DISQUALIFIED_FIELD_NUMBER: _ClassVar[int]
    TEAM_TITLE_FIELD_NUMBER: _ClassVar[int]
    COUNTERS_FIELD_NUMBER: _ClassVar[int]
    name: str
    version: int
    wins: int
    points: int
    cards_played: int
    cards_drawn: int
    verdict: Verdict
    owner: str
    label: str
    disqualified: bool
    team_title: str
    counters: _containers.ScalarMap[str, int]
    def __init__(self, name: _Optional[str] = ..., version: _Optional[int] = ..., wins: _Optional[int] = ..., points: _Optional[int] = ..., cards_played: _Optional[int] = ..., cards_drawn: _Optional[int] = ..., verdict: _Optional[_Union[Verdict, str]] = ..., owner: _Optional[str] = ..., label: _Optional[str] = ..., disqualified: bool = ..., team_title: _Optional[str] = ..., counters: _Optional[_Mapping[str, int]] = ...) -> None: ...

class Match(_message.Message):
    __slots__ = ("id", "tournament_id", "number", "state", "first_deal", "games", "rounds", "seconds", "sandboxed", "bots", "replay_hash", "error", "board_id", "contest", "challenge", "attempt", "finished_at", "worker", "void_reason")
    ID_FIELD_NUMBER: _ClassVar[int]
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    FIRST_DEAL_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    SANDBOXED_FIELD_NUMBER: _ClassVar[int]
    BOTS_FIELD_NUMBER: _ClassVar[int]
    REPLAY_HASH_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    BOARD_ID_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    CHALLENGE_FIELD_NUMBER: _ClassVar[int]
    ATTEMPT_FIELD_NUMBER: _ClassVar[int]
    FINISHED_AT_FIELD_NUMBER: _ClassVar[int]
    WORKER_FIELD_NUMBER: _ClassVar[int]
    VOID_REASON_FIELD_NUMBER: _ClassVar[int]
    id: int
    tournament_id: int
    number: int
    state: JobState
    first_deal: int
    games: int
    rounds: int
    seconds: float
    sandboxed: bool
    bots: _containers.RepeatedCompositeFieldContainer[MatchBot]
    replay_hash: str
    error: str
    board_id: int
    contest: str
    challenge: bool
    attempt: int
    finished_at: str
    worker: str
    void_reason: str
    def __init__(self, id: _Optional[int] = ..., tournament_id: _Optional[int] = ..., number: _Optional[int] = ..., state: _Optional[_Union[JobState, str]] = ..., first_deal: _Optional[int] = ..., games: _Optional[int] = ..., rounds: _Optional[int] = ..., seconds: _Optional[float] = ..., sandboxed: bool = ..., bots: _Optional[_Iterable[_Union[MatchBot, _Mapping]]] = ..., replay_hash: _Optional[str] = ..., error: _Optional[str] = ..., board_id: _Optional[int] = ..., contest: _Optional[str] = ..., challenge: bool = ..., attempt: _Optional[int] = ..., finished_at: _Optional[str] = ..., worker: _Optional[str] = ..., void_reason: _Optional[str] = ...) -> None: ...

class Standing(_message.Message):
    __slots__ = ("rank", "name", "version", "owner", "mu", "sigma", "score", "games", "wins", "win_rate", "interval", "best_rank", "worst_rank", "tied_with_next", "provisional", "faults", "label", "like_house", "field_win_rate", "field_interval", "linked", "walkovers", "team_title", "left_ladder", "division")
    RANK_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    MU_FIELD_NUMBER: _ClassVar[int]
    SIGMA_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    WIN_RATE_FIELD_NUMBER: _ClassVar[int]
    INTERVAL_FIELD_NUMBER: _ClassVar[int]
    BEST_RANK_FIELD_NUMBER: _ClassVar[int]
    WORST_RANK_FIELD_NUMBER: _ClassVar[int]
    TIED_WITH_NEXT_FIELD_NUMBER: _ClassVar[int]
    PROVISIONAL_FIELD_NUMBER: _ClassVar[int]
    FAULTS_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    LIKE_HOUSE_FIELD_NUMBER: _ClassVar[int]
    FIELD_WIN_RATE_FIELD_NUMBER: _ClassVar[int]
    FIELD_INTERVAL_FIELD_NUMBER: _ClassVar[int]
    LINKED_FIELD_NUMBER: _ClassVar[int]
    WALKOVERS_FIELD_NUMBER: _ClassVar[int]
    TEAM_TITLE_FIELD_NUMBER: _ClassVar[int]
    LEFT_LADDER_FIELD_NUMBER: _ClassVar[int]
    DIVISION_FIELD_NUMBER: _ClassVar[int]
    rank: int
    name: str
    version: int
    owner: str
    mu: float
    sigma: float
    score: float
    games: int
    wins: int
    win_rate: float
    interval: _containers.RepeatedScalarFieldContainer[float]
    best_rank: int
    worst_rank: int
    tied_with_next: bool
    provisional: bool
    faults: int
    label: str
    like_house: str
    field_win_rate: float
    field_interval: _containers.RepeatedScalarFieldContainer[float]
    linked: bool
    walkovers: int
    team_title: str
    left_ladder: bool
    division: str
    def __init__(self, rank: _Optional[int] = ..., name: _Optional[str] = ..., version: _Optional[int] = ..., owner: _Optional[str] = ..., mu: _Optional[float] = ..., sigma: _Optional[float] = ..., score: _Optional[float] = ..., games: _Optional[int] = ..., wins: _Optional[int] = ..., win_rate: _Optional[float] = ..., interval: _Optional[_Iterable[float]] = ..., best_rank: _Optional[int] = ..., worst_rank: _Optional[int] = ..., tied_with_next: bool = ..., provisional: bool = ..., faults: _Optional[int] = ..., label: _Optional[str] = ..., like_house: _Optional[str] = ..., field_win_rate: _Optional[float] = ..., field_interval: _Optional[_Iterable[float]] = ..., linked: bool = ..., walkovers: _Optional[int] = ..., team_title: _Optional[str] = ..., left_ladder: bool = ..., division: _Optional[str] = ...) -> None: ...

class Board(_message.Message):
    __slots__ = ("id", "title", "terms")
    ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    id: int
    title: str
    terms: Terms
    def __init__(self, id: _Optional[int] = ..., title: _Optional[str] = ..., terms: _Optional[_Union[Terms, _Mapping]] = ...) -> None: ...

class Leaderboard(_message.Message):
    __slots__ = ("board", "games", "rating_system", "standings", "contest", "disqualified", "error", "frozen_at", "sealed", "total", "next_page_token", "own", "behind_seconds")
    BOARD_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    RATING_SYSTEM_FIELD_NUMBER: _ClassVar[int]
    STANDINGS_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    DISQUALIFIED_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    FROZEN_AT_FIELD_NUMBER: _ClassVar[int]
    SEALED_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    OWN_FIELD_NUMBER: _ClassVar[int]
    BEHIND_SECONDS_FIELD_NUMBER: _ClassVar[int]
    board: Board
    games: int
    rating_system: str
    standings: _containers.RepeatedCompositeFieldContainer[Standing]
    contest: str
    disqualified: _containers.RepeatedCompositeFieldContainer[Entrant]
    error: str
    frozen_at: str
    sealed: bool
    total: int
    next_page_token: str
    own: _containers.RepeatedCompositeFieldContainer[Standing]
    behind_seconds: int
    def __init__(self, board: _Optional[_Union[Board, _Mapping]] = ..., games: _Optional[int] = ..., rating_system: _Optional[str] = ..., standings: _Optional[_Iterable[_Union[Standing, _Mapping]]] = ..., contest: _Optional[str] = ..., disqualified: _Optional[_Iterable[_Union[Entrant, _Mapping]]] = ..., error: _Optional[str] = ..., frozen_at: _Optional[str] = ..., sealed: bool = ..., total: _Optional[int] = ..., next_page_token: _Optional[str] = ..., own: _Optional[_Iterable[_Union[Standing, _Mapping]]] = ..., behind_seconds: _Optional[int] = ...) -> None: ...

class Worker(_message.Message):
    __slots__ = ("name", "busy", "seen_seconds_ago")
    NAME_FIELD_NUMBER: _ClassVar[int]
    BUSY_FIELD_NUMBER: _ClassVar[int]
    SEEN_SECONDS_AGO_FIELD_NUMBER: _ClassVar[int]
    name: str
    busy: bool
    seen_seconds_ago: float
    def __init__(self, name: _Optional[str] = ..., busy: bool = ..., seen_seconds_ago: _Optional[float] = ...) -> None: ...

class Parked(_message.Message):
    __slots__ = ("match_id", "what", "error")
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    WHAT_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    match_id: int
    what: str
    error: str
    def __init__(self, match_id: _Optional[int] = ..., what: _Optional[str] = ..., error: _Optional[str] = ...) -> None: ...

class Status(_message.Message):
    __slots__ = ("workers", "pending", "running", "done", "submissions_waiting", "games_per_second", "parked", "warning", "space", "standings_behind_seconds", "left_ladder", "backups")
    class SpaceEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    WORKERS_FIELD_NUMBER: _ClassVar[int]
    PENDING_FIELD_NUMBER: _ClassVar[int]
    RUNNING_FIELD_NUMBER: _ClassVar[int]
    DONE_FIELD_NUMBER: _ClassVar[int]
    SUBMISSIONS_WAITING_FIELD_NUMBER: _ClassVar[int]
    GAMES_PER_SECOND_FIELD_NUMBER: _ClassVar[int]
    PARKED_FIELD_NUMBER: _ClassVar[int]
    WARNING_FIELD_NUMBER: _ClassVar[int]
    SPACE_FIELD_NUMBER: _ClassVar[int]
    STANDINGS_BEHIND_SECONDS_FIELD_NUMBER: _ClassVar[int]
    LEFT_LADDER_FIELD_NUMBER: _ClassVar[int]
    BACKUPS_FIELD_NUMBER: _ClassVar[int]
    workers: _containers.RepeatedCompositeFieldContainer[Worker]
    pending: int
    running: int
    done: int
    submissions_waiting: int
    games_per_second: float
    parked: _containers.RepeatedCompositeFieldContainer[Parked]
    warning: str
    space: _containers.ScalarMap[str, int]
    standings_behind_seconds: float
    left_ladder: int
    backups: Backups
    def __init__(self, workers: _Optional[_Iterable[_Union[Worker, _Mapping]]] = ..., pending: _Optional[int] = ..., running: _Optional[int] = ..., done: _Optional[int] = ..., submissions_waiting: _Optional[int] = ..., games_per_second: _Optional[float] = ..., parked: _Optional[_Iterable[_Union[Parked, _Mapping]]] = ..., warning: _Optional[str] = ..., space: _Optional[_Mapping[str, int]] = ..., standings_behind_seconds: _Optional[float] = ..., left_ladder: _Optional[int] = ..., backups: _Optional[_Union[Backups, _Mapping]] = ...) -> None: ...

class Backups(_message.Message):
    __slots__ = ("age_seconds", "missed", "error")
    AGE_SECONDS_FIELD_NUMBER: _ClassVar[int]
    MISSED_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    age_seconds: float
    missed: bool
    error: str
    def __init__(self, age_seconds: _Optional[float] = ..., missed: bool = ..., error: _Optional[str] = ...) -> None: ...

class Terms(_message.Message):
    __slots__ = ("rules", "seats", "bank", "increment", "startup_seconds", "stall_seconds", "memory_mib", "processes", "open_files", "scratch_mib", "output_kib", "packages", "move_seconds")
    RULES_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    BANK_FIELD_NUMBER: _ClassVar[int]
    INCREMENT_FIELD_NUMBER: _ClassVar[int]
    STARTUP_SECONDS_FIELD_NUMBER: _ClassVar[int]
    STALL_SECONDS_FIELD_NUMBER: _ClassVar[int]
    MEMORY_MIB_FIELD_NUMBER: _ClassVar[int]
    PROCESSES_FIELD_NUMBER: _ClassVar[int]
    OPEN_FILES_FIELD_NUMBER: _ClassVar[int]
    SCRATCH_MIB_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_KIB_FIELD_NUMBER: _ClassVar[int]
    PACKAGES_FIELD_NUMBER: _ClassVar[int]
    MOVE_SECONDS_FIELD_NUMBER: _ClassVar[int]
    rules: _game_pb2.Rules
    seats: int
    bank: float
    increment: float
    startup_seconds: float
    stall_seconds: float
    memory_mib: int
    processes: int
    open_files: int
    scratch_mib: int
    output_kib: int
    packages: _containers.RepeatedScalarFieldContainer[str]
    move_seconds: float
    def __init__(self, rules: _Optional[_Union[_game_pb2.Rules, _Mapping]] = ..., seats: _Optional[int] = ..., bank: _Optional[float] = ..., increment: _Optional[float] = ..., startup_seconds: _Optional[float] = ..., stall_seconds: _Optional[float] = ..., memory_mib: _Optional[int] = ..., processes: _Optional[int] = ..., open_files: _Optional[int] = ..., scratch_mib: _Optional[int] = ..., output_kib: _Optional[int] = ..., packages: _Optional[_Iterable[str]] = ..., move_seconds: _Optional[float] = ...) -> None: ...

class Contest(_message.Message):
    __slots__ = ("slug", "title", "state", "opens", "opens_local", "deadline", "deadline_local", "terms", "role", "team", "extension", "extension_local", "own_state", "revision", "late_until", "late_until_local", "has_starter", "settings", "team_title", "freeze", "freeze_local", "frozen", "announcements", "on_stage", "left_ladder", "next_season", "notices", "effects")
    SLUG_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    OPENS_FIELD_NUMBER: _ClassVar[int]
    OPENS_LOCAL_FIELD_NUMBER: _ClassVar[int]
    DEADLINE_FIELD_NUMBER: _ClassVar[int]
    DEADLINE_LOCAL_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    TEAM_FIELD_NUMBER: _ClassVar[int]
    EXTENSION_FIELD_NUMBER: _ClassVar[int]
    EXTENSION_LOCAL_FIELD_NUMBER: _ClassVar[int]
    OWN_STATE_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    LATE_UNTIL_FIELD_NUMBER: _ClassVar[int]
    LATE_UNTIL_LOCAL_FIELD_NUMBER: _ClassVar[int]
    HAS_STARTER_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    TEAM_TITLE_FIELD_NUMBER: _ClassVar[int]
    FREEZE_FIELD_NUMBER: _ClassVar[int]
    FREEZE_LOCAL_FIELD_NUMBER: _ClassVar[int]
    FROZEN_FIELD_NUMBER: _ClassVar[int]
    ANNOUNCEMENTS_FIELD_NUMBER: _ClassVar[int]
    ON_STAGE_FIELD_NUMBER: _ClassVar[int]
    LEFT_LADDER_FIELD_NUMBER: _ClassVar[int]
    NEXT_SEASON_FIELD_NUMBER: _ClassVar[int]
    NOTICES_FIELD_NUMBER: _ClassVar[int]
    EFFECTS_FIELD_NUMBER: _ClassVar[int]
    slug: str
    title: str
    state: ContestState
    opens: str
    opens_local: str
    deadline: str
    deadline_local: str
    terms: Terms
    role: _people_pb2.Role
    team: str
    extension: str
    extension_local: str
    own_state: ContestState
    revision: int
    late_until: str
    late_until_local: str
    has_starter: bool
    settings: ContestSettings
    team_title: str
    freeze: str
    freeze_local: str
    frozen: bool
    announcements: _containers.RepeatedCompositeFieldContainer[Announcement]
    on_stage: int
    left_ladder: _containers.RepeatedScalarFieldContainer[str]
    next_season: str
    notices: _containers.RepeatedScalarFieldContainer[str]
    effects: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, slug: _Optional[str] = ..., title: _Optional[str] = ..., state: _Optional[_Union[ContestState, str]] = ..., opens: _Optional[str] = ..., opens_local: _Optional[str] = ..., deadline: _Optional[str] = ..., deadline_local: _Optional[str] = ..., terms: _Optional[_Union[Terms, _Mapping]] = ..., role: _Optional[_Union[_people_pb2.Role, str]] = ..., team: _Optional[str] = ..., extension: _Optional[str] = ..., extension_local: _Optional[str] = ..., own_state: _Optional[_Union[ContestState, str]] = ..., revision: _Optional[int] = ..., late_until: _Optional[str] = ..., late_until_local: _Optional[str] = ..., has_starter: bool = ..., settings: _Optional[_Union[ContestSettings, _Mapping]] = ..., team_title: _Optional[str] = ..., freeze: _Optional[str] = ..., freeze_local: _Optional[str] = ..., frozen: bool = ..., announcements: _Optional[_Iterable[_Union[Announcement, _Mapping]]] = ..., on_stage: _Optional[int] = ..., left_ladder: _Optional[_Iterable[str]] = ..., next_season: _Optional[str] = ..., notices: _Optional[_Iterable[str]] = ..., effects: _Optional[_Iterable[str]] = ...) -> None: ...

class ContestSettings(_message.Message):
    __slots__ = ("title", "deadline", "opens", "freeze", "time_zone", "bots_per_team", "team_size", "private", "description", "grading", "preset", "options", "seats", "packages", "memory_mib", "increment", "bank", "startup_seconds", "stall_seconds", "processes", "open_files", "scratch_mib", "output_kib", "ladder_games", "submissions_per_hour", "challenges_per_hour", "runs_per_hour", "sittings_per_hour", "rating_system", "house_bots", "front_page", "sign_up", "divisions", "schedule")
    class OptionsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    TITLE_FIELD_NUMBER: _ClassVar[int]
    DEADLINE_FIELD_NUMBER: _ClassVar[int]
    OPENS_FIELD_NUMBER: _ClassVar[int]
    FREEZE_FIELD_NUMBER: _ClassVar[int]
    TIME_ZONE_FIELD_NUMBER: _ClassVar[int]
    BOTS_PER_TEAM_FIELD_NUMBER: _ClassVar[int]
    TEAM_SIZE_FIELD_NUMBER: _ClassVar[int]
    PRIVATE_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    GRADING_FIELD_NUMBER: _ClassVar[int]
    PRESET_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    PACKAGES_FIELD_NUMBER: _ClassVar[int]
    MEMORY_MIB_FIELD_NUMBER: _ClassVar[int]
    INCREMENT_FIELD_NUMBER: _ClassVar[int]
    BANK_FIELD_NUMBER: _ClassVar[int]
    STARTUP_SECONDS_FIELD_NUMBER: _ClassVar[int]
    STALL_SECONDS_FIELD_NUMBER: _ClassVar[int]
    PROCESSES_FIELD_NUMBER: _ClassVar[int]
    OPEN_FILES_FIELD_NUMBER: _ClassVar[int]
    SCRATCH_MIB_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_KIB_FIELD_NUMBER: _ClassVar[int]
    LADDER_GAMES_FIELD_NUMBER: _ClassVar[int]
    SUBMISSIONS_PER_HOUR_FIELD_NUMBER: _ClassVar[int]
    CHALLENGES_PER_HOUR_FIELD_NUMBER: _ClassVar[int]
    RUNS_PER_HOUR_FIELD_NUMBER: _ClassVar[int]
    SITTINGS_PER_HOUR_FIELD_NUMBER: _ClassVar[int]
    RATING_SYSTEM_FIELD_NUMBER: _ClassVar[int]
    HOUSE_BOTS_FIELD_NUMBER: _ClassVar[int]
    FRONT_PAGE_FIELD_NUMBER: _ClassVar[int]
    SIGN_UP_FIELD_NUMBER: _ClassVar[int]
    DIVISIONS_FIELD_NUMBER: _ClassVar[int]
    SCHEDULE_FIELD_NUMBER: _ClassVar[int]
    title: str
    deadline: str
    opens: str
    freeze: str
    time_zone: str
    bots_per_team: int
    team_size: int
    private: bool
    description: str
    grading: _classroom_pb2.GradingPlan
    preset: str
    options: _containers.ScalarMap[str, str]
    seats: int
    packages: str
    memory_mib: int
    increment: float
    bank: float
    startup_seconds: float
    stall_seconds: float
    processes: int
    open_files: int
    scratch_mib: int
    output_kib: int
    ladder_games: int
    submissions_per_hour: int
    challenges_per_hour: int
    runs_per_hour: int
    sittings_per_hour: int
    rating_system: str
    house_bots: bool
    front_page: bool
    sign_up: str
    divisions: str
    schedule: str
    def __init__(self, title: _Optional[str] = ..., deadline: _Optional[str] = ..., opens: _Optional[str] = ..., freeze: _Optional[str] = ..., time_zone: _Optional[str] = ..., bots_per_team: _Optional[int] = ..., team_size: _Optional[int] = ..., private: bool = ..., description: _Optional[str] = ..., grading: _Optional[_Union[_classroom_pb2.GradingPlan, _Mapping]] = ..., preset: _Optional[str] = ..., options: _Optional[_Mapping[str, str]] = ..., seats: _Optional[int] = ..., packages: _Optional[str] = ..., memory_mib: _Optional[int] = ..., increment: _Optional[float] = ..., bank: _Optional[float] = ..., startup_seconds: _Optional[float] = ..., stall_seconds: _Optional[float] = ..., processes: _Optional[int] = ..., open_files: _Optional[int] = ..., scratch_mib: _Optional[int] = ..., output_kib: _Optional[int] = ..., ladder_games: _Optional[int] = ..., submissions_per_hour: _Optional[int] = ..., challenges_per_hour: _Optional[int] = ..., runs_per_hour: _Optional[int] = ..., sittings_per_hour: _Optional[int] = ..., rating_system: _Optional[str] = ..., house_bots: bool = ..., front_page: bool = ..., sign_up: _Optional[str] = ..., divisions: _Optional[str] = ..., schedule: _Optional[str] = ...) -> None: ...

class Announcement(_message.Message):
    __slots__ = ("id", "text", "at")
    ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    AT_FIELD_NUMBER: _ClassVar[int]
    id: int
    text: str
    at: str
    def __init__(self, id: _Optional[int] = ..., text: _Optional[str] = ..., at: _Optional[str] = ...) -> None: ...
