import re
import shlex
import shutil
import socket
import sys
import zipfile

import psutil
import pytest

from tests.support.commands import bot_source, eventually
from tests.support.servers import free_port

FUSSY = bot_source("assert len(turn.hand) < 12, 'too many cards'\nreturn turn.legal[0]")


def test_a_match_reports_what_the_design_promises_on_any_number_of_workers(shell):
    shell.write("mine.py", bot_source("turn.note('hello')\nreturn turn.legal[0]"))
    words = (
        "match",
        "mine.py",
        "random",
        "random",
        "--games",
        100,
        "--seed",
        3,
        "--set",
        "Jump-In=yes",
    )
    one, three = (shell.json(*words, "--workers", n, "--replay", f"{n}.replay") for n in (1, 3))
    assert (one["games"], one["rounds"], one["sandboxed"]) == (102, 102, True)
    assert [bot["name"] for bot in one["bots"]] == ["mine", "random", "random"]
    assert sum(bot["wins"] for bot in one["bots"]) == 102
    assert all(bot["interval"][0] < bot["win_rate"] < bot["interval"][1] for bot in one["bots"])
    assert three["bots"] == one["bots"]
    told = [shell.run("replay", f"{n}.replay", "--round", 100).stdout for n in (1, 3)]
    assert told[0] == told[1]
    assert re.search(r"move \d+: mine holds .*\n +note: 'hello'[\s\S]*wins the round", told[0])
    assert not (shell.folder / "home").exists()


@pytest.mark.parametrize(
    ("words", "saying"),
    [
        ("match missing.py random", "missing.py: no such file"),
        ("match gredy random", "did you mean 'greedy'"),
        ("match random", "2 to 10 seats, not 1"),
        ("match random first --seats 11", "2 to 10 seats, not 11"),
        ("match random first --rules quik", "unknown preset 'quik'; did you mean 'quick'"),
        ("match random first --set stackin=any", "did you mean 'stacking'"),
        ("match random first --replay nowhere/x", "no folder nowhere"),
        ("match . random", "there is no bot.toml"),
        ("tournament run random first --seats 3", "3 seats need at least 3 bots"),
        ("tournament run random missing.py", "missing.py: no such file"),
        ("tournament run random first --format league", "format: .* choose from round_robin"),
        ("replay missing.replay", "cannot read missing.replay"),
        ("verify nothing", "no such file or folder"),
        ("new greedy", "house bot's name"),
    ],
)
def test_bad_input_gets_one_clear_message_and_stores_nothing(shell, words, saying):
    shell.refuses(*words.split(), saying=saying)
    assert not (shell.folder / "home").exists()


@pytest.mark.parametrize("option", ["--grpc-port", "--http-port"])
def test_a_port_in_use_is_named(shell, option):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        words = ("--grpc-port", 0, "--http-port", 0, option, taken.getsockname()[1])
        shell.refuses("serve", *words, saying=f"already in use; try another {option}")
    assert not (shell.folder / "home").exists()


def test_a_bad_setting_is_named(shell):
    shell.refuses(
        "doctor", saying="ARENA_MEMORY_MIB: it must be a whole number", ARENA_MEMORY_MIB="lots"
    )


def test_a_bots_output_is_shown_but_cannot_steer_the_terminal(shell):
    shell.write("broken.py", "print('\\x1b[2J[bold]')\nexec('def (')")
    done = shell.run("match", "broken.py", "random")
    assert "failed_to_start" in done.stdout
    assert all(words in done.stderr for words in ("SyntaxError", "\\x1b[2J[bold]"))
    assert "\x1b" not in done.stderr
    assert "SyntaxError" in shell.run("tournament", "run", "first", "broken.py", code=2).stderr
    assert not (shell.folder / "home").exists()


def test_a_fault_comes_with_commands_that_show_and_repeat_it(shell):
    shell.write("fussy.py", FUSSY)
    first = shell.run("match", "fussy.py", "random", "--replay", "m.replay").stderr
    again = shell.run(*shlex.split(re.search("run it again: arena (.*)", first)[1])).stderr
    assert re.search(r"  round \d+, turn.*", first)[0] in again
    assert (
        "fault: crash" in shell.run(*re.search("see it again: arena (.*)", first)[1].split()).stdout
    )
    report = shell.run("check", "fussy.py", "--replay", "m.replay", code=1).stdout
    assert re.search(r"turn \d+, asked.*", first)[0] in report
    assert "Traceback" in report


@pytest.mark.parametrize(
    ("source", "cure"),
    [
        (bot_source().replace("serve(Mine)", "pass"), r"End the file with serve\("),
        (bot_source(setup="import cards"), "cards, which was not sent"),
        (bot_source(setup="import helper"), "the file is named Helper.py"),
        (bot_source(setup="open('log.txt', 'w')"), "Write under /tmp"),
        (bot_source("return Card.WILD if Card.WILD in turn.hand else turn.legal[0]"), "colour"),
        (bot_source("return Move.play(Card.WILD)"), "colour"),
    ],
    ids=["no serve", "import", "case", "write", "bare wild", "no colour"],
)
def test_a_beginners_mistake_comes_with_its_cure(shell, source, cure):
    shell.write("lab/mine.py", f"import getpass\ngetpass.getuser()\n{source}")
    shell.write("lab/Helper.py", "")
    done = shell.run("check", "lab", code=1)
    assert re.search(cure, " ".join((done.stdout + done.stderr).split()))


