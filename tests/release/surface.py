"""Lists what this checkout offers to other programs, as a set of facts, one to a line.

python -m tests.release.surface tests/fixtures/release-N     # pins a release
"""

import dataclasses
import inspect
import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import closing
from enum import Enum
from importlib import import_module
from pathlib import Path

import httpx
import typer

from tests.support.commands import ROOT, Shell, bot_source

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


def _shape(path, value):
    if isinstance(value, dict):
        yield f"{path} is an object"
        for key, inner in value.items():
            yield from _shape(f"{path}.{key}", inner)
    elif isinstance(value, list):
        yield f"{path} is a list"
        for inner in value:
            yield from _shape(f"{path}[]", inner)
    elif value is None:
        yield path
    else:
        yield path
        kinds = {bool: "a switch", str: "text", int: "a number", float: "a number"}
        yield f"{path} is {kinds[type(value)]}"


def json_keys():
    """Runs every command that takes --json, and reads every route that answers in JSON."""
    with tempfile.TemporaryDirectory() as top, closing(Shell(Path(top))) as shell:
        shell.environment["ARENA_LADDER_GAMES"] = "0"
        facts = []

        def run(command, *words, **settings):
            answer = shell.json(*command.split(), *words, **settings)
            facts.extend(_shape(f"arena {command} --json", answer))
            return answer

        _on_one_machine(shell, run)
        facts += _on_a_server(shell, run)
        return facts


def _on_one_machine(shell, run):
    shell.write("mine.py", bot_source(setup="print('hello')"))
    few = ("--games", 4, "--seed", 1)
    run("new", "kit")
    run("check", "mine.py")
    run("rules")
    run("doctor")
    run("match", "first", "random", *few, "--replay", "m.replay")
    run("compare", "first", "random", *few)
    run("replay", "m.replay")
    run("replay", "m.replay", "--html", "round.html")
    run("migrate")
    run("tournament run", "mine.py", "first", *few)
    run("tournament run", "mine", "first@1", *few, "--dry-run")
    run("tournament run", "mine", "first@1", *few, "--no-wait")
    run("tournament watch", 2)
    run("demo", "--no-serve", "--games", 2, ARENA_HOME=str(shell.folder / "demo"))
    run("backup", "all.zip")
    run("restore", "all.zip", ARENA_HOME=str(shell.folder / "restored"))


def _on_a_server(shell, run):
    server = shell.serve("--no-house-bots", "--workers", 1)
    token = run("user add", "boss", "--admin")["token"]
    ada = {"ARENA_HOME": str(shell.folder / "ada")}
    code = run("user invite")["invite_code"]
    run("register", "ada", "--invite", code, "--server", server.address, **ada)
    run("submit", "mine.py", "--name", "hers", **ada)
    run("bot download", "hers", **ada)
    run("bot retire", "hers", **ada)
    run("bot activate", "hers", 1, **ada)
    run("user rotate", **ada)
    run("logout", **ada)
    run("login", server.address, "--token", token)
    run("tournament run", "mine", "first@1", "--games", 100_000, "--no-wait")
    for command in ("cancel", "resume", "cancel", "show"):
        run(f"tournament {command}", 3)
    for command in ("user list", "bot list", "tournament list", "leaderboard", "boards", "status"):
        run(command)
    run("matches", "--tournament", 1)
    run("logs", "mine")
    run("export", 1, "--out", "export")
    run("verify", "export")
    exported = json.loads((shell.folder / "export/tournament.json").read_text())
    facts = list(_shape("tournament.json", exported))
    for name in ("standings.csv", "results.csv"):
        header = (shell.folder / "export" / name).read_text("utf-8-sig").splitlines()[0]
        facts += [f"{name} has {c} in column {n}" for n, c in enumerate(header.split(","), 1)]
    bearer = {"authorization": f"Bearer {token}"}
    with httpx.Client(base_url=server.site, headers=bearer, trust_env=False) as http:
        lists = ("leaderboard", "boards", "tournaments", "versions", "matches?tournament=1")
        for path in (*lists, "tournaments/1", "matches/1", "matches/1/rounds/1", "matches/0"):
            facts += _shape(f"GET /api/v1/{path}", http.get(f"/api/v1/{path}").json())
        metrics = re.findall(r"^(arena_\S+) ", http.get("/metrics").text, re.MULTILINE)
        facts += [f"GET /metrics has {name}" for name in metrics]
    run("deadline", "2099-01-01T12:00")
    run("bot disqualify", "hers")
    run("user disable", "ada")
    run("retry")
    run("ratings rebuild")
    run("prune", "--older-than", 1)
    return facts


PARTS = {part.__name__: part for part in (python_names, commands, settings, routes, json_keys)}


def pin(folder):
    folder.mkdir()
    for name, part in PARTS.items():
        (folder / f"{name}.txt").write_text("".join(f"{fact}\n" for fact in sorted(set(part()))))
    image = folder / "protos.binpb"
    subprocess.run([BUF, "build", ROOT / "proto", "--exclude-source-info", "-o", image], check=True)


if __name__ == "__main__":
    pin(Path(sys.argv[1]))
