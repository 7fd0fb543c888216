"""Decides which programs are forked, and keeps this process's templates."""

import os
import stat
import threading
from collections.abc import Hashable
from dataclasses import replace
from pathlib import Path

from arena.sandbox.forked import Forked, Template
from arena.sandbox.orders import File
from arena.sandbox.spec import MIB, Limits, Policy, Program, SandboxError

_MOST_KEPT = 6
_MOST_FILES, _MOST_BYTES = 200, 4 * MIB  # each fork gets a copy, so a larger bot would gain nothing


class Templates:
    def __init__(self) -> None:
        self._kept: dict[Hashable, Template] = {}  # oldest first
        self._lock = threading.Lock()
        self._failures_in_a_row = 0  # some hosts allow no namespace inside another

    def fork(self, program: Program, policy: Policy) -> Forked | None:
        """None if the program must have a sandbox made from nothing."""
        suits = program.is_python_script and not program.writable_mib
        if not (suits and self._failures_in_a_row < 3 and (files := _files_in(program.folder))):
            return None
        # NumPy takes longer to load than all the rest, and only its users should pay for its size.
        with_numpy = any(b" numpy" in file["content"] for file in files)
        shown = replace(policy, limits=Limits())
        # A folder that is made again under the same name is another folder.
        key = shown, with_numpy, policy.packages and policy.packages.stat().st_ino
        with self._lock:
            template = self._kept.pop(key) if key in self._kept else Template(shown, with_numpy)
            self._kept[key] = template
            try:
                copy = Forked(template, program, files, policy)
            except SandboxError:
                self._failures_in_a_row += 1
                if not template.copies:
                    self._kept.pop(key).close()
                return None
            self._failures_in_a_row = 0
            for old in list(self._kept)[:-_MOST_KEPT]:
                if not self._kept[old].copies:
                    self._kept.pop(old).close()
            return copy


def _files_in(folder: Path) -> list[File]:
    """Parents come first. Nothing, unless the folder is small and plain."""
    files: list[File] = []
    room = _MOST_BYTES
    for path in folder.rglob("*"):
        about = path.lstat()
        is_folder, room = stat.S_ISDIR(about.st_mode), room - about.st_size
        if not (is_folder or stat.S_ISREG(about.st_mode)) or room < 0 or len(files) == _MOST_FILES:
            return []
        content = b"" if is_folder else path.read_bytes()
        name, mode = str(path.relative_to(folder)), about.st_mode & 0o755
        files.append(File(name=name, mode=mode, is_folder=is_folder, content=content))
    return files


_by_process: dict[int, Templates] = {}


def templates() -> Templates:
    """A fork of this process has not the threads that its parent's templates need."""
    return _by_process.setdefault(os.getpid(), Templates())
