"""Starts a program under a policy, or runs one to its end."""

import tempfile
import time
from contextlib import closing
from functools import cache
from pathlib import Path

from arena.sandbox.confined import Confined
from arena.sandbox.spec import MIB, Policy, Program, SandboxError
from arena.sandbox.system import LINUX
from arena.sandbox.unconfined import Unconfined

Process = Confined | Unconfined

HOW_TO_FIX = (
    "It needs Linux with bubblewrap 0.8 or later (apt-get install bubblewrap libseccomp2) and "
    "user namespaces allowed. docs/security.md has the steps for Ubuntu and for containers, and "
    "`arena doctor` tests this host."
    if LINUX
    else "Your own bots can run here without one, but hosting other people's needs Linux."
)


def start(program: Program, policy: Policy) -> Process:
    return Confined(program, policy) if policy.confined else Unconfined(program, policy)


def wait(process: Process, policy: Policy, seconds: float) -> str | None:
    """Waits for the program to end, and says what went wrong if anything did."""
    deadline = time.monotonic() + seconds
    problem = None
    while problem is None and (code := process.exit_code()) is None:
        usage = process.usage()
        if usage.memory_bytes > policy.limits.memory_mib * MIB:
            problem = f"it used more than {policy.limits.memory_mib} MiB of memory"
        elif usage.cpu_seconds > seconds or time.monotonic() > deadline:
            problem = f"it took more than {seconds:g} s"
        time.sleep(0.01)
    process.stop()
    return problem or (f"it exited with code {code}" if code else None)


@cache
def why_no_sandbox() -> str | None:
    """None if this host can run the arena's interpreter confined."""
    if not LINUX:
        return "the sandbox is for Linux only"
    with tempfile.TemporaryDirectory(prefix="arena-") as folder:
        Path(folder).chmod(0o755)
        probe = Program(("python", "-c", "import arena"), Path(folder))
        try:
            process = start(probe, Policy())
            with closing(process):
                problem = wait(process, Policy(), 30)
        except SandboxError as error:
            return str(error)
    return problem and f"Python does not run in it: {process.output.text().strip() or problem}"


def require_sandbox(otherwise: str = "") -> None:
    if reason := why_no_sandbox():
        raise SandboxError(f"no sandbox can start here: {reason}. {HOW_TO_FIX} {otherwise}".strip())
