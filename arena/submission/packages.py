"""A contest's Python packages: installed once on each machine, and shared by all its bots."""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from arena.errors import UnavailableError
from arena.sandbox.spec import Policy
from arena.sandbox.system import locked
from arena.submission.requirements import run_pip

_INSTALL_SECONDS = 1500
_SECONDS_KEPT_UNUSED = 30 * 24 * 3600
# The packages come first on a bot's path, and the SDK must still work on what they bring along.
_KEPT_AS_THEY_ARE = ("grpcio", "protobuf")


def with_packages(policy: Policy, packages: Sequence[str], home: Path) -> Policy:
    if not packages:
        return policy
    pins = [f"{name}=={version(name)}" for name in _KEPT_AS_THEY_ARE]
    wanted = " ".join([sys.implementation.cache_tag, *pins, *packages])
    folder = home / "packages" / sha256(wanted.encode()).hexdigest()[:16]
    if not folder.is_dir():
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.parent.mkdir(exist_ok=True)
        with locked(folder.with_suffix(".lock")):
            if not folder.is_dir():
                _install(packages, pins, folder)
    folder.touch()  # which says that it is in use
    return replace(policy, packages=folder)


def remove_unused(home: Path) -> None:
    """They are installed again if a contest ever wants them."""
    for folder in (home / "packages").glob("?" * 16):
        if folder.stat().st_mtime < time.time() - _SECONDS_KEPT_UNUSED:
            with locked(folder.with_suffix(".lock")):
                shutil.rmtree(folder.rename(f"{folder}-old"), ignore_errors=True)


def _install(packages: Sequence[str], pins: list[str], folder: Path) -> None:
    """From wheels only, so none of their code runs outside a sandbox. The folder appears whole."""
    for abandoned in folder.parent.glob(f"{folder.name}-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=f"{folder.name}-", dir=folder.parent) as top:
        partial, constraints = Path(top, "packages"), Path(top, "constraints.txt")
        constraints.write_text("\n".join(pins))
        words = ["install", "--target", str(partial), "--constraint", str(constraints)]
        if problem := run_pip(words, packages, Path(top), _INSTALL_SECONDS):
            raise UnavailableError(f"the contest's packages could not be installed: {problem}")
        for parent, _, files in os.walk(partial):  # bots may run as another user
            Path(parent).chmod(0o755)
            for name in files:
                Path(parent, name).chmod(0o755)
        partial.rename(folder)
