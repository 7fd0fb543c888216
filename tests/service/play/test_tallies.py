"""The tallies that recording keeps are those that the matches give. On both databases."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select, update

from arena.runtime.ladder import Ladders
from arena.service.contests import operations
from arena.service.direct import Direct
from arena.service.play import rerating, staleness, tallying
from arena.store.models import Standings
from arena.store.results import Tally
from benchmarks.contest import add_bots, claim_next, finish, finish_all
from tests.support.contests import (
    create,
    edit,
    organiser,
    play_out,
    report_in,
    standings,
    visitor,
)


def stored(arena):
    with arena.db.read() as session:
        return set(session.execute(select(Tally.standings_id, Tally.seats, Tally.counts)))


def games_on_the_board(arena):
    """Returns what the staff and a visitor see, once a rebuild has been found to change nothing."""
    rerating.refresh_all(arena)
    kept = stored(arena)
    with arena.db.write() as session:
        session.execute(Tally.__table__.delete())
    Direct(organiser(arena)).rebuild_ratings()
    assert stored(arena) == kept
    return tuple(Direct(who(arena)).get_leaderboard().games for who in (organiser, visitor))


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.journey
def test_they_match_a_recount_after_every_kind_of_change(arena, seats):
    edit(arena, seats=seats, preset="quick", freeze="2999-01-01")
    add_bots(arena, 4)
    size, staff = 40 * (6 if seats == 2 else 1), Direct(organiser(arena))
    play_out(arena, create(arena))
    assert games_on_the_board(arena) == (size, size)
    play_out(arena, create(arena))
    assert games_on_the_board(arena) == (size, size)
    # At two seats the first half of each match is a repeat.
    play_out(arena, create(arena, games=80) if seats == 2 else create(arena, seed=9))
    assert games_on_the_board(arena) == (2 * size, 2 * size)
    create(arena, seed=2)
    finish_all(arena, broken={"bot-1"})
    play_out(arena, 3)
    assert games_on_the_board(arena) == (3 * size, 3 * size)

    play_out(arena, on_stage := create(arena, seed=3, stage=True))
    assert games_on_the_board(arena) == (3 * size, 3 * size)
    for _ in range(2):
        staff.reveal_tournament(tournament_id=on_stage)
        assert games_on_the_board(arena) == (4 * size, 4 * size)

    edit(arena, freeze="2001-01-01")
    play_out(arena, final := create(arena, seed=4))
    assert games_on_the_board(arena) == (5 * size, size)  # what has been revealed
    Direct(organiser(arena)).show_scene(tournament_id=final, scene=1)
    edit(arena, freeze="2999-01-01")
    assert games_on_the_board(arena) == (4 * size, 4 * size)
    staff.reveal_tournament(tournament_id=final)
    assert games_on_the_board(arena) == (5 * size, 5 * size)


def test_many_workers_lose_no_count(arena):
    add_bots(arena, 2)
    for seed in range(12):
        create(arena, seed=seed)
    claims = list(iter(lambda: claim_next(arena), None))
    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(lambda claim: finish(arena, claim), claims + claims)) == 12
    assert games_on_the_board(arena) == (480, 480)


def test_a_recount_keeps_what_is_played_meanwhile_and_is_applied_once(arena):
    add_bots(arena, 3)
    create(arena)
    finish_all(arena, most=1)
    with arena.db.write() as session:
        session.execute(Tally.__table__.delete())
        staleness.recount_everything(session, 1)
        tables = session.scalars(select(Standings.id)).all()
    for table in tables:

        def meanwhile(table=table):
            finish_all(arena)
            tallying.recount(arena, table, lambda: None)

        tallying.recount(arena, table, meanwhile)
    assert games_on_the_board(arena) == (120, 120)


def test_the_ladder_does_not_wait_for_the_standings_and_still_stops_at_its_quota(arena):
    edit(arena, ladder_games=12_000)
    add_bots(arena, 4)
    report_in(arena, places=1)
    ladders, played = Ladders(arena), []
    for _ in range(8):
        ladders.tend()
        played.append(finish_all(arena))
    assert (all(played[:2]), played[-1]) == (True, 0)
    rerating.refresh_all(arena)
    assert all(12_000 <= row.games <= 13_000 for row in standings(arena))


def test_a_second_scheduler_adds_nothing_to_a_full_queue(arena):
    edit(arena, ladder_games=50_000)
    add_bots(arena, 3)
    report_in(arena, places=2)
    Ladders(arena).tend()
    finish_all(arena)
    for _ in range(3):
        Ladders(arena).tend()
    assert Direct(organiser(arena)).get_status().pending == 8


def test_standings_that_fall_behind_say_so(arena):
    add_bots(arena, 2)
    create(arena)
    finish_all(arena)
    reader, staff = Direct(visitor(arena)), Direct(organiser(arena))
    report_in(arena, places=1)
    assert (reader.get_leaderboard().behind_seconds, staff.get_status().warning) == (0, "")
    with arena.db.write() as session:
        session.execute(update(Standings).values(stale_since=Standings.stale_since - 600))
    create(arena, seed=2)
    finish_all(arena)
    assert reader.get_leaderboard().behind_seconds >= 600
    assert "s behind play" in staff.get_status().warning
    assert operations.measurements(arena)[0].standings_behind_seconds >= 600
    rerating.refresh_all(arena)
    assert (
        reader.get_leaderboard().behind_seconds == staff.get_status().standings_behind_seconds == 0
    )
