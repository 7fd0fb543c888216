"""Keeps the templates of the Python programs that this process has lately started."""

import os
import threading
from collections.abc import Hashable, Iterable
from pathlib import Path

from arena.sandbox.forked import Forked, Template
from arena.sandbox.spec import Policy, Program, SandboxError

_MOST_KEPT = 24  # each holds 10 MiB, or 25 with NumPy


class Templates:
    def __init__(self) -> None:
        self._kept: dict[tuple[Path, Hashable], Template] = {}  # oldest first
        self._lock = threading.Lock()
        self._failures_in_a_row = 0

    def prepare(self, programs: Iterable[Program], policy: Policy) -> None:
        """So that those which are missing start side by side."""
        with self._lock:
            for program in programs:
                if self._suits(program):
                    self._template_of(program, policy)

    def fork(self, program: Program, policy: Policy) -> Forked | None:
        """None if the program must have a sandbox made from nothing."""
        with self._lock:
            if not self._suits(program):
                return None
            template = self._template_of(program, policy)
            try:
                copy = Forked(template, program, policy)
            except SandboxError:
                self._failures_in_a_row += 1
                self._kept.pop(_key(program, policy)).close()
                return None
            self._failures_in_a_row = 0
            return copy

    def _suits(self, program: Program) -> bool:
        """Some hosts allow no namespace inside another, and are then not asked again."""
        return program.is_python_script and not program.writable_mib and self._failures_in_a_row < 3

    def _template_of(self, program: Program, policy: Policy) -> Template:
        key = _key(program, policy)
        if (template := self._kept.pop(key, None)) is None:
            self._make_room()
            template = Template(program, policy)
        self._kept[key] = template
        return template

    def _make_room(self) -> None:
        """A template would also keep a deleted folder's space."""
        for key, template in list(self._kept.items()):
            if not template.copies and (len(self._kept) >= _MOST_KEPT or not key[0].exists()):
                self._kept.pop(key).close()


def _key(program: Program, policy: Policy) -> tuple[Path, Hashable]:
    """A folder that is made again under the same name is another folder."""
    shown = filter(None, (program.folder, policy.packages))
    return program.folder, (policy, *(folder.stat().st_ino for folder in shown))


_by_process: dict[int, Templates] = {}


def templates() -> Templates:
    """A fork of this process has not the threads that its parent's templates need."""
    return _by_process.setdefault(os.getpid(), Templates())
