"""What is published and when, and what a task does with a message."""

import os
from contextlib import closing

import pytest
from sqlalchemy import select, update

from arena.errors import UnavailableError
from arena.files import size_of
from arena.runtime import dispatch, housekeeping, queue, slot
from arena.service.direct import Direct
from arena.service.play import pace
from arena.store.models import Version
from arena.store.results import Match, ReplayFile
from benchmarks.contest import add_bots, claim_next, finish, send_next
from tests.support.classes import zipped
from tests.support.commands import bot_source
from tests.support.contests import (
    PLAY_MATCH,
    create,
    member,
    organiser,
    play_out,
    pretend_all,
    report_in,
    sqlite_arena,
    tournament,
    upload,
    work,
)


class Outbox(list):
    def send(self, jobs):
        self.extend((task.name, job_id) for task, job_id in jobs)


def published(arena):
    dispatch.dispatch(arena, sent := Outbox())
    return sent


def test_only_as_much_is_published_as_there_are_places_and_an_upload_gets_the_next(arena):
    add_bots(arena, 8)
    create(arena)
    assert published(arena) == []
    report_in(arena, 2)
    first, _ = published(arena)
    assert published(arena) == []
    upload(member(arena, "ada"))
    finish(arena, queue.claim(arena, queue.Job(Match, first[1]), "w"))
    assert published(arena) == [("arena.qualify_version", 9)]


def test_a_place_gets_only_what_its_queues_carry(arena):
    add_bots(arena, 8)
    create(arena)
    report_in(arena, 3, queues=["build"], name="builder")
    assert published(arena) == []
    upload(member(arena, "ada"))
    report_in(arena, 1, queues=["build", "play"])
    assert sorted(name for name, _ in published(arena)) == [
        "arena.play_match",
        "arena.qualify_version",
    ]


def test_a_lost_message_is_sent_again_at_no_cost_and_only_one_copy_claims(arena):
    add_bots(arena, 2)
    create(arena)
    report_in(arena, 1)
    for _ in range(queue.MAX_ATTEMPTS + 1):
        assert published(arena) == [(PLAY_MATCH.name, 1)]
        with arena.db.write() as session:
            session.execute(update(Match).values(lease_ends=0))
        queue.reclaim_expired(arena)
    job = send_next(arena)
    assert [bool(queue.claim(arena, job, worker)) for worker in "ab"] == [True, False]


def test_a_job_that_could_not_be_published_waits_again_at_once(arena):
    class Down:
        def send(self, _):
            raise UnavailableError("down")

    upload(member(arena, "ada"))
    report_in(arena, 1)
    with pytest.raises(UnavailableError):
        dispatch.dispatch(arena, Down())
    assert claim_next(arena).kind is Version


def test_a_challenge_that_would_take_minutes_makes_way_for_an_upload(arena, tmp_path):
    ada = member(arena, "ada")
    for name in ("one", "two"):
        upload(ada, bot_source("return turn.legal[-1]"), name)
    work(arena)
    number = Direct(ada).create_challenge(bot="one", rival="two").id
    job = send_next(arena)
    upload(member(arena, "bo"))
    assert slot.Slot(arena, "test", tmp_path).do(job) == "made way for urgent work"
    assert Direct(ada).get_match(match_id=number).state == "pending"


def test_a_worker_keeps_only_so_much_unpacked_and_status_says_what_takes_space(arena, monkeypatch):
    monkeypatch.setattr("arena.runtime.jobs.attempt._BYTES_KEPT", 1_500_000)
    for name in ("ada", "bo"):
        files = zipped({"bot.py": bot_source(), "weights.bin": os.urandom(10**6)})
        Direct(member(arena, name)).submit_bot([files], filename="big.zip")
    work(arena)
    create(arena, games=2)
    assert (
        slot.Slot(arena, "test", arena.settings.home / "work").do(send_next(arena))
        == "job recorded"
    )
    space = Direct(organiser(arena)).get_status().space
    assert [round(space[name] / 10**6) for name in ("bots", "unpacked bots")] == [2, 1]


def test_pruning_makes_the_database_file_smaller(tmp_path):
    with closing(sqlite_arena(tmp_path)) as arena:
        add_bots(arena, 2)
        play_out(arena, create(arena))
        with arena.db.write() as session:
            session.execute(update(ReplayFile).values(content=bytes(10**7)))
        before = size_of(tmp_path)
        Direct(organiser(arena)).prune_replays(older_than_days=0)
        assert size_of(tmp_path) < before - 9 * 10**6


def test_pruning_code_spares_entries_and_whatever_played_a_tournament(tmp_path):
    with closing(sqlite_arena(tmp_path)) as arena:
        ada = Direct(member(arena, "ada"))
        add_bots(arena, 1)
        for number in range(4):
            files = zipped({"bot.py": bot_source(), "weights.bin": os.urandom(2 * 10**6)})
            ada.submit_bot([files], filename="big.zip")
            pretend_all(arena)
            if number == 1:
                play_out(arena, create(arena))
        staff = Direct(organiser(arena))
        assert staff.prune_replays(older_than_days=0).versions == 0
        assert staff.prune_replays(older_than_days=1, code=True).versions == 0
        assert staff.prune_replays(older_than_days=0, code=True).versions == 2
        assert size_of(tmp_path) < 5 * 10**6
        with arena.db.read() as session:
            assert list(session.scalars(select(Version.number).filter_by(erased=True))) == [1, 3]


def test_packages_that_no_job_has_used_for_a_month_are_removed(arena):
    old, new = (arena.settings.home / "packages" / (letter * 16) for letter in "ab")
    for folder in (old, new):
        folder.mkdir(parents=True)
    os.utime(old, (0, 0))
    housekeeping.keep_house(arena)
    assert (old.exists(), new.exists()) == (False, True)


@pytest.mark.journey
def test_a_long_tournament_match_is_cut_up_for_an_upload_and_all_its_games_are_played(
    arena, tmp_path, monkeypatch
):
    for name in ("ada", "bo"):
        upload(member(arena, name), bot_source("return turn.legal[-1]"), name)
    work(arena)
    cut = create(arena, games=8)
    job = send_next(arena)
    upload(member(arena, "cy"))
    with monkeypatch.context() as patch:
        patch.setattr(pace, "longest_task", lambda seats: 0)
        patch.setattr(slot, "_SECONDS_BETWEEN_LOOKS", 0.01)
        assert slot.Slot(arena, "test", tmp_path).do(job) == "made way for urgent work"
    whole = create(arena, games=8, bots=["ada", "bo"])
    work(arena)
    assert [tournament(arena, number).matches for number in (cut, whole)] == [4, 1]
    assert [row.games for number in (cut, whole) for row in play_out(arena, number)] == [8] * 4
    pieces = Direct(organiser(arena)).list_matches(tournament_id=cut).matches
    assert sorted((piece.number, piece.attempt) for piece in pieces) == [
        (1, 2),
        (2, 1),
        (3, 1),
        (4, 1),
    ]


def test_a_challenge_is_sized_by_what_its_two_bots_cost_together(arena):
    add_bots(arena, 3)
    play_out(arena, create(arena, games=100))
    with arena.db.write() as session:
        session.execute(update(Match).values(seconds=0.5))
        session.execute(update(Match).filter_by(id=1).values(seconds=10.95))
    staff = Direct(organiser(arena))
    slow = [bot.name for bot in staff.get_match(match_id=1).bots]
    (other,) = {"bot-0", "bot-1", "bot-2"} - set(slow)
    sizes = [staff.create_challenge(bot=slow[0], rival=rival).games for rival in (slow[1], other)]
    assert sizes == [100, 1000]
