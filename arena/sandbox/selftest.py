"""Tries each guard with a small, bounded program, aimed only at things made for the purpose."""

import os
import socket
import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TypedDict

from arena.sandbox.launch import start, wait
from arena.sandbox.spec import Limits, Policy, Program

_LIMITS = Limits(memory_mib=64, processes=16, open_files=32, scratch_mib=1, output_kib=4)
# A guard holds if its attempt raises an error.
_ATTEMPTS = {
    "network is cut off": "socket.create_connection(('127.0.0.1', {port}), 2)",
    "host files are hidden": "open({canary!r})",
    "host processes are hidden": "[p for p in os.listdir('/proc') if p.isdigit()][2]",
    "code is read-only": "open('new-file', 'w')",
    "scratch space is limited": "open(os.environ['TMPDIR'] + '/big', 'wb').write(bytes(4 << 20))",
    "open files are limited": "[open('/dev/null') for _ in range(64)]",
    "processes and threads are limited": "[_thread.start_new(time.sleep, (9,)) for _ in range(32)]",
    "system calls are filtered": "os.setpriority(os.PRIO_PROCESS, 0, 19)",
}
_SCRIPT = """
import _thread, os, socket, time
try:
    {attempt}
except (OSError, RuntimeError, IndexError):
    print("refused")
os._exit(0)  # an orderly end would race with the threads
"""


class Guard(TypedDict):
    name: str
    holds: bool


def try_guards(policy: Policy) -> Iterator[Guard]:
    policy = replace(policy, limits=_LIMITS)
    with tempfile.TemporaryDirectory() as top, socket.create_server(("127.0.0.1", 0)) as listener:
        folder, canary = Path(top, "program"), Path(top, "canary")
        folder.mkdir()
        canary.touch()
        for path in (Path(top), folder, canary):
            path.chmod(0o755)

        def run(script: str) -> tuple[str, str]:
            (folder / "trial.py").write_text(script)
            (folder / "trial.py").chmod(0o644)
            with closing(start(Program(("python", "trial.py"), folder), policy)) as process:
                problem = wait(process, policy, 20)
            return problem or "", process.output.text()

        for name, attempt in _ATTEMPTS.items():
            aimed = attempt.format(port=listener.getsockname()[1], canary=str(canary))
            yield Guard(name=name, holds=run(_SCRIPT.format(attempt=aimed))[1] == "refused\n")
        problem, _ = run("import time; data = b'x' * (128 << 20); time.sleep(3)")
        yield Guard(name="memory is limited", holds="memory" in problem)
        _, printed = run("print('x' * 100_000)")
        yield Guard(name="output is cut short", holds=0 < len(printed) < 5000)
        # On the host, root owns /usr; in a sandbox that ran as root it would seem to be ours.
        _, printed = run("import os; print(os.stat('/usr').st_uid == os.getuid())")
        ours = os.geteuid() != 0 and Path("/usr").stat().st_uid == os.geteuid()
        yield Guard(name="the program is not root", holds=ours or printed == "False\n")
