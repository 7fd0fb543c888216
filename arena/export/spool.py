"""An export's matches, kept on the disk, since a season's would fill the memory."""

import tempfile
from collections.abc import Iterable, Iterator

from arena.calls.messages import Match


class Spool:
    """It gives them back by tournament, and in the order of its schedule."""

    def __init__(self, matches: Iterable[Match]) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._places: list[tuple[int, int, int, int]] = []
        for match in matches:
            self._places.append((match.tournament_id, match.number, match.id, self._file.tell()))
            self._file.write(match.model_dump_json().encode() + b"\n")
        self._places.sort()

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[Match]:
        return map(Match.model_validate_json, self.lines())

    def lines(self) -> Iterator[bytes]:
        """Each is one match as JSON."""
        for *_, offset in self._places:
            self._file.seek(offset)
            yield self._file.readline().rstrip()

    def close(self) -> None:
        self._file.close()
