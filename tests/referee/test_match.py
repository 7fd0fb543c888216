import subprocess
import sys
from dataclasses import replace

import pytest

from arena.config.pace import Pace
from arena.config.terms import TimeControl
from arena.engine import Rules
from arena.local import play_match as play_in_process
from arena.referee import messages
from arena.referee.clock import Clock
from arena.referee.match import Conditions, play_match
from arena.referee.table import ForfeitError
from arena.replay.dealing import Dealing
from arena.replay.playback import rescore
from arena.replay.story import fault_in_words, tell
from tests.support.commands import bot_source
from tests.support.matches import TIGHT, play, player

FAILS_LATE = bot_source(
    "Mine.n = getattr(Mine, 'n', 0) + 1\nreturn turn.legal[0] if Mine.n < 300 else None"
)


def test_the_result_does_not_depend_on_batch_size_or_transport(tmp_path):
    bots = ("random", "search", "counter")
    over_grpc = [play(tmp_path, *bots, deals=6, rules="party", tables=n) for n in (1, 4, 64)]
    in_process = play_in_process(bots, 18, "party", seed=1)
    assert {result.replay.moves_hash() for result in over_grpc} == {in_process._replay.moves_hash()}
    assert all(result.sandboxed for result in over_grpc)


@pytest.mark.parametrize("rules", ["quick", "party"])
def test_two_halves_in_flight_play_the_same_games_as_one_whole(rules, tmp_path):
    halves, whole = (
        play(tmp_path, "random", "counter", "greedy", deals=400, rules=rules, tables=n)
        for n in (300, 200)
    )
    assert (halves.replay, halves.ranks) == (whole.replay, whole.ranks)


@pytest.mark.parametrize("rivals", [1, 2])
def test_a_fault_while_two_halves_are_in_flight_leaves_a_true_record(rivals, tmp_path):
    late = FAILS_LATE.replace("300", "3000")
    result = play(tmp_path, late, *["greedy"] * rivals, deals=400, tables=300)
    assert [result.verdict(bot) for bot in (0, 1)] == ["illegal_move", "ok"]
    assert rescore(result.replay).finish([0])[0] == result.ranks
    number = int(fault_in_words(result.replay, 0, "mine", "1").rpartition(" ")[2])
    assert sum(bool(frame["fault"]) for frame in tell(result.replay, number)["frames"]) == 1


def test_a_request_too_large_for_one_call_is_split(tmp_path, monkeypatch):
    whole = play(tmp_path, "random", "greedy")
    monkeypatch.setattr(messages, "_MAX_REQUEST_BYTES", 300)
    assert play(tmp_path, "random", "greedy").replay == whole.replay


@pytest.mark.parametrize("seats", [2, 5])
def test_copies_of_one_bot_win_equally_often_on_mirrored_deals(seats):
    assert [bot.wins for bot in play_in_process(["random"] * seats, 20 * seats).bots] == [
        20
    ] * seats


def test_a_fault_forfeits_the_games_already_won(tmp_path):
    result = play(tmp_path, FAILS_LATE, "first", deals=40, tables=2)
    assert result.rounds > 5
    assert [(tally.wins, tally.points > 0) for tally in result.tallies] == [(0, False), (80, True)]
    assert rescore(result.replay).finish([0])[0] == result.ranks


def test_a_fault_names_the_round_and_turn_that_the_replay_shows(tmp_path):
    replay = play(tmp_path, "first", FAILS_LATE, deals=40, tables=3).replay
    _, place, command = fault_in_words(replay, 1, "mine", "41").split("\n")
    number = int(command.rpartition(" ")[2])
    (frame,) = [frame for frame in tell(replay, number)["frames"] if frame["fault"]]
    assert command == f"  see it again: arena replay 41 --round {number}"
    assert (
        f"hand {' '.join(frame['hands'][frame['seat']])}, legal {' '.join(frame['legal'])}" in place
    )


def test_a_stand_in_finishes_the_seat_at_a_larger_table(tmp_path):
    result = play(tmp_path, "first", FAILS_LATE, "greedy", deals=40, tables=8)
    assert (result.rounds, result.verdict(1)) == (120, "illegal_move")
    assert set(result.ranks[1::3]) == {3}
    assert min(result.tallies[0].wins, result.tallies[2].wins) > 30
    assert rescore(result.replay).finish([1])[0] == result.ranks


