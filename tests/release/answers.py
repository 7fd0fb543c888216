"""The keys and the kinds of value in every JSON answer."""

import json
import re
import tempfile
from contextlib import closing
from pathlib import Path

import httpx

from tests.support.classes import CANVAS_ROSTER, COPY_OF_COUNTER
from tests.support.commands import Shell, bot_source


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
        server = shell.serve("--no-house-bots", "--workers", 1)
        token = run("user add", "boss", "--admin")["token"]
        bearer = {"authorization": f"Bearer {token}"}
        with httpx.Client(
            base_url=server.site, headers=bearer, trust_env=False, timeout=60
        ) as http:
            facts += _on_a_server(shell, run, server, http, token)
            facts += _in_a_class(shell, run, server, http)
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
    run("dataset", "m.replay", "--out", "d.jsonl")
    shell.write("hush.py", bot_source("turn.skip_uno_call()\nreturn turn.legal[0]"))
    run("review", "hush.py", "--seed", 1, "--effort", 0.1, "--workers", 1)
    shell.write("dial.py", bot_source(setup='parameter("depth", 1, 0, 9)'))
    run("tune", "dial.py", "--against", "first", "--trials", 2, *few)
    run("migrate")
    run("tournament run", "mine.py", "first", *few)
    run("tournament run", "mine", "first@1", *few, "--dry-run")
    run("tournament run", "mine", "first@1", *few, "--no-wait")
    run("tournament watch", 2)
    run("demo", "--no-serve", "--games", 2, ARENA_HOME=str(shell.folder / "demo"))
    run("backup", "all.zip")
    run("restore", "all.zip", ARENA_HOME=str(shell.folder / "restored"))


def _on_a_server(shell, run, server, http, token):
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


def _in_a_class(shell, run, server, http):
    shell.environment["ARENA_CONTEST"] = "ai"
    plan = shell.write("ai.toml", "deadline = 2097-03-01\n[grading]\nbeats = {random = 1}")
    run("contest create", "ai", plan, "--no-house-bots")
    run("contest edit", "--title", "AI")
    run("roster import", shell.write("roster.csv", CANVAS_ROSTER))
    run("roster links")
    shell.write("all/two/bot.py", COPY_OF_COUNTER)
    run("collect", "all")
    run("grade")
    run("similar")

    bo = {"ARENA_HOME": str(shell.folder / "bo")}
    code = run("invite create", "--uses", 2, "--expires", "7d")["invite_code"]
    run("register", "bo", "--invite", code, "--server", server.address, **bo)
    run("submit", "mine.py", **bo)
    run("progress", **bo)
    match = run("challenge", "mine", "bot", "--games", 4, **bo)["id"]
    run("team rename", "blue", **bo)
    run("team invite", **bo)
    run("join", run("invite create", "--contest", "main")["invite_code"], **bo)
    run("invite revoke", run("invite list")["invites"][0]["id"])
    run("extend", "blue", "2098-01-01")
    run("user edit", "bo", "--display-name", "B")
    for command in ("contest show", "contest list", "roster list", "team list", "audit"):
        run(command)

    facts = []
    lists = ("contests", "changes", "users", "invites", "members", "teams", "bots/mine/logs")
    others = ("contests/ai", "me", "grades", "progress", "status", "bots/mine/review")
    for path in (*lists, *others, f"matches/{match}/rounds/1/remarks"):
        answer = http.get(f"/api/v1/{path}", params={"contest": "ai"}).raise_for_status()
        facts += _shape(f"GET /api/v1/{re.sub(r'[0-9]+', '1', path)}", answer.json())

    run("roster set", "three", "--team", "blue")
    run("bot move", "mine", "four")
    run("roster remove", "five")
    run("user erase", "bo")
    run("contest archive")
    return facts
