"""A person at a terminal is asked before a change that costs something, and a script is not."""

import os
import pty
import subprocess

import pytest


def at_a_terminal(shell, *words, answer):
    keyboard, terminal = pty.openpty()
    try:
        os.write(keyboard, f"{answer}\n".encode())
        return subprocess.run(
            ["arena", *words],
            cwd=shell.folder,
            env=shell.environment,
            stdin=terminal,
            capture_output=True,
            text=True,
        )
    finally:
        os.close(keyboard), os.close(terminal)


@pytest.mark.journey
def test_no_changes_nothing_and_yes_goes_on(shell):
    shell.write("class.csv", "Login,Name,Student ID\nann,Ann Ash,101\n")
    shell.run("roster", "import", "class.csv")
    before = shell.json("audit")
    for words, question in {
        ("deadline", "2001-01-01"): "has passed",
        ("roster", "remove", "101"): "Ann Ash (ann) is then no member",
        ("user", "erase", "101"): "This erases Ann Ash (ann)",
    }.items():
        declined = at_a_terminal(shell, *words, answer="n")
        assert (declined.returncode, question in declined.stderr) == (1, True), declined.stderr
    assert shell.json("audit") == before
    agreed = at_a_terminal(shell, "contest", "edit", "--opens", "+1d", answer="y")
    assert ("Go on?" in agreed.stderr, "(draft," in agreed.stdout) == (True, True)
    assert shell.run("roster", "remove", "101").stderr == ""
