"""Chooses which of a bot's files are worth comparing, and keeps count of the rest."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from arena.submission.archive import as_text
from arena.submission.manifest import MANIFEST
from arena.submission.substance import is_paperwork

LANGUAGES = {".py": "python", ".js": "javascript", ".mjs": "javascript", ".ts": "typescript"}
LANGUAGES |= dict.fromkeys((".c", ".cc", ".cpp", ".h", ".hpp"), "cpp")
LANGUAGES |= {".java": "java", ".kt": "kotlin", ".go": "go", ".rs": "rust", ".cs": "csharp"}
_MOST_CHARACTERS = 400_000  # of one bot
_GAME_WORDS = re.compile(
    r"(?<![a-z])(legal|hand(?!l)|card|wild(?!card)|uno(?![a-z])|decide|plays|seat|turn)"
)
_ABOUT_THE_GAME = 4  # different words, which a library seldom has
_LIBRARY = re.compile(r"(^|/)(node_modules|vendor|\.packages)/")
_STUB = re.compile(r"_pb2|\.pb\.")
_SETTINGS = (MANIFEST, "requirements.txt", "package.json", "package-lock.json", "Makefile")
_EXAMPLES = 3


@dataclass(frozen=True)
class Reading:
    texts: dict[str, str]
    unread: dict[str, list[str]]  # the files' names, by why they were not read

    def in_words(self) -> str:
        """What was not read."""
        parts = []
        for why, names in self.unread.items():
            more = f" and {len(names) - _EXAMPLES:,} more" if len(names) > _EXAMPLES else ""
            parts.append(f"{', '.join(names[:_EXAMPLES])}{more} ({why})")
        return "; ".join(parts)


def choose_files(files: Iterable[tuple[str, bytes]]) -> Reading:
    """The files that say most about the game come first, wherever they lie."""
    found, ranked = Reading({}, {}), []
    for name, content in files:
        if not content.strip() or name in _SETTINGS or name.endswith(".proto"):
            continue
        if PurePosixPath(name).suffix.lower() not in LANGUAGES:
            if not is_paperwork(name):
                found.unread.setdefault("not in a known language", []).append(name)
            continue
        text = as_text(content)
        topics = len(set(_GAME_WORDS.findall(text.lower())))
        if _is_a_stub(name, text) or (_LIBRARY.search(name) and topics < _ABOUT_THE_GAME):
            found.unread.setdefault("a library, or made by protoc", []).append(name)
        else:
            ranked.append((-topics, len(text), name, text))
    room = _MOST_CHARACTERS
    for _, size, name, text in sorted(ranked):
        if room > 0:
            found.texts[name] = text[:room]
        if size > room:
            found.unread.setdefault(f"past {_MOST_CHARACTERS:,} characters", []).append(name)
        room -= size
    return found


def _is_a_stub(name: str, text: str) -> bool:
    return bool(_STUB.search(name)) and "DO NOT EDIT" in text[:500] and "def decide" not in text
