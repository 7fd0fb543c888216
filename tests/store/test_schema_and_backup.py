import gzip
import json
import re
import zipfile
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, text

from arena.config.settings import Settings
from arena.errors import ConflictError, InputError, UnavailableError
from arena.pages import sign_ins
from arena.service.contests import backups
from arena.service.contests.opening import open_arena
from arena.service.direct import Direct
from arena.store import backup, schema
from arena.store.database import Database
from arena.store.models import Base
from benchmarks.contest import add_bots, claim_next, finish
from tests.support.commands import ROOT
from tests.support.contests import (
    create,
    organiser,
    play_out,
    signed_in,
    standings,
    tournament,
    visitor,
)
from tests.support.terms import Term

RELEASED = ROOT / "tests/fixtures/format-1"


def test_the_migrations_build_exactly_the_models(arena):
    with arena.db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


@pytest.mark.journey
def test_many_processes_can_start_on_an_empty_database(shell, database_url):
    starting = [
        shell.start("user", "add", f"user-{n}", ARENA_DATABASE_URL=database_url) for n in range(4)
    ]
    assert [one.process.wait(120) for one in starting] == [0] * 4, [
        one.log.read_text() for one in starting
    ]


def test_a_database_from_a_newer_release_is_refused_untouched(arena):
    with arena.db.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(UnavailableError, match="newer release"):
        open_arena(arena.settings)
    with arena.db.read() as session:
        assert session.scalar(text("SELECT version_num FROM alembic_version")) == "9999"


@pytest.mark.journey
def test_a_backup_restores_into_either_database_and_play_goes_on(arena, postgres, tmp_path):
    add_bots(arena, 3)
    expected = play_out(arena, create(arena))
    unfinished = create(arena)
    backups.write_backup(arena.settings, tmp_path / "backup.zip")
    (tmp_path / "cut.zip").write_bytes((tmp_path / "backup.zip").read_bytes()[:-30])
    for url in (postgres.new_database(), f"sqlite:///{tmp_path}/restored.db"):
        settings = Settings(home=tmp_path, database_url=url)
        open_arena(settings).close()
        with pytest.raises(InputError, match="nothing was restored"):
            backups.restore_backup(settings, tmp_path / "cut.zip")
        backups.restore_backup(settings, tmp_path / "backup.zip")
        with pytest.raises(ConflictError, match="already holds data"):
            backups.restore_backup(settings, tmp_path / "backup.zip")
        with closing(open_arena(settings)) as restored:
            assert (
                standings(restored, 1)
                == play_out(restored, unfinished)
                == play_out(restored, create(restored))
                == expected
            )


def test_a_full_disk_gives_a_clear_error_and_no_damage(tmp_path):
    with closing(open_arena(Settings(home=tmp_path))) as arena:
        add_bots(arena, 2)
        number = create(arena, games=2000)
        claim = claim_next(arena)

        def cap(connection, *_):
            connection.execute("PRAGMA max_page_count = 1")  # SQLite raises it to the present size

        event.listen(arena.db.engine, "checkout", cap)
        with pytest.raises(UnavailableError, match="disk is full"):
            finish(arena, claim)
        event.remove(arena.db.engine, "checkout", cap)
        arena.db.close()
        assert tournament(arena, number).matches_done == 0
        assert finish(arena, claim)
        assert sum(row.wins for row in play_out(arena, number)) == 2000


@pytest.mark.parametrize("kept_as", ["database", "backup"])
def test_what_a_release_stored_opens_whole(kept_as, shell, postgres):
    if kept_as == "database":
        shell.write("home/arena.db", gzip.decompress((RELEASED / "arena.db.gz").read_bytes()))
    else:
        shell.environment["ARENA_DATABASE_URL"] = postgres.new_database()
        shell.run("restore", RELEASED / "backup.zip")
    shell.run("ratings", "rebuild")
    expected = json.loads((RELEASED / "standings.json").read_text())
    # That release ranked 65 wins above 71. The results stay, and the order is put right.
    expected.sort(key=lambda row: -row["wins"])
    assert [
        (row["name"], row["games"], row["wins"])
        for row in shell.json("leaderboard", "--tournament", 1)["standings"]
    ] == [(row["name"], row["games"], row["wins"]) for row in expected]
    shell.run("export", 1, "--out", "exported")
    assert shell.json("verify", "exported")["matches"] == 3
    stored_bots = shell.json("tournament", "run", "mine@1", "greedy@1", "--games", 4)
    assert [row["faults"] for row in stored_bots["standings"]] == [0, 0]


