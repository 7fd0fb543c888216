"""The rules of UNO: pure, deterministic, standard library only. Only these names are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from arena.engine.cards import DECK, Card, Color, Symbol, parse_cards
from arena.engine.events import Event, EventKind
from arena.engine.moves import Decision, Move
from arena.engine.rules import Rules, RulesError, Scoring, Stacking, WildDrawFour
from arena.engine.view import View

# Most bots never play a round themselves, and loading these is a quarter of their start.
_LOADED_ON_USE = {
    "Game": "game",
    "IllegalMoveError": "refusals",
    "Round": "round",
    "play_out": "playouts",
    "rollouts": "playouts",
    "sample_round": "sample",
}

if TYPE_CHECKING:
    from arena.engine.game import Game
    from arena.engine.playouts import play_out, rollouts
    from arena.engine.refusals import IllegalMoveError
    from arena.engine.round import Round
    from arena.engine.sample import sample_round
else:

    def __getattr__(name: str) -> object:
        if name not in _LOADED_ON_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        found = globals()[name] = getattr(import_module(f"{__name__}.{_LOADED_ON_USE[name]}"), name)
        return found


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
