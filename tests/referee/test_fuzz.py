import sys

import pytest

from tests.support.commands import ROOT


@pytest.mark.parametrize(
    ("door", "cases"), [("bot_reply", 150), ("replay_file", 600), ("library_call", 4000)]
)
def test_nonsense_is_taken_or_refused_and_never_ends_the_process(door, cases, shell):
    done = shell.run(
        "-m", "tests.support.fuzz", door, cases, program=sys.executable, PYTHONPATH=str(ROOT)
    )
    taken, refused = map(int, done.stdout.split())
    assert (taken + refused, taken > 0, refused > 0) == (cases, True, True)
