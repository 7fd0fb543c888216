"""The pages name a cost first, tell the outcome, and offer the way back."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from arena.service.direct import Direct
from tests.support.browsing import barriers, fill, follow, press, shows, sign_in
from tests.support.commands import bot_source
from tests.support.contests import member, sqlite_arena, upload, work
from tests.support.sites import site_of
from tests.support.terms import new_term

pytestmark = pytest.mark.xdist_group("web")


@pytest.fixture
def term(tmp_path):
    with closing(sqlite_arena(tmp_path)) as arena, site_of(arena) as site:
        term = new_term(arena, bots_per_team=1)
        term.site, term.home = site, f"{site}/c/ai"
        yield term


def enter(page, term, user):
    sign_in(page, term.site, Direct(term.staff).rotate_token(name=user).token)


def test_a_lecturer_is_told_first_and_can_undo(term, page):
    member(term.arena, "prof", "organiser", "ai")
    term.upload("ann", "b3"), term.upload("cy", "b900")
    term.collect({"unknown/b3.py": "who()"})
    enter(page, term, "prof")

    page.goto(f"{term.home}/console/people")
    page.get_by_text("Extensions, teams").click()
    fill(page, {"User name": "Cy Cedar", "Move to the team": "ann"})
    press(page, "Save the member")
    shows(page, "no room for the bot b900")
    assert barriers(page) == []
    follow(page, "Leave it as it is")
    assert term.members()["cy"].team != "team-07"

    page.goto(f"{term.home}/console/handins")
    fill(page, {"Team or student": "Bob Beech"})
    press(page, "Give")
    shows(page, "of Ann Ash, Bob Beech, has b3")
    press(page, "Go on")
    press(page, "Take it back")
    shows(page, "taken back from team-07. Its entry is b3@1.")
    press(page, "Discard")
    press(page, "Bring it back")

    term.grade()
    page.goto(f"{term.home}/console/grades")
    shows(page, "is left out, and will not be graded")
    fill(page, {"A name, user name": "cy", "Mark": "850", "Reason": "ill"})
    press(page, "Set the mark")
    shows(page, "850 is more than the 70 that the plan gives.")
    page.get_by_label("Allow more than 70").check()
    press(page, "Set the mark")
    shows(page, "cy has 850 marks.")

    page.goto(f"{term.home}/console/bots")
    page.get_by_role("row").filter(has_text="Cy Cedar").get_by_text("Disqualify the team").click()
    shows(page, "Cy Cedar will have no marks")
    press(page, "Go on")
    press(page, "Reinstate the team")
    shows(page, "is reinstated, with b900.")

    page.goto(f"{term.home}/console/settings")
    for typed, said in (("10, 7,5", "could be a decimal"), ("10; 7.5", "is saved")):
        page.locator("[name=rank_bonus]").fill(typed)
        press(page, "Save")
        shows(page, said)

    Direct(term.staff).create_invite()
    page.goto(f"{term.home}/console/invites")
    press(page, "Show its poster")
    expect(page.locator(".qr")).to_be_visible()
    page.goto(f"{term.home}/console/invites")
    fill(page, {"How many can use it": "0"})
    press(page, "Make a code")
    shows(page, "How many can use it: it must be at least 1.")

    page.goto(f"{term.home}/console/bots")
    page.get_by_label("To the team").select_option(term.members()["eve"].team)
    page.locator("select[name=bot]").select_option(f"{term.members()['cy'].team}/b900")
    press(page, "Move")
    shows(page, "This leaves Cy Cedar with no bot.")


def test_saving_the_settings_changes_only_what_was_meant(term, page):
    member(term.arena, "prof", "organiser", "ai")
    term.set(front_page=True, private=True, description="One\ntwo")
    enter(page, term, "prof")
    page.goto(f"{term.home}/console/settings")
    page.get_by_text("More", exact=True).click()
    fill(page, {"Title": "Typed", "Active bots for each team": "", "Runs an hour": ""})
    page.get_by_label("Private").uncheck()
    press(page, "Save")
    shows(page, "'Runs an hour' needs a number")
    fill(page, {"Runs an hour": "7", "Days that late": "2"})
    press(page, "Save")
    shows(page, "Percent lost for each day late: it is missing.")
    expect(page.get_by_label("Percent lost")).to_be_focused()
    fill(page, {"Days that late": ""})
    before = Direct(term.staff).get_contest().settings
    press(page, "Save")
    shows(page, "Anyone can then see")
    assert Direct(term.staff).get_contest().settings == before
    press(page, "Go on")
    shows(page, "Typed is saved")
    meant = {"title": "Typed", "bots_per_team": 0, "runs_per_hour": 7, "private": False}
    assert Direct(term.staff).get_contest().settings == before.model_copy(update=meant)

    page.goto(f"{term.home}/console/people")
    page.get_by_text("Extensions, teams").click()
    page.locator("form", has_text="Remove from the contest").get_by_label("User name").fill(
        "Cedar, Cy"
    )
    press(page, "Erase")
    shows(page, "This erases Cy Cedar (cy)")
    press(page, "Go on")
    shows(page, "They now go by erased")


def test_a_student_is_asked_before_leaving_a_bot_and_may_open_a_spent_link(term, page):
    term.upload("ann", "b3")
    code = Direct(term.as_("eve")).create_invite(team="eve").invite_code
    enter(page, term, "ann")
    fill(page, {"A code for a team": code})
    press(page, "Join")
    shows(page, "Ann Ash leaves the team team-07, which keeps b3.")
    press(page, "Join now")
    page.goto(f"{term.site}/join/{code}")
    shows(page, "submissions left")


def test_a_challenge_has_a_verdict_and_its_link_keeps_the_move_through_signing_in(term, page):
    term.set(private=True)
    for user, decide in (("cy", "return turn.legal[0]"), ("eve", "return turn.legal[-1]")):
        upload(term.as_(user), bot_source(decide), user)
    work(term.arena)
    match = Direct(term.as_("cy")).create_challenge(bot="cy", rival="eve", games=200).id
    work(term.arena)
    page.goto(f"{term.site}/matches/{match}/rounds/1#move=3")
    follow(page.locator("main"), "Sign in")
    page.get_by_text("I have an API token").click()
    fill(page, {"Token": Direct(term.staff).rotate_token(name="cy").token})
    press(page, "Use the token")
    shows(page, "Move 3 of")
    follow(page, f"Match {match}")
    expect(page.locator("#verdict")).to_contain_text("cy v1 is better than eve v1.")
    shows(page, "its true share is")


def test_a_live_page_says_why_it_stands_still(term, page):
    page.clock.install()
    page.goto(term.home)
    page.locator("h1").dblclick(position={"x": 20, "y": 15})
    page.clock.run_for(16_000)
    shows(page, "does not update while text is selected")
    page.evaluate("getSelection().removeAllRanges()")
    page.route("**/*", lambda route: route.fulfill(body=""))
    page.clock.run_for(16_000)
    shows(page, "The server does not answer")
    page.unroute("**/*")
    page.clock.run_for(16_000)
    expect(page.locator("#stale")).to_be_hidden()


@pytest.mark.parametrize("width", [1280, 360])
def test_the_viewers_buttons_stay_put_and_it_awards_no_points_under_lowest(page, shell, width):
    rules = ("--rules", "party", "--set", "scoring=lowest", "--set", "target=50", "--seats", 4)
    shell.run("match", "random", *rules, "--games", 1, "--seed", 1, "--replay", "m.replay")
    shell.run("replay", "m.replay", "--html", "round.html")
    page.set_viewport_size({"width": width, "height": 1400})
    page.goto((shell.folder / "round.html").as_uri())
    tops, missing = page.evaluate("""() => {
        const tops = new Set(), missing = [];
        story.frames.forEach((frame, index) => {
            show(index + 1);
            tops.add(byId("forward").getBoundingClientRect().top);
            const move = frame.events[0]?.private ?? "";
            if (!byId("caption").textContent.includes(move)) missing.push(index);
        });
        return [[...tops], missing];
    }""")
    assert (len(tops), missing) == (1, [])
    expect(page.locator("#decision h2")).to_have_text(re.compile("wins the round$"))
