"""Printing. Whatever a user or a bot wrote is shown as text and can never steer the terminal."""

import json
import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

from pydantic_core import to_jsonable_python
from rich.cells import cell_len

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NUMERIC = re.compile(r"[-\d.,%± ]*")
_OUTPUT_LINES = 25
_SECONDS_BETWEEN_LINES = 30


def tame(text: object) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], str(text).replace("\r\n", "\n"))


def show(text: object = "") -> None:
    print(tame(text), flush=True)


def say(text: object) -> None:
    """For progress, notices and errors."""
    print(tame(text), file=sys.stderr, flush=True)


def emit(as_json: bool, view: object, text: str) -> None:
    if as_json:
        print(json.dumps(to_jsonable_python(view)), flush=True)
    else:
        show(text)


def columns(headings: Sequence[str], rows: Iterable[Sequence[object]], if_empty: str = "") -> str:
    """Plain aligned columns that never wrap or cut a name, so they can be piped and pasted."""
    cells = [[f"{cell:,}" if type(cell) is int else tame(cell) for cell in row] for row in rows]
    if not cells:
        return if_empty
    laid_out = []
    for heading, *body in zip(headings, *cells, strict=True):
        width = max(map(cell_len, (heading, *body)))
        right = all(_NUMERIC.fullmatch(cell) for cell in body)
        padded = [(" " * (width - cell_len(cell)), cell) for cell in (heading, *body)]
        laid_out.append([pad + cell if right else cell + pad for pad, cell in padded])
    return "\n".join("  ".join(line).rstrip() for line in zip(*laid_out, strict=True))


def percent_range(interval: Sequence[float]) -> str:
    return f"{interval[0] * 100:.1f}-{interval[1]:.1%}"


def end_of(output: str) -> str:
    lines = output.rstrip().split("\n")
    return "\n".join(f"  | {line[:500]}" for line in lines[-_OUTPUT_LINES:])


class Reporter(Protocol):
    def __call__(self, done: float, total: float, best: str = "", /) -> None: ...


@contextmanager
def progress(label: str) -> Iterator[Reporter]:
    """Yields a function to call with the amount done, the total, and perhaps the best so far."""
    if not sys.stderr.isatty():
        yield _progress_in_lines(label)
        return
    from rich.console import Console  # slow to load
    from rich.progress import BarColumn, Progress, TextColumn

    parts = TextColumn(label), BarColumn(20), TextColumn("{task.description}", markup=False)
    with Progress(
        *parts, console=Console(stderr=True), transient=True, refresh_per_second=4
    ) as bar:
        task, began = bar.add_task("", total=None), time.monotonic()

        def report(done: float, total: float, best: str = "") -> None:
            text = tame(_where_it_is(done, total, best, began))
            bar.update(task, completed=done, total=total, description=text)

        yield report


def _progress_in_lines(label: str) -> Reporter:
    shown = 0
    began = said_at = time.monotonic()

    def report(done: float, total: float, best: str = "") -> None:
        nonlocal shown, said_at
        fifths = int(5 * done / total) if total else 0
        if fifths > shown or time.monotonic() > said_at + _SECONDS_BETWEEN_LINES:
            shown, said_at = max(shown, fifths), time.monotonic()
            say(f"{label}: {_where_it_is(done, total, best, began)}")

    return report


def _where_it_is(done: float, total: float, best: str, began: float) -> str:
    text = f"{done / total:.0%}" if total else ""
    if 0 < done < total and (left := (time.monotonic() - began) * (total - done) / done) >= 1:
        text += f", about {left:.0f} s left" if left < 120 else f", about {left / 60:.0f} min left"
    return f"{text}; so far: {best}" if best else text
