"""A researcher's commands, with a stand-in for the model."""

import csv
import json
import shlex
import signal

import pytest

from arena import __version__
from benchmarks.chat_server import TOKENS, Refusal, chat_server, first_listed
from tests.support.commands import bot_source, eventually

KEY = "sk-canary-0123456789"
OWN = "--no-sandbox", "--move-seconds", 30


@pytest.fixture
def server(shell):
    with chat_server() as running:
        shell.environment["OPENAI_API_KEY"] = KEY
        shell.run("new", "model", "--model", 'ti"ny', "--url", f"{running.url}/chat/completions")
        yield running


def sheet(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def holds_the_key(folder):
    return [
        path for path in folder.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()
    ]


def test_it_runs_only_where_its_owner_says_so_and_no_key_is_stored(shell, server):
    for words in (
        ("match", "model", "first"),
        ("tournament", "run", "model", "first"),
        ("submit", "model"),
    ):
        shell.refuses(*words, saying="needs the network.*--no-sandbox --move-seconds 60")
    shell.refuses(
        "new", "b", "--model", "x", "--url", f"https://x:{KEY}@h/v1", saying="no key in it"
    )
    shell.write("model/notes.txt", KEY)
    shell.refuses("submit", "model", saying="notes.txt would be stored with the bot")
    assert server.answered == []


@pytest.mark.journey
def test_a_match_goes_on_after_ctrl_c_and_a_crash(shell, server):
    server.answer = lambda messages: f"Your key is {KEY}\n{first_listed(messages)}"
    words = "match", "model", "random", "--games", 6, "--replay", "kept", *OWN
    for asked, how in ((15, signal.SIGINT), (40, signal.SIGKILL)):
        running = shell.start(*words)
        eventually(lambda asked=asked: len(server.answered) >= asked)
        running.stop(how)
    assert "the same command goes on" in shell.started[0].log.read_text()
    model, rival = shell.json(*words)["bots"]
    paid = model["counters"]["tokens"] // TOKENS
    assert paid <= len(server.answered) <= paid + 2 * 6  # one in each game may have been under way
    assert (model["verdict"], rival["counters"], server.keys) == ("ok", {}, {KEY})
    low, high = model["move_cost"]["interval"]
    assert low < model["move_cost"]["cost"] < high

    shell.run("dataset", "kept", "--as", "model", "--out", "rows.jsonl")
    rows = [json.loads(line) for line in (shell.folder / "rows.jsonl").read_text().splitlines()]
    assert len(rows) == paid
    assert all(row["note"].endswith(f"\n{row['chosen']}") for row in rows)
    assert all(f"Your hand: {' '.join(row['hand'])}" in row["note"] for row in rows)
    assert (holds_the_key(shell.folder), [*shell.folder.glob("home/logbooks/*.db")]) == ([], [])


@pytest.mark.journey
def test_a_tournament_goes_on_after_its_cap_and_is_exported_for_a_paper(shell, server):
    words = "tournament", "run", "model", "greedy", "first", "--games", 6, "--workers", 1, *OWN
    server.answer = lambda messages: Refusal(401, f"{KEY} is wrong")
    shell.refuses(*words, saying=r"cannot be asked: .*\*\*\* is wrong")
    server.answer = first_listed
    stopped = shell.run(*words, code=1, ARENA_MAX_TOKENS=str(30 * TOKENS))
    assert "cap of 3,000 tokens" in stopped.stderr
    qualifying = len(server.answered) - 30
    assert "goes on with tournament 1" in shell.run(*words).stderr

    shell.run("export", 1, "--out", out := shell.folder / "out")
    summary = json.loads((out / "tournament.json").read_text())
    bots = {row["label"]: row for row in sheet(out / "bots.csv")}
    assert int(bots["model"]["counted_tokens"]) == TOKENS * (len(server.answered) - qualifying)
    assert (summary["arena_version"], len({row["hash"] for row in bots.values()})) == (
        __version__,
        3,
    )
    games, pairs = sheet(out / "games.csv"), sheet(out / "head_to_head.csv")
    assert (len(games), len(pairs), len(sheet(out / "move_costs.csv"))) == (18, 6, 3)
    for pair in pairs:
        theirs = [g for g in games if {g["bot_1"], g["bot_2"]} == {pair["bot"], pair["rival"]}]
        assert int(pair["wins"]) == sum(game["winner"] == pair["bot"] for game in theirs)
        assert float(pair["low"]) <= float(pair["share"]) <= float(pair["high"])
    assert shell.json("verify", out)["verified"]
    assert holds_the_key(shell.folder) == []

    again = shell.json(*shlex.split(summary["command"])[1:])
    assert [row["wins"] for row in again["standings"]] == [r["wins"] for r in summary["standings"]]
    (out / "games.csv").write_text(
        (out / "games.csv").read_text("utf-8").replace(",1,", ",2,", 1), "utf-8"
    )
    shell.refuses("verify", out, saying="games.csv, line 2", code=1)


@pytest.mark.journey
def test_two_prompts_are_compared_and_a_check_needs_no_limit_named(shell, server):
    shell.run("new", "other", "--model", "tiny", "--url", server.url)
    found = shell.json("compare", "model", "other", "--games", 6, *OWN)
    assert (found["win_rate"], found["bots"][0]["move_cost"]["rounds"]) == (0.5, 6)
    assert sum(bot["counters"]["requests"] for bot in found["bots"]) == len(server.answered)
    assert "so this is --move-seconds 60" in shell.run("check", "model", "--no-sandbox").stderr


@pytest.mark.journey
def test_a_bot_qualifies_under_its_tournaments_clock(shell):
    spins = "end = time.process_time() + 0.004\nwhile time.process_time() < end: pass"
    shell.write("slow.py", bot_source(f"{spins}\nturn.count('spins')\nreturn turn.legal[0]"))
    words = "tournament", "run", "slow.py", "first", "--games", 2, "--bank", 0.2, "--increment", 0.1
    assert "may forfeit" not in shell.run(*words).stderr
    (match,) = shell.json("matches")["matches"]
    assert [bool(bot["counters"]) for bot in match["bots"]] == [True, False]
    assert shell.json("bot", "list", "slow")["versions"][0]["report"]["increment"] == 0.1


def test_playing_in_the_terminal_keeps_the_replay_and_the_score(shell):
    first = shell.run("play", "--games", 3, "--seed", 1, "--replay", "one", stdin="\n" * 999).stdout
    won = first.count("You win!")
    assert f"you have won {won} of 3 games" in first
    assert shell.json("replay", "one", "--round", 3)["winner"] in ("player", "greedy")

    left = shell.run("play", "--seed", 1, stdin="\n\nq\n").stdout
    assert f"you have won {won} of 3 games" in left
    (kept,) = shell.folder.glob("home/replays/*")
    assert "a player has left" in shell.run("replay", kept).stdout


@pytest.mark.parametrize(
    ("words", "code", "needs_its_seed"),
    [
        (["match", "broken.py", "first"], 0, False),
        (["match", "broken.py", "first", "first"], 0, True),  # the others play to the end
        (["review", "broken.py"], 1, False),
        (["dataset", "broken.py", "first", "--out", "games.jsonl"], 1, False),
    ],
)
def test_after_a_forfeit_the_command_to_repeat_meets_the_same_cards(
    shell, words, code, needs_its_seed
):
    shell.write("broken.py", bot_source("1 / 0"))
    told = shell.run(*words, "--games", 2, *OWN, code=code).stderr
    again = shlex.split(told.partition("run it again: ")[2].splitlines()[0])
    assert ("--seed" in again) == needs_its_seed
    kept = [*shell.folder.glob("home/replays/*")]
    shell.run(*again[1:], code=code)
    assert needs_its_seed or [*shell.folder.glob("home/replays/*")] == kept
