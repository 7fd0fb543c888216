"""An author's loop on other Pythons and systems, which scripts/test-systems sets up."""

import os
import re
import subprocess
import sys
import tomllib
from contextlib import closing
from functools import partial

import httpx
import pytest

from tests.support.commands import QUICK_INSTALLS, ROOT, Shell

LOOP, TOOLS = ROOT / "tests/systems/loop.py", ROOT / ".tools"
ZOO = ("gymnasium", "pettingzoo")
LIKE_MACOS = f"""import os, signal, sys
sys.path.insert(0, {str(ROOT)!r})
import psutil, arena.sandbox.system
arena.sandbox.system.LINUX = False
for name in "memfd_create pidfd_open sched_getaffinity O_PATH".split():
    delattr(os, name)
del signal.pidfd_send_signal
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with closing(Shell(tmp_path_factory.mktemp("server"), ARENA_LADDER_GAMES="0")) as shell:
        shell.run("submit", "random")
        running = shell.serve("--no-house-bots", "--workers", 1)
        page = httpx.get(f"{running.site}/start", trust_env=False).text
        running.package = re.search(r"pip install (\S+)</pre>", page)[1]
        running.login = lambda name: (
            running.address,
            shell.run("user", "add", name).stdout.strip(),
        )
        yield running


@pytest.mark.xdist_group("beside-wine")
def test_the_path_that_macos_takes(on_linux, shell):
    shell.write("as-macos/sitecustomize.py", LIKE_MACOS)
    settings = {"PYTHONPATH": str(shell.folder / "as-macos"), "PATH": str(shell.folder)}
    assert shell.run(LOOP, ".", program=sys.executable, **settings).stdout == on_linux()


@pytest.mark.xdist_group("beside-wine")
@pytest.mark.parametrize("version", os.environ.get("PYTHONS", "3.14").split())
def test_conda_forges_python_installs_from_the_site_and_runs_the_sandbox(
    version, server, on_linux, shell
):
    """Its folder is reached through a link, as uv's are. No compiler is to be had."""
    shell.environment |= QUICK_INSTALLS
    (shell.folder / "alias").symlink_to(TOOLS / f"python-{version}")
    shell.run("-m", "venv", "env", program=shell.folder / "alias/bin/python")
    python, no_compiler = shell.folder / "env/bin/python", {"CC": "/bin/false"}
    shell.run("-m", "pip", "install", "--quiet", server.package, program=python, **no_compiler)
    assert len(shell.run("-m", "pip", "freeze", program=python).stdout.splitlines()) < 32
    arena = partial(shell.run, program=shell.folder / "env/bin/arena")
    doctor = arena("doctor").stdout
    assert ("core is compiled" in doctor, "host is fit" in doctor) == (True, True), doctor
    arena("new", "mine")
    arena("match", "mine", "expert", "--games", 4, "--replay", "m.replay")
    arena("replay", "m.replay", "--html", "r.html")
    arena("review", "--replay", "m.replay", "--effort", 0.1)
    for command in (
        "submit",
        "challenge",
        "progress",
        "verify",
        "export",
        "dataset",
        "play",
        "team",
    ):
        arena(command, "--help")
    for words in (("tune", "counter"), ("tournament", "run", "mine", "first")):
        told = re.search("run: (.*)", arena(*words, code=1).stderr)[1]
        shell.run("-c", f"{told} --quiet {' '.join(ZOO)}", program="sh")
    assert (
        shell.run(LOOP, ".", *server.login(f"conda{version}"), program=python).stdout == on_linux()
    )


def test_windows_own_python_under_wine(server, on_linux, shell):
    shell.environment |= QUICK_INSTALLS
    packages = shell.folder / "packages"
    wheels = ("--find-links", TOOLS / "wheels", "--only-binary=:all:", "--platform", "win_amd64")
    # pip reads markers as on this machine, so what only Windows needs is named here.
    wheels += ("--python-version", "3.11", "--quiet")
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    pip = partial(shell.run, "-m", "pip", program=sys.executable)
    pip("install", *wheels, *needed, *ZOO, "colorama", "--target", packages)
    pip("download", *wheels, "cython", "hatchling", "ziglang<0.18", "--dest", "to build")
    windows = {
        "WINEPREFIX": str(TOOLS / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase=n,b",
        "WINEPATH": f"Z:{TOOLS}/python-windows/Library/bin",
        "LANG": "C.UTF-8",
    }
    site = TOOLS / "python-windows/Lib/site-packages"
    (site / "arena.pth").write_text(f"Z:{packages}\n")
    try:
        python = partial(shell.run, TOOLS / "python-windows/python.exe", program="wine", **windows)
        offline = ("--no-index", "--find-links", "to build", "--no-deps", "--target", "packages")
        python("-m", "pip", "install", *offline, server.package)
        assert '"core": "compiled"' in python("-m", "arena.cli", "doctor", "--json", code=1).stdout
        assert python(LOOP, ".", *server.login("windows")).stdout == on_linux()
    finally:
        subprocess.run(["wineserver", "--kill"], env=os.environ | windows)


@pytest.mark.xdist_group("beside-wine")
def test_docker_compose_accepts_the_file_and_asks_for_passwords(shell):
    words = ("--env-file", os.devnull, "-f", ROOT / "docker-compose.yml", "config")
    compose = TOOLS / "compose/bin/docker-compose"
    shell.run(*words, program=compose, POSTGRES_PASSWORD="one", REDIS_PASSWORD="two")
    done = subprocess.run([compose, *words], capture_output=True, text=True, env={})
    assert "PASSWORD in .env" in done.stderr
