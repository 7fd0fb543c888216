from arena.protocol.v1 import options_pb2 as _options_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Ending(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ENDING_UNSPECIFIED: _ClassVar[Ending]
    ENDING_SETTLED: _ClassVar[Ending]
    ENDING_SPENT: _ClassVar[Ending]
    ENDING_FORFEIT: _ClassVar[Ending]
    ENDING_DISQUALIFIED: _ClassVar[Ending]
    ENDING_BYE: _ClassVar[Ending]
ENDING_UNSPECIFIED: Ending
ENDING_SETTLED: Ending
ENDING_SPENT: Ending
ENDING_FORFEIT: Ending
ENDING_DISQUALIFIED: Ending
ENDING_BYE: Ending

class Contender(_message.Message):
    __slots__ = ("seed", "label", "team_title", "wins", "forfeited", "disqualified")
    SEED_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    TEAM_TITLE_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    FORFEITED_FIELD_NUMBER: _ClassVar[int]
    DISQUALIFIED_FIELD_NUMBER: _ClassVar[int]
    seed: int
    label: str
    team_title: str
    wins: int
    forfeited: bool
    disqualified: bool
    def __init__(self, seed: _Optional[int] = ..., label: _Optional[str] = ..., team_title: _Optional[str] = ..., wins: _Optional[int] = ..., forfeited: bool = ..., disqualified: bool = ...) -> None: ...

class Tie(_message.Message):
    __slots__ = ("contenders", "going_on", "games", "ending", "for_third_place")
    CONTENDERS_FIELD_NUMBER: _ClassVar[int]
    GOING_ON_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    ENDING_FIELD_NUMBER: _ClassVar[int]
    FOR_THIRD_PLACE_FIELD_NUMBER: _ClassVar[int]
    contenders: _containers.RepeatedCompositeFieldContainer[Contender]
    going_on: int
    games: int
    ending: Ending
    for_third_place: bool
    def __init__(self, contenders: _Optional[_Iterable[_Union[Contender, _Mapping]]] = ..., going_on: _Optional[int] = ..., games: _Optional[int] = ..., ending: _Optional[_Union[Ending, str]] = ..., for_third_place: bool = ...) -> None: ...

class KnockoutRound(_message.Message):
    __slots__ = ("name", "first_deal", "ties")
    NAME_FIELD_NUMBER: _ClassVar[int]
    FIRST_DEAL_FIELD_NUMBER: _ClassVar[int]
    TIES_FIELD_NUMBER: _ClassVar[int]
    name: str
    first_deal: int
    ties: _containers.RepeatedCompositeFieldContainer[Tie]
    def __init__(self, name: _Optional[str] = ..., first_deal: _Optional[int] = ..., ties: _Optional[_Iterable[_Union[Tie, _Mapping]]] = ...) -> None: ...

class Winner(_message.Message):
    __slots__ = ("place", "owner", "team_title", "name", "version", "close", "members")
    PLACE_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    TEAM_TITLE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    CLOSE_FIELD_NUMBER: _ClassVar[int]
    MEMBERS_FIELD_NUMBER: _ClassVar[int]
    place: int
    owner: str
    team_title: str
    name: str
    version: int
    close: bool
    members: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, place: _Optional[int] = ..., owner: _Optional[str] = ..., team_title: _Optional[str] = ..., name: _Optional[str] = ..., version: _Optional[int] = ..., close: bool = ..., members: _Optional[_Iterable[str]] = ...) -> None: ...

class Result(_message.Message):
    __slots__ = ("title", "tournament_id", "tournament_name", "winners")
    TITLE_FIELD_NUMBER: _ClassVar[int]
    TOURNAMENT_ID_FIELD_NUMBER: _ClassVar[int]
    TOURNAMENT_NAME_FIELD_NUMBER: _ClassVar[int]
    WINNERS_FIELD_NUMBER: _ClassVar[int]
    title: str
    tournament_id: int
    tournament_name: str
    winners: _containers.RepeatedCompositeFieldContainer[Winner]
    def __init__(self, title: _Optional[str] = ..., tournament_id: _Optional[int] = ..., tournament_name: _Optional[str] = ..., winners: _Optional[_Iterable[_Union[Winner, _Mapping]]] = ...) -> None: ...
