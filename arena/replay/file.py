"""The replay file format.

    b"UNOREPLAY", a version byte, a 4-byte little-endian length, a JSON header, then the moves.

The moves are one zlib stream of all games, leg by leg and deal by deal. A byte is a `Move`
number, plus 128 if UNO was not called; forced moves are left out. 128 alone ends a round and
0 ends a game. A game that a forfeit cut short has no end-of-round mark, or no bytes at all.
"""

import json
import zlib
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

from arena.engine import Rules
from arena.errors import InputError
from arena.replay.terms import Terms, Verdict

NO_UNO_CALL = 128
END_OF_ROUND = 128
END_OF_GAME = b"\0"
MAX_BYTES = 256 * 2**20
_MAGIC = b"UNOREPLAY"
_VERSION = 1
_HEADER_AT = len(_MAGIC) + 5


@dataclass(frozen=True)
class Fault:
    """Why and where a bot forfeited. The place is unknown if it never got a turn."""

    verdict: Verdict
    message: str
    leg: int
    deal: int | None = None
    step: int = 0  # bytes of that game's record at the time
    situation: str = ""


@dataclass(frozen=True)
class Entry:
    """One bot's part in a replay."""

    name: str
    fault: Fault | None = None
    notes: dict[str, str] = field(default_factory=dict)  # by note_key

    def public(self) -> "Entry":
        """Without what the bot itself wrote, which only its owner may read."""
        return Entry(self.name, self.fault and replace(self.fault, message="it forfeited"))


def note_key(leg: int, deal: int, step: int) -> str:
    return f"{leg}.{deal}.{step}"


@dataclass(frozen=True)
class Replay:
    terms: Terms
    bots: tuple[Entry, ...]
    packed_moves: bytes

    @cached_property
    def games(self) -> list[bytes]:
        """Each game's record, at index `leg * deals + deal`."""
        games = self._moves().split(END_OF_GAME, self.terms.games)
        if games.pop() or len(games) != self.terms.games:
            raise InputError("the replay is damaged: it does not hold the games it announces")
        return games

    def moves_hash(self) -> str:
        return sha256(self._moves()).hexdigest()

    def with_bots(self, bots: list[Entry]) -> Self:
        return replace(self, bots=tuple(bots))

    def to_bytes(self) -> bytes:
        terms = self.terms
        header = {
            "rules": terms.rules.options(),
            "seed": str(terms.seed),
            "deals": terms.deals,
            "first_deal": terms.first_deal,
            "bots": [asdict(bot) for bot in self.bots],
        }
        text = json.dumps(header, separators=(",", ":")).encode()
        size = len(text).to_bytes(4, "little")
        return b"%b%c%b%b%b" % (_MAGIC, _VERSION, size, text, self.packed_moves)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        if not data.startswith(_MAGIC) or len(data) < _HEADER_AT:
            raise InputError("this is not an arena replay")
        if data[len(_MAGIC)] > _VERSION:
            raise InputError("this replay comes from a newer release; upgrade uno-arena to read it")
        moves_at = _HEADER_AT + int.from_bytes(data[_HEADER_AT - 4 : _HEADER_AT], "little")
        try:
            header = json.loads(data[_HEADER_AT:moves_at])
            bots = tuple(_read_entry(bot) for bot in header["bots"])
            rules = Rules().with_options(header["rules"])
            rules.check_seats(len(bots))
            numbers = [int(header[name]) for name in ("seed", "deals", "first_deal")]
            if not 0 < numbers[1] <= MAX_BYTES:
                raise ValueError("impossible number of deals")
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(f"the replay's header is damaged ({error})") from None
        return cls(Terms(rules, len(bots), *numbers), bots, data[moves_at:])

    def _moves(self) -> bytes:
        stream = zlib.decompressobj()
        try:
            moves = stream.decompress(self.packed_moves, MAX_BYTES)
        except zlib.error as error:
            raise InputError(f"the replay's moves are damaged ({error})") from None
        if not stream.eof:
            raise InputError("the replay's moves are cut short, or larger than 256 MiB")
        return moves


def read_replay(path: Path) -> Replay:
    try:
        with path.open("rb") as file:
            return Replay.from_bytes(file.read(MAX_BYTES))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _read_fault(values: dict[str, Any] | None) -> Fault | None:
    if not values:
        return None
    deal = None if values["deal"] is None else int(values["deal"])
    verdict, message = Verdict(values["verdict"]), str(values["message"])
    return Fault(
        verdict, message, int(values["leg"]), deal, int(values["step"]), str(values["situation"])
    )


def _read_entry(values: dict[str, Any]) -> Entry:
    notes = {str(key): str(note) for key, note in values["notes"].items()}
    return Entry(str(values["name"]), _read_fault(values["fault"]), notes)


class MoveWriter:
    """Compresses games in order as they finish, so that a long match stays small in memory."""

    def __init__(self) -> None:
        self._stream = zlib.compressobj(6)
        self._packed = bytearray()
        self._early: dict[int, bytes] = {}
        self._next = 0

    def add(self, index: int, record: bytes) -> None:
        self._early[index] = record
        while self._next in self._early:
            self._packed += self._stream.compress(self._early.pop(self._next) + END_OF_GAME)
            self._next += 1

    def skip_to(self, index: int) -> None:
        """Records the games before `index` that are still missing as never begun."""
        while self._next < index:
            self.add(self._next, b"")

    def finish(self) -> bytes:
        self._packed += self._stream.flush()
        return bytes(self._packed)