def test_when_both_bots_fail_nobody_wins(tmp_path):
    assert [tally.wins for tally in play(tmp_path, "def (", "def (").tallies] == [0, 0]


def test_cpu_used_between_calls_is_charged(tmp_path):
    ponders = bot_source(
        "return turn.legal[0]",
        "import subprocess\nsubprocess.Popen([sys.executable, '-c', 'import time\\nwhile "
        "time.process_time() < 30: pass'])",
    )
    slow = bot_source("time.sleep(0.05)\nreturn turn.legal[0]")
    conditions = replace(TIGHT, time_control=TimeControl(bank=0.6, stall=30))
    result = play(tmp_path, ponders, slow, conditions=conditions)
    assert (result.verdict(0), result.verdict(1)) == ("timeout", "ok")


def test_waiting_for_a_slow_opponent_costs_a_bot_nothing(tmp_path):
    hangs_later = bot_source("time.sleep(50 * (turn.turn_number > 5))\nreturn turn.legal[0]")
    result = play(tmp_path, hangs_later, "first", "first", deals=60)
    assert [result.verdict(bot) for bot in range(3)] == ["timeout", "ok", "ok"]


def test_a_busy_machine_does_not_make_an_honest_bot_lose(tmp_path):
    # It thinks for well over the bank on the wall, but within it on the CPU.
    thinker = bot_source(
        "if not hasattr(Mine, 'done'):\n"
        "    Mine.done = time.process_time() + 0.3\n"
        "    while time.process_time() < Mine.done: pass\n"
        "return turn.legal[0]"
    )
    spin = "import time\nend = time.time() + 50\nwhile time.time() < end: pass"
    load = [
        subprocess.Popen([sys.executable, "-c", spin], start_new_session=True) for _ in range(8)
    ]
    try:
        result = play(tmp_path, thinker, "first", deals=2)
    finally:
        for process in load:
            process.kill()
            process.wait()
    assert (result.verdict(0), result.verdict(1)) == ("ok", "ok")


def test_the_clock_is_told_to_the_bot(tmp_path):
    tells = bot_source(
        "turn.note(f'{turn.increment} {0.3 < turn.time_left < 5}')\nreturn turn.legal[0]"
    )
    assert set(play(tmp_path, tells, "first", deals=2).replay.bots[0].notes.values()) == {
        "0.002 True"
    }


@pytest.mark.parametrize("batch", [1, 10, 1000])
def test_a_decision_gets_the_same_time_in_any_batch(batch):
    def spend(per_decision):
        clock = Clock(TimeControl(bank=0.1))
        clock.start()
        for call in range(1, 1000 // batch + 1):
            clock.begin_call(batch)
            clock.charge(call * (batch * per_decision + 0.001))

    spend(0.00209)
    with pytest.raises(ForfeitError, match="CPU time"):
        spend(0.00211)


def test_warming_up_is_no_part_of_a_bots_pace():
    clock, used = Clock(TimeControl()), 0.0
    clock.start()
    for call in range(20):
        clock.begin_call(50)
        used += 0.3 if call < 4 else 0.005
        clock.charge(used)
    assert clock.second_half == (500, pytest.approx(0.05))


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (bot_source("sum(range(50_000))\nreturn turn.legal[0]"), "decisions took"),
        (bot_source("time.sleep(0.0015)\nreturn turn.legal[0]"), "decisions took"),
        (bot_source(setup="time.sleep(2)"), "its start took"),
    ],
    ids=["thinks", "sleeps", "starts late"],
)
def test_a_bot_that_is_held_to_a_pace_forfeits_by_slowing_down(tmp_path, source, words):
    held = Pace(start=1, per_match=0.1, per_decision=0.0001)
    players = [replace(player(tmp_path, bot), slowest=held) for bot in (source, "first")]
    result = play_match(players, Dealing.fresh(Rules(), 2, 1, laps=100), Conditions())
    assert (result.verdict(0), result.verdict(1)) == ("timeout", "ok")
    assert words in result.replay.bots[0].fault.message


def test_sleep_is_seen_even_if_each_call_has_only_a_few_milliseconds(tmp_path):
    naps = bot_source("time.sleep(0.008)\nreturn turn.legal[0]")
    napper, other = play(tmp_path, naps, "first", deals=3, tables=1).spending
    assert other.slept_seconds < napper.slept_seconds / 10
