"""A student challenges a rival, studies a round, and reads the review."""

import pytest
from playwright.sync_api import expect

from arena.engine import Move
from arena.local import make_turn
from tests.support.browsing import barriers, fits, follow, press, shows, sign_in
from tests.support.commands import bot_source

pytestmark = pytest.mark.journey

DAWDLER = bot_source("return turn.legal[-1] if len(turn.hand) <= 2 else turn.legal[0]")


def test_a_challenge_its_mistakes_and_the_review_are_the_teams_alone(new_page, shell):
    shell.environment["ARENA_LADDER_GAMES"] = "0"
    token = shell.run("user", "add", "ada").stdout.strip()
    server = shell.serve("--no-house-bots", "--workers", 2)
    shell.run("submit", "greedy")
    ada = {"ARENA_SERVER": server.address, "ARENA_TOKEN": token}
    shell.run("submit", shell.write("mine.py", DAWDLER), **ada)
    page, stranger = new_page(), new_page()
    sign_in(page, server.site, token)
    page.goto(version := f"{server.site}/bots/ada/mine/versions/1")
    shows(page, "Review: why it loses")

    page.goto(f"{server.site}/bots/house/greedy")
    press(page, "Challenge it with mine")
    shows(page, "A challenge: unrated")
    assert stranger.goto(page.url).status == 404
    expect(page.get_by_role("link", name="Round 1", exact=True)).to_be_visible()
    rounds = page.url + "/rounds"
    for number in range(1, 20):
        page.goto(f"{rounds}/{number}")
        expect(page.locator("#chances polyline")).to_have_count(2)
        if page.locator(".mistake").count():
            break
    press(page, "Mistake →")
    expect(page.locator("#decision")).to_contain_text("Better:")
    page.get_by_text("This position as text").click()
    press(page, "Copy")
    shows(page, "Copied")
    turn = make_turn(page.locator("#position").input_value())
    expect(page.locator("#decision .choices li")).to_have_count(len(turn.legal))

    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(version)
    expect(page.locator(".habit").first).to_contain_text("drawing", timeout=200_000)
    page.locator(".habit summary").first.click()
    assert (fits(page), barriers(page)) == (True, [])
    better = page.locator(".example b").first.inner_text()
    follow(page, "Watch this move")
    expect(page.locator("#decision")).to_contain_text("Better:")
    assert Move.parse(better) in make_turn(page.locator("#position").input_value()).legal
    expect(page.locator(".choices .better")).to_have_count(1)
    assert (barriers(page), stranger.goto(page.url).status) == ([], 401)
    stranger.goto(version)
    expect(stranger.locator("#review")).to_have_count(0)
    played = shell.json("challenge", "mine", "greedy", "--games", 10, **ada)
    assert (played["games"], [bot["wins"] for bot in played["bots"]]) == (10, [0, 10])
    follow(stranger, "Matches")
    expect(stranger.locator("main")).not_to_contain_text("challenge")
