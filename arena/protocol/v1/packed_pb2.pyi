from arena.protocol.v1 import player_pb2 as _player_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Request(_message.Message):
    __slots__ = ("rules", "seats", "seat", "clock", "round_ends", "turns")
    RULES_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    ROUND_ENDS_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    rules: bytes
    seats: int
    seat: int
    clock: _player_pb2.Clock
    round_ends: _containers.RepeatedCompositeFieldContainer[RoundEnd]
    turns: _containers.RepeatedCompositeFieldContainer[Turn]
    def __init__(self, rules: _Optional[bytes] = ..., seats: _Optional[int] = ..., seat: _Optional[int] = ..., clock: _Optional[_Union[_player_pb2.Clock, _Mapping]] = ..., round_ends: _Optional[_Iterable[_Union[RoundEnd, _Mapping]]] = ..., turns: _Optional[_Iterable[_Union[Turn, _Mapping]]] = ...) -> None: ...

class Turn(_message.Message):
    __slots__ = ("game", "seed", "round", "turn_number", "decision", "legal", "hand", "hand_sizes", "top", "color", "clockwise", "draw_pile_size", "pending_draw", "scores", "events")
    GAME_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    TURN_NUMBER_FIELD_NUMBER: _ClassVar[int]
    DECISION_FIELD_NUMBER: _ClassVar[int]
    LEGAL_FIELD_NUMBER: _ClassVar[int]
    HAND_FIELD_NUMBER: _ClassVar[int]
    HAND_SIZES_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    CLOCKWISE_FIELD_NUMBER: _ClassVar[int]
    DRAW_PILE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PENDING_DRAW_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    game: int
    seed: int
    round: int
    turn_number: int
    decision: int
    legal: bytes
    hand: bytes
    hand_sizes: bytes
    top: int
    color: int
    clockwise: bool
    draw_pile_size: int
    pending_draw: int
    scores: _containers.RepeatedScalarFieldContainer[int]
    events: _containers.RepeatedScalarFieldContainer[bytes]
    def __init__(self, game: _Optional[int] = ..., seed: _Optional[int] = ..., round: _Optional[int] = ..., turn_number: _Optional[int] = ..., decision: _Optional[int] = ..., legal: _Optional[bytes] = ..., hand: _Optional[bytes] = ..., hand_sizes: _Optional[bytes] = ..., top: _Optional[int] = ..., color: _Optional[int] = ..., clockwise: bool = ..., draw_pile_size: _Optional[int] = ..., pending_draw: _Optional[int] = ..., scores: _Optional[_Iterable[int]] = ..., events: _Optional[_Iterable[bytes]] = ...) -> None: ...

class RoundEnd(_message.Message):
    __slots__ = ("game", "seed", "round", "winner", "scores", "ranks", "events")
    GAME_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    WINNER_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    RANKS_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    game: int
    seed: int
    round: int
    winner: int
    scores: _containers.RepeatedScalarFieldContainer[int]
    ranks: bytes
    events: _containers.RepeatedScalarFieldContainer[bytes]
    def __init__(self, game: _Optional[int] = ..., seed: _Optional[int] = ..., round: _Optional[int] = ..., winner: _Optional[int] = ..., scores: _Optional[_Iterable[int]] = ..., ranks: _Optional[bytes] = ..., events: _Optional[_Iterable[bytes]] = ...) -> None: ...
