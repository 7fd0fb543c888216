"""Reads the small text files that people write by hand, however their editor saved them."""

import json
import re
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from arena.engine.rules import nearest_name
from arena.errors import InputError

MAX_TEXT_BYTES = 64 * 1024
_HOW_TO_WRITE = "Text goes in quotes, and true and false are written in lower case"
ONE_LINE = r"^[^\x00-\x1f]*$"
_PLAIN_WORDS = {
    "int_.*": "it must be a whole number",
    "float_.*|finite_number": "it must be a number",
    "bool_.*": "it must be true or false",
    "string_(type|unicode)": "it must be text",
    "(list|tuple)_type": "it must be a list",
    "(dict|model|model_attributes|dataclass)_type": "it must be a table of names and values",
    "greater_than": "it must be more than {gt}",
    "greater_than_equal": "it must be at least {ge}",
    "less_than": "it must be less than {lt}",
    "less_than_equal": "it must be at most {le}",
    "string_too_long": "it may have at most {max_length} characters",
    "string_too_short|too_short": "it is too short",
    "too_long": "it may have at most {max_length} items",
    "string_pattern_mismatch": "it holds characters that cannot be used here",
    "enum|literal_error": "it must be {expected}",
    "missing": "it is missing",
    "extra_forbidden": "there is no such field",
}
Model = TypeVar("Model", bound=BaseModel)


def read_text(path: Path, limit: int = MAX_TEXT_BYTES, shown_as: str = "") -> str:
    name = shown_as or str(path)
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    if len(data) > limit:
        raise InputError(f"{name} is larger than {limit // 1024} KiB")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text; save it as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path, shown_as: str = "") -> dict[str, Any]:
    """Top-level keys come back in lower case, with `_` for `-`."""
    name = shown_as or str(path)
    try:
        # Text copied from a web page often has no-break spaces.
        text = read_text(path, shown_as=name).replace("\xa0", " ")
        values = tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{name} is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{name} is not valid TOML: {error}. {_HOW_TO_WRITE}") from None
    if not values:
        raise InputError(f"{name} is empty")
    return plain_keys(values, name)


def plain_keys(section: Mapping[str, Any], source: str) -> dict[str, Any]:
    values = {}
    for spelling, value in section.items():
        key = spelling.strip().lower().replace("-", "_")
        if key in values:
            raise InputError(f"{source} sets {key} twice")
        values[key] = value
    return values


def validate(model: type[Model], values: Mapping[str, Any], source: str = "") -> Model:
    refuse_unknown(values, model.model_fields, source)
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problem = first_problem(error)
        raise InputError(f"{source}: {problem}" if source else problem) from None


def refuse_unknown(keys: Collection[str], known: Collection[str], source: str) -> None:
    for key in keys:
        if key not in known:
            raise InputError(f"{source}: unknown setting {key!r}; {nearest_name(key, known)}")


def first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    place = ".".join(map(str, problem["loc"]))
    return f"{place}: {in_plain_words(problem)}" if place else in_plain_words(problem)


def in_plain_words(problem: Mapping[str, Any]) -> str:
    """One of pydantic's errors."""
    for kinds, words in _PLAIN_WORDS.items():
        if re.fullmatch(kinds, problem["type"]):
            limits = problem.get("ctx", {})
            return words.format_map({name: _plain(value) for name, value in limits.items()})
    message: str = problem["msg"].removeprefix("Value error, ")
    return message[0].lower() + message[1:]


def _plain(limit: object) -> str:
    if isinstance(limit, float | int):
        return f"{limit:,.12g}"
    return str(limit).replace("'", "")
