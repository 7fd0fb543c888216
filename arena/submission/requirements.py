"""Adds the wheels that requirements.txt lists. They are only unzipped: no code of theirs runs."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from arena.config.terms import MAX_PACKAGES, plain_requirement
from arena.config.userfiles import read_text
from arena.errors import InputError
from arena.sandbox.spec import PACKAGES_FOLDER
from arena.submission.archive import Unpacker

_FILE = "requirements.txt"
_PROVIDED = ("uno-arena", "numpy", "grpcio", "protobuf")


def wanted_wheels(folder: Path, packages: Sequence[str] = ()) -> list[str]:
    """Leaves out what every bot has, and the contest's own `packages`."""
    provided = {*_PROVIDED, *map(_name_in, packages)}
    path = next((p for p in folder.iterdir() if p.name.lower() == _FILE and p.is_file()), None)
    wanted = []
    for line in read_text(path, shown_as=_FILE).split("\n") if path else []:
        if not (line := line.partition("#")[0].strip()):
            continue
        try:
            requirement = plain_requirement(line)
        except ValueError as error:
            raise InputError(f"{_FILE}: {error}") from None
        if _name_in(requirement) not in provided:
            wanted.append(requirement)
    if len(wanted) > MAX_PACKAGES:
        raise InputError(f"{_FILE} lists more than {MAX_PACKAGES} packages")
    return wanted


def _name_in(requirement: str) -> str:
    return re.split("[=~<>!]", requirement)[0].lower().replace("_", "-")


def run_pip(words: list[str], wanted: Sequence[str], scratch: Path, seconds: float) -> str:
    """Takes wheels only. Returns what went wrong, if anything did."""
    command = [sys.executable, "-P", "-m", "pip", *words, "--quiet", "--no-input"]
    command += ["--disable-pip-version-check", "--only-binary=:all:", "--", *wanted]
    environment = os.environ | {"TMPDIR": str(scratch)}
    try:
        pip = subprocess.run(
            command, capture_output=True, cwd=scratch, env=environment, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        return f"it took more than {seconds:g} s"
    # Only the last line: earlier ones can show an index's address with its password.
    reason = pip.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return (reason or f"pip exited with code {pip.returncode}") if pip.returncode else ""


def add_wheels(folder: Path, wanted: list[str], seconds: float) -> None:
    with tempfile.TemporaryDirectory(prefix="arena-") as downloads:
        words = ["download", "--no-deps", "--dest", downloads]
        if problem := run_pip(words, wanted, Path(downloads), seconds):
            raise InputError(f"{_FILE}: no wheel could be fetched. {problem}")
        shutil.rmtree(folder / PACKAGES_FOLDER, ignore_errors=True)
        unpacker = Unpacker(folder / PACKAGES_FOLDER)
        for wheel in sorted(Path(downloads).glob("*.whl")):
            with wheel.open("rb") as file:
                unpacker.add_zip(file)
