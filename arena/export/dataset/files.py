"""Writes a dataset in the format that its file's name asks for."""

import gzip
import json
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

from arena.errors import InputError, UnavailableError
from arena.export.dataset.batches import Batch, Coded, Column, Lists
from arena.files import replacing

_JSON_LINES = (".jsonl", ".ndjson", ".jsonl.gz", ".ndjson.gz")
_json = json.JSONEncoder(separators=(",", ":")).encode


def check_destination(path: Path) -> None:
    if not path.name.lower().endswith((".parquet", *_JSON_LINES)):
        raise InputError(f"{path} must end in .parquet or .jsonl, or in .jsonl.gz")
    if path.suffix.lower() == ".parquet" and not find_spec("pyarrow"):
        raise UnavailableError("Parquet needs `pip install pyarrow`; or write a .jsonl.gz file")


def write_dataset(path: Path, batches: Iterable[Batch]) -> int:
    """Returns the number of rows."""
    rows = 0

    def counted() -> Iterator[Batch]:
        nonlocal rows
        for batch in batches:
            rows += len(batch["move"])
            yield batch

    with replacing(path) as file:
        if path.suffix.lower() == ".parquet":
            from arena.export.dataset.parquet import write_parquet

            write_parquet(file, counted())
        elif path.suffix.lower() == ".gz":
            with gzip.GzipFile(path.name, "wb", compresslevel=3, fileobj=file, mtime=0) as packed:
                packed.writelines(map(_json_lines, counted()))
        else:
            file.writelines(map(_json_lines, counted()))
    return rows


def _json_lines(batch: Batch) -> bytes:
    line = "{" + ",".join(f'"{name}":%s' for name in batch) + "}\n"
    return "".join([line % row for row in zip(*map(_texts, batch.values()), strict=True)]).encode()


def _texts(column: Column) -> list[str]:
    """Returns each row's value as JSON."""
    if isinstance(column, Lists):
        items, bounds = _texts(column.items), pairwise([0, *column.ends.tolist()])
        return [f"[{','.join(items[start:end])}]" for start, end in bounds]
    if isinstance(column, Coded):
        values = [*map(_json, column.values)]
        return [*map(values.__getitem__, column.codes.tolist())]
    return [*map(str, column.tolist())]