@pytest.fixture(params=["sqlite", "postgresql"])
def released_class(request, shell):
    """A format-1 database with a contest in full swing, not yet opened by this release."""
    if request.param == "sqlite":
        shell.write("home/arena.db", gzip.decompress((RELEASED / "class.db.gz").read_bytes()))
        return shell
    url = shell.environment["ARENA_DATABASE_URL"] = request.getfixturevalue(
        "postgres"
    ).new_database()
    with (
        closing(Database(url)) as database,
        schema.exclusive(database) as connection,
        zipfile.ZipFile(RELEASED / "class-backup.zip") as archive,
    ):
        schema.upgrade(connection, "0001")
        backup.load_rows(connection, archive)
    return shell


def within(then, now):
    if isinstance(then, dict):
        now = now.get("settings", {}) | now.get("terms", {}) | now  # which have some of its fields
        return {key: within(value, now[key]) for key, value in then.items()}
    if isinstance(then, list):
        return [within(*pair) for pair in zip(then, now, strict=True)]
    return now


@pytest.mark.journey
def test_a_released_class_becomes_the_contest_main_whole_and_goes_on(released_class):
    shell, then = released_class, json.loads((RELEASED / "class.json").read_text())
    shell.environment |= {"ARENA_MEMORY_MIB": "300", "ARENA_LADDER_GAMES": "0"}
    for match in then["matches"]:  # a tournament on another clock now has a board of its own
        match["board_id"] = 3 if match["tournament_id"] == 2 else match["board_id"]
    for key, words in {
        "users": ("user", "list"),
        "versions": ("bot", "list"),
        "tournaments": ("tournament", "list"),
        "matches": ("matches", "--limit", 100),
        "logs": ("logs", "alpha", "--limit", 100),
    }.items():
        assert within(then[key], shell.json(*words)[key]) == then[key]
    main = shell.json("contest", "show")["contest"]
    assert (main["deadline"], main["terms"]["memory_mib"]) == ("2099-03-01T17:00:00Z", 300)
    assert [(m["user"], m["role"], m["team"]) for m in shell.json("roster", "list")["members"]][
        :2
    ] == [
        ("boss", "organiser", ""),
        ("ada", "participant", "ada"),
    ]
    games = {row["name"]: row["games"] for row in shell.json("leaderboard")["standings"]}
    assert games == {"beta": 120, "greedy": 120, "alpha": 0}

    final = shell.json("tournament", "watch", 4)
    server = shell.serve("--no-house-bots", "--workers", 0)
    as_bo = {"ARENA_SERVER": server.address, "ARENA_TOKEN": then["tokens"]["bo"]}
    assert {row["games"] for row in final["standings"]} == {40}
    assert [
        v["active"] for v in shell.json("bot", "list", "--team", "bo", **as_bo)["versions"]
    ] == [True, False, False]
    shell.run("bot", "download", "old", **as_bo)
    shell.run("register", "eve", "--invite", then["invite"], "--server", server.address)
    shell.run("export", 1, "--out", "warm-up")
    assert shell.json("verify", "warm-up")["disqualified"] == ["cheat"]


# Each release works these out from the stored results, by its own method.
RECOMPUTED = dict.fromkeys(("mu", "sigma", "score"), 1e-4)
RECOMPUTED |= dict.fromkeys(("interval", "field_win_rate", "field_interval"), 0.03)


def opened_with_the_same_answers(kept, kept_as, shell, postgres):
    if kept_as == "database":
        shell.write("home/arena.db", gzip.decompress((kept / "arena.db.gz").read_bytes()))
    else:
        shell.environment["ARENA_DATABASE_URL"] = postgres.new_database()
        shell.run("restore", kept / "backup.zip")
    for command, then in json.loads((kept / "answers.json").read_text()).items():
        now = shell.json(*command.split())
        for mark in now.get("students", []):  # format 3 had one field for both times
            mark["handed_in_at"] += mark["collected_at"]
        now = within(then, now)
        for old, new in zip(*(own.get("standings", []) for own in (then, now)), strict=True):
            for estimate, tolerance in RECOMPUTED.items():
                assert new.pop(estimate, 0) == pytest.approx(old.pop(estimate, 0), abs=tolerance)
        assert now == then, command


