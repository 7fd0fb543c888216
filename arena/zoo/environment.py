"""The engine behind PettingZoo's turn-based interface."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from arena.engine import Game, Move, Rules
from arena.zoo.layout import ACTIONS
from arena.zoo.observation import Observation, observe
from arena.zoo.vector import observation_space


class Environment(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "uno_arena_v1",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules, seats: int, render_mode: str | None) -> None:
        super().__init__()
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]
        self._rules = rules
        self._rng = np.random.default_rng()
        self._actions: dict[str, Any] = {
            agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents
        }
        self._observations = {agent: observation_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Any:
        return self._observations[agent]

    def action_space(self, agent: str) -> Any:
        return self._actions[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self.agents = self.possible_agents[:]
        self._game = Game(self._rules, len(self.agents), self._rng.bytes(32))
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._game.round.to_move]

    def observe(self, agent: str) -> Observation:
        return observe(self._game.round.view(self.possible_agents.index(agent)))

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("only an agent whose game is over may step with None")
        game = self._game
        game.round.apply(Move(int(action)))
        if game.round.over:
            game.finish_round()
        self.agent_selection = self.possible_agents[game.round.to_move]
        if game.ranks:
            losers = sum(rank > 1 for rank in game.ranks)
            for agent, rank in zip(self.agents, game.ranks, strict=True):
                self.rewards[agent] = 1.0 if rank == 1 else -1 / losers
                self.terminations[agent] = True
            self._accumulate_rewards()

    def render(self) -> str:
        return repr(self._game.round)

    def close(self) -> None:
        """There is nothing to release."""
