"""The rules of UNO: pure, deterministic, standard library only. Only these names are public."""

from arena.engine.cards import DECK, Card, Color, Symbol, parse_cards
from arena.engine.events import Event, EventKind
from arena.engine.game import Game
from arena.engine.moves import Decision, Move
from arena.engine.playouts import play_out, rollouts
from arena.engine.refusals import IllegalMoveError
from arena.engine.round import Round
from arena.engine.rules import Rules, RulesError, Scoring, Stacking, WildDrawFour
from arena.engine.sample import sample_round
from arena.engine.view import View

__all__ = [
    "DECK",
    "Card",
    "Color",
    "Decision",
    "Event",
    "EventKind",
    "Game",
    "IllegalMoveError",
    "Move",
    "Round",
    "Rules",
    "RulesError",
    "Scoring",
    "Stacking",
    "Symbol",
    "View",
    "WildDrawFour",
    "parse_cards",
    "play_out",
    "rollouts",
    "sample_round",
]
