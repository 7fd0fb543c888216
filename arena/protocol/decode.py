"""Reads the packed parts of a turn into engine values."""

from functools import lru_cache

from arena.engine import Card, Color, Event, EventKind, Move, Rules
from arena.engine.cards import cards_of
from arena.engine.moves import MOVES
from arena.protocol.plain import to_plain
from arena.protocol.v1 import game_pb2


@lru_cache(maxsize=8192)
def moves(packed: bytes) -> tuple[Move, ...]:
    return tuple(map(MOVES.__getitem__, packed))


@lru_cache(maxsize=8192)
def event(packed: bytes) -> Event:
    message = game_pb2.Event.FromString(packed)
    return Event(
        EventKind(message.kind),
        message.seat,
        Card(message.card) if message.card else None,
        Color(message.color) if message.color else None,
        message.number,
        message.other if message.HasField("other") else None,
        cards_of(message.cards),
    )


@lru_cache(maxsize=16)
def rules(packed: bytes) -> Rules:
    return Rules(**to_plain(game_pb2.Rules.FromString(packed)))
