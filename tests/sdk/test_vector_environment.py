import numpy as np
import pytest
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

from arena import zoo
from arena.engine import Game, IllegalMoveError, Move, Rules
from arena.replay.playback import steps
from arena.sdk import Bot
from arena.zoo.observation import observe

TABLES = [
    ("quick", 2),
    ("party", 5),
    (Rules(scoring="points", target=60, hand_size=1), 3),
    (Rules(max_turns=3), 10),
]


def first_legal(seen):
    return seen["action_mask"].argmax(1)


def replayed(table):
    """The table's round with its history, which the environment does not keep."""
    *_, now = steps(Game(table.game.rules, table.game.seats, table.game._key), table.record)
    return now.state


@pytest.mark.parametrize("opponent", ["self", "random", "greedy", "counter"])
@pytest.mark.parametrize(("rules", "seats"), TABLES)
def test_it_shows_what_a_bot_would_see_and_resets_by_itself(rules, seats, opponent):
    env = zoo.vector_env(8, rules, seats, opponent)
    (seen, info), ended, episodes = env.reset(seed=1), np.zeros(8, bool), 0
    for _ in range(150):
        assert seen in env.observation_space
        for place in np.flatnonzero(~ended):
            view = replayed(env._tables.tables[place]).view(int(info["seat"][place]))
            assert len(view.legal) > 1
            for key, expected in observe(view).items():
                assert seen[key][place].tolist() == expected.tolist()
        was_over = ended
        seen, rewards, ended, truncated, info = env.step(first_legal(seen))
        assert not (ended & was_over).any() and not truncated.any()
        assert ((rewards != 0) == ended).all()
        assert (info["rewards"][ended].max(1) == 1).all()
        episodes += ended.sum()
    assert episodes >= 8


def test_a_seed_repeats_and_arrays_are_the_callers_to_keep():
    def run(seed):
        env = zoo.vector_env(4, opponent="random")
        kept = [env.reset(seed=seed)[0]]
        for _ in range(60):
            kept.append(env.step(first_legal(kept[-1]))[0])
        return [seen["observation"].tobytes() for seen in kept]

    assert run(1) == run(1) != run(2)
    assert len(set(run(1))) == 61


def test_rewards_follow_the_opponents_strength_through_gymnasiums_wrappers():
    def mean_reward(opponent):
        env = DictInfoToList(RecordEpisodeStatistics(zoo.vector_env(256, opponent=opponent)))
        seen, returns = env.reset(seed=1)[0], []
        while len(returns) < 2500:
            seen, *_, infos = env.step(first_legal(seen))
            returns += [info["episode"]["r"] for info in infos if "episode" in info]
        return np.mean(returns)

    assert mean_reward("random") > mean_reward("greedy") + 0.1


def test_a_refused_step_names_the_table_and_changes_nothing():
    env = zoo.vector_env(3)
    actions = first_legal(env.reset(seed=1)[0])
    before = [table.state.text() for table in env._tables.tables]
    for wrong in (Move.CATCH, -1, 256 + actions[2]):
        with pytest.raises(IllegalMoveError, match="at table 2"):
            env.step([*actions[:2], wrong])
    with pytest.raises(ValueError, match="3 whole numbers"):
        env.step(actions / 1)
    assert [table.state.text() for table in env._tables.tables] == before


def test_an_opponent_that_breaks_the_rules_is_reported():
    class Cheat(Bot):
        def decide(self, turn):
            return Move.CATCH

    with pytest.raises(IllegalMoveError, match="opponent"):
        zoo.vector_env(4, opponent=Cheat).reset(seed=1)


def played(env, steps):
    seen, _ = env.reset(options={"reset_mask": np.zeros(env.num_envs, bool)})
    history = []
    for _ in range(steps):
        seen, *_ = env.step(first_legal(seen))
        history.append(seen["observation"].copy())
    return np.array(history)


@pytest.mark.parametrize("opponent", ["random", "counter"])
def test_a_table_follows_from_its_own_seed_wherever_it_stands(opponent):
    env = zoo.vector_env(3, "quick", 2, opponent)
    env.reset(seed=[7, 8, 7])
    first, second, third = played(env, 80).swapaxes(0, 1).tolist()
    assert first == third != second
    with pytest.raises(ValueError, match="must have 3"):
        env.reset(seed=[1, 2])


def test_a_masked_reset_leaves_the_other_tables_alone():
    envs = [zoo.vector_env(3, "quick", 2, "random") for _ in range(2)]
    for env in envs:
        start, _ = env.reset(seed=[1, 2, 3])
        played(env, 5)
    seen, _ = envs[1].reset(seed=[None, 2, None], options={"reset_mask": np.array([0, 1, 0], bool)})
    assert seen["observation"][1].tolist() == start["observation"][1].tolist()
    untouched, partly_reset = (played(env, 60).swapaxes(0, 1).tolist() for env in envs)
    assert [a == b for a, b in zip(untouched, partly_reset, strict=True)] == [True, False, True]
