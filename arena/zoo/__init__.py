"""UNO as a PettingZoo environment, and a way to enter a policy trained on it as a bot.

An action is a `Move` number. An observation is a dict of `observation` and `action_mask`.
Only `env` and `as_bot` are public. Making the environment needs the `zoo` extra.
"""

from collections.abc import Callable
from typing import Any

from arena.engine import Move, Rules
from arena.sdk import Bot, Turn
from arena.zoo.observation import Observation, observe

__all__ = ["as_bot", "env"]


def as_bot(policy: Callable[[Observation], int]) -> type[Bot]:
    """`policy` gets what the environment would give it, and returns an action."""

    class PolicyBot(Bot):
        def decide(self, turn: Turn) -> Move:
            return Move(int(policy(observe(turn.view()))))

    return PolicyBot


def env(rules: Rules | str = "quick", seats: int = 2, render_mode: str | None = None) -> Any:
    """One episode is one game. Each winner gets 1, and the others share -1."""
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from arena.zoo.environment import Environment

    rules = Rules.preset(rules) if isinstance(rules, str) else rules
    rules.check_seats(seats)
    return OrderEnforcingWrapper(Environment(rules, seats, render_mode))
