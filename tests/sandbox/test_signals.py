import sys

import pytest

from tests.support.commands import ROOT


@pytest.mark.parametrize(("kind", "times"), [("worker", 25), ("match", 6)])
def test_a_signal_at_any_moment_leaves_nothing_hung_or_behind(kind, times, shell):
    words = ("-m", "tests.support.signals", kind, times)
    assert shell.run(*words, program=sys.executable, PYTHONPATH=str(ROOT)).stdout == ""
