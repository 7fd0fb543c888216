"""One short loop in a process of its own, which prints its rate.  python benchmarks/loops.py NAME

It is run as a script, so that PYTHONPATH can put an earlier release's `arena` under it.
"""

import sys
import time
from collections.abc import Callable
from contextlib import closing
from random import Random

import numpy as np

from arena import engine, zoo
from arena.sandbox.launch import start
from arena.sandbox.spec import Policy
from arena.submission.build import program_in
from arena.submission.bundled import HOUSE_BOTS

SECONDS = 0.7
QUICK = engine.Rules.preset("quick")
Step = Callable[[int], int]  # does some work, and says how much
random = Random(1).random


def stepped() -> Step:
    """Like RLCard's random play: any card that can be played, and a draw only if there is none."""
    return lambda seed: _step_to_the_end(engine.Round(QUICK, 2, seed))


def _step_to_the_end(state: engine.Round) -> int:
    while legal := state.legal:
        state.apply(legal[int(random() * (len(legal) - 1))])
    return 1


def playouts() -> Step:
    return lambda seed: engine.play_out(engine.Round(QUICK, 2, seed), "random", seed) >= 0


def rlcard_game() -> Step:
    from rlcard.games.uno.game import UnoGame

    game = UnoGame()

    def play(_: int) -> int:
        game.init_game()
        while not game.is_over():
            legal = game.get_legal_actions()
            game.step(legal[int(random() * len(legal))])
        return 1

    return play


def rlcard_env() -> Step:
    import rlcard
    from rlcard.agents import RandomAgent

    env = rlcard.make("uno", config={"seed": 1})
    env.set_agents([RandomAgent(env.num_actions)] * 2)
    return lambda _: bool(env.run(is_training=True))


def open_spiel() -> Step:
    """Its chance nodes are stepped from Python too, as its own examples do."""
    import pyspiel

    game = pyspiel.load_game("crazy_eights", {"players": 2, "use_special_cards": True})

    def play(_: int) -> int:
        state = game.new_initial_state()
        while legal := state.legal_actions():
            state.apply_action(legal[int(random() * len(legal))])
        return 1

    return play


def kaggle() -> Step:
    """It has no UNO, and leaves OpenSpiel's Crazy Eights out of the games that it offers."""
    import kaggle_environments
    from kaggle_environments.envs.open_spiel_env import open_spiel_env

    game = "crazy_eights(players=2,use_special_cards=True)"
    ((name, parts),) = open_spiel_env._register_game_envs([game]).items()  # noqa: SLF001
    kaggle_environments.register(name, parts)
    env = kaggle_environments.make(name)

    def play(_: int) -> int:
        env.reset()
        assert [agent.status for agent in env.run(["random", "random"])[-1]] == ["DONE"] * 2
        return 1

    return play


def _views() -> list[engine.View]:
    """Every decision with a choice in twenty rounds."""
    views = []
    for seed in range(20):
        state = engine.Round(QUICK, 2, seed)
        while legal := state.legal:
            views += [state.view(state.to_move)] * (len(legal) > 1)
            state.apply(legal[int(random() * (len(legal) - 1))])
    return views


def rollouts(policy: str = "random") -> Step:
    """About 200 in each call, so that each pays for reading the view."""
    views, rng = _views(), Random(1)

    def search(number: int) -> int:
        view = views[number % len(views)]
        samples = 200 // len(view.legal)
        return samples * len(engine.rollouts(view, samples, policy, rng))

    return search


def greedy_rollouts() -> Step:
    return rollouts("greedy")


def bot_starts() -> Step:
    """From nothing to listening in its sandbox, and ended again."""

    def begin(_: int) -> int:
        with closing(start(program_in(HOUSE_BOTS["first"]), Policy())) as process:
            while process.address() is None:
                time.sleep(0.0005)
        return 1

    begin(0)  # as in a worker, which has started bots before
    return begin


def vector(opponent: str = "self") -> Step:
    env = zoo.vector_env(1024, opponent=opponent)
    seen, ended = env.reset(seed=1)[0], np.zeros(1024, bool)

    def step(_: int) -> int:
        nonlocal seen, ended
        resets = int(ended.sum())
        seen, _, ended, *_rest = env.step(seen["action_mask"].argmax(1))
        return 1024 - resets

    return step


def vector_against_greedy() -> Step:
    return vector("greedy")


def main(name: str) -> None:
    step: Step = globals()[name]()
    done = number = 0
    began = time.perf_counter()
    while (seconds := time.perf_counter() - began) < SECONDS:
        for _ in range(10):
            done += step(number)
            number += 1
    print(done / seconds)


if __name__ == "__main__":
    main(sys.argv[1])
