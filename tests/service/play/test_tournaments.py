"""Each of these runs on SQLite and on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from hashlib import sha256
from random import Random

import pytest
from sqlalchemy import update

from arena.errors import ConflictError, InputError, NotFoundError
from arena.runtime import phases, queue
from arena.runtime.ladder import Ladders
from arena.service.direct import Direct
from arena.service.play import rerating
from arena.service.results import matches
from arena.store.models import Tournament
from arena.store.results import Match, Rating, Tally
from arena.tournament.plan import read_plan
from benchmarks.contest import add_bots, claim_next, finish, finish_all
from tests.support.contests import (
    create,
    edit,
    member,
    organiser,
    play_out,
    pretend,
    pretend_all,
    report_in,
    seated,
    standings,
    tournament,
    upload,
    visitor,
)


def all_matches(arena, **filters):
    return Direct(organiser(arena)).list_matches(page_size=500, **filters).matches


def expire_leases(arena):
    with arena.db.write() as session:
        session.execute(update(Match).values(lease_ends=0))
    queue.reclaim_expired(arena)


def test_the_standings_are_the_same_in_whatever_order_matches_finish(arena):
    add_bots(arena, 4)
    in_order = play_out(arena, create(arena, games=300))
    number = create(arena, games=300)
    claims = list(iter(lambda: claim_next(arena), None))
    for claim in Random(1).sample(claims, len(claims)):
        assert finish(arena, claim)
        rerating.refresh_all(arena)
    assert play_out(arena, number) == in_order
    assert [(row.name, row.games) for row in in_order][::3] == [
        ("bot-3", 900),
        ("bot-0", 900),
    ]


def test_a_replay_opens_as_it_is_played_and_the_seed_stays_secret_until_the_end(arena):
    add_bots(arena, 3)
    number = create(arena, seed="")
    finish_all(arena, most=1)
    running = tournament(arena, number)
    assert (running.seed, matches.replay_of(visitor(arena), 1).dealing.games) == ("", 40)
    play_out(arena, number)
    assert sha256(tournament(arena, number).seed.encode()).hexdigest() == running.seed_hash


def test_a_mirrored_match_of_an_earlier_release_stays_closed_until_the_end(arena):
    add_bots(arena, 3)
    number = create(arena)
    finish_all(arena, most=1)
    with arena.db.write() as session:
        session.execute(update(Match).filter_by(id=1).values(times_dealt=0))
    with pytest.raises(ConflictError, match="when the tournament finishes"):
        matches.replay_of(visitor(arena), 1)
    play_out(arena, number)
    assert matches.replay_of(visitor(arena), 1).dealing.games == 40


def test_workers_at_once_never_share_a_match(arena):
    add_bots(arena, 9)
    create(arena, games=2)
    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(finish_all, [arena] * 4)) == 36


def test_a_match_is_recorded_once_and_only_by_the_holder_of_its_lease(arena):
    add_bots(arena, 2)
    create(arena)
    frozen = claim_next(arena)
    queue.reclaim_expired(arena)
    assert claim_next(arena) is None
    expire_leases(arena)
    successor = claim_next(arena)
    assert not queue.is_held(arena, frozen)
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
        queue.fail(arena, claim_next(arena), "no space left")
    phases.advance_all(arena)
    assert [
        view.state
        for view in Direct(replace(visitor(arena), still_wanted=lambda: True)).watch_tournament(
            tournament_id=number
        )
    ] == ["stalled"]
    (parked,) = Direct(organiser(arena)).get_status().parked
    assert dict(parked) == {"match_id": 1, "what": "match 1", "error": "no space left"}
    assert Direct(visitor(arena)).get_match(match_id=1).error == ""
    assert Direct(organiser(arena)).retry_parked(match_id=1).retried == 1
    assert [row.faults for row in play_out(arena, number)] == [0, 0]


def test_cancel_stops_play_and_resume_finishes_it(arena):
    add_bots(arena, 4)
    number = create(arena)
    finish_all(arena, most=2)
    running = claim_next(arena)
    Direct(organiser(arena)).cancel_tournament(tournament_id=number)
    assert not queue.is_held(arena, running)
    expire_leases(arena)
    assert (claim_next(arena), tournament(arena, number).state) == (None, "cancelled")
    Direct(organiser(arena)).resume_tournament(tournament_id=number)
    assert {row.games for row in play_out(arena, number)} == {120}


def test_one_bot_takes_at_most_half_the_workers_while_others_wait(arena):
    names = add_bots(arena, 12)
    report_in(arena, places=4)
    create(arena, format="gauntlet")
    create(arena, bots=names[4:])
    assert ["bot-0" in seated(arena, claim_next(arena)) for _ in range(4)] == [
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
    estimate = (
        Direct(organiser(arena))
        .create_tournament(plan=read_plan({"games": 40} | plan), dry_run=True)
        .estimate
    )
    assert all_matches(arena) == []
    assert len(play_out(arena, create(arena, **plan))) == 8
    played = all_matches(arena)
    assert (len(played), estimate.matches, estimate.games) == (
        count,
        count,
        sum(m.games for m in played),
    )


def test_until_settled_plays_on_only_between_neighbours(arena):
    names = add_bots(arena, 8)
    final = play_out(
        arena,
        create(arena, bots=[names[0], *names[6:]], games=200, until_settled=True, budget=50_000),
    )
    assert [(row.name, row.tied_with_next) for row in final] == [
        (f"bot-{n}", False) for n in (7, 6, 0)
    ]
    assert final[0].games > 1000 > final[2].games


def test_a_disqualification_and_a_rebuild_give_exact_standings(arena):
    add_bots(arena, 4)
    number = create(arena, games=200)
    before = play_out(arena, number), standings(arena)
    Direct(organiser(arena)).disqualify_bot(bot="bot-3", undo=False)
    for rows in (standings(arena, number), standings(arena)):
        assert [(row.name, row.games) for row in rows] == [(f"bot-{n}", 400) for n in (2, 1, 0)]
    struck = Direct(visitor(arena)).get_leaderboard(tournament_id=number).disqualified
    assert [(bot.name, bot.version) for bot in struck] == [("bot-3", 1)]
    Direct(organiser(arena)).disqualify_bot(bot="bot-3", undo=True)
    with arena.db.write() as session:
        session.execute(update(Rating).values(figures={"games": 0}))
    Direct(organiser(arena)).rebuild_ratings()
    assert (standings(arena, number), standings(arena)) == before


def test_a_board_takes_no_other_terms_and_no_deal_twice(arena):
    add_bots(arena, 3)
    play_out(arena, create(arena))
    before = standings(arena)
    play_out(arena, create(arena, preset="party"))
    play_out(arena, create(arena, seats=3))
    play_out(arena, create(arena, bank=0.05, seed=2))
    play_out(arena, create(arena, increment=0.5, seed=3))
    play_out(arena, create(arena))
    assert len(Direct(visitor(arena)).list_boards().boards) == 5
    assert standings(arena) == before


def test_a_newcomer_is_placed_beside_a_large_tournament(arena):
    add_bots(arena, 12)
    Ladders(arena).tend()
    finish_all(arena)
    create(arena)
    (newcomer,) = add_bots(arena, 1)
    assert (standings(arena)[-1].name, standings(arena)[-1].games) == (newcomer, 0)
    report_in(arena, places=10)
    Ladders(arena).tend()
    Ladders(arena).tend()
    # The tournament is owed a third of the workers, and gets no more.
    order = [newcomer in seated(arena, claim_next(arena)) for _ in range(9)]
    assert order == [False] * 4 + [True] * 4 + [False]


def play_ladder(arena, visits=6, broken=""):
    report_in(arena, places=2)
    ladders = Ladders(arena)
    for _ in range(visits):
        ladders.tend()
        while claim := claim_next(arena):
            if broken in seated(arena, claim):
                queue.fail(arena, claim, "its files are damaged")
            else:
                finish(arena, claim)
        rerating.refresh_all(arena)


def test_the_ladder_plays_until_each_bot_has_its_quota(arena):
    edit(arena, ladder_games=6000)
    add_bots(arena, 3)
    play_ladder(arena)
    played = len(all_matches(arena))
    play_ladder(arena, visits=1)
    assert len(all_matches(arena)) == played
    assert 6000 <= min(row.games for row in standings(arena)) < 7000  # within one match of it
    assert [row.name for row in standings(arena)] == ["bot-2", "bot-1", "bot-0"]


def test_a_bot_whose_matches_park_sits_out_and_the_ladder_plays_on(arena):
    edit(arena, ladder_games=12_000)
    add_bots(arena, 4)
    play_ladder(arena, visits=8, broken="bot-0")
    assert [row.games >= 12_000 for row in standings(arena)] == [True, True, True, False]
    assert len(Direct(organiser(arena)).get_status().parked) == 6


@pytest.mark.parametrize("leaves_by", ["a new version", "retiring"])
def test_games_against_a_version_that_has_left_stay_as_evidence(arena, leaves_by):
    add_bots(arena, 2)
    play_out(arena, create(arena, games=3000))
    before, _ = standings(arena)
    if leaves_by == "retiring":
        Direct(organiser(arena)).retire_version(bot="bot-0")
    else:
        upload(organiser(arena), name="bot-0", team="main-bot-0")
        pretend_all(arena)
    leader, *others = standings(arena)
    assert (leader.name, leader.games, leader.score) == ("bot-1", 3000, before.score)
    assert [(row.version, row.games) for row in others] in ([], [(2, 0)])


def test_a_final_waits_for_uploads_made_in_time_and_for_no_later_one(arena):
    ada, bo, cy, di = (member(arena, name) for name in ("ada", "bo", "cy", "di"))
    upload(ada), upload(bo)
    pretend_all(arena)
    upload(ada, "better"), upload(bo, "broken"), upload(cy), upload(di, "broken")
    edit(arena, deadline="2001-01-01")
    created = Direct(organiser(arena)).create_tournament(plan=read_plan({"games": 4}))
    assert created.warnings == ["it waits for uploads that are still being tested: 4"]
    upload(organiser(arena), "too late", team="cy")
    claims = list(iter(lambda: claim_next(arena), None))
    for claim, passes in zip(claims[::-1], (True, False, True, False, True), strict=True):
        waiting = tournament(arena, 1)
        assert (waiting.state, waiting.matches, waiting.waiting_for > 0) == ("running", 0, True)
        pretend(arena, claim, passes)
        phases.advance_all(arena)
    assert {(row.label, row.version) for row in play_out(arena, 1)} == {
        ("ada/mine", 2),
        ("bo/mine", 1),
        ("cy/mine", 1),
    }
    assert tournament(arena, 1).notes == [
        "bo/mine v2 did not qualify, so an earlier version plays.",
        "di/mine v1 did not qualify, so the bot is left out.",
    ]


def test_a_tournament_that_cannot_go_on_says_why_and_holds_up_no_other(arena):
    upload(member(arena, "ada")), upload(member(arena, "bo"))
    create(arena)
    pretend_all(arena, passes=False)
    add_bots(arena, 2)
    assert len(play_out(arena, create(arena))) == 2
    stalled = tournament(arena, 1)
    assert (stalled.state, stalled.error) == ("stalled", "2 seats need at least 2 bots, not 0")
    assert [parked.what for parked in Direct(organiser(arena)).get_status().parked] == [
        "tournament 1"
    ]


def test_a_parked_upload_stalls_the_tournament_that_waits_for_it(arena):
    add_bots(arena, 2)
    upload(member(arena, "ada"))
    number = create(arena)
    for _ in range(queue.MAX_ATTEMPTS):
        queue.fail(arena, claim_next(arena), "no space left")
    phases.advance_all(arena)
    assert tournament(arena, number).state == "stalled"
    Direct(organiser(arena)).resume_tournament(tournament_id=number)
    assert len(play_out(arena, number)) == 3


def test_swiss_at_three_seats_finishes_when_a_disqualification_leaves_two_teams(arena):
    ada = member(arena, "ada")
    upload(ada, name="one"), upload(ada, name="two")
    upload(member(arena, "bo")), upload(member(arena, "cy"))
    pretend_all(arena)
    number = create(arena, format="swiss", seats=3, games=3)
    Direct(organiser(arena)).disqualify_bot(bot="cy/mine")
    assert (len(play_out(arena, number)), tournament(arena, number).state) == (3, "finished")


def test_damaged_results_fail_only_their_own_standings(arena):
    add_bots(arena, 2)
    damaged, sound = create(arena, preset="party"), create(arena)
    finish_all(arena)
    with arena.db.write() as session:
        own = session.get(Tournament, damaged).standings_id
        session.execute(update(Tally).filter_by(standings_id=own).values(counts="junk"))
    assert (
        [row.games for row in play_out(arena, sound)]
        == [40, 40]
        == [row.games for row in standings(arena)]
    )
    assert tournament(arena, damaged).state == "stalled"
    assert (
        "could not be computed"
        in Direct(visitor(arena)).get_leaderboard(tournament_id=damaged).error
    )


def test_lists_come_in_pages_and_can_be_filtered(arena):
    add_bots(arena, 5)
    create(arena)
    first = Direct(visitor(arena)).list_matches(page_size=6)
    rest = Direct(visitor(arena)).list_matches(page_size=6, page_token=first.next_page_token)
    assert [match.id for match in first.matches + rest.matches] == list(range(10, 0, -1))
    assert rest.next_page_token == ""
    assert [len(all_matches(arena, bot="bot-1", opponent=rival)) for rival in ("", "BOT-2")] == [
        4,
        1,
    ]
    with pytest.raises(InputError, match="page token"):
        Direct(visitor(arena)).list_matches(page_size=6, page_token="1; drop")
    with pytest.raises(InputError, match="match_id"):
        Direct(visitor(arena)).get_match(match_id=2**70)


def test_pruning_keeps_results_and_unfinished_tournaments(arena):
    add_bots(arena, 3)
    number = create(arena)
    before = play_out(arena, number)
    create(arena)
    finish_all(arena, most=1)
    assert [
        Direct(organiser(arena)).prune_replays(older_than_days=days).pruned for days in (1, 0)
    ] == [0, 3]
    Direct(organiser(arena)).rebuild_ratings()
    assert standings(arena, number) == before
    with pytest.raises(NotFoundError, match="pruned"):
        matches.replay_of(visitor(arena), 1)


def test_only_the_very_same_tournament_of_paid_moves_is_gone_on_with(arena):
    staff = organiser(arena)
    trusting = Direct(replace(staff, caller=replace(staff.caller, unconfined=True)))
    ann, bob, cy = add_bots(arena, 3)

    def begin(bots, **more):
        plan = read_plan({"bots": bots, "games": 2, "move_seconds": 5} | more)
        return trusting.create_tournament(plan=plan).tournament.id

    field, turned = [ann, bob, cy], [bob, cy, ann]
    assert [begin(field), begin(turned), begin(field, stage=True)] == [1, 1, 2]
    gauntlets = field, turned, [ann, cy, bob]
    assert [begin(bots, format="gauntlet") for bots in gauntlets] == [3, 4, 3]
    assert [begin(field, move_seconds=None) for _ in range(2)] == [5, 6]