@pytest.mark.parametrize("kept_as", ["database", "backup"])
def test_a_graded_class_in_format_2_opens_whole(kept_as, shell, postgres):
    kept = RELEASED.with_name("format-2")
    shell.environment["ARENA_CONTEST"] = "ai"
    opened_with_the_same_answers(kept, kept_as, shell, postgres)
    shell.run("export", 1, "--out", "exported")
    for export in ("exported", kept / "export.zip"):
        assert shell.json("verify", export)["matches"] == 1


@pytest.mark.parametrize("kept_as", ["database", "backup"])
def test_a_class_and_an_evening_in_format_3_open_whole(kept_as, shell, postgres):
    kept = RELEASED.with_name("format-3")
    opened_with_the_same_answers(kept, kept_as, shell, postgres)
    shell.run("export", 2, "--out", "exported")
    assert shell.json("verify", "exported") == shell.json("verify", kept / "export.zip")
    url = shell.environment.get("ARENA_DATABASE_URL", "")
    with closing(open_arena(Settings(home=shell.folder / "home", database_url=url))) as arena:
        assert Direct(signed_in(arena, "red", "club")).open_draft().text == "# not submitted 🃏\n"


@pytest.mark.parametrize("kept_as", ["database", "backup"])
def test_models_and_a_persons_games_in_format_4_open_whole(kept_as, shell, postgres):
    kept = RELEASED.with_name("format-4")
    opened_with_the_same_answers(kept, kept_as, shell, postgres)
    assert shell.json("verify", kept / "export.zip")["voided"] == 1
    url = shell.environment.get("ARENA_DATABASE_URL", "")
    with closing(open_arena(Settings(home=shell.folder / "home", database_url=url))) as arena:
        going = Direct(visitor(arena)).get_sitting(sitting_id=2, guest="a visitor's secret")
    assert (going.legal, going.wins, going.games) == (["R3", "R9", "draw"], 0, 1)


def test_a_term_in_format_2_keeps_its_marks_its_log_and_those_who_left(database_url, tmp_path):
    kept, settings = (
        RELEASED.with_name("format-2"),
        Settings(home=tmp_path, database_url=database_url),
    )
    then = json.loads((kept / "term.json").read_text())
    backups.restore_backup(settings, kept / "term-backup.zip")
    with closing(open_arena(settings)) as arena:
        term = Term(arena)
        marks = term.marks()
        for old in then["marks"]:
            same = {key for key in old if key not in ("team", "reason", "bot")}
            if old["user"] != "four":  # who has since moved into a team with a better bot
                assert {key: getattr(marks[old["user"]], key) for key in same} == {
                    k: old[k] for k in same
                }
        assert marks["four"].points == 100
        hidden = {"student-five", "student-six", "student-ten"}
        assert hidden.isdisjoint(term.teams())
        assert {"owls", "zed-himself", "team-07"} < term.teams().keys()
        lines = [line.text for line in term.log()][::-1]
        for old, new in zip(then["log"], lines, strict=False):
            assert old == new or re.search("student-(three|five|six|ten)", old)
        assert len(lines) == len(then["log"]) + len(hidden)

        played = len(term.matches())
        assert term.enrol("Login,Team\none,7\nfive,") == ["unchanged", "restored"]
        assert term.teams()[term.members()["five"].team].bots == ["b9"]
        assert term.members()["six"].extension_local == "2099-03-08 23:59:59 UTC"
        regraded = term.grade()
        assert [regraded[user].points for user in marks] == [m.points for m in marks.values()]
        assert regraded["five"].points == 90
        assert {match.bots[0].name for match in term.matches()[:-played]} == {"b9"}
        assert sign_ins.with_password(arena, "one@uni.test", "eight or more", "home")
        for user in ("three", "four", "five"):
            term.erase(user)
        assert re.findall("three|four|five", str([term.log(), term.teams()])) == []

        following = organiser(arena, "next")
        with pytest.raises(ConflictError, match="nobody, which is no active bot"):
            Direct(following).start_grading()
        with pytest.raises(ConflictError, match="outdated grading"):
            Direct(following).resume_tournament(tournament_id=2)
