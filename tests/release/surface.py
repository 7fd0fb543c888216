"""Lists what this checkout offers to other programs, as a set of facts, one to a line.

python -m tests.release.surface tests/fixtures/release-N     # pins a release
"""

import dataclasses
import inspect
import os
import re
import subprocess
import sys
from enum import Enum
from importlib import import_module
from pathlib import Path

import typer

from tests.release.answers import json_keys
from tests.support.commands import ROOT

BUF = ROOT / ".tools/node_modules/.bin/buf"
PUBLIC_MODULES = ("arena.sdk", "arena.engine", "arena.local", "arena.zoo")


def python_names():
    """Read from the interpreted core, since a compiled class has no signature."""
    script = "from tests.release.surface import _python_names as f; print(*f(), sep='\\n')"
    settings = os.environ | {"ARENA_CORE": "interpreted"}
    listed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=settings)
    return listed.decode().splitlines()


def _python_names():
    for module in map(import_module, PUBLIC_MODULES):
        for name in module.__all__:
            yield from _describe(f"{module.__name__}.{name}", getattr(module, name))


def _describe(path, thing):
    yield path
    if inspect.isroutine(thing):
        yield from _parameters(path, thing)
    elif isinstance(thing, type):
        if issubclass(thing, Enum):
            yield from (f"{path}.{k} = {v.value!r}" for k, v in thing.__members__.items())
        elif issubclass(thing, Exception):
            yield from (f"{path} is a {base.__name__}" for base in thing.__mro__[1:-2])
        else:
            yield from _parameters(path, thing)
        own = [kind for kind in thing.__mro__ if kind.__module__.startswith("arena")]
        names = {name for kind in own for name in (*vars(kind), *inspect.get_annotations(kind))}
        for name in names - set(getattr(thing, "__members__", ())):
            if not name.startswith("_"):
                member = getattr(thing, name, None)
                yield from _describe(f"{path}.{name}", member if callable(member) else None)


def _parameters(path, function):
    """The list of required parameters is one fact, so that a new required one is a break."""
    taken = [p for p in inspect.signature(function).parameters.values() if p.name[0] != "_"]
    names, needed = [p.name for p in taken], sum(p.default is p.empty for p in taken)
    # A parameter that once was needed may have gained a default.
    yield from (f"{path} needs ({', '.join(names[:n])})" for n in range(needed, len(names) + 1))
    yield from (f"{path} takes {name}" for name in names)
    for place, parameter in enumerate(taken):
        default = parameter.default
        if dataclasses.is_dataclass(default):
            default = type(default).__name__
        shown = "" if default is parameter.empty else f" = {default!r}"
        yield f"{path} takes {parameter.name}{shown}"
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{path} takes {parameter.name} in place {place}"


def commands():
    from arena import cli

    for name in cli._application(None).registered_commands:
        top = typer.main.get_command(cli._application(name.name))
        yield from _command(f"arena {name.name}", top.commands[name.name])
    yield from _options("arena", top)


def _command(path, command):
    yield path
    yield from _options(path, command)
    for name, inner in getattr(command, "commands", {}).items():
        yield from _command(f"{path} {name}", inner)


def _options(path, command):
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    for parameter in command.params:
        if parameter in arguments:
            words = [f"argument {arguments.index(parameter) + 1}"]
        else:
            words = [*parameter.opts, *parameter.secondary_opts]
        repeats = parameter.multiple or parameter.nargs == -1
        kind = "a switch" if getattr(parameter, "is_flag", False) else "a value"
        for word in words:
            yield f"{path} {word} is {kind}{', repeated' * repeats}"
            yield f"{path} {word} is {kind}"
            if not parameter.required:
                yield f"{path} {word} may be left out"
            if parameter.default:
                yield f"{path} {word} defaults to {parameter.default}"
    needed = sum(p.required for p in command.params)
    yield from (f"{path} needs at most {most} values" for most in range(needed, 3))


def settings():
    from tests.conftest import Settings

    for name, field in Settings.model_fields.items():
        yield f"ARENA_{name.upper()}" + ("" if field.default_factory else f" = {field.default!r}")


def routes():
    from fastapi import FastAPI

    from arena.web import server

    app = FastAPI()
    for router in server.ROUTERS:
        app.include_router(router)
    described = app.openapi()
    for path, methods in described["paths"].items():
        for method, about in methods.items():
            route = f"{method.upper()} {re.sub('{.*?}', '{}', path)}"
            yield route
            asked = [p["name"] for p in about.get("parameters", []) if p["in"] == "query"]
            for content in about.get("requestBody", {}).get("content", {}).values():
                form = content["schema"].get("$ref", "").rpartition("/")[2]
                asked += described["components"]["schemas"].get(form, {}).get("properties", [])
            yield from (f"{route} takes {name}" for name in asked)


PARTS = {part.__name__: part for part in (python_names, commands, settings, routes, json_keys)}


def pin(folder):
    folder.mkdir()
    for name, part in PARTS.items():
        # Whether a value is there yet can depend on what the workers were doing.
        facts = set.intersection(*(set(part()) for _ in range(3 if part is json_keys else 1)))
        (folder / f"{name}.txt").write_text("".join(f"{fact}\n" for fact in sorted(facts)))
    image = folder / "protos.binpb"
    subprocess.run([BUF, "build", ROOT / "proto", "--exclude-source-info", "-o", image], check=True)


if __name__ == "__main__":
    pin(Path(sys.argv[1]))
