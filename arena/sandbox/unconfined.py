"""A trusted program running with no sandbox. It is metered, but nothing holds it in."""

import os
import shutil
import signal
import subprocess
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

import psutil

from arena.sandbox.confined import is_listening
from arena.sandbox.output import Output
from arena.sandbox.spec import Policy, Program, Usage, environment

# The program runs in the background of a shell that ends their whole process group once its own
# input closes, which happens however the arena ends.
_TETHER = 'exec 3<&0; (read _ <&3; kill -9 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-'


class Unconfined:
    def __init__(self, program: Program, policy: Policy) -> None:
        self.output = Output(policy.limits.output_kib * 1024)
        # Directly under /tmp, because a socket's path must stay near 100 bytes.
        self._scratch = Path(tempfile.mkdtemp(prefix="arena-", dir="/tmp"))
        self._socket = self._scratch / "player.sock"
        self.folder = program.folder
        if program.writable_mib:
            self.folder = Path(shutil.copytree(program.folder, self._scratch / "build"))
        places = (str(self.folder), str(self._scratch), str(self._socket))
        self._process = subprocess.Popen(
            ["/bin/sh", "-c", _TETHER, "bot", *program.argv],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=self.folder,
            env=environment(
                *places,
                os.environ.get("PATH", os.defpath),
                policy.limits,
                str(policy.packages or ""),
            ),
            start_new_session=True,
        )
        assert self._process.stdout
        pipe = self._process.stdout.fileno()
        self._reader = threading.Thread(target=self.output.drain, args=(pipe,), daemon=True)
        self._reader.start()
        self._root = psutil.Process(self._process.pid)
        self._stopped = False

    def address(self) -> str | None:
        return f"unix:{self._socket}" if is_listening(str(self._socket)) else None

    def usage(self) -> Usage:
        cpu, memory = 0.0, 0
        for process in self._tree():
            with suppress(psutil.Error):
                cpu += sum(process.cpu_times()[:4])
                memory += process.memory_info().rss
        return Usage(cpu, memory)

    def is_runnable(self) -> bool:
        """Threads cannot be told apart on every system, so this asks whether it is using CPU."""
        with suppress(psutil.Error):
            return bool(self._root.cpu_percent())
        return False

    def exit_code(self) -> int | None:
        code = self._process.poll()
        return 128 - code if code is not None and code < 0 else code

    def stop(self) -> None:
        if not self._stopped:
            self._stopped = True
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._reader.join(1)

    def close(self) -> None:
        self.stop()
        for pipe in (self._process.stdin, self._process.stdout):
            if pipe and not self._reader.is_alive():
                pipe.close()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _tree(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return [self._root, *self._root.children(recursive=True)]
        return []
