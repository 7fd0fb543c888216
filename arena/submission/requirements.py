"""Adds the wheels that requirements.txt lists. They are only unzipped: no code of theirs runs."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from arena.errors import InputError
from arena.sandbox.spec import PACKAGES_FOLDER
from arena.submission.archive import Unpacker
from arena.userfiles import read_text

_FILE = "requirements.txt"
_MAX_WHEELS = 50
# Names and versions only: an option, a path or a URL could make pip run a package's own code.
_VERSION = r"(==|~=|>=|<=|!=|<|>)[A-Za-z0-9.*+!]+"
_REQUIREMENT = re.compile(rf"[A-Za-z0-9][A-Za-z0-9._-]*({_VERSION}(,{_VERSION})*)?")
_ARCHIVE = re.compile(
    r"\.(whl|zip|tar|tgz|tbz|txz|tlz|gz|bz2|xz|lz|lzma)($|[=~<>!])", re.IGNORECASE
)
_PROVIDED = ("uno-arena", "numpy", "grpcio", "protobuf")


def wanted_wheels(folder: Path) -> list[str]:
    path = next((p for p in folder.iterdir() if p.name.lower() == _FILE and p.is_file()), None)
    wanted = []
    for line in read_text(path, shown_as=_FILE).split("\n") if path else []:
        if not (requirement := "".join(line.partition("#")[0].split())):
            continue
        if not _REQUIREMENT.fullmatch(requirement) or _ARCHIVE.search(requirement):
            raise InputError(
                f"{_FILE}: {line[:80]!r} is not a plain name and version like six==1.17"
            )
        if re.split("[=~<>!]", requirement)[0].lower().replace("_", "-") not in _PROVIDED:
            wanted.append(requirement)
    if len(wanted) > _MAX_WHEELS:
        raise InputError(f"{_FILE} lists more than {_MAX_WHEELS} packages")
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
