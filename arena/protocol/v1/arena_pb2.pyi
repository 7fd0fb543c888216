from arena.protocol.v1 import classroom_pb2 as _classroom_pb2
from arena.protocol.v1 import contest_pb2 as _contest_pb2
from arena.protocol.v1 import editor_pb2 as _editor_pb2
from arena.protocol.v1 import finals_pb2 as _finals_pb2
from arena.protocol.v1 import options_pb2 as _options_pb2
from arena.protocol.v1 import people_pb2 as _people_pb2
from arena.protocol.v1 import review_pb2 as _review_pb2
from arena.protocol.v1 import sitting_pb2 as _sitting_pb2
from arena.protocol.v1 import stage_pb2 as _stage_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class RegisterRequest(_message.Message):
    __slots__ = ("invite_code", "name", "display_name", "email", "team")
    INVITE_CODE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    EMAIL_FIELD_NUMBER: _ClassVar[int]
    TEAM_FIELD_NUMBER: _ClassVar[int]
    invite_code: str
    name: str
    display_name: str
    email: str
    team: str
    def __init__(self, invite_code: _Optional[str] = ..., name: _Optional[str] = ..., display_name: _Optional[str] = ..., email: _Optional[str] = ..., team: _Optional[str] = ...) -> None: ...

class RegisterResponse(_message.Message):
    __slots__ = ("user", "token", "membership")
    USER_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    MEMBERSHIP_FIELD_NUMBER: _ClassVar[int]
    user: _contest_pb2.User
    token: str
    membership: _people_pb2.Membership
    def __init__(self, user: _Optional[_Union[_contest_pb2.User, _Mapping]] = ..., token: _Optional[str] = ..., membership: _Optional[_Union[_people_pb2.Membership, _Mapping]] = ...) -> None: ...

class WhoAmIRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class WhoAmIResponse(_message.Message):
    __slots__ = ("user", "memberships", "invitations")
    USER_FIELD_NUMBER: _ClassVar[int]
    MEMBERSHIPS_FIELD_NUMBER: _ClassVar[int]
    INVITATIONS_FIELD_NUMBER: _ClassVar[int]
    user: _contest_pb2.User
    memberships: _containers.RepeatedCompositeFieldContainer[_people_pb2.Membership]
    invitations: _containers.RepeatedCompositeFieldContainer[_people_pb2.Membership]
    def __init__(self, user: _Optional[_Union[_contest_pb2.User, _Mapping]] = ..., memberships: _Optional[_Iterable[_Union[_people_pb2.Membership, _Mapping]]] = ..., invitations: _Optional[_Iterable[_Union[_people_pb2.Membership, _Mapping]]] = ...) -> None: ...

class RotateTokenRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class RotateTokenResponse(_message.Message):
    __slots__ = ("token",)
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    token: str
    def __init__(self, token: _Optional[str] = ...) -> None: ...

class AddUserRequest(_message.Message):
    __slots__ = ("name", "admin", "contest", "display_name", "email", "student_id", "role", "team")
    NAME_FIELD_NUMBER: _ClassVar[int]
    ADMIN_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    EMAIL_FIELD_NUMBER: _ClassVar[int]
    STUDENT_ID_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    TEAM_FIELD_NUMBER: _ClassVar[int]
    name: str
    admin: bool
    contest: str
    display_name: str
    email: str
    student_id: str
    role: _people_pb2.Role
    team: str
    def __init__(self, name: _Optional[str] = ..., admin: bool = ..., contest: _Optional[str] = ..., display_name: _Optional[str] = ..., email: _Optional[str] = ..., student_id: _Optional[str] = ..., role: _Optional[_Union[_people_pb2.Role, str]] = ..., team: _Optional[str] = ...) -> None: ...

class AddUserResponse(_message.Message):
    __slots__ = ("user", "token", "membership")
    USER_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    MEMBERSHIP_FIELD_NUMBER: _ClassVar[int]
    user: _contest_pb2.User
    token: str
    membership: _people_pb2.Membership
    def __init__(self, user: _Optional[_Union[_contest_pb2.User, _Mapping]] = ..., token: _Optional[str] = ..., membership: _Optional[_Union[_people_pb2.Membership, _Mapping]] = ...) -> None: ...

class ListUsersRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListUsersResponse(_message.Message):
    __slots__ = ("users", "next_page_token")
    USERS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    users: _containers.RepeatedCompositeFieldContainer[_contest_pb2.User]
    next_page_token: str
    def __init__(self, users: _Optional[_Iterable[_Union[_contest_pb2.User, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class DisableUserRequest(_message.Message):
    __slots__ = ("name", "undo")
    NAME_FIELD_NUMBER: _ClassVar[int]
    UNDO_FIELD_NUMBER: _ClassVar[int]
    name: str
    undo: bool
    def __init__(self, name: _Optional[str] = ..., undo: bool = ...) -> None: ...

class DisableUserResponse(_message.Message):
    __slots__ = ("user",)
    USER_FIELD_NUMBER: _ClassVar[int]
    user: _contest_pb2.User
    def __init__(self, user: _Optional[_Union[_contest_pb2.User, _Mapping]] = ...) -> None: ...

class CreateInviteRequest(_message.Message):
    __slots__ = ("uses", "contest", "role", "team", "expires", "sender_zone")
    USES_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    TEAM_FIELD_NUMBER: _ClassVar[int]
    EXPIRES_FIELD_NUMBER: _ClassVar[int]
    SENDER_ZONE_FIELD_NUMBER: _ClassVar[int]
    uses: int
    contest: str
    role: _people_pb2.Role
    team: str
    expires: str
    sender_zone: str
    def __init__(self, uses: _Optional[int] = ..., contest: _Optional[str] = ..., role: _Optional[_Union[_people_pb2.Role, str]] = ..., team: _Optional[str] = ..., expires: _Optional[str] = ..., sender_zone: _Optional[str] = ...) -> None: ...

class CreateInviteResponse(_message.Message):
    __slots__ = ("invite_code", "invite", "site")
    INVITE_CODE_FIELD_NUMBER: _ClassVar[int]
    INVITE_FIELD_NUMBER: _ClassVar[int]
    SITE_FIELD_NUMBER: _ClassVar[int]
    invite_code: str
    invite: _people_pb2.Invite
    site: str
    def __init__(self, invite_code: _Optional[str] = ..., invite: _Optional[_Union[_people_pb2.Invite, _Mapping]] = ..., site: _Optional[str] = ...) -> None: ...

class SubmitBotRequest(_message.Message):
    __slots__ = ("filename", "name", "chunk", "contest", "team", "keep_retired", "no_wait", "bank", "increment", "move_seconds")
    FILENAME_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    CHUNK_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    TEAM_FIELD_NUMBER: _ClassVar[int]
    KEEP_RETIRED_FIELD_NUMBER: _ClassVar[int]
    NO_WAIT_FIELD_NUMBER: _ClassVar[int]
    BANK_FIELD_NUMBER: _ClassVar[int]
    INCREMENT_FIELD_NUMBER: _ClassVar[int]
    MOVE_SECONDS_FIELD_NUMBER: _ClassVar[int]
    filename: str
    name: str
    chunk: bytes
    contest: str
    team: str
    keep_retired: bool
    no_wait: bool
    bank: float
    increment: float
    move_seconds: float
    def __init__(self, filename: _Optional[str] = ..., name: _Optional[str] = ..., chunk: _Optional[bytes] = ..., contest: _Optional[str] = ..., team: _Optional[str] = ..., keep_retired: bool = ..., no_wait: bool = ..., bank: _Optional[float] = ..., increment: _Optional[float] = ..., move_seconds: _Optional[float] = ...) -> None: ...

class SubmitBotResponse(_message.Message):
    __slots__ = ("version",)
    VERSION_FIELD_NUMBER: _ClassVar[int]
    version: _contest_pb2.Version
    def __init__(self, version: _Optional[_Union[_contest_pb2.Version, _Mapping]] = ...) -> None: ...

class WatchVersionRequest(_message.Message):
    __slots__ = ("bot", "number", "contest")
    BOT_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    bot: str
    number: int
    contest: str
    def __init__(self, bot: _Optional[str] = ..., number: _Optional[int] = ..., contest: _Optional[str] = ...) -> None: ...

class WatchVersionResponse(_message.Message):
    __slots__ = ("version",)
    VERSION_FIELD_NUMBER: _ClassVar[int]
    version: _contest_pb2.Version
    def __init__(self, version: _Optional[_Union[_contest_pb2.Version, _Mapping]] = ...) -> None: ...

class ListVersionsRequest(_message.Message):
    __slots__ = ("bot", "owner", "page_size", "page_token", "contest")
    BOT_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    bot: str
    owner: str
    page_size: int
    page_token: str
    contest: str
    def __init__(self, bot: _Optional[str] = ..., owner: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., contest: _Optional[str] = ...) -> None: ...

class ListVersionsResponse(_message.Message):
    __slots__ = ("versions", "next_page_token")
    VERSIONS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    versions: _containers.RepeatedCompositeFieldContainer[_contest_pb2.Version]
    next_page_token: str
    def __init__(self, versions: _Optional[_Iterable[_Union[_contest_pb2.Version, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ActivateVersionRequest(_message.Message):
    __slots__ = ("bot", "number", "contest")
    BOT_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    bot: str
    number: int
    contest: str
    def __init__(self, bot: _Optional[str] = ..., number: _Optional[int] = ..., contest: _Optional[str] = ...) -> None: ...

class ActivateVersionResponse(_message.Message):
    __slots__ = ("version",)
    VERSION_FIELD_NUMBER: _ClassVar[int]
    version: _contest_pb2.Version
    def __init__(self, version: _Optional[_Union[_contest_pb2.Version, _Mapping]] = ...) -> None: ...

class RetireVersionRequest(_message.Message):
    __slots__ = ("bot", "contest")
    BOT_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    bot: str
    contest: str
    def __init__(self, bot: _Optional[str] = ..., contest: _Optional[str] = ...) -> None: ...

class RetireVersionResponse(_message.Message):
    __slots__ = ("version",)
    VERSION_FIELD_NUMBER: _ClassVar[int]
    version: _contest_pb2.Version
    def __init__(self, version: _Optional[_Union[_contest_pb2.Version, _Mapping]] = ...) -> None: ...

class DownloadVersionRequest(_message.Message):
    __slots__ = ("bot", "number", "contest")
    BOT_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    bot: str
    number: int
    contest: str
    def __init__(self, bot: _Optional[str] = ..., number: _Optional[int] = ..., contest: _Optional[str] = ...) -> None: ...

class DownloadVersionResponse(_message.Message):
    __slots__ = ("chunk",)
    CHUNK_FIELD_NUMBER: _ClassVar[int]
    chunk: bytes
    def __init__(self, chunk: _Optional[bytes] = ...) -> None: ...

class ListLogsRequest(_message.Message):
    __slots__ = ("bot", "match_id", "faults_only", "page_size", "page_token", "contest")
    BOT_FIELD_NUMBER: _ClassVar[int]
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    FAULTS_ONLY_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    bot: str
    match_id: int
    faults_only: bool
    page_size: int
    page_token: str
    contest: str
    def __init__(self, bot: _Optional[str] = ..., match_id: _Optional[int] = ..., faults_only: bool = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., contest: _Optional[str] = ...) -> None: ...

class ListLogsResponse(_message.Message):
    __slots__ = ("logs", "next_page_token")
    LOGS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    logs: _containers.RepeatedCompositeFieldContainer[_contest_pb2.Log]
    next_page_token: str
    def __init__(self, logs: _Optional[_Iterable[_Union[_contest_pb2.Log, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class DisqualifyBotRequest(_message.Message):
    __slots__ = ("bot", "undo", "contest")
    BOT_FIELD_NUMBER: _ClassVar[int]
    UNDO_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    bot: str
    undo: bool
    contest: str
    def __init__(self, bot: _Optional[str] = ..., undo: bool = ..., contest: _Optional[str] = ...) -> None: ...

class DisqualifyBotResponse(_message.Message):
    __slots__ = ("bot", "disqualified", "retired")
    BOT_FIELD_NUMBER: _ClassVar[int]
    DISQUALIFIED_FIELD_NUMBER: _ClassVar[int]
    RETIRED_FIELD_NUMBER: _ClassVar[int]
    bot: str
    disqualified: bool
    retired: bool
    def __init__(self, bot: _Optional[str] = ..., disqualified: bool = ..., retired: bool = ...) -> None: ...

class DisqualifyTeamRequest(_message.Message):
    __slots__ = ("contest", "team", "undo")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    TEAM_FIELD_NUMBER: _ClassVar[int]
    UNDO_FIELD_NUMBER: _ClassVar[int]
    contest: str
    team: str
    undo: bool
    def __init__(self, contest: _Optional[str] = ..., team: _Optional[str] = ..., undo: bool = ...) -> None: ...

class DisqualifyTeamResponse(_message.Message):
    __slots__ = ("team",)
    TEAM_FIELD_NUMBER: _ClassVar[int]
    team: _people_pb2.Team
    def __init__(self, team: _Optional[_Union[_people_pb2.Team, _Mapping]] = ...) -> None: ...

class CreateTournamentRequest(_message.Message):
    __slots__ = ("plan", "dry_run", "contest", "trial_bots", "workers")
    PLAN_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    TRIAL_BOTS_FIELD_NUMBER: _ClassVar[int]
    WORKERS_FIELD_NUMBER: _ClassVar[int]
    plan: _contest_pb2.TournamentPlan
    dry_run: bool
    contest: str
    trial_bots: int
    workers: int
    def __init__(self, plan: _Optional[_Union[_contest_pb2.TournamentPlan, _Mapping]] = ..., dry_run: bool = ..., contest: _Optional[str] = ..., trial_bots: _Optional[int] = ..., workers: _Optional[int] = ...) -> None: ...

class CreateTournamentResponse(_message.Message):
    __slots__ = ("tournament", "estimate", "warnings")
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    ESTIMATE_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    tournament: _contest_pb2.Tournament
    estimate: _contest_pb2.Estimate
    warnings: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, tournament: _Optional[_Union[_contest_pb2.Tournament, _Mapping]] = ..., estimate: _Optional[_Union[_contest_pb2.Estimate, _Mapping]] = ..., warnings: _Optional[_Iterable[str]] = ...) -> None: ...

class GetTournamentRequest(_message.Message):
    __slots__ = ("tournament_id",)
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    tournament_id: int
    def __init__(self, tournament_id: _Optional[int] = ...) -> None: ...

class GetTournamentResponse(_message.Message):
    __slots__ = ("tournament",)
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    tournament: _contest_pb2.Tournament
    def __init__(self, tournament: _Optional[_Union[_contest_pb2.Tournament, _Mapping]] = ...) -> None: ...

class ListTournamentsRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "contest")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    contest: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., contest: _Optional[str] = ...) -> None: ...

class ListTournamentsResponse(_message.Message):
    __slots__ = ("tournaments", "next_page_token")
    TOURNAMENTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    tournaments: _containers.RepeatedCompositeFieldContainer[_contest_pb2.Tournament]
    next_page_token: str
    def __init__(self, tournaments: _Optional[_Iterable[_Union[_contest_pb2.Tournament, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class WatchTournamentRequest(_message.Message):
    __slots__ = ("tournament_id",)
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    tournament_id: int
    def __init__(self, tournament_id: _Optional[int] = ...) -> None: ...

class WatchTournamentResponse(_message.Message):
    __slots__ = ("tournament",)
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    tournament: _contest_pb2.Tournament
    def __init__(self, tournament: _Optional[_Union[_contest_pb2.Tournament, _Mapping]] = ...) -> None: ...

class CancelTournamentRequest(_message.Message):
    __slots__ = ("tournament_id",)
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    tournament_id: int
    def __init__(self, tournament_id: _Optional[int] = ...) -> None: ...

class CancelTournamentResponse(_message.Message):
    __slots__ = ("tournament",)
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    tournament: _contest_pb2.Tournament
    def __init__(self, tournament: _Optional[_Union[_contest_pb2.Tournament, _Mapping]] = ...) -> None: ...

class ResumeTournamentRequest(_message.Message):
    __slots__ = ("tournament_id",)
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    tournament_id: int
    def __init__(self, tournament_id: _Optional[int] = ...) -> None: ...

class ResumeTournamentResponse(_message.Message):
    __slots__ = ("tournament",)
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    tournament: _contest_pb2.Tournament
    def __init__(self, tournament: _Optional[_Union[_contest_pb2.Tournament, _Mapping]] = ...) -> None: ...

class ListMatchesRequest(_message.Message):
    __slots__ = ("tournament_id", "bot", "opponent", "page_size", "page_token", "contest", "board_id")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    OPPONENT_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    BOARD_ID_FIELD_NUMBER: _ClassVar[int]
    tournament_id: int
    bot: str
    opponent: str
    page_size: int
    page_token: str
    contest: str
    board_id: int
    def __init__(self, tournament_id: _Optional[int] = ..., bot: _Optional[str] = ..., opponent: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., contest: _Optional[str] = ..., board_id: _Optional[int] = ...) -> None: ...

class ListMatchesResponse(_message.Message):
    __slots__ = ("matches", "next_page_token")
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    matches: _containers.RepeatedCompositeFieldContainer[_contest_pb2.Match]
    next_page_token: str
    def __init__(self, matches: _Optional[_Iterable[_Union[_contest_pb2.Match, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetMatchRequest(_message.Message):
    __slots__ = ("match_id",)
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    match_id: int
    def __init__(self, match_id: _Optional[int] = ...) -> None: ...

class GetMatchResponse(_message.Message):
    __slots__ = ("match",)
    MATCH_FIELD_NUMBER: _ClassVar[int]
    match: _contest_pb2.Match
    def __init__(self, match: _Optional[_Union[_contest_pb2.Match, _Mapping]] = ...) -> None: ...

class CreateChallengeRequest(_message.Message):
    __slots__ = ("bot", "rival", "games", "contest", "until_settled")
    BOT_FIELD_NUMBER: _ClassVar[int]
    RIVAL_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    UNTIL_SETTLED_FIELD_NUMBER: _ClassVar[int]
    bot: str
    rival: str
    games: int
    contest: str
    until_settled: bool
    def __init__(self, bot: _Optional[str] = ..., rival: _Optional[str] = ..., games: _Optional[int] = ..., contest: _Optional[str] = ..., until_settled: bool = ...) -> None: ...

class CreateChallengeResponse(_message.Message):
    __slots__ = ("match",)
    MATCH_FIELD_NUMBER: _ClassVar[int]
    match: _contest_pb2.Match
    def __init__(self, match: _Optional[_Union[_contest_pb2.Match, _Mapping]] = ...) -> None: ...

class GetReplayRequest(_message.Message):
    __slots__ = ("match_id",)
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    match_id: int
    def __init__(self, match_id: _Optional[int] = ...) -> None: ...

class GetReplayResponse(_message.Message):
    __slots__ = ("replay",)
    REPLAY_FIELD_NUMBER: _ClassVar[int]
    replay: bytes
    def __init__(self, replay: _Optional[bytes] = ...) -> None: ...

class GetLeaderboardRequest(_message.Message):
    __slots__ = ("board_id", "tournament_id", "contest", "search", "page_size", "page_token", "division")
    BOARD_ID_FIELD_NUMBER: _ClassVar[int]
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    SEARCH_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    DIVISION_FIELD_NUMBER: _ClassVar[int]
    board_id: int
    tournament_id: int
    contest: str
    search: str
    page_size: int
    page_token: str
    division: str
    def __init__(self, board_id: _Optional[int] = ..., tournament_id: _Optional[int] = ..., contest: _Optional[str] = ..., search: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., division: _Optional[str] = ...) -> None: ...

class GetLeaderboardResponse(_message.Message):
    __slots__ = ("leaderboard",)
    LEADERBOARD_FIELD_NUMBER: _ClassVar[int]
    leaderboard: _contest_pb2.Leaderboard
    def __init__(self, leaderboard: _Optional[_Union[_contest_pb2.Leaderboard, _Mapping]] = ...) -> None: ...

class ListBoardsRequest(_message.Message):
    __slots__ = ("contest",)
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: str
    def __init__(self, contest: _Optional[str] = ...) -> None: ...

class ListBoardsResponse(_message.Message):
    __slots__ = ("boards",)
    BOARDS_FIELD_NUMBER: _ClassVar[int]
    boards: _containers.RepeatedCompositeFieldContainer[_contest_pb2.Board]
    def __init__(self, boards: _Optional[_Iterable[_Union[_contest_pb2.Board, _Mapping]]] = ...) -> None: ...

class GetStatusRequest(_message.Message):
    __slots__ = ("contest",)
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: str
    def __init__(self, contest: _Optional[str] = ...) -> None: ...

class GetStatusResponse(_message.Message):
    __slots__ = ("status",)
    STATUS_FIELD_NUMBER: _ClassVar[int]
    status: _contest_pb2.Status
    def __init__(self, status: _Optional[_Union[_contest_pb2.Status, _Mapping]] = ...) -> None: ...

class GetSpeedRequest(_message.Message):
    __slots__ = ("contest",)
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: str
    def __init__(self, contest: _Optional[str] = ...) -> None: ...

class GetSpeedResponse(_message.Message):
    __slots__ = ("speed",)
    SPEED_FIELD_NUMBER: _ClassVar[int]
    speed: float
    def __init__(self, speed: _Optional[float] = ...) -> None: ...

class RetryParkedRequest(_message.Message):
    __slots__ = ("match_id", "contest")
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    match_id: int
    contest: str
    def __init__(self, match_id: _Optional[int] = ..., contest: _Optional[str] = ...) -> None: ...

class RetryParkedResponse(_message.Message):
    __slots__ = ("retried",)
    RETRIED_FIELD_NUMBER: _ClassVar[int]
    retried: int
    def __init__(self, retried: _Optional[int] = ...) -> None: ...

class RebuildRatingsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class RebuildRatingsResponse(_message.Message):
    __slots__ = ("tables",)
    TABLES_FIELD_NUMBER: _ClassVar[int]
    tables: int
    def __init__(self, tables: _Optional[int] = ...) -> None: ...

class PruneReplaysRequest(_message.Message):
    __slots__ = ("older_than_days", "code")
    OLDER_THAN_DAYS_FIELD_NUMBER: _ClassVar[int]
    CODE_FIELD_NUMBER: _ClassVar[int]
    older_than_days: int
    code: bool
    def __init__(self, older_than_days: _Optional[int] = ..., code: bool = ...) -> None: ...

class PruneReplaysResponse(_message.Message):
    __slots__ = ("pruned", "versions")
    PRUNED_FIELD_NUMBER: _ClassVar[int]
    VERSIONS_FIELD_NUMBER: _ClassVar[int]
    pruned: int
    versions: int
    def __init__(self, pruned: _Optional[int] = ..., versions: _Optional[int] = ...) -> None: ...

class EditUserRequest(_message.Message):
    __slots__ = ("name", "display_name", "email", "student_id")
    NAME_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    EMAIL_FIELD_NUMBER: _ClassVar[int]
    STUDENT_ID_FIELD_NUMBER: _ClassVar[int]
    name: str
    display_name: str
    email: str
    student_id: str
    def __init__(self, name: _Optional[str] = ..., display_name: _Optional[str] = ..., email: _Optional[str] = ..., student_id: _Optional[str] = ...) -> None: ...

class EditUserResponse(_message.Message):
    __slots__ = ("user",)
    USER_FIELD_NUMBER: _ClassVar[int]
    user: _contest_pb2.User
    def __init__(self, user: _Optional[_Union[_contest_pb2.User, _Mapping]] = ...) -> None: ...

class GetUserRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class GetUserResponse(_message.Message):
    __slots__ = ("user", "names_on_record")
    USER_FIELD_NUMBER: _ClassVar[int]
    NAMES_ON_RECORD_FIELD_NUMBER: _ClassVar[int]
    user: _contest_pb2.User
    names_on_record: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, user: _Optional[_Union[_contest_pb2.User, _Mapping]] = ..., names_on_record: _Optional[_Iterable[str]] = ...) -> None: ...

class EraseUserRequest(_message.Message):
    __slots__ = ("name",)
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class EraseUserResponse(_message.Message):
    __slots__ = ("user",)
    USER_FIELD_NUMBER: _ClassVar[int]
    user: _contest_pb2.User
    def __init__(self, user: _Optional[_Union[_contest_pb2.User, _Mapping]] = ...) -> None: ...

class CreateContestRequest(_message.Message):
    __slots__ = ("contest", "settings", "sender_zone", "like")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    SENDER_ZONE_FIELD_NUMBER: _ClassVar[int]
    LIKE_FIELD_NUMBER: _ClassVar[int]
    contest: str
    settings: _contest_pb2.ContestSettings
    sender_zone: str
    like: str
    def __init__(self, contest: _Optional[str] = ..., settings: _Optional[_Union[_contest_pb2.ContestSettings, _Mapping]] = ..., sender_zone: _Optional[str] = ..., like: _Optional[str] = ...) -> None: ...

class CreateContestResponse(_message.Message):
    __slots__ = ("contest",)
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: _contest_pb2.Contest
    def __init__(self, contest: _Optional[_Union[_contest_pb2.Contest, _Mapping]] = ...) -> None: ...

class EditContestRequest(_message.Message):
    __slots__ = ("contest", "settings", "sender_zone", "revision", "dry_run")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    SENDER_ZONE_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    contest: str
    settings: _contest_pb2.ContestSettings
    sender_zone: str
    revision: int
    dry_run: bool
    def __init__(self, contest: _Optional[str] = ..., settings: _Optional[_Union[_contest_pb2.ContestSettings, _Mapping]] = ..., sender_zone: _Optional[str] = ..., revision: _Optional[int] = ..., dry_run: bool = ...) -> None: ...

class EditContestResponse(_message.Message):
    __slots__ = ("contest",)
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: _contest_pb2.Contest
    def __init__(self, contest: _Optional[_Union[_contest_pb2.Contest, _Mapping]] = ...) -> None: ...

class GetContestRequest(_message.Message):
    __slots__ = ("contest",)
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: str
    def __init__(self, contest: _Optional[str] = ...) -> None: ...

class GetContestResponse(_message.Message):
    __slots__ = ("contest",)
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: _contest_pb2.Contest
    def __init__(self, contest: _Optional[_Union[_contest_pb2.Contest, _Mapping]] = ...) -> None: ...

class ListContestsRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListContestsResponse(_message.Message):
    __slots__ = ("contests", "next_page_token")
    CONTESTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    contests: _containers.RepeatedCompositeFieldContainer[_contest_pb2.Contest]
    next_page_token: str
    def __init__(self, contests: _Optional[_Iterable[_Union[_contest_pb2.Contest, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ArchiveContestRequest(_message.Message):
    __slots__ = ("contest", "undo", "dry_run")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    UNDO_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    contest: str
    undo: bool
    dry_run: bool
    def __init__(self, contest: _Optional[str] = ..., undo: bool = ..., dry_run: bool = ...) -> None: ...

class ArchiveContestResponse(_message.Message):
    __slots__ = ("contest",)
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: _contest_pb2.Contest
    def __init__(self, contest: _Optional[_Union[_contest_pb2.Contest, _Mapping]] = ...) -> None: ...

class ListChangesRequest(_message.Message):
    __slots__ = ("contest", "page_size", "page_token")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    contest: str
    page_size: int
    page_token: str
    def __init__(self, contest: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListChangesResponse(_message.Message):
    __slots__ = ("changes", "next_page_token")
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    changes: _containers.RepeatedCompositeFieldContainer[_people_pb2.Change]
    next_page_token: str
    def __init__(self, changes: _Optional[_Iterable[_Union[_people_pb2.Change, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class JoinRequest(_message.Message):
    __slots__ = ("invite_code", "dry_run")
    INVITE_CODE_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    invite_code: str
    dry_run: bool
    def __init__(self, invite_code: _Optional[str] = ..., dry_run: bool = ...) -> None: ...

class JoinResponse(_message.Message):
    __slots__ = ("membership",)
    MEMBERSHIP_FIELD_NUMBER: _ClassVar[int]
    membership: _people_pb2.Membership
    def __init__(self, membership: _Optional[_Union[_people_pb2.Membership, _Mapping]] = ...) -> None: ...

class ListInvitesRequest(_message.Message):
    __slots__ = ("contest", "page_size", "page_token")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    contest: str
    page_size: int
    page_token: str
    def __init__(self, contest: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListInvitesResponse(_message.Message):
    __slots__ = ("invites", "next_page_token")
    INVITES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    invites: _containers.RepeatedCompositeFieldContainer[_people_pb2.Invite]
    next_page_token: str
    def __init__(self, invites: _Optional[_Iterable[_Union[_people_pb2.Invite, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class AddInviteCodeRequest(_message.Message):
    __slots__ = ("invite_id",)
    INVITE_ID_FIELD_NUMBER: _ClassVar[int]
    invite_id: int
    def __init__(self, invite_id: _Optional[int] = ...) -> None: ...

class AddInviteCodeResponse(_message.Message):
    __slots__ = ("invite_code", "site")
    INVITE_CODE_FIELD_NUMBER: _ClassVar[int]
    SITE_FIELD_NUMBER: _ClassVar[int]
    invite_code: str
    site: str
    def __init__(self, invite_code: _Optional[str] = ..., site: _Optional[str] = ...) -> None: ...

class RevokeInviteRequest(_message.Message):
    __slots__ = ("contest", "invite_id")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    INVITE_ID_FIELD_NUMBER: _ClassVar[int]
    contest: str
    invite_id: int
    def __init__(self, contest: _Optional[str] = ..., invite_id: _Optional[int] = ...) -> None: ...

class RevokeInviteResponse(_message.Message):
    __slots__ = ("invite",)
    INVITE_FIELD_NUMBER: _ClassVar[int]
    invite: _people_pb2.Invite
    def __init__(self, invite: _Optional[_Union[_people_pb2.Invite, _Mapping]] = ...) -> None: ...

class ListMembersRequest(_message.Message):
    __slots__ = ("contest", "page_size", "page_token")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    contest: str
    page_size: int
    page_token: str
    def __init__(self, contest: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListMembersResponse(_message.Message):
    __slots__ = ("members", "next_page_token")
    MEMBERS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    members: _containers.RepeatedCompositeFieldContainer[_people_pb2.Member]
    next_page_token: str
    def __init__(self, members: _Optional[_Iterable[_Union[_people_pb2.Member, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class SetMemberRequest(_message.Message):
    __slots__ = ("contest", "user", "role", "team", "display_name", "email", "student_id", "dry_run")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    TEAM_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    EMAIL_FIELD_NUMBER: _ClassVar[int]
    STUDENT_ID_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    contest: str
    user: str
    role: _people_pb2.Role
    team: str
    display_name: str
    email: str
    student_id: str
    dry_run: bool
    def __init__(self, contest: _Optional[str] = ..., user: _Optional[str] = ..., role: _Optional[_Union[_people_pb2.Role, str]] = ..., team: _Optional[str] = ..., display_name: _Optional[str] = ..., email: _Optional[str] = ..., student_id: _Optional[str] = ..., dry_run: bool = ...) -> None: ...

class SetMemberResponse(_message.Message):
    __slots__ = ("member",)
    MEMBER_FIELD_NUMBER: _ClassVar[int]
    member: _people_pb2.Member
    def __init__(self, member: _Optional[_Union[_people_pb2.Member, _Mapping]] = ...) -> None: ...

class RemoveMemberRequest(_message.Message):
    __slots__ = ("contest", "user", "dry_run")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    contest: str
    user: str
    dry_run: bool
    def __init__(self, contest: _Optional[str] = ..., user: _Optional[str] = ..., dry_run: bool = ...) -> None: ...

class RemoveMemberResponse(_message.Message):
    __slots__ = ("member",)
    MEMBER_FIELD_NUMBER: _ClassVar[int]
    member: _people_pb2.Member
    def __init__(self, member: _Optional[_Union[_people_pb2.Member, _Mapping]] = ...) -> None: ...

class ListTeamsRequest(_message.Message):
    __slots__ = ("contest", "page_size", "page_token")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    contest: str
    page_size: int
    page_token: str
    def __init__(self, contest: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListTeamsResponse(_message.Message):
    __slots__ = ("teams", "next_page_token")
    TEAMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    teams: _containers.RepeatedCompositeFieldContainer[_people_pb2.Team]
    next_page_token: str
    def __init__(self, teams: _Optional[_Iterable[_Union[_people_pb2.Team, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class RenameTeamRequest(_message.Message):
    __slots__ = ("contest", "team", "name")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    TEAM_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    contest: str
    team: str
    name: str
    def __init__(self, contest: _Optional[str] = ..., team: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class RenameTeamResponse(_message.Message):
    __slots__ = ("team",)
    TEAM_FIELD_NUMBER: _ClassVar[int]
    team: _people_pb2.Team
    def __init__(self, team: _Optional[_Union[_people_pb2.Team, _Mapping]] = ...) -> None: ...

class ExtendDeadlineRequest(_message.Message):
    __slots__ = ("contest", "team", "deadline", "sender_zone")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    TEAM_FIELD_NUMBER: _ClassVar[int]
    DEADLINE_FIELD_NUMBER: _ClassVar[int]
    SENDER_ZONE_FIELD_NUMBER: _ClassVar[int]
    contest: str
    team: str
    deadline: str
    sender_zone: str
    def __init__(self, contest: _Optional[str] = ..., team: _Optional[str] = ..., deadline: _Optional[str] = ..., sender_zone: _Optional[str] = ...) -> None: ...

class ExtendDeadlineResponse(_message.Message):
    __slots__ = ("team",)
    TEAM_FIELD_NUMBER: _ClassVar[int]
    team: _people_pb2.Team
    def __init__(self, team: _Optional[_Union[_people_pb2.Team, _Mapping]] = ...) -> None: ...

class MoveBotRequest(_message.Message):
    __slots__ = ("contest", "bot", "team", "name")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    TEAM_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    contest: str
    bot: str
    team: str
    name: str
    def __init__(self, contest: _Optional[str] = ..., bot: _Optional[str] = ..., team: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class MoveBotResponse(_message.Message):
    __slots__ = ("version",)
    VERSION_FIELD_NUMBER: _ClassVar[int]
    version: _contest_pb2.Version
    def __init__(self, version: _Optional[_Union[_contest_pb2.Version, _Mapping]] = ...) -> None: ...

class ImportRosterRequest(_message.Message):
    __slots__ = ("contest", "content", "columns", "dry_run", "encoding")
    class ColumnsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    contest: str
    content: bytes
    columns: _containers.ScalarMap[str, str]
    dry_run: bool
    encoding: str
    def __init__(self, contest: _Optional[str] = ..., content: _Optional[bytes] = ..., columns: _Optional[_Mapping[str, str]] = ..., dry_run: bool = ..., encoding: _Optional[str] = ...) -> None: ...

class ImportRosterResponse(_message.Message):
    __slots__ = ("headings", "columns", "questions", "members", "skipped", "absent", "encoding")
    class ColumnsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    HEADINGS_FIELD_NUMBER: _ClassVar[int]
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    MEMBERS_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    ABSENT_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    headings: _containers.RepeatedScalarFieldContainer[str]
    columns: _containers.ScalarMap[str, str]
    questions: _containers.RepeatedCompositeFieldContainer[_classroom_pb2.Question]
    members: _containers.RepeatedCompositeFieldContainer[_classroom_pb2.RosterLine]
    skipped: _containers.RepeatedScalarFieldContainer[str]
    absent: _containers.RepeatedCompositeFieldContainer[_people_pb2.Member]
    encoding: str
    def __init__(self, headings: _Optional[_Iterable[str]] = ..., columns: _Optional[_Mapping[str, str]] = ..., questions: _Optional[_Iterable[_Union[_classroom_pb2.Question, _Mapping]]] = ..., members: _Optional[_Iterable[_Union[_classroom_pb2.RosterLine, _Mapping]]] = ..., skipped: _Optional[_Iterable[str]] = ..., absent: _Optional[_Iterable[_Union[_people_pb2.Member, _Mapping]]] = ..., encoding: _Optional[str] = ...) -> None: ...

class CreateLinksRequest(_message.Message):
    __slots__ = ("contest", "user", "mail")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    MAIL_FIELD_NUMBER: _ClassVar[int]
    contest: str
    user: str
    mail: bool
    def __init__(self, contest: _Optional[str] = ..., user: _Optional[str] = ..., mail: bool = ...) -> None: ...

class CreateLinksResponse(_message.Message):
    __slots__ = ("links", "site")
    LINKS_FIELD_NUMBER: _ClassVar[int]
    SITE_FIELD_NUMBER: _ClassVar[int]
    links: _containers.RepeatedCompositeFieldContainer[_classroom_pb2.SignInLink]
    site: str
    def __init__(self, links: _Optional[_Iterable[_Union[_classroom_pb2.SignInLink, _Mapping]]] = ..., site: _Optional[str] = ...) -> None: ...

class CollectHandInsRequest(_message.Message):
    __slots__ = ("contest", "dry_run", "chunk")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    CHUNK_FIELD_NUMBER: _ClassVar[int]
    contest: str
    dry_run: bool
    chunk: bytes
    def __init__(self, contest: _Optional[str] = ..., dry_run: bool = ..., chunk: _Optional[bytes] = ...) -> None: ...

class CollectHandInsResponse(_message.Message):
    __slots__ = ("handins",)
    HANDINS_FIELD_NUMBER: _ClassVar[int]
    handins: _containers.RepeatedCompositeFieldContainer[_classroom_pb2.HandIn]
    def __init__(self, handins: _Optional[_Iterable[_Union[_classroom_pb2.HandIn, _Mapping]]] = ...) -> None: ...

class StartGradingRequest(_message.Message):
    __slots__ = ("contest", "again", "preview")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    AGAIN_FIELD_NUMBER: _ClassVar[int]
    PREVIEW_FIELD_NUMBER: _ClassVar[int]
    contest: str
    again: bool
    preview: bool
    def __init__(self, contest: _Optional[str] = ..., again: bool = ..., preview: bool = ...) -> None: ...

class StartGradingResponse(_message.Message):
    __slots__ = ("tournament", "warnings")
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    tournament: _contest_pb2.Tournament
    warnings: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, tournament: _Optional[_Union[_contest_pb2.Tournament, _Mapping]] = ..., warnings: _Optional[_Iterable[str]] = ...) -> None: ...

class GetGradesRequest(_message.Message):
    __slots__ = ("contest", "draft")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    DRAFT_FIELD_NUMBER: _ClassVar[int]
    contest: str
    draft: bool
    def __init__(self, contest: _Optional[str] = ..., draft: bool = ...) -> None: ...

class GetGradesResponse(_message.Message):
    __slots__ = ("grades",)
    GRADES_FIELD_NUMBER: _ClassVar[int]
    grades: _classroom_pb2.Grades
    def __init__(self, grades: _Optional[_Union[_classroom_pb2.Grades, _Mapping]] = ...) -> None: ...

class GetProgressRequest(_message.Message):
    __slots__ = ("contest",)
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: str
    def __init__(self, contest: _Optional[str] = ...) -> None: ...

class GetProgressResponse(_message.Message):
    __slots__ = ("goals",)
    GOALS_FIELD_NUMBER: _ClassVar[int]
    goals: _containers.RepeatedCompositeFieldContainer[_classroom_pb2.Goal]
    def __init__(self, goals: _Optional[_Iterable[_Union[_classroom_pb2.Goal, _Mapping]]] = ...) -> None: ...

class FindSimilarRequest(_message.Message):
    __slots__ = ("contest",)
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: str
    def __init__(self, contest: _Optional[str] = ...) -> None: ...

class FindSimilarResponse(_message.Message):
    __slots__ = ("pairs", "waiting", "notes")
    PAIRS_FIELD_NUMBER: _ClassVar[int]
    WAITING_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    pairs: _containers.RepeatedCompositeFieldContainer[_classroom_pb2.SimilarPair]
    waiting: int
    notes: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, pairs: _Optional[_Iterable[_Union[_classroom_pb2.SimilarPair, _Mapping]]] = ..., waiting: _Optional[int] = ..., notes: _Optional[_Iterable[str]] = ...) -> None: ...

class AnswerInvitationRequest(_message.Message):
    __slots__ = ("contest", "decline")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    DECLINE_FIELD_NUMBER: _ClassVar[int]
    contest: str
    decline: bool
    def __init__(self, contest: _Optional[str] = ..., decline: bool = ...) -> None: ...

class AnswerInvitationResponse(_message.Message):
    __slots__ = ("membership",)
    MEMBERSHIP_FIELD_NUMBER: _ClassVar[int]
    membership: _people_pb2.Membership
    def __init__(self, membership: _Optional[_Union[_people_pb2.Membership, _Mapping]] = ...) -> None: ...

class ListHandInsRequest(_message.Message):
    __slots__ = ("contest", "page_size", "page_token", "left_out")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    LEFT_OUT_FIELD_NUMBER: _ClassVar[int]
    contest: str
    page_size: int
    page_token: str
    left_out: bool
    def __init__(self, contest: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., left_out: bool = ...) -> None: ...

class ListHandInsResponse(_message.Message):
    __slots__ = ("handins", "next_page_token")
    HANDINS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    handins: _containers.RepeatedCompositeFieldContainer[_classroom_pb2.HandIn]
    next_page_token: str
    def __init__(self, handins: _Optional[_Iterable[_Union[_classroom_pb2.HandIn, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class AssignHandInRequest(_message.Message):
    __slots__ = ("handin_id", "team")
    HANDIN_ID_FIELD_NUMBER: _ClassVar[int]
    TEAM_FIELD_NUMBER: _ClassVar[int]
    handin_id: int
    team: str
    def __init__(self, handin_id: _Optional[int] = ..., team: _Optional[str] = ...) -> None: ...

class AssignHandInResponse(_message.Message):
    __slots__ = ("handin",)
    HANDIN_FIELD_NUMBER: _ClassVar[int]
    handin: _classroom_pb2.HandIn
    def __init__(self, handin: _Optional[_Union[_classroom_pb2.HandIn, _Mapping]] = ...) -> None: ...

class TakeBackHandInRequest(_message.Message):
    __slots__ = ("handin_id",)
    HANDIN_ID_FIELD_NUMBER: _ClassVar[int]
    handin_id: int
    def __init__(self, handin_id: _Optional[int] = ...) -> None: ...

class TakeBackHandInResponse(_message.Message):
    __slots__ = ("handin", "team", "entry")
    HANDIN_FIELD_NUMBER: _ClassVar[int]
    TEAM_FIELD_NUMBER: _ClassVar[int]
    ENTRY_FIELD_NUMBER: _ClassVar[int]
    handin: _classroom_pb2.HandIn
    team: str
    entry: str
    def __init__(self, handin: _Optional[_Union[_classroom_pb2.HandIn, _Mapping]] = ..., team: _Optional[str] = ..., entry: _Optional[str] = ...) -> None: ...

class DiscardHandInRequest(_message.Message):
    __slots__ = ("handin_id", "undo")
    HANDIN_ID_FIELD_NUMBER: _ClassVar[int]
    UNDO_FIELD_NUMBER: _ClassVar[int]
    handin_id: int
    undo: bool
    def __init__(self, handin_id: _Optional[int] = ..., undo: bool = ...) -> None: ...

class DiscardHandInResponse(_message.Message):
    __slots__ = ("handin",)
    HANDIN_FIELD_NUMBER: _ClassVar[int]
    handin: _classroom_pb2.HandIn
    def __init__(self, handin: _Optional[_Union[_classroom_pb2.HandIn, _Mapping]] = ...) -> None: ...

class SetStarterRequest(_message.Message):
    __slots__ = ("contest", "filename", "content")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    FILENAME_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    contest: str
    filename: str
    content: bytes
    def __init__(self, contest: _Optional[str] = ..., filename: _Optional[str] = ..., content: _Optional[bytes] = ...) -> None: ...

class SetStarterResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetStarterRequest(_message.Message):
    __slots__ = ("contest",)
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: str
    def __init__(self, contest: _Optional[str] = ...) -> None: ...

class GetStarterResponse(_message.Message):
    __slots__ = ("content",)
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    content: bytes
    def __init__(self, content: _Optional[bytes] = ...) -> None: ...

class ReplaceSheetRequest(_message.Message):
    __slots__ = ("contest", "digest")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    contest: str
    digest: str
    def __init__(self, contest: _Optional[str] = ..., digest: _Optional[str] = ...) -> None: ...

class ReplaceSheetResponse(_message.Message):
    __slots__ = ("grades",)
    GRADES_FIELD_NUMBER: _ClassVar[int]
    grades: _classroom_pb2.Grades
    def __init__(self, grades: _Optional[_Union[_classroom_pb2.Grades, _Mapping]] = ...) -> None: ...

class SetMarkRequest(_message.Message):
    __slots__ = ("contest", "user", "points", "why", "force")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    WHY_FIELD_NUMBER: _ClassVar[int]
    FORCE_FIELD_NUMBER: _ClassVar[int]
    contest: str
    user: str
    points: float
    why: str
    force: bool
    def __init__(self, contest: _Optional[str] = ..., user: _Optional[str] = ..., points: _Optional[float] = ..., why: _Optional[str] = ..., force: bool = ...) -> None: ...

class SetMarkResponse(_message.Message):
    __slots__ = ("user", "points", "why")
    USER_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    WHY_FIELD_NUMBER: _ClassVar[int]
    user: str
    points: float
    why: str
    def __init__(self, user: _Optional[str] = ..., points: _Optional[float] = ..., why: _Optional[str] = ...) -> None: ...

class GetStoryRequest(_message.Message):
    __slots__ = ("match_id", "round")
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    match_id: int
    round: int
    def __init__(self, match_id: _Optional[int] = ..., round: _Optional[int] = ...) -> None: ...

class GetStoryResponse(_message.Message):
    __slots__ = ("story",)
    STORY_FIELD_NUMBER: _ClassVar[int]
    story: _review_pb2.Story
    def __init__(self, story: _Optional[_Union[_review_pb2.Story, _Mapping]] = ...) -> None: ...

class GetRemarksRequest(_message.Message):
    __slots__ = ("match_id", "round")
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    match_id: int
    round: int
    def __init__(self, match_id: _Optional[int] = ..., round: _Optional[int] = ...) -> None: ...

class GetRemarksResponse(_message.Message):
    __slots__ = ("remarks",)
    REMARKS_FIELD_NUMBER: _ClassVar[int]
    remarks: _containers.RepeatedCompositeFieldContainer[_review_pb2.Remark]
    def __init__(self, remarks: _Optional[_Iterable[_Union[_review_pb2.Remark, _Mapping]]] = ...) -> None: ...

class GetReviewRequest(_message.Message):
    __slots__ = ("bot", "number", "contest")
    BOT_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    bot: str
    number: int
    contest: str
    def __init__(self, bot: _Optional[str] = ..., number: _Optional[int] = ..., contest: _Optional[str] = ...) -> None: ...

class GetReviewResponse(_message.Message):
    __slots__ = ("review",)
    REVIEW_FIELD_NUMBER: _ClassVar[int]
    review: _review_pb2.Review
    def __init__(self, review: _Optional[_Union[_review_pb2.Review, _Mapping]] = ...) -> None: ...

class AnnounceRequest(_message.Message):
    __slots__ = ("contest", "text")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    contest: str
    text: str
    def __init__(self, contest: _Optional[str] = ..., text: _Optional[str] = ...) -> None: ...

class AnnounceResponse(_message.Message):
    __slots__ = ("announcement",)
    ANNOUNCEMENT_FIELD_NUMBER: _ClassVar[int]
    announcement: _contest_pb2.Announcement
    def __init__(self, announcement: _Optional[_Union[_contest_pb2.Announcement, _Mapping]] = ...) -> None: ...

class WithdrawAnnouncementRequest(_message.Message):
    __slots__ = ("announcement_id",)
    ANNOUNCEMENT_ID_FIELD_NUMBER: _ClassVar[int]
    announcement_id: int
    def __init__(self, announcement_id: _Optional[int] = ...) -> None: ...

class WithdrawAnnouncementResponse(_message.Message):
    __slots__ = ("announcement",)
    ANNOUNCEMENT_FIELD_NUMBER: _ClassVar[int]
    announcement: _contest_pb2.Announcement
    def __init__(self, announcement: _Optional[_Union[_contest_pb2.Announcement, _Mapping]] = ...) -> None: ...

class RevealTournamentRequest(_message.Message):
    __slots__ = ("tournament_id", "dry_run")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    tournament_id: int
    dry_run: bool
    def __init__(self, tournament_id: _Optional[int] = ..., dry_run: bool = ...) -> None: ...

class RevealTournamentResponse(_message.Message):
    __slots__ = ("tournament",)
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    tournament: _contest_pb2.Tournament
    def __init__(self, tournament: _Optional[_Union[_contest_pb2.Tournament, _Mapping]] = ...) -> None: ...

class SetResultRequest(_message.Message):
    __slots__ = ("tournament_id", "undo", "dry_run")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    UNDO_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    tournament_id: int
    undo: bool
    dry_run: bool
    def __init__(self, tournament_id: _Optional[int] = ..., undo: bool = ..., dry_run: bool = ...) -> None: ...

class SetResultResponse(_message.Message):
    __slots__ = ("tournament",)
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    tournament: _contest_pb2.Tournament
    def __init__(self, tournament: _Optional[_Union[_contest_pb2.Tournament, _Mapping]] = ...) -> None: ...

class GetResultRequest(_message.Message):
    __slots__ = ("contest",)
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: str
    def __init__(self, contest: _Optional[str] = ...) -> None: ...

class GetResultResponse(_message.Message):
    __slots__ = ("result",)
    RESULT_FIELD_NUMBER: _ClassVar[int]
    result: _finals_pb2.Result
    def __init__(self, result: _Optional[_Union[_finals_pb2.Result, _Mapping]] = ...) -> None: ...

class SetCreditRequest(_message.Message):
    __slots__ = ("contest", "name")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    contest: str
    name: str
    def __init__(self, contest: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class SetCreditResponse(_message.Message):
    __slots__ = ("member",)
    MEMBER_FIELD_NUMBER: _ClassVar[int]
    member: _people_pb2.Member
    def __init__(self, member: _Optional[_Union[_people_pb2.Member, _Mapping]] = ...) -> None: ...

class PublishVersionRequest(_message.Message):
    __slots__ = ("contest", "bot", "number", "undo")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    UNDO_FIELD_NUMBER: _ClassVar[int]
    contest: str
    bot: str
    number: int
    undo: bool
    def __init__(self, contest: _Optional[str] = ..., bot: _Optional[str] = ..., number: _Optional[int] = ..., undo: bool = ...) -> None: ...

class PublishVersionResponse(_message.Message):
    __slots__ = ("version",)
    VERSION_FIELD_NUMBER: _ClassVar[int]
    version: _contest_pb2.Version
    def __init__(self, version: _Optional[_Union[_contest_pb2.Version, _Mapping]] = ...) -> None: ...

class EnterGuestRequest(_message.Message):
    __slots__ = ("contest", "source", "bot", "number", "name")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    contest: str
    source: str
    bot: str
    number: int
    name: str
    def __init__(self, contest: _Optional[str] = ..., source: _Optional[str] = ..., bot: _Optional[str] = ..., number: _Optional[int] = ..., name: _Optional[str] = ...) -> None: ...

class EnterGuestResponse(_message.Message):
    __slots__ = ("version",)
    VERSION_FIELD_NUMBER: _ClassVar[int]
    version: _contest_pb2.Version
    def __init__(self, version: _Optional[_Union[_contest_pb2.Version, _Mapping]] = ...) -> None: ...

class DownloadEntriesRequest(_message.Message):
    __slots__ = ("contest",)
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: str
    def __init__(self, contest: _Optional[str] = ...) -> None: ...

class DownloadEntriesResponse(_message.Message):
    __slots__ = ("chunk",)
    CHUNK_FIELD_NUMBER: _ClassVar[int]
    chunk: bytes
    def __init__(self, chunk: _Optional[bytes] = ...) -> None: ...

class OpenDraftRequest(_message.Message):
    __slots__ = ("contest",)
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: str
    def __init__(self, contest: _Optional[str] = ...) -> None: ...

class OpenDraftResponse(_message.Message):
    __slots__ = ("draft",)
    DRAFT_FIELD_NUMBER: _ClassVar[int]
    draft: _editor_pb2.Draft
    def __init__(self, draft: _Optional[_Union[_editor_pb2.Draft, _Mapping]] = ...) -> None: ...

class SyncDraftRequest(_message.Message):
    __slots__ = ("draft_id", "seen", "edits")
    DRAFT_ID_FIELD_NUMBER: _ClassVar[int]
    SEEN_FIELD_NUMBER: _ClassVar[int]
    EDITS_FIELD_NUMBER: _ClassVar[int]
    draft_id: int
    seen: int
    edits: _containers.RepeatedCompositeFieldContainer[_editor_pb2.Edit]
    def __init__(self, draft_id: _Optional[int] = ..., seen: _Optional[int] = ..., edits: _Optional[_Iterable[_Union[_editor_pb2.Edit, _Mapping]]] = ...) -> None: ...

class SyncDraftResponse(_message.Message):
    __slots__ = ("edits", "is_too_old")
    EDITS_FIELD_NUMBER: _ClassVar[int]
    IS_TOO_OLD_FIELD_NUMBER: _ClassVar[int]
    edits: _containers.RepeatedCompositeFieldContainer[_editor_pb2.Edit]
    is_too_old: bool
    def __init__(self, edits: _Optional[_Iterable[_Union[_editor_pb2.Edit, _Mapping]]] = ..., is_too_old: bool = ...) -> None: ...

class SubmitDraftRequest(_message.Message):
    __slots__ = ("contest", "text", "name")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    contest: str
    text: str
    name: str
    def __init__(self, contest: _Optional[str] = ..., text: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class SubmitDraftResponse(_message.Message):
    __slots__ = ("version",)
    VERSION_FIELD_NUMBER: _ClassVar[int]
    version: _contest_pb2.Version
    def __init__(self, version: _Optional[_Union[_contest_pb2.Version, _Mapping]] = ...) -> None: ...

class StartRunRequest(_message.Message):
    __slots__ = ("contest", "text", "name", "rival")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    RIVAL_FIELD_NUMBER: _ClassVar[int]
    contest: str
    text: str
    name: str
    rival: str
    def __init__(self, contest: _Optional[str] = ..., text: _Optional[str] = ..., name: _Optional[str] = ..., rival: _Optional[str] = ...) -> None: ...

class StartRunResponse(_message.Message):
    __slots__ = ("run",)
    RUN_FIELD_NUMBER: _ClassVar[int]
    run: _editor_pb2.Run
    def __init__(self, run: _Optional[_Union[_editor_pb2.Run, _Mapping]] = ...) -> None: ...

class GetRunRequest(_message.Message):
    __slots__ = ("run_id",)
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    run_id: int
    def __init__(self, run_id: _Optional[int] = ...) -> None: ...

class GetRunResponse(_message.Message):
    __slots__ = ("run",)
    RUN_FIELD_NUMBER: _ClassVar[int]
    run: _editor_pb2.Run
    def __init__(self, run: _Optional[_Union[_editor_pb2.Run, _Mapping]] = ...) -> None: ...

class GetRunStoryRequest(_message.Message):
    __slots__ = ("run_id", "round")
    RUN_ID_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    run_id: int
    round: int
    def __init__(self, run_id: _Optional[int] = ..., round: _Optional[int] = ...) -> None: ...

class GetRunStoryResponse(_message.Message):
    __slots__ = ("story",)
    STORY_FIELD_NUMBER: _ClassVar[int]
    story: _review_pb2.Story
    def __init__(self, story: _Optional[_Union[_review_pb2.Story, _Mapping]] = ...) -> None: ...

class GetCueRequest(_message.Message):
    __slots__ = ("tournament_id",)
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    tournament_id: int
    def __init__(self, tournament_id: _Optional[int] = ...) -> None: ...

class GetCueResponse(_message.Message):
    __slots__ = ("cue",)
    CUE_FIELD_NUMBER: _ClassVar[int]
    cue: _stage_pb2.Cue
    def __init__(self, cue: _Optional[_Union[_stage_pb2.Cue, _Mapping]] = ...) -> None: ...

class GetSceneRequest(_message.Message):
    __slots__ = ("tournament_id", "scene")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    SCENE_FIELD_NUMBER: _ClassVar[int]
    tournament_id: int
    scene: int
    def __init__(self, tournament_id: _Optional[int] = ..., scene: _Optional[int] = ...) -> None: ...

class GetSceneResponse(_message.Message):
    __slots__ = ("scene",)
    SCENE_FIELD_NUMBER: _ClassVar[int]
    scene: _stage_pb2.Scene
    def __init__(self, scene: _Optional[_Union[_stage_pb2.Scene, _Mapping]] = ...) -> None: ...

class ShowSceneRequest(_message.Message):
    __slots__ = ("tournament_id", "scene")
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    SCENE_FIELD_NUMBER: _ClassVar[int]
    tournament_id: int
    scene: int
    def __init__(self, tournament_id: _Optional[int] = ..., scene: _Optional[int] = ...) -> None: ...

class ShowSceneResponse(_message.Message):
    __slots__ = ("cue",)
    CUE_FIELD_NUMBER: _ClassVar[int]
    cue: _stage_pb2.Cue
    def __init__(self, cue: _Optional[_Union[_stage_pb2.Cue, _Mapping]] = ...) -> None: ...

class CollectTokenRequest(_message.Message):
    __slots__ = ("secret",)
    SECRET_FIELD_NUMBER: _ClassVar[int]
    secret: str
    def __init__(self, secret: _Optional[str] = ...) -> None: ...

class CollectTokenResponse(_message.Message):
    __slots__ = ("token", "site", "path", "code")
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    SITE_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    CODE_FIELD_NUMBER: _ClassVar[int]
    token: str
    site: str
    path: str
    code: str
    def __init__(self, token: _Optional[str] = ..., site: _Optional[str] = ..., path: _Optional[str] = ..., code: _Optional[str] = ...) -> None: ...

class SignUpRequest(_message.Message):
    __slots__ = ("contest",)
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: str
    def __init__(self, contest: _Optional[str] = ...) -> None: ...

class SignUpResponse(_message.Message):
    __slots__ = ("waits", "membership")
    WAITS_FIELD_NUMBER: _ClassVar[int]
    MEMBERSHIP_FIELD_NUMBER: _ClassVar[int]
    waits: bool
    membership: _people_pb2.Membership
    def __init__(self, waits: bool = ..., membership: _Optional[_Union[_people_pb2.Membership, _Mapping]] = ...) -> None: ...

class ListApplicantsRequest(_message.Message):
    __slots__ = ("contest",)
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: str
    def __init__(self, contest: _Optional[str] = ...) -> None: ...

class ListApplicantsResponse(_message.Message):
    __slots__ = ("applicants",)
    APPLICANTS_FIELD_NUMBER: _ClassVar[int]
    applicants: _containers.RepeatedCompositeFieldContainer[_contest_pb2.User]
    def __init__(self, applicants: _Optional[_Iterable[_Union[_contest_pb2.User, _Mapping]]] = ...) -> None: ...

class ApproveApplicantsRequest(_message.Message):
    __slots__ = ("contest", "users", "decline")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    USERS_FIELD_NUMBER: _ClassVar[int]
    DECLINE_FIELD_NUMBER: _ClassVar[int]
    contest: str
    users: _containers.RepeatedScalarFieldContainer[str]
    decline: bool
    def __init__(self, contest: _Optional[str] = ..., users: _Optional[_Iterable[str]] = ..., decline: bool = ...) -> None: ...

class ApproveApplicantsResponse(_message.Message):
    __slots__ = ("users",)
    USERS_FIELD_NUMBER: _ClassVar[int]
    users: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, users: _Optional[_Iterable[str]] = ...) -> None: ...

class BanUsersRequest(_message.Message):
    __slots__ = ("names", "undo", "dry_run")
    NAMES_FIELD_NUMBER: _ClassVar[int]
    UNDO_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    names: _containers.RepeatedScalarFieldContainer[str]
    undo: bool
    dry_run: bool
    def __init__(self, names: _Optional[_Iterable[str]] = ..., undo: bool = ..., dry_run: bool = ...) -> None: ...

class BanUsersResponse(_message.Message):
    __slots__ = ("effects",)
    EFFECTS_FIELD_NUMBER: _ClassVar[int]
    effects: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, effects: _Optional[_Iterable[str]] = ...) -> None: ...

class VoidMatchesRequest(_message.Message):
    __slots__ = ("contest", "match_ids", "tournament_id", "since", "until", "worker", "why", "undo", "dry_run", "sender_zone")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    MATCH_IDS_FIELD_NUMBER: _ClassVar[int]
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    SINCE_FIELD_NUMBER: _ClassVar[int]
    UNTIL_FIELD_NUMBER: _ClassVar[int]
    WORKER_FIELD_NUMBER: _ClassVar[int]
    WHY_FIELD_NUMBER: _ClassVar[int]
    UNDO_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    SENDER_ZONE_FIELD_NUMBER: _ClassVar[int]
    contest: str
    match_ids: _containers.RepeatedScalarFieldContainer[int]
    tournament_id: int
    since: str
    until: str
    worker: str
    why: str
    undo: bool
    dry_run: bool
    sender_zone: str
    def __init__(self, contest: _Optional[str] = ..., match_ids: _Optional[_Iterable[int]] = ..., tournament_id: _Optional[int] = ..., since: _Optional[str] = ..., until: _Optional[str] = ..., worker: _Optional[str] = ..., why: _Optional[str] = ..., undo: bool = ..., dry_run: bool = ..., sender_zone: _Optional[str] = ...) -> None: ...

class VoidMatchesResponse(_message.Message):
    __slots__ = ("matches", "effects")
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    EFFECTS_FIELD_NUMBER: _ClassVar[int]
    matches: int
    effects: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, matches: _Optional[int] = ..., effects: _Optional[_Iterable[str]] = ...) -> None: ...

class SetNoticesRequest(_message.Message):
    __slots__ = ("contest", "addresses")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    ADDRESSES_FIELD_NUMBER: _ClassVar[int]
    contest: str
    addresses: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, contest: _Optional[str] = ..., addresses: _Optional[_Iterable[str]] = ...) -> None: ...

class SetNoticesResponse(_message.Message):
    __slots__ = ("services",)
    SERVICES_FIELD_NUMBER: _ClassVar[int]
    services: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, services: _Optional[_Iterable[str]] = ...) -> None: ...

class CarryOnRequest(_message.Message):
    __slots__ = ("contest",)
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    contest: str
    def __init__(self, contest: _Optional[str] = ...) -> None: ...

class CarryOnResponse(_message.Message):
    __slots__ = ("membership",)
    MEMBERSHIP_FIELD_NUMBER: _ClassVar[int]
    membership: _people_pb2.Membership
    def __init__(self, membership: _Optional[_Union[_people_pb2.Membership, _Mapping]] = ...) -> None: ...

class SetDivisionRequest(_message.Message):
    __slots__ = ("contest", "team", "division")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    TEAM_FIELD_NUMBER: _ClassVar[int]
    DIVISION_FIELD_NUMBER: _ClassVar[int]
    contest: str
    team: str
    division: str
    def __init__(self, contest: _Optional[str] = ..., team: _Optional[str] = ..., division: _Optional[str] = ...) -> None: ...

class SetDivisionResponse(_message.Message):
    __slots__ = ("team",)
    TEAM_FIELD_NUMBER: _ClassVar[int]
    team: _people_pb2.Team
    def __init__(self, team: _Optional[_Union[_people_pb2.Team, _Mapping]] = ...) -> None: ...

class OpenSittingRequest(_message.Message):
    __slots__ = ("contest", "bot", "text", "name", "guest")
    CONTEST_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    GUEST_FIELD_NUMBER: _ClassVar[int]
    contest: str
    bot: str
    text: str
    name: str
    guest: str
    def __init__(self, contest: _Optional[str] = ..., bot: _Optional[str] = ..., text: _Optional[str] = ..., name: _Optional[str] = ..., guest: _Optional[str] = ...) -> None: ...

class OpenSittingResponse(_message.Message):
    __slots__ = ("sitting",)
    SITTING_FIELD_NUMBER: _ClassVar[int]
    sitting: _sitting_pb2.Sitting
    def __init__(self, sitting: _Optional[_Union[_sitting_pb2.Sitting, _Mapping]] = ...) -> None: ...

class GetSittingRequest(_message.Message):
    __slots__ = ("sitting_id", "seen", "guest")
    SITTING_ID_FIELD_NUMBER: _ClassVar[int]
    SEEN_FIELD_NUMBER: _ClassVar[int]
    GUEST_FIELD_NUMBER: _ClassVar[int]
    sitting_id: int
    seen: str
    guest: str
    def __init__(self, sitting_id: _Optional[int] = ..., seen: _Optional[str] = ..., guest: _Optional[str] = ...) -> None: ...

class GetSittingResponse(_message.Message):
    __slots__ = ("sitting",)
    SITTING_FIELD_NUMBER: _ClassVar[int]
    sitting: _sitting_pb2.Sitting
    def __init__(self, sitting: _Optional[_Union[_sitting_pb2.Sitting, _Mapping]] = ...) -> None: ...

class MakeMoveRequest(_message.Message):
    __slots__ = ("sitting_id", "seen", "guest", "move", "call_uno")
    SITTING_ID_FIELD_NUMBER: _ClassVar[int]
    SEEN_FIELD_NUMBER: _ClassVar[int]
    GUEST_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    CALL_UNO_FIELD_NUMBER: _ClassVar[int]
    sitting_id: int
    seen: str
    guest: str
    move: str
    call_uno: bool
    def __init__(self, sitting_id: _Optional[int] = ..., seen: _Optional[str] = ..., guest: _Optional[str] = ..., move: _Optional[str] = ..., call_uno: bool = ...) -> None: ...

class MakeMoveResponse(_message.Message):
    __slots__ = ("sitting",)
    SITTING_FIELD_NUMBER: _ClassVar[int]
    sitting: _sitting_pb2.Sitting
    def __init__(self, sitting: _Optional[_Union[_sitting_pb2.Sitting, _Mapping]] = ...) -> None: ...

class GetSittingStoryRequest(_message.Message):
    __slots__ = ("sitting_id", "round", "guest")
    SITTING_ID_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    GUEST_FIELD_NUMBER: _ClassVar[int]
    sitting_id: int
    round: int
    guest: str
    def __init__(self, sitting_id: _Optional[int] = ..., round: _Optional[int] = ..., guest: _Optional[str] = ...) -> None: ...

class GetSittingStoryResponse(_message.Message):
    __slots__ = ("story",)
    STORY_FIELD_NUMBER: _ClassVar[int]
    story: _review_pb2.Story
    def __init__(self, story: _Optional[_Union[_review_pb2.Story, _Mapping]] = ...) -> None: ...

class GetSittingRemarksRequest(_message.Message):
    __slots__ = ("sitting_id", "round", "guest")
    SITTING_ID_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    GUEST_FIELD_NUMBER: _ClassVar[int]
    sitting_id: int
    round: int
    guest: str
    def __init__(self, sitting_id: _Optional[int] = ..., round: _Optional[int] = ..., guest: _Optional[str] = ...) -> None: ...

class GetSittingRemarksResponse(_message.Message):
    __slots__ = ("remarks",)
    REMARKS_FIELD_NUMBER: _ClassVar[int]
    remarks: _containers.RepeatedCompositeFieldContainer[_review_pb2.Remark]
    def __init__(self, remarks: _Optional[_Iterable[_Union[_review_pb2.Remark, _Mapping]]] = ...) -> None: ...
