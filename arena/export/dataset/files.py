"""Decisions as rows of a Parquet or JSON Lines file, written as they come."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import IO, Any

from arena.engine import Event, Rules
from arena.errors import InputError, UnavailableError
from arena.files import replacing
from arena.replay.choices import Choice
from arena.replay.wording import nearest_preset

Row = dict[str, Any]
_ROWS_PER_GROUP = 5000
_JSON_LINES = (".jsonl", ".ndjson")


def check_destination(path: Path) -> None:
    if path.suffix.lower() not in (".parquet", *_JSON_LINES):
        raise InputError(f"{path} must end in .parquet or .jsonl")
    if path.suffix.lower() == ".parquet" and not find_spec("pyarrow"):
        raise UnavailableError("Parquet needs `pip install pyarrow`; or write a .jsonl file")


def write_dataset(path: Path, rows: Iterable[Row]) -> int:
    """Returns the number of rows."""
    with replacing(path) as file:
        write = _write_json_lines if path.suffix.lower() in _JSON_LINES else _write_parquet
        return write(file, iter(rows))


def row_of(source: str, choice: Choice) -> Row:
    view = choice.view
    return {
        "source": source,
        "bot": choice.bot,
        "rules": _rules(view.rules),
        "game": choice.game,
        "round": choice.round,
        "move": choice.move,
        "seat": view.seat,
        "decision": str(view.decision),
        "hand": [*map(_text, view.hand)],
        "hand_sizes": view.hand_sizes,
        "scores": choice.scores,
        "top": _text(view.top),
        "color": str(view.color),
        "direction": view.direction,
        "draw_pile_size": view.draw_pile_size,
        "pending_draw": view.pending_draw,
        "turn_number": view.turn_number,
        "history": [*map(_event, view.history)],
        "legal": [*map(_text, view.legal)],
        "chosen": _text(choice.chosen),
        "skipped_uno_call": choice.skipped_uno_call,
        "won_round": choice.won_round,
        "rank": choice.rank,
        "round_in_game": choice.round_in_game,
        "events_seen": choice.events_seen,
    }


_text = lru_cache(maxsize=None, typed=True)(str)


@lru_cache(maxsize=64)
def _rules(rules: Rules) -> str:
    preset, changes = nearest_preset(rules)
    return " ".join([preset, *changes])


@lru_cache(maxsize=8192)
def _event(event: Event) -> Row:
    """Without what is empty."""
    more = {"card": event.card, "color": event.color}
    row: Row = {"kind": event.kind.name.lower(), "seat": event.seat}
    row |= {name: str(value) for name, value in more.items() if value}
    row |= {"number": event.number} if event.number else {}
    row |= {} if event.other is None else {"other": event.other}
    return row | ({"cards": [*map(str, event.cards)]} if event.cards else {})


def _write_json_lines(file: IO[bytes], rows: Iterator[Row]) -> int:
    count = 0
    for row in rows:
        file.write(json.dumps(row, separators=(",", ":")).encode() + b"\n")
        count += 1
    return count


def _write_parquet(file: IO[bytes], rows: Iterator[Row]) -> int:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    text, number, switch = pa.string(), pa.int32(), pa.bool_()
    texts, numbers = pa.list_(text), pa.list_(number)
    event = {"kind": text, "seat": number, "card": text, "color": text, "number": number}
    history = pa.list_(pa.struct(event | {"other": number, "cards": texts}))
    kinds = {
        "source bot rules decision top color chosen": text,
        "game round move seat direction draw_pile_size pending_draw turn_number rank": number,
        "round_in_game events_seen": number,
        "hand legal": texts,
        "hand_sizes scores": numbers,
        "skipped_uno_call won_round": switch,
        "history": history,
    }
    schema = pa.schema({name: kind for names, kind in kinds.items() for name in names.split()})
    count = 0
    with ParquetWriter(file, schema, compression="zstd") as writer:
        while group := list(islice(rows, _ROWS_PER_GROUP)):
            writer.write_table(pa.Table.from_pylist(group, schema))
            count += len(group)
    return count
