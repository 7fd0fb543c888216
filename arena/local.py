"""Python bots in your own process: for scripts, notebooks and unit tests. There is no sandbox."""

import importlib.util
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from arena.engine import DECK, Card, Round, Rules, View, parse_cards
from arena.errors import InputError
from arena.files import write_whole
from arena.referee.match import Conditions, Player
from arena.referee.match import play_match as referee_match
from arena.referee.summary import BotScore, scores_of
from arena.replay.choices import USUAL_CLOCK, Choice, bots_named, choices
from arena.replay.dealing import Dealing, laps_for
from arena.replay.file import Replay, read_replay
from arena.replay.outcomes import game_at
from arena.replay.playback import find_round, round_places, round_steps
from arena.replay.rows import turn_in
from arena.sdk import Bot, Turn, parameters
from arena.sdk.offline import turn_of
from arena.sdk.server import only_loading
from arena.submission.intake import locate
from arena.submission.parameters import checked, ranges_from, split_word, variables_for

__all__ = [
    "BotScore",
    "Choice",
    "Match",
    "as_turn",
    "decisions",
    "load_bot",
    "load_turn",
    "make_turn",
    "play_match",
]
_NUMBER = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Match:
    games: int
    rounds: int
    bots: list[BotScore]  # in the order given
    _replay: Replay
    _ranks: bytes = b""

    def by_deal(self) -> list[tuple[int, ...]]:
        """For each deal, the games that each bot won. A deal has one game for each seat."""
        seats = len(self.bots)
        deals = (self._ranks[at : at + seats**2] for at in range(0, len(self._ranks), seats**2))
        return [tuple(deal[bot::seats].count(1) for bot in range(seats)) for deal in deals]

    def lost_rounds(self, bot: int = 0) -> list[int]:
        """The numbers of the rounds that the bot in this place did not win."""
        replay, index = self._replay, range(len(self.bots))[bot]
        return [
            place.number
            for place in round_places(replay)
            if game_at(replay, place).round_winner(place.round_in_game)
            != replay.dealing.seat_of(index, place.leg)
        ]

    def save_replay(self, path: str | Path) -> None:
        write_whole(Path(path), self._replay.to_bytes())

    def __repr__(self) -> str:
        rates = ", ".join(f"{bot.name} {bot.win_rate:.1%}" for bot in self.bots)
        return f"<Match of {self.games} games: {rates}>"


def play_match(
    bots: Sequence[type[Bot] | str], games: int = 1000, rules: Rules | str = "quick", seed: int = 0
) -> Match:
    """The same games as `arena match --seed`. Each bot is a class, or a word for `load_bot`."""
    rules = Rules.preset(rules) if isinstance(rules, str) else rules
    rules.check_seats(len(bots))
    if games < 1:
        raise ValueError("a match needs at least one game")
    players = [
        Player(_name(bot), load_bot(bot)) if isinstance(bot, str) else Player(bot.__name__, bot)
        for bot in bots
    ]
    dealing = Dealing(rules, len(bots), seed, laps_for(games, len(bots)))
    result = referee_match(players, dealing, Conditions())
    return Match(dealing.games, result.rounds, scores_of(result), result.replay, result.ranks)


def _name(word: str) -> str:
    bot = split_word(word)[0]
    return Path(bot).stem + word.removeprefix(bot)


def decisions(source: Match | str | Path, bot: str | None = None) -> Iterator[Choice]:
    """Every choice in a match or a replay file, or only those of the bot with this name."""
    replay = _replay_of(source)
    return choices(replay, bots_named(replay, bot) if bot else None)


def _replay_of(source: Match | str | Path) -> Replay:
    return source._replay if isinstance(source, Match) else read_replay(Path(source))  # noqa: SLF001


def load_bot(name_or_path: str | Path) -> type[Bot]:
    """The bot class of a house bot, a .py file, or a folder with a bot.py.

    `mine.py:risk=2` sets a parameter.
    """
    word, typed = split_word(str(name_or_path))
    path = locate(word).resolve()
    path = path / "bot.py" if path.is_dir() else path
    name = f"_arena_bot_{sha256(bytes(path) + repr(typed).encode()).hexdigest()[:12]}"
    spec = importlib.util.spec_from_file_location(name, path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise InputError(f"{name_or_path} is not a Python bot")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    before = set(sys.modules)
    sys.path.append(str(path.parent))
    try:
        numbers = {name: text for name, text in typed.items() if _NUMBER.fullmatch(text)}
        with only_loading() as served, parameters.given(variables_for(numbers)):
            spec.loader.exec_module(module)
        if typed:
            checked(typed, ranges_from(parameters.declared, word))
    finally:
        sys.path.remove(str(path.parent))
        # Two bots may each have a module of the same name.
        for added in set(sys.modules) - before:
            if Path(getattr(sys.modules[added], "__file__", None) or "/").parent == path.parent:
                del sys.modules[added]
    defined_here = [
        v for v in vars(module).values() if isinstance(v, type) and v.__module__ == name
    ]
    if classes := [
        c for c in (*defined_here, *served) if isinstance(c, type) and issubclass(c, Bot)
    ]:
        return classes[-1]
    raise InputError(f"{name_or_path} defines no subclass of Bot")


def load_turn(replay: Match | str | Path, round: int = 1, move: int = 1) -> Turn:
    """From a match or a replay file. `round` and `move` are as `arena replay` prints them."""
    recorded = _replay_of(replay)
    place = find_round(round_places(recorded), round)
    seen = [0] * recorded.dealing.seats
    for number, step in enumerate(round_steps(recorded, place), 1):
        state, seat = step.state, step.state.to_move
        if number == move and not state.over:
            return turn_of(
                state.view(seat), USUAL_CLOCK, step.game.scores, step.round_in_game, seen[seat]
            )
        if len(state.legal) > 1:
            seen[seat] = len(state.history)
    raise InputError(f"round {round} has no move {move}")


def as_turn(source: View | Choice | Mapping[str, Any]) -> Turn:
    """A view, a choice, or a row of a dataset, as the `Turn` that a bot's own code can read."""
    if isinstance(source, View):
        return turn_of(source, USUAL_CLOCK)
    return source.turn if isinstance(source, Choice) else turn_in(source)


def make_turn(hand: str, top: str = "", rules: Rules | str = "quick", seats: int = 2) -> Turn:
    """A round's first turn, as in `make_turn("R2 G7 W", top="R7")`. `top` is a number card.

    Without `top`, `hand` is a whole position, as the viewer and `arena review` give it.
    """
    if not top:
        if (state := Round.parse(hand)).over:
            raise ValueError("the round is over in that position")
        return as_turn(state.view(state.to_move))
    cards, face = parse_cards(hand), Card.parse(top)
    if face.symbol > 9:
        raise ValueError(f"top must be a number card, not {face}")
    rest = list(DECK)
    for card in (*cards, face):
        if card not in rest:
            raise ValueError(f"the deck does not hold that many of {card}")
        rest.remove(card)
    rules = Rules.preset(rules) if isinstance(rules, str) else rules
    others = len(cards) * (seats - 1)
    deck = [*cards, *rest[:others], face, *rest[others:]]
    state = Round(rules.with_options({"hand_size": len(cards)}), seats, deck=deck)
    return as_turn(state.view(state.to_move))
