"""Adds the wheels that requirements.txt lists. They are only unzipped: no code of theirs runs."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from arena.config.terms import MAX_PACKAGES, plain_requirement
from arena.config.userfiles import read_text
from arena.errors import InputError
from arena.sandbox.spec import PACKAGES_FOLDER
from arena.submission.archive import Unpacker

_FILE = "requirements.txt"
_PROVIDED = ("uno-arena", "numpy", "grpcio", "protobuf")


def wanted_wheels(folder: Path) -> list[str]:
    path = next((p for p in folder.iterdir() if p.name.lower() == _FILE and p.is_file()), None)
    wanted = []
    for line in read_text(path, shown_as=_FILE).split("\n") if path else []:
        if not (line := line.partition("#")[0].strip()):
            continue
        try:
            requirement = plain_requirement(line)
        except ValueError as error:
            raise InputError(f"{_FILE}: {error}") from None
        if re.split("[=~<>!]", requirement)[0].lower().replace("_", "-") not in _PROVIDED:
            wanted.append(requirement)
    if len(wanted) > MAX_PACKAGES:
        raise InputError(f"{_FILE} lists more than {MAX_PACKAGES} packages")
    return wanted


def add_wheels(folder: Path, wanted: list[str], seconds: float) -> None:
    with tempfile.TemporaryDirectory(prefix="arena-") as downloads:
        command = [sys.executable, "-P", "-m", "pip", "download", "--quiet", "--no-input"]
        command += ["--only-binary=:all:", "--no-deps", "--dest", downloads, "--", *wanted]
        try:
            pip = subprocess.run(command, capture_output=True, cwd=downloads, timeout=seconds)
        except subprocess.TimeoutExpired:
            raise InputError(f"{_FILE}: the download took more than {seconds:g} s") from None
        if pip.returncode:
            # Only the last line: earlier ones can show an index's address with its password.
            reason = pip.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise InputError(f"{_FILE}: no wheel could be fetched. {reason}")
        shutil.rmtree(folder / PACKAGES_FOLDER, ignore_errors=True)
        unpacker = Unpacker(folder / PACKAGES_FOLDER)
        for wheel in sorted(Path(downloads).glob("*.whl")):
            with wheel.open("rb") as file:
                unpacker.add_zip(file)
