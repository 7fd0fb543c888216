import sys
from contextlib import closing

import pytest

from tests.support.commands import ROOT, Shell


@pytest.fixture(scope="session")
def on_linux(tmp_path_factory):
    """What loop.py prints here."""
    with closing(Shell(tmp_path_factory.mktemp("linux"))) as shell:
        return shell.run(ROOT / "tests/systems/loop.py", ".", program=sys.executable).stdout
