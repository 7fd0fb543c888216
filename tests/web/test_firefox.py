"""A student's main steps in stock Firefox, which Playwright cannot drive."""

import json
import shutil
import subprocess
from contextlib import suppress

import pytest
from marionette_driver.errors import MarionetteException, StaleElementException
from marionette_driver.marionette import Marionette

from tests.support.commands import bot_source, eventually
from tests.support.servers import free_port

pytestmark = pytest.mark.journey


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def find(self, path):
        def found():
            with suppress(MarionetteException):
                return self.driver.find_element("xpath", path)

        return eventually(found, what=path)

    def click(self, text):
        def clicked():
            with suppress(StaleElementException):  # a live page has just replaced it
                self.find(f"//*[self::a or self::button][normalize-space()='{text}']").click()
                return True

        eventually(clicked, what=f"a click on {text}")

    def type(self, label, text):
        self.find(f"//label[starts-with(., '{label}')]/input").send_keys(text)

    def shows(self, text):
        self.find(f"//body[contains(., '{text}')]")


@pytest.fixture
def firefox(tmp_path):
    port, profile = free_port(), tmp_path / "profile"
    profile.mkdir()
    wishes = {"marionette.port": port, "network.dns.disabled": True, "network.proxy.type": 0}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(own)});" for name, own in wishes.items())
    (profile / "user.js").write_text("\n".join(lines))
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, env={"HOME": tmp_path}, stderr=subprocess.DEVNULL) as process:
        try:
            driver = Marionette("127.0.0.1", port)
            driver.start_session(timeout=120)
            yield Firefox(driver)
            driver.delete_session()
        finally:
            process.terminate()


def test_a_student_registers_uploads_challenges_and_studies_a_round(firefox, shell):
    shell.environment["ARENA_LADDER_GAMES"] = "0"
    server = shell.serve("--no-house-bots", "--workers", 1)
    shell.run("submit", "greedy")
    firefox.driver.navigate(
        f"{server.site}/account?invite={shell.run('invite', 'create').stdout.strip()}"
    )
    firefox.type("Choose a user name", "ada")
    firefox.type("Choose a password", "eight or more")
    firefox.click("Register")
    firefox.type("A .py file", str(shell.write("Shark (1).py", bot_source())))
    firefox.shows("It becomes a new bot, shark.")
    firefox.click("Upload and test")
    firefox.shows("It qualified")

    firefox.click("ada")
    firefox.click("Make a new token")
    token = firefox.find("//pre[@id='token']").text
    firefox.driver.refresh()
    shell.run("logs", "shark", ARENA_TOKEN=token, ARENA_SERVER=server.address)

    firefox.click("Leaderboard")
    firefox.click("greedy")
    firefox.click("Challenge it with shark")
    firefox.click("Round 1")
    firefox.find("//*[local-name()='polyline']")
    firefox.click("→")
    firefox.shows("Move 2 of")
    firefox.find("//body").send_keys(" ")
    firefox.shows("Pause")
    firefox.click("Editor")
    firefox.find("//*[contains(@class, 'cm-content')]").send_keys("else")
    firefox.click("Run")
    firefox.shows("It failed at line 9")
    firefox.click("ada")
    firefox.click("Sign out")
    firefox.shows("Wins against the field")
