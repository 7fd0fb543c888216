import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from arena import zoo
from arena.engine import Card, Color, EventKind, Move, Rules, sample_round
from arena.local import load_turn, make_turn, play_match
from arena.replay.story import tell
from arena.sdk import Bot
from tests.support.tables import deal, turn_of


class First(Bot):
    def decide(self, turn):
        return turn.legal[0]


def test_a_turn_prints_readably():
    turn = make_turn("G7 R2 B9", top="R7", seats=3)
    assert repr(turn) == "<Turn: seat 0, turn, top R7, hand R2 G7 B9, legal R2 G7 draw>"
    assert (turn.next_seat, turn.plays, turn.unseen()[Card.RED_7]) == (
        1,
        [Move.RED_2, Move.GREEN_7],
        1,
    )
    assert turn.unseen().total() == 104


def test_a_seat_lacks_a_colour_after_drawing_on_it_until_it_draws_again():
    table = deal("R1 R2 G2 G3", "Y1 B5", top="R7", pile="B1 B3").play("R1", "draw")
    assert turn_of(table).lacks(1) == {Color.RED}
    table = deal("R1 R+2 G2 G3", "Y1 B5", top="R7", pile="B3").play("R1", "draw", "R+2")
    assert turn_of(table).lacks(1) == set()


def test_a_challenge_shows_what_a_hand_lacks():
    table = deal("W+4 B3 Y5", "G1", "B1 B2 B4", top="R7").play("W+4:blue", "challenge", "B1", "B3")
    assert turn_of(table).lacks(0) == {Color.RED, Color.GREEN}


def test_one_instance_follows_a_whole_game_and_hears_every_round_end():
    games = []

    class Listener(First):
        def __init__(self):
            self.ends, self.heard, self.luck = [], [], self.rng.random()
            games.append(self)

        def decide(self, turn):
            self.heard += turn.events
            assert (turn.history, turn.round) == (tuple(self.heard), len(self.ends) + 1)
            assert sample_round(turn.view(), self.rng).legal == turn.legal
            return turn.legal[0]

        def round_ended(self, end):
            assert end.events[-1].kind is EventKind.ROUND_WON
            self.ends.append(end)
            self.heard = []

    match = play_match([Listener, "random"], 4, Rules(scoring="points", target=100))
    assert sum(len(game.ends) for game in games) == match.rounds
    assert [[bool(end.ranks) for end in game.ends].index(True) + 1 for game in games] == [
        len(g.ends) for g in games
    ]
    assert len({game.luck for game in games}) == 4


def test_the_batch_hook_gets_all_tables_at_once():
    sizes = []

    class Batched(Bot):
        @classmethod
        def decide_batch(cls, bots, turns):
            sizes.append(len(turns))
            return [turn.legal[0] for turn in turns]

    assert (
        play_match([Batched, "random"], 100)._replay.games
        == play_match([First, "random"], 100)._replay.games
    )
    assert max(sizes) > 20


def test_a_bot_can_opt_out_of_calling_uno_and_is_then_caught():
    class Silent(First):
        def decide(self, turn):
            turn.skip_uno_call()
            turn.note("hush")
            return turn.legal[0]

    replay = play_match([Silent, "random"], 20)._replay
    frames = [frame for number in range(1, 21) for frame in tell(replay, number)["frames"]]
    assert "random catches Silent not calling UNO" in [
        line["public"] for f in frames for line in f["events"]
    ]
    assert {frame["note"] for frame in frames} == {"", "hush"}


def test_any_turn_of_a_replay_loads_as_the_bot_saw_it(tmp_path):
    seen = []

    class Recorder(First):
        def decide(self, turn):
            seen.append((turn.view(), turn.events, turn.scores))
            return turn.legal[0]

    match = play_match([Recorder, Recorder], 2, "party")
    match.save_replay(tmp_path / "m.replay")
    asked = [
        n for n, frame in enumerate(tell(match._replay, 1)["frames"], 1) if len(frame["legal"]) > 1
    ]
    turns = [load_turn(tmp_path / "m.replay", round=1, move=number) for number in asked]
    assert [(turn.view(), turn.events, turn.scores) for turn in turns] == seen[: len(asked)]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("rules", "seats"), [("quick", 2), ("party", 5)])
def test_the_environment_passes_pettingzoos_own_tests(rules, seats, capsys):
    api_test(zoo.env(rules, seats), num_cycles=400)
    seed_test(lambda: zoo.env(rules, seats), num_cycles=100)
    assert "Passed API test" in capsys.readouterr().out


def test_a_policy_for_the_environment_plays_as_a_bot():
    def lowest_action(observation):
        return np.flatnonzero(observation["action_mask"])[0]

    environment, rewards = zoo.env(), []
    environment.reset(seed=1)
    for _ in environment.agent_iter():
        observation, reward, over, _, _ = environment.last()
        rewards += [reward] * over
        environment.step(None if over else lowest_action(observation))
    assert sorted(rewards) == [-1, 1]
    assert [bot.wins for bot in play_match([zoo.as_bot(lowest_action), "first"], 20).bots] == [
        10,
        10,
    ]
