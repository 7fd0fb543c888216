"""The SDK's reference, as Markdown. It reads the source, since compiled code keeps no types."""

import ast
import re
from collections.abc import Iterator
from enum import Enum
from importlib import import_module
from pathlib import Path

from arena.compiled import PACKAGE

_MODULES = ("arena.sdk", "arena.local", "arena.engine", "arena.zoo")
_FIRST = ("Bot", "Turn", "serve", "parameter")
_FIELD = re.compile(r"(?:self\.)?([a-z]\w*): ([^=#]+)[^#]*(?:# (.*))?")


def reference() -> str:
    lines, shown = ["# SDK reference"], set[str]()
    for module in map(import_module, _MODULES):
        lines.append(f"## `{module.__name__}`")
        public = [name for name in module.__all__ if name not in shown]
        for name in sorted(public, key=lambda name: (*_FIRST, name).index(name)):
            if callable(thing := getattr(module, name)):
                lines += _described(name, thing)
        shown.update(public)
    return "\n\n".join(lines)


def _described(name: str, thing: object) -> Iterator[str]:
    file = Path(PACKAGE).parent / thing.__module__.replace(".", "/")
    source = (file / "__init__.py" if file.is_dir() else file.with_suffix(".py")).read_text("utf-8")
    *_, node = (own for own in ast.parse(source).body if getattr(own, "name", "") == name)
    assert isinstance(node, ast.FunctionDef | ast.ClassDef)
    yield f"### `{name}`"
    if isinstance(node, ast.FunctionDef):
        yield f"`{_signature(node)}`"
    yield ast.get_docstring(node) or ""
    if isinstance(thing, type) and issubclass(thing, Enum):
        names = [f"`{member.name}`" for member in thing]
        yield ", ".join(names if len(names) < 20 else [*names[:2], "…", *names[-18:]])
    if isinstance(node, ast.ClassDef):
        yield "\n".join(_members(node, source.splitlines()))


def _members(node: ast.ClassDef, lines: list[str]) -> Iterator[str]:
    methods = [own for own in node.body if isinstance(own, ast.FunctionDef)]
    start = [line for own in methods if own.name == "__init__" for line in ast.walk(own)]
    for field in (*node.body, *start):
        if isinstance(field, ast.AnnAssign) and (
            found := _FIELD.match(lines[field.lineno - 1].strip())
        ):
            yield _item(f"{found[1]}: {found[2].strip()}", found[3])
    for method in methods:
        marks = " ".join(map(ast.unparse, method.decorator_list))
        if not (method.name.startswith("_") or "setter" in marks):
            kind = ast.unparse(method.returns) if method.returns else ""
            head = f"{method.name}: {kind}" if "property" in marks else _signature(method)
            yield _item(head, ast.get_docstring(method))


def _item(head: str, words: str | None) -> str:
    return f"- `{head}`" + (f": {' '.join(words.split())}" if words else "")


def _signature(node: ast.FunctionDef) -> str:
    arguments = re.sub(r"^(self|cls)(, |$)", "", ast.unparse(node.args))
    return f"{node.name}({arguments})" + (
        f" -> {ast.unparse(node.returns)}" if node.returns else ""
    )
