"""Reads a spreadsheet as people export or type it, and writes one that is safe to open."""

import codecs
import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import IO, Any

from arena.errors import InputError

MAX_SHEET_BYTES = 2 * 2**20
MAX_ROWS = 5000
_ROWS_BESIDE_PEOPLE = 40  # a title, the header, and such as Canvas's "Points Possible"
_MAX_COLUMNS, _MAX_CELLS = 300, 300_000
_MAX_UNPACKED_BYTES = 40 * 2**20
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
# How a spreadsheet is told that digits are text.
_AS_TEXT = re.compile(r'="(.*)"|\'([\d=+@-].*)')
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-8-sig": "Unicode (UTF-8, marked)",
    "utf-16": "Unicode (UTF-16, marked)",
    "utf-16-le": "Unicode (UTF-16 LE)",
    "utf-16-be": "Unicode (UTF-16 BE)",
    "cp1252": "Windows, Western Europe",
    "cp1250": "Windows, Central Europe",
    "mac-roman": "Mac, Western Europe",
    "mac-latin2": "Mac, Central Europe",
}
_COMMONER = {"cp1252": 1.2}  # or a third of Spanish classes would be read as Hungarian
Rows = list[list[str]]


def readings(content: bytes, encoding: str) -> Iterator[Rows]:
    """Each sheet of a workbook, or a text split at each of the usual separators."""
    if len(content) > MAX_SHEET_BYTES:
        raise InputError(f"the file is larger than {MAX_SHEET_BYTES >> 20} MiB")
    if content.startswith(_OLD_EXCEL):
        raise InputError(
            "this is an old or a password-protected Excel file; save it as .xlsx or CSV"
        )
    for rows in _workbook(content) if content.startswith(b"PK") else _text(content, encoding):
        yield [[_tidy(cell) for cell in row] for row in rows]


def write_csv(file: IO[bytes], rows: Iterable[list[Any]]) -> None:
    text = codecs.getwriter("utf-8-sig")(file)  # the byte order mark makes Excel read it as UTF-8
    csv.writer(text).writerows(list(map(inert, row)) for row in rows)


def csv_bytes(rows: list[list[Any]]) -> bytes:
    write_csv(file := io.BytesIO(), rows)
    return file.getvalue()


def xlsx_bytes(rows: list[list[Any]]) -> bytes:
    from openpyxl import Workbook  # slow to load

    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.worksheets[0].append(row)
    for cells in book.worksheets[0].iter_rows():
        for cell in cells:
            cell.data_type = "s" if isinstance(cell.value, str) else cell.data_type  # no formulas
    book.save(file)
    return file.getvalue()


def inert(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return value if re.fullmatch(r"-\d+(\.\d+)?", value) else f"'{value}"
    return value


def _tidy(cell: str) -> str:
    cell = unicodedata.normalize("NFC", cell)
    cell = " ".join(re.sub("[\0-\x08\x0e-\x1f\u200b\ufeff]", "", cell).split())
    return marked[1] or marked[2] or "" if (marked := _AS_TEXT.fullmatch(cell)) else cell


def encoding_of(content: bytes) -> str:
    """For a workbook, nothing. A file that is not Unicode does not say, so that is a guess."""
    if content.startswith((b"PK", _OLD_EXCEL)):
        return ""
    import chardet  # an author's install lacks it, and still writes sheets

    guesses = chardet.detect_all(
        content, ignore_threshold=True, max_bytes=MAX_SHEET_BYTES, include_encodings=ENCODINGS
    )
    odds = {
        codecs.lookup(guess["encoding"] or "utf-8").name: guess["confidence"] for guess in guesses
    }
    return max(odds, key=lambda name: odds[name] * _COMMONER.get(name, 1))


def _text(content: bytes, encoding: str) -> Iterator[Rows]:
    text, problem = content.decode(encoding, "replace").removeprefix("\ufeff"), None
    for separator in ",;\t|":
        lines = csv.reader(io.StringIO(text, None), delimiter=separator, skipinitialspace=True)
        try:
            rows = _bounded(lines)
        except csv.Error as error:
            problem = error
            continue
        yield rows
    if problem:
        raise InputError(f"the file cannot be read as CSV: {problem}")


def _workbook(content: bytes) -> list[Rows]:
    from openpyxl import load_workbook  # slow to load

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if _is_too_large(archive):
                raise InputError("the workbook is too large for a roster; save one sheet as CSV")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets[:20] if sheet.sheet_state == "visible"]
            for sheet in shown:
                sheet.reset_dimensions()  # exporters misstate them
            cells = (sheet.iter_rows(max_col=_MAX_COLUMNS, max_row=4 * MAX_ROWS) for sheet in shown)
            return [_bounded(map(_row_text, rows)) for rows in cells]
    except InputError:
        raise
    except Exception:  # a damaged workbook fails in many ways
        raise InputError(
            "the file cannot be read as an Excel workbook; save it as .xlsx or CSV"
        ) from None


def _is_too_large(workbook: zipfile.ZipFile) -> bool:
    """Counted in the text, since openpyxl builds a whole row before anything can look at it."""
    if sum(entry.file_size for entry in workbook.infolist()) > _MAX_UNPACKED_BYTES:
        return True
    text = b"".join(map(workbook.read, workbook.infolist()))
    cells = sum(map(text.count, (b"<c ", b"<c>", b"<c/")))
    return cells > _MAX_CELLS or text.count(b"<") > 5 * _MAX_CELLS


def _row_text(row: tuple[Any, ...]) -> list[str]:
    from openpyxl.cell.read_only import EMPTY_CELL  # slow to load

    return ["" if cell is EMPTY_CELL else _cell_text(cell) for cell in row]


def _cell_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, int | float) and not isinstance(value, bool) and value == int(value):
        padded = re.fullmatch("0+", cell.number_format or "")  # as it is shown: 0012345
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return (
        "" if value is None else f"{value:%Y-%m-%d}" if isinstance(value, datetime) else str(value)
    )


def _bounded(lines: Iterator[list[str]]) -> Rows:
    rows = [row[:_MAX_COLUMNS] if any(row) else [] for row in islice(lines, 4 * MAX_ROWS)]
    if sum(map(bool, rows)) > MAX_ROWS + _ROWS_BESIDE_PEOPLE or any(map(any, lines)):
        raise InputError(f"a roster may have {MAX_ROWS:,} rows of people")
    return rows
