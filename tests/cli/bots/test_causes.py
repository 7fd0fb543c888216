"""A bot that cannot start is told why, and one that can is told how it will fare."""

import pytest

from tests.support.classes import zipped
from tests.support.commands import bot_source, eventually


@pytest.mark.parametrize(
    ("run", "content", "cause"),
    [
        ("./bot", b"\xcf\xfa\xed\xfe\x0c\0\0\1" + bytes(99), "./bot was built for macOS"),
        ("./bot", b"MZ\x90\0" + bytes(99), "./bot was built for Windows"),
        ("./bot", b"\x7fELF\2\1\1" + bytes(9) + b"\2\0\xf3\0" + bytes(99), "another processor"),
        ("./target/bot", b"", "There is no ./target/bot"),
        ("py -3 bot", b"", "There is no py where bots run"),
        ("python.exe bot", b"", "begin `run` with plain python"),
        ("C:/Python312/python.exe bot", b"", "begin `run` with plain python"),
        ("cobol9 bot", b"", "cobol9 is not installed"),
    ],
    ids=range(8),
)
def test_a_program_that_cannot_run_here_is_named(run, content, cause, shell):
    shell.write("mine/bot.toml", f'name = "mine"\nrun = "{run}"')
    shell.write("mine/bot", content)
    assert cause in shell.json("check", "mine", code=1)["problem"]


def test_a_notebook_is_named_however_it_comes(shell):
    shell.write("work/Bot.IPYNB", "{}")
    shell.write("mine.zip", zipped({"mine/bot.ipynb": "{}"}))
    for word in ("work", "work/Bot.IPYNB", "mine.zip"):
        shell.refuses("check", word, saying="a notebook cannot be run")


@pytest.mark.parametrize("run", ["python bot.py", "python -u bot.py"])
def test_a_bot_can_look_up_its_own_user_and_group(run, shell):
    who = (
        "pwd.getpwuid(os.getuid()).pw_name, grp.getgrgid(os.getgid()).gr_name, len(pwd.getpwall())"
    )
    shell.write("mine/bot.py", bot_source(setup=f"import grp, pwd\nprint({who})"))
    shell.write("mine/bot.toml", f'name = "mine"\nrun = "{run}"')
    assert shell.json("check", "mine")["output"].startswith("bot bot 2\n")


def test_a_check_compares_this_computer_with_the_contests_server(shell):
    token = shell.run("user", "add", "ada").stdout
    server = shell.serve("--no-house-bots", "--workers", 1)
    words = ("check", "first", "--contest", "main", "--server", server.address)
    eventually(lambda: shell.json(*words, ARENA_TOKEN=token)["speed_against_server"])
    assert "times as fast as the server is now" in shell.run(*words, ARENA_TOKEN=token).stdout
    assert shell.json("check", "first")["speed_against_server"] is None
