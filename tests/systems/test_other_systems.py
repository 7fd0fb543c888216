"""An author's loop on other Pythons and systems, which scripts/test-systems sets up."""

import os
import re
import subprocess
import sys
from contextlib import closing

import httpx
import pytest

from tests.support.commands import ROOT, Shell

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
        running.wheel = re.search(r"pip install (\S+\.whl)", page)[1]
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
    (shell.folder / "alias").symlink_to(TOOLS / f"python-{version}")
    shell.run("-m", "venv", "env", program=shell.folder / "alias/bin/python")
    python, no_compiler = shell.folder / "env/bin/python", {"CC": "/bin/false"}
    shell.run("-m", "pip", "install", "--quiet", server.wheel, *ZOO, program=python, **no_compiler)
    doctor = shell.run("doctor", program=shell.folder / "env/bin/arena").stdout
    assert ("core is interpreted" in doctor, "host is fit" in doctor) == (True, True), doctor
    assert (
        shell.run(LOOP, ".", *server.login(f"conda{version}"), program=python).stdout == on_linux()
    )


def test_windows_own_python_under_wine(server, on_linux, shell):
    packages = shell.folder / "packages"
    wheels = ("--find-links", TOOLS / "wheels", "--only-binary=:all:", "--platform", "win_amd64")
    # pip reads markers as on this machine, so what only Windows needs is named here.
    wanted = (server.wheel, *ZOO, "colorama", "--python-version", "3.11", "--target", packages)
    shell.run("-m", "pip", "install", "--quiet", *wheels, *wanted, program=sys.executable)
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
        words = (TOOLS / "python-windows/python.exe", LOOP, ".", *server.login("windows"))
        assert shell.run(*words, program="wine", **windows).stdout == on_linux()
    finally:
        subprocess.run(["wineserver", "--kill"], env=os.environ | windows)


@pytest.mark.xdist_group("beside-wine")
def test_docker_compose_accepts_the_file_and_asks_for_passwords(shell):
    words = ("--env-file", os.devnull, "-f", ROOT / "docker-compose.yml", "config")
    compose = TOOLS / "compose/bin/docker-compose"
    shell.run(*words, program=compose, POSTGRES_PASSWORD="one", REDIS_PASSWORD="two")
    done = subprocess.run([compose, *words], capture_output=True, text=True, env={})
    assert "PASSWORD in .env" in done.stderr
