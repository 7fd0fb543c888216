"""Sorts the files that a learning platform hands over by whom they come from."""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from arena.classroom.names import spellings, squashed, words
from arena.errors import InputError
from arena.submission import intake
from arena.submission.archive import Unpacker, files_in
from arena.submission.manifest import Manifest

_MOODLE = re.compile(
    r"(?P<key>(?P<who>.+)_\d+)_assignsubmission_(?P<kind>file|onlinetext)_?(?P<file>.*)"
)
_CANVAS = re.compile(
    r"(?P<who>[^_]*)_(?P<late>LATE_)?(?P<id>\d+)_(?P<order>\d+)_(?P<file>.+)", re.IGNORECASE
)
_BLACKBOARD = re.compile(r"(?P<key>.+)_attempt_(?P<order>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)")
_SENT_AGAIN = re.compile(r"-\d{1,2}(?=\.(tar\.gz|\w+)$)")  # Canvas makes bot.py into bot-1.py
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".ppt", ".pptx", ".html", ".mp4")
_ARCHIVES = (".zip", ".tar.gz", ".tgz")
_MOST_NESTED = 3


class Platform(Enum):
    MOODLE = auto()
    CANVAS = auto()
    BLACKBOARD = auto()
    NONE = auto()  # a folder or a file for each student


@dataclass
class HandIn:
    path: str  # in the archive
    platform: Platform
    who: str  # a name, or for Blackboard the assignment's title and a login
    canvas_id: str = ""
    late: bool = False
    attempt: str = ""
    files: dict[str, Path] = field(default_factory=dict)  # by the name that the student gave each


@dataclass(frozen=True)
class Person:
    team: str
    name: str
    logins: Sequence[str]  # whatever else is theirs alone: user names, address, student number
    canvas_id: str = ""


def sort_out(folder: Path, people: Sequence[Person]) -> list[HandIn]:
    inside = list(folder.iterdir())
    if len(inside) == 1 and inside[0].is_dir():
        only = _read_name(inside[0])[0]
        if only.platform is Platform.NONE and not teams_for(only, people):  # it wraps the others
            return sort_out(inside[0], people)
    found: dict[tuple[Platform, str], HandIn] = {}
    for path in sorted(inside, key=lambda path: (len(_order_of(path)), _order_of(path), path.name)):
        fresh, key, name = _read_name(path)
        handin = found.setdefault((fresh.platform, key), fresh)
        if fresh.attempt > handin.attempt:
            handin = found[fresh.platform, key] = fresh
        if path.is_dir() and name is not None:
            handin.files |= {file.relative_to(path).as_posix(): file for file in files_in(path)}
        elif name:
            handin.files[name] = path
            handin.path = fresh.path if name.lower().endswith((".py", *_ARCHIVES)) else handin.path
    return sorted(found.values(), key=lambda handin: handin.path)


def teams_for(handin: HandIn, people: Sequence[Person]) -> set[str]:
    """Every team that it could be from."""
    who = handin.who
    if handin.platform is Platform.CANVAS:
        if by_id := {person.team for person in people if person.canvas_id == handin.canvas_id}:
            return by_id
        return _by_name(who, [person for person in people if not person.canvas_id]) or _by_team(
            who, people
        )
    if handin.platform is Platform.BLACKBOARD:  # titles and logins can both hold a "_"
        endings = (who[found.end() :] for found in re.finditer("_", who))
        return next(
            filter(None, (_by_login(e, people) or _by_team(e, people) for e in endings)), set()
        )
    if handin.platform is Platform.MOODLE:  # its number is the hand-in's, not the student's
        after_a_group = (who[found.end() :] for found in re.finditer("-", who))
        by_person = (_by_name(name, people) for name in (who, *after_a_group))
        return next(filter(None, by_person), set()) or _by_team(who, people)
    if exact := _by_login(who, people) | _by_name(who, people):
        return exact
    name = " ".join(word for word in words(who) if not word.isdecimal())
    namesakes = [person for person in people if squashed(name) in spellings(person.name)]
    numbered = set().union(*(_by_login(word, namesakes) for word in words(who) if word.isdecimal()))
    return _by_team(who, people) or numbered or {person.team for person in namesakes}


def assemble(handin: HandIn, folder: Path) -> Manifest:
    """Puts the bot in `folder`, without the report and the wrapping that came with it."""
    unpacker = Unpacker(folder)
    for name, source in handin.files.items():
        unpacker.add_file(source, name.split("/"))
    for _ in range(_MOST_NESTED):
        archives = [path for path in files_in(folder) if path.name.lower().endswith(_ARCHIVES)]
        if intake.holds_a_bot(folder) or not archives:
            break
        for archive in archives:
            packed = shutil.move(archive, folder.with_name("packed"))
            name = archive.relative_to(folder).as_posix()
            try:
                unpacker.add_archive(Path(packed), name)
            except InputError as error:
                raise InputError(f"{name}: {error}") from None
    sent = [path.name for path in files_in(folder)]
    for path in files_in(folder):
        if path.name.lower().endswith(_DOCUMENTS):
            path.unlink()
    if not intake.holds_a_bot(folder):
        raise InputError(
            f"it holds no bot, only {', '.join(sent[:5])}" if sent else "it holds no file"
        )
    return intake.tidy(folder)


def _read_name(path: Path) -> tuple[HandIn, str, str | None]:
    """What a name says: whose it is, what groups it with others, and the file's own name."""
    name = _repaired(path.name)
    if found := _MOODLE.fullmatch(name):
        own = found["file"] if found["kind"] == "file" else None
        return HandIn(name, Platform.MOODLE, found["who"]), found["key"], own
    if found := _BLACKBOARD.fullmatch(name):
        return (
            HandIn(name, Platform.BLACKBOARD, found["key"], attempt=found["order"]),
            found["key"],
            found["file"],
        )
    if (found := _CANVAS.fullmatch(name)) and path.is_file():
        handin = HandIn(name, Platform.CANVAS, found["who"], found["id"], bool(found["late"]))
        return handin, found["id"], _SENT_AGAIN.sub("", found["file"])
    who = name if path.is_dir() else re.sub(r"(\.tar)?\.\w{1,5}$", "", name)
    return HandIn(name, Platform.NONE, who), who, "bot.py" if name.lower().endswith(".py") else name


def _order_of(path: Path) -> str:
    """So that a file sent again takes the place of the earlier one."""
    found = _BLACKBOARD.fullmatch(path.name) or _CANVAS.fullmatch(path.name)
    return found["order"] if found else ""


def _repaired(name: str) -> str:
    """Some zips hold UTF-8 names without saying so."""
    with suppress(UnicodeError):
        return name.encode("cp437").decode()
    return name


def _by_name(name: str, people: Sequence[Person]) -> set[str]:
    plain = squashed(name)
    return {person.team for person in people if plain in spellings(person.name)}


def _by_login(login: str, people: Sequence[Person]) -> set[str]:
    def same(person: Person) -> Iterator[bool]:
        return (
            own.casefold().lstrip("0") == login.casefold().lstrip("0")
            for own in person.logins
            if own
        )

    return {person.team for person in people if any(same(person))}


def _by_team(name: str, people: Sequence[Person]) -> set[str]:
    """A team that is named after a person says no more than that person's name did."""
    plain = squashed(name)
    return {
        p.team
        for p in people
        if plain == squashed(p.team) and not plain.startswith(squashed(p.name) or "/")
    }
