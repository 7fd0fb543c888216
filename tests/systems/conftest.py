import sys
from contextlib import closing

import pytest

from arena.sandbox.system import locked
from tests.support.commands import ROOT, Shell


@pytest.fixture(scope="session")
def on_linux(tmp_path_factory, worker_id):
    """Gives what loop.py prints here. Whichever test process asks first runs it for all."""
    top = tmp_path_factory.getbasetemp()
    kept = (top if worker_id == "master" else top.parent) / "on-linux.json"

    def printed():
        with locked(kept.with_suffix(".lock")):
            if not kept.exists():
                with closing(Shell(tmp_path_factory.mktemp("linux"))) as shell:
                    loop = ROOT / "tests/systems/loop.py"
                    kept.write_text(shell.run(loop, ".", program=sys.executable).stdout)
            return kept.read_text()

    return printed
