"""`counter` with one bad habit at a time."""

from collections.abc import Callable
from typing import NamedTuple

from arena.engine import Rules
from arena.local import load_bot
from arena.sdk import Bot, Color, Decision, Move, Turn

Counter = load_bot("counter")
Habit = Callable[[Bot, Turn, Move], Move]  # takes the sound move, and returns the one to make


def _any_color(bot: Bot, turn: Turn, move: Move) -> Move:
    return Move.play(move.card, bot.rng.choice([*Color])) if move.card else move


def _wild_first(bot: Bot, turn: Turn, move: Move) -> Move:
    wilds = [own for own in turn.plays if own.card and own.card.is_wild]
    if not wilds or move in wilds:
        return move
    return max(wilds[:4], key=lambda own: sum(card.color is own.color for card in turn.hand))


def _any_card(bot: Bot, turn: Turn, move: Move) -> Move:
    colored = [own for own in turn.plays if own.card and not own.card.is_wild]
    return bot.rng.choice(colored) if move in colored else move


def _draws(bot: Bot, turn: Turn, move: Move) -> Move:
    return Move.DRAW if Move.DRAW in turn.legal and bot.rng.random() < 0.15 else move


def _silent(bot: Bot, turn: Turn, move: Move) -> Move:
    turn.skip_uno_call()
    return move


def _always(answer: Move, decision: Decision) -> Habit:
    return lambda _, turn, move: (
        answer if turn.decision is decision and answer in turn.legal else move
    )


def _any_swap(bot: Bot, turn: Turn, move: Move) -> Move:
    return bot.rng.choice(turn.legal) if turn.decision is Decision.SWAP else move


def with_habit(habit: Habit) -> type[Bot]:
    class Flawed(Bot):
        def decide(self, turn: Turn) -> Move:
            return habit(self, turn, Counter().decide(turn))

    return Flawed


class Flaw(NamedTuple):
    bot: type[Bot]
    rules: Rules = Rules()
    rival: type[Bot] = Counter


# Always challenging is not among them, since it costs next to nothing.
FLAWS = {
    "color": Flaw(with_habit(_any_color)),
    "wild_timing": Flaw(with_habit(_wild_first)),
    "card_choice": Flaw(with_habit(_any_card)),
    "drawing": Flaw(with_habit(_draws)),
    "uno_call": Flaw(with_habit(_silent)),
    "catch": Flaw(with_habit(_always(Move.LET_PASS, Decision.CATCH)), rival=with_habit(_silent)),
    "stacking": Flaw(
        with_habit(_always(Move.ACCEPT, Decision.PENALTY)),
        Rules().with_options({"stacking": "any"}),
    ),
    "swap": Flaw(with_habit(_any_swap), Rules(seven_o=True)),
}
