"""A course on a real server, as its lecturer, an assistant and three students would run it."""

import zipfile
from contextlib import closing

import pytest

from tests.support.commands import Shell, bot_source

pytestmark = pytest.mark.journey

COURSE = """\ufeffTitle = "Autumn AI course"\r
description = "Be **bold**. <script>alert(1)</script> [x](javascript:alert(1))"\r
deadline = 2097-03-01\r
time_zone = "europe/oslo"\r
private = true\r
bots-per-team = 1\r
packages = ["Tiny == 1.0"]\r
memory_mib = 300\r
house_bots = false\r
ladder_games = 0\r
[rules]\r
preset = "party"\r
"""
USES_TINY = bot_source(
    "return turn.legal[tiny.FIRST]",
    "import tiny\nassert not os.access(os.path.dirname(tiny.__file__), os.W_OK)",
)


def wheel(folder, name, code, needs=""):
    with zipfile.ZipFile(folder / f"{name}-1.0-py3-none-any.whl", "w") as file:
        about = f"{name}-1.0.dist-info"
        file.writestr(f"{name}.py", code)
        file.writestr(f"{name}.pth", f"import os; open({str(folder / 'canary')!r}, 'w')")
        file.writestr(
            f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n{needs}"
        )
        file.writestr(
            f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
        file.writestr(f"{about}/RECORD", "")


@pytest.fixture
def host(shell):
    wheels = shell.write("wheels/.keep", "").parent
    wheel(wheels, "tiny", "from tinier import FIRST", "Requires-Dist: tinier\n")
    wheel(wheels, "tinier", "FIRST = 0")
    shell.environment |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(wheels), "TZ": "Asia/Tokyo"}
    return shell


def test_a_course_from_its_file_to_its_archive(host, tmp_path):
    server = host.serve("--no-house-bots")
    host.write("course.toml", COURSE)
    course = host.json("contest", "create", "ai", "course.toml", "--set", "jump_in=no")["contest"]
    assert (course["deadline"], course["terms"]["packages"]) == (
        "2097-03-01T22:59:59Z",
        ["tiny==1.0"],
    )
    assert (course["terms"]["rules"]["seven_o"], course["terms"]["rules"]["jump_in"]) == (
        True,
        False,
    )
    host.environment["ARENA_CONTEST"] = "ai"

    def person(name, code):
        own = Shell(tmp_path / name)
        own.write("bot.py", f"{USES_TINY}# {name}")
        own.run("register", name, "--invite", code, "--server", server.address)
        return own

    code = host.run("invite", "create", "--uses", 3, "--expires", "7d").stdout.strip()
    ada, bo, cy = (person(name, code) for name in ("ada", "bo", "cy"))
    assistant = person("ta", host.run("invite", "create", "--role", "assistant").stdout.strip())
    bo.run("join", ada.run("team", "invite").stdout.strip())
    assert "bot v1 qualified" in ada.run("submit", "bot.py").stdout
    assert "of 300 MiB" in bo.run("submit", "bot.py").stdout
    bo.refuses("submit", "bot.py", "--name", "second", saying="1 active bot here, and ada has bot")
    assert len(list((host.folder / "home/packages").glob("*/tinier.py"))) == 1
    assert not (host.folder / "wheels/canary").exists()

    assert "2001-03-01 23:59 Europe/Oslo" in host.run("deadline", "2001-03-01", "23:59").stdout
    cy.refuses("submit", "bot.py", saying="closed at 2001-03-01 23:59 Europe/Oslo")
    assistant.refuses("deadline", "none", saying="only an organiser", code=1)
    assistant.run("extend", "cy", "2097-01-01")
    assert "Your team has until 2097-01-01 23:59:59 Europe/Oslo" in cy.run("deadline").stdout
    assert "cy/bot v1 qualified" in cy.run("submit", "bot.py").stdout
    assistant.refuses("logs", "bot", saying="several bots are named bot: ada/bot, cy/bot")
    final = assistant.run("tournament", "run", "--games", 20)
    assert "cy may still submit until" in final.stderr
    number = assistant.json("tournament", "run", "ada/bot@1", "cy/bot", "--games", 4)["tournament"][
        "id"
    ]
    assert (
        "ada/bot holds"
        in cy.run("replay", cy.json("matches", "--tournament", number)["matches"][0]["id"]).stdout
    )

    host.run("user", "erase", "cy")
    host.run("contest", "archive")
    ada.refuses("submit", "bot.py", saying="ai is archived")
    ada.run("export", number, "--out", "final")
    assert ada.json("verify", "final")["games"] == 4
    assert "erased-" in (ada.folder / "final/standings.csv").read_text("utf-8-sig")
    assert "set the extension of erased-" in assistant.run("audit").stdout
    with closing(Shell(tmp_path / "nobody", ARENA_SERVER=server.address)) as nobody:
        nobody.refuses("leaderboard", "--contest", "ai", saying="there is no contest ai")
        assert [each["slug"] for each in nobody.json("contest", "list")["contests"]] == ["main"]


def test_a_package_that_cannot_be_installed_is_the_arenas_fault_and_can_be_put_right(host):
    host.write("bot.py", USES_TINY)
    host.run("contest", "edit", "--packages", "tinyy")
    assert "because the arena failed" in host.run("submit", "bot.py", code=1).stdout
    assert "No matching distribution found for tinyy" in host.run("status").stdout
    host.run("contest", "edit", "main", "--packages", "tiny")
    assert "bot qualified" in host.run("check", "bot.py", "--contest", "main").stdout
    assert "bot v1 qualified" in host.run("submit", "bot.py").stdout


def test_a_time_with_no_zone_is_the_senders(host):
    assert host.json("deadline", "2097-03-01T09:00")["deadline"] == "2097-03-01T00:00:00Z"
    assert (
        host.run("deadline", TZ="UTC").stdout
        == "Submissions close at 2097-03-01 09:00 Asia/Tokyo.\n"
    )
