"""No stored match deals the same cards twice. The bots here are real, and in the sandbox."""

from collections import Counter
from contextlib import closing

import pytest

from arena.engine.round import position_of
from arena.replay.file import Replay
from arena.replay.playback import rescore
from arena.replay.story import tell
from arena.runtime import phases, queue
from arena.runtime.jobs.matches import load_match
from arena.runtime.ladder import Ladders
from arena.service.direct import Direct
from arena.service.play import rerating
from arena.service.results import matches
from benchmarks.contest import add_bots, claim_next
from tests.support.commands import bot_source
from tests.support.contests import (
    create,
    edit,
    member,
    organiser,
    sqlite_arena,
    standings,
    tournament,
    upload,
    visitor,
    work,
)

# It says when it starts, and which seats it is given.
TELLS = bot_source(
    "if turn.seat not in seats: seats.add(turn.seat), print('seat', turn.seat)\n"
    "return turn.legal[0]",
    setup="seats = set(); print('started')",
)


@pytest.fixture
def arena(tmp_path):
    with closing(sqlite_arena(tmp_path)) as own:
        yield own


def enter(arena, *names, **terms):
    edit(arena, preset="quick", ladder_games=0, **terms)
    for name in names:
        upload(member(arena, name), f"{TELLS}# {name}", name)
    work(arena)


def play(arena, **plan):
    number = create(arena, **plan)
    while tournament(arena, number).state == "running":
        work(arena)
        phases.advance_all(arena)
    return number


def replays(arena, **filters):
    staff = Direct(organiser(arena))
    listed = sorted(staff.all_matches(**filters), key=lambda match: match.id)
    return [Replay.from_bytes(staff.get_replay(match_id=match.id).replay) for match in listed]


def first_rounds(replay):
    return [replay.dealing.new_game(deal).round for deal in range(replay.dealing.deals)]


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.journey
def test_no_two_games_of_any_stored_matches_share_their_cards(arena, seats):
    enter(arena, "ada", "bo", "cy", seats=seats)
    Ladders(arena).tend()
    Direct(organiser(arena)).create_challenge(bot="ada", rival="bo", games=30)
    play(arena, games=30, until_settled=True, budget=200)
    played = replays(arena)
    shuffles = [position_of(state).key for replay in played for state in first_rounds(replay)]
    assert len(set(shuffles)) == len(shuffles) == sum(replay.dealing.games for replay in played)
    assert all(tell(replay, 1)["twins"] == [] for replay in played)


def test_a_challenge_that_plays_on_keeps_each_bot_in_one_seat_and_one_process(arena):
    enter(arena, "ada", "bo")
    staff = Direct(organiser(arena))
    match = staff.create_challenge(bot="ada", rival="bo", games=100, until_settled=True)
    work(arena)
    (replay,) = replays(arena)
    assert rescore(replay).rounds == staff.get_match(match_id=match.id).games > 100
    printed = [log.output for bot in ("ada", "bo") for log in staff.list_logs(bot=bot).logs]
    assert printed == ["started\nseat 0\n", "started\nseat 1\n"]


@pytest.mark.parametrize("seats", [2, 3, 10])
def test_each_seat_begins_equally_often(arena, seats):
    add_bots(arena, seats)
    create(arena, games=seats * 500, seats=seats)
    dealing = load_match(arena, claim_next(arena)).dealing
    begins = Counter()
    for deal in range(dealing.deals):
        state = dealing.new_game(deal).round
        if state.top.symbol < 10:
            assert state.to_move == deal % seats
            begins[state.to_move] += 1
    assert (dealing.games % seats, len(begins)) == (0, seats)


def test_a_match_that_is_begun_again_is_dealt_anew_and_says_so(arena):
    enter(arena, "ada", "bo")
    create(arena, games=10)
    seeds = []
    for interrupt in (queue.give_back, lambda *held: queue.fail(*held, "the disk is full")):
        seeds.append(load_match(arena, claim := claim_next(arena)).dealing.seed)
        interrupt(arena, claim)
    work(arena)
    replay = matches.replay_of(visitor(arena), 1)
    assert len({1, *seeds, replay.dealing.seed}) == 4
    assert (replay.attempt, tell(replay, 1)["heading"]) == (3, "Game 1 of 10 in attempt 3")


def test_a_seed_repeats_a_tournament_and_its_games_count_once(arena):
    enter(arena, "ada", "bo", "cy")
    first, again, other = (play(arena, games=20, seed=seed) for seed in "112")
    assert replays(arena, tournament_id=first) == replays(arena, tournament_id=again)
    assert replays(arena, tournament_id=first) != replays(arena, tournament_id=other)
    rerating.refresh_all(arena)
    assert [row.games for row in standings(arena)] == [2 * 2 * 20] * 3
