"""Each of these runs on SQLite and on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from hashlib import sha256
from random import Random

import pytest
from sqlalchemy import update

from arena.errors import ConflictError, InputError, NotFoundError
from arena.service import bots, jobs, ladder, matches, operations, queue, rerating, tournaments
from arena.service.context import ANYONE, Arena, Page
from arena.store.models import Match, Rating
from benchmarks.contest import add_bots, finish, finish_all
from tests.support.contests import create, organiser, play_out, report_in, table


def all_matches(arena, **filters):
    return matches.list_matches(arena, organiser(arena), Page(500), **filters)["matches"]


def expire_leases(arena):
    with arena.db.write() as session:
        session.execute(update(Match).values(lease_ends=0))
    queue.reclaim_expired(arena)


def seated(arena, claim):
    return {bot.name for bot in jobs.load_match(arena, claim).seated}


def test_the_table_is_the_same_in_whatever_order_matches_finish(arena):
    add_bots(arena, 4)
    in_order = play_out(arena, create(arena, games=300))
    number = create(arena, games=300)
    claims = list(iter(lambda: queue.claim(arena), None))
    for claim in Random(1).sample(claims, len(claims)):
        assert finish(arena, claim)
        rerating.refresh_all(arena)
    assert play_out(arena, number) == in_order
    assert [(row["name"], row["games"]) for row in in_order][::3] == [
        ("bot-3", 900),
        ("bot-0", 900),
    ]


def test_the_seed_and_the_replays_stay_secret_until_the_end(arena):
    add_bots(arena, 3)
    number = create(arena, seed="")
    finish_all(arena, most=1)
    running = tournaments.get(arena, number)
    assert running["seed"] == ""
    with pytest.raises(ConflictError, match="when the tournament finishes"):
        matches.replay_of(arena, ANYONE, 1)
    play_out(arena, number)
    assert (
        sha256(tournaments.get(arena, number)["seed"].encode()).hexdigest() == running["seed_hash"]
    )
    assert matches.replay_of(arena, ANYONE, 1).dealing.games == 40


def test_workers_at_once_never_share_a_match(arena):
    add_bots(arena, 9)
    create(arena, games=2)
    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(finish_all, [arena] * 4)) == 36


def test_a_match_is_recorded_once_and_only_by_the_holder_of_its_lease(arena):
    add_bots(arena, 2)
    create(arena)
    frozen = queue.claim(arena)
    queue.reclaim_expired(arena)
    assert queue.claim(arena) is None
    expire_leases(arena)
    successor = queue.claim(arena)
    assert not queue.heartbeat(arena, "frozen", True, frozen)
    assert [finish(arena, claim) for claim in (frozen, successor, successor, frozen)] == [
        False,
        True,
        False,
        False,
    ]


def test_a_match_that_keeps_failing_is_parked_and_can_be_retried(arena):
    add_bots(arena, 2)
    number = create(arena)
    for _ in range(queue.MAX_ATTEMPTS):
        queue.fail(arena, queue.claim(arena), "no space left")
    tournaments.advance_all(arena)
    assert [view["state"] for view in tournaments.watch(arena, number, lambda: True)] == ["stalled"]
    assert operations.measurements(arena)["parked"] == [
        {"match_id": 1, "what": "match 1", "error": "no space left"}
    ]
    assert matches.get(arena, ANYONE, 1)["error"] == ""
    assert operations.retry_parked(arena, organiser(arena), 1) == {"retried": 1}
    assert [row["faults"] for row in play_out(arena, number)] == [0, 0]


def test_cancel_stops_play_and_resume_finishes_it(arena):
    add_bots(arena, 4)
    number = create(arena)
    finish_all(arena, most=2)
    queue.claim(arena)
    tournaments.cancel(arena, organiser(arena), number)
    expire_leases(arena)
    assert (queue.claim(arena), tournaments.get(arena, number)["state"]) == (None, "cancelled")
    tournaments.resume(arena, organiser(arena), number)
    assert {row["games"] for row in play_out(arena, number)} == {120}


def test_one_bot_takes_at_most_half_the_workers_while_others_wait(arena):
    names = add_bots(arena, 12)
    report_in(arena, workers=4)
    create(arena, format="gauntlet")
    create(arena, bots=names[4:])
    assert ["bot-0" in seated(arena, queue.claim(arena)) for _ in range(4)] == [
        True,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("plan", "count"),
    [
        ({"format": "gauntlet"}, 7),
        ({"format": "swiss", "swiss_rounds": 3}, 12),
        ({"seats": 7, "games": 42}, 48),
    ],
)
def test_formats_play_what_the_dry_run_says(arena, plan, count):
    add_bots(arena, 8)
    estimate = tournaments.create(arena, organiser(arena), {"games": 40} | plan, dry_run=True)[
        "estimate"
    ]
    assert all_matches(arena) == []
    assert len(play_out(arena, create(arena, **plan))) == 8
    played = all_matches(arena)
    assert (len(played), estimate["matches"], estimate["games"]) == (
        count,
        count,
        sum(m["games"] for m in played),
    )


def test_until_settled_plays_on_only_between_neighbours(arena):
    names = add_bots(arena, 8)
    final = play_out(
        arena,
        create(arena, bots=[names[0], *names[6:]], games=200, until_settled=True, budget=50_000),
    )
    assert [(row["name"], row["tied_with_next"]) for row in final] == [
        (f"bot-{n}", False) for n in (7, 6, 0)
    ]
    assert final[0]["games"] > 1000 > final[2]["games"]


def test_a_disqualification_and_a_rebuild_give_exact_tables(arena):
    add_bots(arena, 4)
    number = create(arena, games=200)
    before = play_out(arena, number), table(arena)
    bots.disqualify(arena, organiser(arena), "bot-3", undo=False)
    for standings in (table(arena, number), table(arena)):
        assert [(row["name"], row["games"]) for row in standings] == [
            (f"bot-{n}", 400) for n in (2, 1, 0)
        ]
    bots.disqualify(arena, organiser(arena), "bot-3", undo=True)
    with arena.db.write() as session:
        session.execute(update(Rating).values(mu=0))
    rerating.rebuild(arena, organiser(arena))
    assert (table(arena, number), table(arena)) == before


def test_ratings_never_mix_rule_sets_or_table_sizes(arena):
    add_bots(arena, 3)
    play_out(arena, create(arena))
    before = table(arena)
    play_out(arena, create(arena, preset="party"))
    play_out(arena, create(arena, seats=3))
    assert table(arena) == before


def test_a_newcomer_is_placed_ahead_of_a_large_tournament(arena):
    add_bots(arena, 12)
    ladder.tend(arena)
    finish_all(arena)
    create(arena)
    (newcomer,) = add_bots(arena, 1)
    assert (table(arena)[-1]["name"], table(arena)[-1]["games"]) == (newcomer, 0)
    report_in(arena, workers=10)
    ladder.tend(arena)
    ladder.tend(arena)
    assert [newcomer in seated(arena, queue.claim(arena)) for _ in range(5)] == [True] * 4 + [False]


def test_the_ladder_plays_until_each_bot_has_its_quota(arena):
    with closing(Arena(arena.settings.model_copy(update={"ladder_games": 6000}))) as small:
        add_bots(small, 3)
        report_in(small, workers=2)
        for _ in range(6):
            ladder.tend(small)
            last = finish_all(small)
            rerating.refresh_all(small)
        assert (last, min(row["games"] for row in table(small))) == (0, 6000)
        assert [row["name"] for row in table(small)] == ["bot-2", "bot-1", "bot-0"]


def test_lists_come_in_pages_and_can_be_filtered(arena):
    add_bots(arena, 5)
    create(arena)
    first = matches.list_matches(arena, ANYONE, Page(6))
    rest = matches.list_matches(arena, ANYONE, Page(6, first["next_page_token"]))
    assert [match["id"] for match in first["matches"] + rest["matches"]] == list(range(10, 0, -1))
    assert rest["next_page_token"] == ""
    assert [len(all_matches(arena, bot="bot-1", opponent=rival)) for rival in ("", "BOT-2")] == [
        4,
        1,
    ]
    with pytest.raises(InputError, match="page token"):
        matches.list_matches(arena, ANYONE, Page(6, "1; drop"))
    with pytest.raises(NotFoundError):
        matches.get(arena, ANYONE, 2**70)


def test_pruning_keeps_results_and_unfinished_tournaments(arena):
    add_bots(arena, 3)
    number = create(arena)
    before = play_out(arena, number)
    create(arena)
    finish_all(arena, most=1)
    assert [operations.prune(arena, organiser(arena), days)["pruned"] for days in (1, 0)] == [0, 3]
    rerating.rebuild(arena, organiser(arena))
    assert table(arena, number) == before
    with pytest.raises(NotFoundError, match="pruned"):
        matches.replay_of(arena, ANYONE, 1)