def test_check_meets_every_kind_of_decision(shell):
    report = shell.json("check", "greedy")
    assert set(report["decisions"]) == {"turn", "drawn_card", "penalty", "catch", "swap", "jump_in"}
    assert (report["qualified"], 5 < report["peak_memory_mib"] < 512) == (True, True)


@pytest.mark.parametrize(
    ("bots", "decision"),
    [
        ("greedy random", "better"),
        ("random greedy", "worse"),
        ("first first", "no_difference"),
        ("first random --games 100", "undecided"),
    ],
)
def test_compare(shell, bots, decision):
    result = shell.json("compare", *bots.split(), "--seed", 1)
    assert (result["decision"], result["games"] <= 2400) == (decision, True)


@pytest.mark.parametrize("bots", ["greedy fussy.py", "fussy.py greedy"])
def test_a_fault_is_reported_and_never_taken_for_a_verdict_on_strength(shell, bots):
    shell.write("fussy.py", FUSSY)
    assert "There was a fault: fussy" in shell.run("compare", *bots.split(), "--seed", 1).stdout
    result = shell.json("compare", *bots.split(), "--seed", 1)
    (fault,) = result["faults"]
    assert (result["decision"], fault["name"], fault["verdict"]) == ("fault", "fussy", "crash")
    played = {bot["name"]: bot for bot in shell.json("match", *bots.split(), "--seed", 1)["bots"]}
    assert ("too many cards" in played["fussy"]["fault"], played["greedy"]["fault"]) == (True, "")
    assert played["greedy"]["interval"][0] < 0.5 < played["fussy"]["interval"][1]


def test_rules_are_printed_in_plain_words(shell):
    shell.write("mine.toml", 'preset = "party"\nhand_size = 5')
    printed = shell.run("rules", "--rules", "mine.toml", "--set", "jump_in=no").stdout
    assert [words in printed for words in ("dealt 5 cards", "Seven-O", "Jump-in:")] == [
        True,
        True,
        False,
    ]


def test_a_person_can_play_a_game_to_its_end(shell):
    printed = shell.run("play", "greedy", "random", "--seed", 1, stdin="99\n" + "\n" * 500).stdout
    assert all(words in printed for words in ("Your hand:", "Type a number", "wins the round"))
    assert "You leave" in shell.run("play").stdout


def test_a_bot_under_a_debugger_has_no_clock(shell):
    shell.write(
        "mine.py",
        bot_source("time.sleep(not hasattr(Mine, 'x') and 1); Mine.x = 1\nreturn turn.legal[0]"),
    )
    address = f"127.0.0.1:{free_port()}"
    words = ("match", "--attach", address, "first", "--games", 10)
    shell.refuses(*words, saying=f"no bot answers at {address}")
    bot = shell.start("mine.py", program=sys.executable, ARENA_PLAYER_ADDRESS=address)
    eventually(lambda: psutil.Process(bot.process.pid).net_connections())
    result = shell.json(*words, ARENA_STALL_SECONDS="0.5")
    assert [(bot["wins"], bot["verdict"]) for bot in result["bots"]] == [(5, "ok")] * 2
    assert not result["sandboxed"]


@pytest.mark.parametrize(
    ("language", "own_test"),
    [
        ("python", "python -m unittest"),
        ("node", "npm install --silent && npm test"),
        ("cpp", "make -j2 test"),
    ],
)
@pytest.mark.journey
def test_each_starter_kit_builds_qualifies_and_plays_in_the_sandbox(shell, language, own_test):
    shell.run("new", "mine", "--language", language)
    shell.refuses("new", "mine", saying="already exists")
    tested = (
        "mine"
        if language == "node"
        else shutil.copytree(shell.folder / "mine", shell.folder / "copy")
    )
    shell.run("-c", f"cd {tested} && {own_test}", program="sh")
    result = shell.json("tournament", "run", "mine", "random", "--games", 1000, "--seed", 1)
    assert [(row["name"], row["faults"]) for row in result["standings"]] == [
        ("mine", 0),
        ("random", 0),
    ]
    assert [version["qualified"] for version in shell.json("bot", "list", "mine")["versions"]] == [
        True
    ]
    assert shell.json("matches")["matches"][0]["sandboxed"]


def test_a_build_is_confined_and_its_failure_is_explained(shell):
    canary = shell.write("canary", "alive")
    shell.write("mine/bot.toml", f'name = "mine"\nrun = "x"\nbuild = "echo gone > {canary}"')
    assert "the build (echo" in shell.run("check", "mine", code=1).stdout
    assert canary.read_text() == "alive"


def test_wheels_are_added_only_if_allowed_and_none_of_their_code_runs_outside(shell):
    (shell.folder / "wheels").mkdir()
    with zipfile.ZipFile(shell.folder / "wheels/tiny-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny.py", "FIRST = 0")
        wheel.writestr("tiny.pth", f"import os; open({str(shell.folder / 'canary')!r}, 'w')")
        wheel.writestr(
            "tiny-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\n"
        )
        wheel.writestr("tiny-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
    shell.write("mine/bot.toml", 'name = "mine"\nrun = "python bot.py"')
    shell.write("mine/bot.py", bot_source("return turn.legal[tiny.FIRST]", "import numpy, tiny"))
    shell.write("mine/requirements.txt", "numpy\r\ntiny==1.0\r\n")
    shell.environment |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(shell.folder / "wheels")}
    assert "ask its organiser" in shell.run("submit", "mine", code=1).stdout
    assert (
        "mine v1 qualified" in shell.run("submit", "mine", ARENA_ALLOW_REQUIREMENTS="true").stdout
    )
    assert not (shell.folder / "canary").exists()
