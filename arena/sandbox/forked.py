"""A Python program in a sandbox that its template forks, which spares it Python's start."""

import marshal
import os
import signal
import socket
import struct
import threading
import time
from contextlib import suppress
from pathlib import Path

from arena.sandbox import layout, pidfd
from arena.sandbox.confined import Confined
from arena.sandbox.enclosure import Enclosure
from arena.sandbox.orders import ALIVE, FORK, GO, READY, File, Order
from arena.sandbox.seccomp import rest_of_the_filter
from arena.sandbox.spec import MIB, Policy, Program, SandboxError

_PRELOADED = ("arena.sdk", "arena.sdk.http2")
_SECONDS_TO_ANSWER = 60
_CREDENTIALS = struct.Struct("3i")


class Template:
    """A sandbox with no bot's files in it, in which `arena.sandbox.template` runs."""

    def __init__(self, policy: Policy, with_numpy: bool) -> None:
        modules = (*_PRELOADED, "numpy") if with_numpy else _PRELOADED
        command = ("python", "-P", "-m", "arena.sandbox.template", *modules)
        self._process = Confined(Program(command, Path(__file__).parent, is_template=True), policy)
        self._address: str | None = None
        self.copies: set[Forked] = set()  # that are running

    def connect(self) -> socket.socket:
        deadline = time.monotonic() + _SECONDS_TO_ANSWER
        while not self._address:
            if self._process.exit_code() is not None or time.monotonic() > deadline:
                raise SandboxError(f"a template did not start: {self._process.output.text()}")
            time.sleep(0.001)
            self._address = self._process.address()
        line = socket.socket(socket.AF_UNIX)
        line.settimeout(_SECONDS_TO_ANSWER)
        line.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
        try:
            line.connect(self._address.removeprefix("unix:"))
        except OSError:
            line.close()
            raise
        return line

    def is_alive(self) -> bool:
        with suppress(OSError), self.connect() as line:
            line.send(ALIVE)
            return line.recv(1) == ALIVE
        return False

    def close(self) -> None:
        self._process.close()


class Forked(Enclosure):
    def __init__(
        self, template: Template, program: Program, files: list[File], policy: Policy
    ) -> None:
        super().__init__(policy)
        self._template = template
        self._code: int | None = None
        try:
            self._start(program, files, policy)
        except OSError as error:
            self.close()
            raise SandboxError(self.output.text() or str(error)) from None
        except BaseException:
            self.close()
            raise

    def _start(self, program: Program, files: list[File], policy: Policy) -> None:
        self._template.copies.add(self)
        self._handles.callback(self._template.copies.discard, self)
        self._line = self._handles.enter_context(self._template.connect())
        pipe, its_end = os.pipe()
        self._reader = threading.Thread(target=self._keep_output, args=(pipe,), daemon=True)
        self._reader.start()
        try:
            socket.send_fds(self._line, [FORK], [its_end])
        finally:
            os.close(its_end)
        self._line.sendall(marshal.dumps(_order(program, files, policy)))  # type: ignore[arg-type]
        word, attached, *_ = self._line.recvmsg(1, socket.CMSG_SPACE(_CREDENTIALS.size))
        if word != READY:
            raise ConnectionError("the template could not fork")
        pid = _CREDENTIALS.unpack(attached[0][2])[0]
        self._init = pidfd.open_process(pid)
        self._handles.callback(self.stop)
        self._take_hold(pid, program, policy)
        self._line.send(GO)
        self._line.setblocking(False)

    def _keep_output(self, pipe: int) -> None:
        try:
            self.output.drain(pipe)
        finally:
            os.close(pipe)

    def exit_code(self) -> int | None:
        """None while it runs. An end by signal is 128 plus the signal's number."""
        if self._code is None:
            with suppress(BlockingIOError):
                said = self._line.recv(1)
                if not (said or self._template.is_alive()):
                    raise SandboxError("the sandbox was ended from outside")
                self._code = said[0] if said else 128 + signal.SIGKILL
        return self._code

    def stop(self) -> None:
        super().stop()
        self._reader.join()


def _order(program: Program, files: list[File], policy: Policy) -> Order:
    return {
        "home": layout.HOME,
        "files": files,
        "argv": program.argv,
        "variables": layout.variables(program, policy),
        "user": layout.USER,
        "scratch": {
            layout.SCRATCH: policy.limits.scratch_mib * MIB,
            layout.SOCKET_FOLDER: layout.SOCKET_FOLDER_BYTES,
        },
        "resources": layout.resources(policy.limits),
        "filter": rest_of_the_filter(),
    }
