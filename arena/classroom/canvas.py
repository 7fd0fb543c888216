"""The names that Canvas gives to the files in a zip of submissions.

Each is NAME_USER_FILE_filename, with LATE after the name if it was. NAME_USER_text.html holds a
text entry. In an anonymous assignment, anon_CODE takes the place of both the name and the user.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

_OWNER = re.compile(r"(?:(?P<late>LATE)_)?(?P<id>\d+|anon_[A-Za-z0-9]{5})_(?P<rest>.+)", re.I)
_REST = re.compile(r"(?P<order>\d+)_(?P<file>.+)|(text|link)\.html")
# A name that its owner has used before gets -1 to -7, and after that a UUID.
_REPEAT = re.compile(
    r"-([1-7]|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=(\.[A-Za-z][A-Za-z\d]*)*\.[A-Za-z\d]*$)"
)
_LONGEST_SOURCE = 2**20


class Name(NamedTuple):
    who: str
    late: bool
    user_id: str
    order: int
    file: str  # empty for a text entry or a link


def readings(name: str) -> Iterator[Name]:
    """A group's name can end in a number and a file's can begin with one, so there may be two."""
    for start in (0, *(found.end() for found in re.finditer("_", name))):
        who, owner = name[: max(0, start - 1)], _OWNER.fullmatch(name, start)
        rest = owner and _REST.fullmatch(owner["rest"])
        if not (owner and rest) or re.search(r"(^|_)LATE$", who):
            continue
        if start or not owner["id"].isdecimal():
            order = int((rest["order"] or "0")[:18])
            yield Name(who, bool(owner["late"]), owner["id"], order, rest["file"] or "")


def as_first_named(files: Mapping[str, Path]) -> dict[str, Path]:
    """Takes off what Canvas added. Of two that were sent under one name, the later one stays."""
    sources = b"\n".join(
        path.read_bytes() for path in files.values() if path.stat().st_size < _LONGEST_SOURCE
    ).decode(errors="replace")
    plain = {name: _REPEAT.sub("", name) for name in files}
    namesakes = Counter(plain.values())

    def is_its_own(name: str) -> bool:
        """The student numbered it, as in layer-1.npy and layer-2.npy."""
        if name in sources:
            return True
        if name.lower().endswith((".py", ".zip", ".gz", ".tgz")) or plain[name] in sources:
            return False
        return namesakes[plain[name]] > 1 or f"{name.rpartition('-')[0]}-" in sources

    return {name if is_its_own(name) else plain[name]: path for name, path in files.items()}
