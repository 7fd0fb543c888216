"""A class from roster to grade book, with real bots in the sandbox."""

import csv
import re

import pytest

from tests.support.classes import CANVAS_ROSTER, COPY_OF_COUNTER, STARTER, canvas_handins
from tests.support.commands import bot_source

pytestmark = pytest.mark.journey

PLAN = 'title = "Lab 2"\n[grading]\nbeats = {random = 60, first = 30}\nrank_bonus = [10]\n'


def sheet(shell, name):
    return list(csv.reader((shell.folder / name).read_text("utf-8-sig").splitlines()))


def test_a_class_from_roster_to_grade_book(shell):
    shell.environment["ARENA_CONTEST"] = "ai"
    shell.run("contest", "create", "ai", shell.write("ai.toml", PLAN), "--no-house-bots")
    roster = shell.write("roster.csv", CANVAS_ROSTER.encode("utf-16"))
    assert "5 to be added" in shell.run("roster", "import", roster, "--dry-run").stdout
    shell.run("roster", "import", roster, "--links", "links.csv", "--site", "https://uni.test")
    assert len({row[3] for row in sheet(shell, "links.csv")[1:] if "uni.test/link/" in row[3]}) == 5

    collected = shell.run("collect", shell.write("all.zip", canvas_handins())).stdout
    assert "4 submitted, 1 left out. Of those submitted, 1 did not qualify." in collected
    marks = {mark["user"]: mark for mark in shell.json("grade", "--out", "marks.csv")["students"]}
    assert [mark["points"] for mark in marks.values()] == [90, 100, 0, 0, 0]
    for user, reason in (("three", "against random"), ("four", "serve("), ("five", "submitted")):
        assert reason in marks[user]["reason"]
    assert sheet(shell, "marks.csv")[:3] == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 2"],
        ["Points Possible", "", "", "", "", "100"],
        ["Student Één", "501", "0012", "one@uni.test", "AI", "90"],
    ]

    pairs = [(p["a"], p["b"], p["flagged_by"]) for p in shell.json("similar")["pairs"]]
    assert pairs == [(f"{marks['two']['team']}/bot", "house/counter", ["code", "play"])]
    shell.run("bot", "disqualify", "two/bot")
    shell.refuses("submit", "expert", "--for", "house", saying="only the house bots")
    regraded = shell.run("grade", "--out", "marks.csv", "--layout", "plain")
    assert re.search(r"two +100 +0 +the bot is disqualified", regraded.stderr)
    rows = sheet(shell, "marks.csv")
    assert [(row[5], row[8]) for row in rows[1:3]] == [
        ("100", ""),
        ("0", "the bot is disqualified"),
    ]
    assert (marks["two"]["like_house"], marks["two"]["late_days"]) == ("counter", 1)
    (unmatched,) = shell.json("handins", "list", "--left-out")["handins"]
    shell.run("handins", "assign", unmatched["id"], "five")
    shell.run("mark", "four", 20, "--why", "a late fix")
    assert [mark["points"] for mark in shell.json("grade")["students"]] == [100, 0, 0, 20, 100]
    shell.run("mark", "four", "--undo")
    shell.run("export", shell.json("grade")["tournament_id"], "--out", "games")
    shell.run("verify", "games")


def test_a_bigger_table_with_a_forfeit_and_a_copy_from_an_earlier_contest(shell):
    own = COPY_OF_COUNTER.replace("-8.5", "3").replace("-2.41", "5")
    shell.run("submit", shell.write("old.py", own))
    shell.environment["ARENA_CONTEST"] = "ai"
    terms = ("--rules", "party", "--seats", 3, "--no-house-bots")
    plan = shell.write("ai.toml", "[grading]\nbeats = {random = 1}")
    shell.run("contest", "create", "ai", plan, *terms)
    shell.run("roster", "import", shell.write("roster.csv", "login\none\ntwo\nthree"))
    crashes = "assert self.calls.pop()\nreturn turn.legal[0]"
    late_crash = bot_source(crashes, "Bot.calls = [0] + [1] * 2500")
    for user, source in (("one", STARTER), ("two", own), ("three", late_crash)):
        shell.write(f"all/{user}/bot.py", source)
    shell.run("collect", "all")
    marks = shell.json("grade")["students"]
    assert ([mark["points"] for mark in marks[::2]], "forfeit" in marks[2]["reason"]) == (
        [1, 0],
        True,
    )
    found = {pair["b"]: pair["flagged_by"] for pair in shell.json("similar")["pairs"]}
    assert found == {"main:local/old": ["code", "play"], "house/counter": ["code"]}


def test_a_contests_starter_kit_and_an_invitation_reach_a_student(shell):
    shell.write("plan/kit/mine.py", STARTER + "# ours")
    plan = shell.write("plan/ai.toml", 'starter = "kit"\nhouse_bots = false')
    assert shell.json("contest", "create", "ai", plan)["contest"]["has_starter"]
    boss = shell.run("user", "add", "boss", "--role", "organiser", "--contest", "ai").stdout.strip()
    ada = shell.run("user", "add", "ada").stdout.strip()
    shell.refuses(
        "serve", "--host", "0.0.0.0", "--grpc-port", 0, "--http-port", 0, saying="--no-tls"
    )
    shell.environment["ARENA_SERVER"] = shell.serve("--workers", 0, "--no-house-bots").address
    assert "must accept" in shell.run("roster", "set", "ada", ARENA_TOKEN=boss).stdout
    assert shell.json("accept", ARENA_TOKEN=ada)["membership"]["contest"] == "ai"
    shell.run("new", "hers", "--contest", "ai", ARENA_TOKEN=ada)
    assert (shell.folder / "hers/mine.py").read_text().endswith("# ours")
    assert shell.json("check", "hers")["name"] == "hers"
