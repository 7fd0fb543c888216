"""The list of rounds, the story of a round and the match's result all say the same."""

import json
from collections import Counter
from dataclasses import replace

import pytest

from arena.engine import Rules
from arena.local import play_match
from arena.referee.parallel import play_in_parts
from arena.replay.dealing import Dealing
from arena.replay.file import Replay
from arena.replay.outcomes import list_rounds
from arena.replay.story import tell
from tests.support.commands import bot_source
from tests.support.matches import TIGHT, play, player

EVERYTHING = slice(None)
# Every move that the bot itself makes has a note.
TIRES = bot_source(
    "Mine.n = getattr(Mine, 'n', 0) + 1\nassert Mine.n < 60\nturn.note('own')\nreturn turn.legal[0]"
)


def rounds_and_stories(replay):
    rounds, _ = list_rounds(replay, "", "", EVERYTHING)
    stories = [tell(replay, each.number) for each in rounds]
    for each, story in zip(rounds, stories, strict=True):
        assert (each.winner, each.game_winners) == (story["winner"], story["game_winners"])
    return rounds, stories


def test_over_a_game_of_many_rounds_scores_run_on_and_lost_means_the_round():
    match = play_match(
        ["greedy", "random"], 2, Rules.preset("classic").with_options({"target": 200})
    )
    rounds, stories = rounds_and_stories(match._replay)
    lost, total = list_rounds(match._replay, "greedy", "", EVERYTHING)
    told_as_lost = [
        s["round"] for s in stories if "random wins" in s["frames"][-1]["events"][-1]["public"]
    ]
    assert [each.number for each in lost] == told_as_lost
    assert 0 < total < len(rounds)
    game = [story for story in stories if story["game"] == 2]
    scores = [0, 0]
    for number, story in enumerate(game, 1):
        assert story["heading"] == f"Game 2 of 2, its round {number} of {len(game)}"
        assert story["frames"][0]["scores"] == scores
        scores = story["frames"][-1]["scores"]
    leader = game[-1]["names"][scores.index(max(scores))]
    assert (max(scores) >= 200, game[-1]["ending"][-1]) == (True, f"The game is won by {leader}.")


def test_a_forfeit_at_two_seats_is_announced_where_play_stops(tmp_path):
    replay = play(tmp_path, TIRES, "greedy", deals=8, tables=3).replay
    rounds, stories = rounds_and_stories(replay)
    assert {each.winner for each in rounds} >= {"", "greedy"}
    for story in stories:
        assert story["notices"] == [
            "mine forfeited this match (crash), so it loses every game of it."
        ]
        assert story["ending"][-1] == "After the forfeit, the game counts as won by greedy."
        assert ("The round stops here" in story["ending"][0]) == (not story["winner"])


@pytest.mark.parametrize("workers", [1, 2])
def test_a_stand_ins_moves_are_never_shown_as_the_bots(tmp_path, workers):
    players = [player(tmp_path, bot) for bot in (TIRES, "greedy", "first")]
    few_tables = replace(TIGHT, tables_at_once=4)
    result = play_in_parts(players, Dealing(Rules(), 3, 1, 16), few_tables, workers, int)
    rounds, stories = rounds_and_stories(Replay.from_bytes(result.replay.to_bytes()))
    credited = Counter(name for each in rounds for name in each.game_winners)
    assert [credited[p.name] for p in players] == [tally.wins for tally in result.tallies]
    choices = {
        (frame["names"][frame["seat"]], frame["stand_in"], frame["note"])
        for story in stories
        for frame in story["frames"]
        if len(frame["legal"]) > 1 and story["names"][frame["seat"]] == "mine"
    }
    assert choices == {("mine", False, "own"), ("stand-in for mine", True, "")}
    assert "stand-in for mine plays" in json.dumps(stories[-1]["frames"])


def test_a_replay_from_before_takeovers_were_recorded_says_what_it_cannot_know(tmp_path):
    replay = play(tmp_path, TIRES, "greedy", "first", deals=12).replay
    old = replay.with_bots([replace(bot, takeovers=None) for bot in replay.bots])
    assert "does not say which of mine's moves" in tell(old, 1)["notices"][1]
    assert "stand-in for mine" in tell(old, 2)["frames"][0]["names"]
