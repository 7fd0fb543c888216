"""UNO as PettingZoo and Gymnasium environments, and a way to enter a trained policy as a bot.

An action is a `Move` number. An observation is a dict of `observation` and `action_mask`.
Only the names in `__all__` are public. Making an environment needs the `zoo` extra.
"""

from collections.abc import Callable
from typing import Any

from arena.engine import Move, Rules
from arena.sdk import Bot, Turn
from arena.zoo.observation import Observation, observe

__all__ = ["as_bot", "env", "vector_env"]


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


def vector_env(
    num_envs: int, rules: Rules | str = "quick", seats: int = 2, opponent: str | type[Bot] = "self"
) -> Any:
    """Many tables a step, with forced moves skipped and the same observations and rewards as `env`.

    `opponent` is "self", a house bot, a Python bot's file or a bot class. `info["seat"]` says whose
    each observation is, and a reward is for the seat that just acted.
    """
    from arena.zoo.vector import VectorEnvironment

    rules = Rules.preset(rules) if isinstance(rules, str) else rules
    rules.check_seats(seats)
    if num_envs < 1:
        raise ValueError("a vector environment needs at least one table")
    return VectorEnvironment(num_envs, rules, seats, opponent)
