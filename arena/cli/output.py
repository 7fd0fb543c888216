"""Printing. Whatever a user or a bot wrote is shown as text and can never steer the terminal."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from pydantic_core import to_jsonable_python
from rich.cells import cell_len

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NUMERIC = re.compile(r"[-\d.,%± ]*")
_OUTPUT_LINES = 25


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


@contextmanager
def progress(label: str) -> Iterator[Callable[[float, float], None]]:
    """Yields a function to call with the amount done and the total."""
    if not sys.stderr.isatty():
        yield _progress_in_lines(label)
        return
    from rich.console import Console  # slow to load
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    console = Console(stderr=True)
    parts = TextColumn(label), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    with Progress(*parts, console=console, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _progress_in_lines(label: str) -> Callable[[float, float], None]:
    shown = 0

    def report(done: float, total: float) -> None:
        nonlocal shown
        if total and (fifths := int(5 * done / total)) > shown:
            shown = fifths
            say(f"{label}: {done / total:.0%}")

    return report
