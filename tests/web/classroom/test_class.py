"""A graded class, run and taken with nothing but a browser."""

import csv
import io
import re
import time
import zipfile
from contextlib import closing, suppress
from datetime import UTC, datetime

import httpx
import pytest
from playwright.sync_api import Error, expect

from tests.support.browsing import (
    choose_file,
    downloaded,
    fill,
    fits,
    follow,
    press,
    shows,
    sign_in,
)
from tests.support.classes import CANVAS_ROSTER, STARTER, canvas_handins, zipped
from tests.support.commands import Shell, eventually

pytestmark = [pytest.mark.journey, pytest.mark.xdist_group("class")]
PASSWORD = "eight or more"
TABS = ["people", "handins", "grades", "copies", "bots", "tournaments", "invites", "queue", "log"]


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with closing(Shell(tmp_path_factory.mktemp("class"), ARENA_LADDER_GAMES="0")) as shell:
        shell.boss = shell.run("user", "add", "boss", "--admin").stdout.strip()
        shell.site = shell.serve("--no-house-bots", "--workers", 2).site
        yield shell


@pytest.fixture
def staff(new_page, host):
    page = new_page(timezone_id="Europe/Oslo")
    sign_in(page, host.site, host.boss)
    return page


def rows_of(content):
    return list(csv.reader(content.decode("utf-8-sig").splitlines()))


def create(page, slug, **fields):
    follow(page, "Contests")
    follow(page, "New contest")
    fill(page, {"Short name": slug, "Active bots": "1"} | fields)
    page.get_by_text("More", exact=True).click()
    page.get_by_label("House bots").select_option("false")
    press(page, "Create the contest")


def enrol(page, roster=CANVAS_ROSTER):
    """The sign-in link of each user."""
    choose_file(page, "roster.csv", roster)
    press(page, "Show what it holds")
    page.get_by_role("button", name=re.compile(r"Import \d+ people")).click()
    return {row[2]: row[3] for row in rows_of(downloaded(page, press, "Download the links"))[1:]}


def upload(page, name, content):
    page.locator("nav a").last.click()
    choose_file(page, name, content)
    press(page, "Upload and test")


def test_a_lecturer_gets_from_roster_to_grade_book(staff, host):
    create(staff, "ai", Title="Lab 2", Deadline="soon", **{"Marks for": "random=60, first=30"})
    expect(staff.get_by_role("alert")).to_contain_text("soon")
    expect(staff.get_by_label("Marks for")).to_have_value("random=60, first=30")
    fill(staff, {"Deadline": "2098-03-01 23:59", "Bonus by rank": "10"})
    press(staff, "Create the contest")

    choose_file(staff, "roster.csv", CANVAS_ROSTER.replace("Section", "Student number"))
    press(staff, "Show what it holds")
    shows(staff, "Which column is the student number")
    staff.locator("[name=student_id]").select_option("SIS User ID")
    press(staff, "Read it with these columns")
    shows(staff, "Test Student is not a student")
    assert host.json("roster", "list", "--contest", "ai")["members"][1:] == []
    press(staff, "Import 5 people")
    shows(staff, "5 added")

    follow(staff, "Hand-ins")
    choose_file(staff, "submissions.zip", canvas_handins())
    press(staff, "Collect")
    shows(staff, "4 submitted, 1 left out")
    expect(staff.locator("#attempts")).to_contain_text("never called serve", timeout=200_000)
    follow(staff, "People")
    teams = {
        m["user"]: m["team"] for m in host.json("roster", "list", "--contest", "ai")["members"]
    }
    follow(staff, "Copies")
    press(staff, "Look for copies")
    staff.get_by_role("link", name=f"{teams['two']}/bot and house/counter").click(timeout=200_000)
    expect(staff.locator(".sides section")).to_have_count(2)
    evidence = staff.url
    follow(staff, "Bots")
    press(staff.locator("tr", has_text=f"{teams['two']}/bot"), "Disqualify")
    shows(staff, f"{teams['two']}/bot is disqualified")
    follow(staff, "People")
    expect(staff.locator("#lacking")).to_contain_text("never called serve")
    follow(staff, "Grades")
    press(staff, "Grade the class")
    expect(staff.locator("#marks")).to_be_visible(timeout=200_000)
    marks = rows_of(downloaded(staff, follow, "Sheet for Canvas"))
    assert [row[5] for row in marks] == ["Lab 2", "100", "100", "0", "0", "0", "0"]
    reasons = [
        row[8] for row in rows_of(downloaded(staff, follow, "Sheet for Moodle, with reasons"))
    ]
    assert list(map(bool, reasons[1:])) == [False, True, True, True, True]

    follow(staff, "Hand-ins")
    fill(staff, {"Team or student": "five"})
    press(staff, "Give")
    shows(staff, f"is submitted for {teams['five']}")
    follow(staff, "Grades")
    press(staff, "Grade again")
    expect(staff.locator("#changes")).to_contain_text("Student Five", timeout=200_000)
    assert rows_of(downloaded(staff, follow, "Sheet for Canvas")) == marks
    press(staff, "Replace the sheet")
    fill(staff, {"A name, user name": "four", "Mark": "12,5", "Reason": "ill"})
    press(staff, "Set the mark")
    fill(staff, {"Heading of the marks": "Lab 2 (77)"})
    marks = rows_of(downloaded(staff, press, "Download"))
    assert [row[5] for row in marks] == ["Lab 2 (77)", "100", "100", "0", "0", "12.5", "100"]

    follow(staff, "The games")
    pages = [evidence, staff.url, *(f"{host.site}/c/ai/console/{t}" for t in [*TABS, "settings"])]
    staff.set_viewport_size({"width": 360, "height": 740})
    for address in pages:
        assert (staff.goto(address).status, fits(staff)) == (200, True), address
        assert "`arena" not in staff.content(), address


def test_a_student_signs_in_improves_a_bot_and_meets_the_deadline(staff, new_page, host):
    create(staff, "lab", Deadline="2098-03-01 23:59", **{"Marks for": "random=5"})
    link = enrol(staff, "Name,Login\nStudent A,ada\nStudent B,bea\n")["ada"]
    page = new_page(timezone_id="America/New_York", locale="en-GB")
    page.goto(link)
    page.get_by_role("button", name="Sign in").dblclick()
    fill(page, {"New password": PASSWORD})
    press(page, "Set the password")
    expect(page.locator("#state")).to_contain_text("1 Mar 2098, 17:59")
    (other := new_page()).goto(link)
    shows(other, "has been used")

    upload(page, "mine.py", f"import helper\n{STARTER}")
    shows(page, "send the whole folder")
    upload(page, "mine.zip", zipped({"mine.py": f"import helper\n{STARTER}", "helper.py": ""}))
    shows(page, "It qualified")
    upload(page, "other.py", STARTER + "# </pre><b>third</b>\n")
    shows(page, "It qualified")
    follow(page, "Read its code")
    shows(page, "</pre><b>third</b>")
    page.goto(re.sub("/[^/]+/versions/.*", "/mine", page.url))
    press(page, "Make v2 the entry")
    press(page, "Retire it")
    expect(page.locator("h1")).to_contain_text("retired")
    press(page, "Restore it, as v2")
    follow(page, "mine v2")
    assert (
        "helper.py" in zipfile.ZipFile(io.BytesIO(downloaded(page, follow, "Download"))).namelist()
    )
    eventually(lambda: page.goto(f"{host.site}/account") and "ahead" in page.content())

    follow(staff, "Settings")
    fill(staff, {"Deadline": "2001-01-01"})
    press(staff, "Save")
    shows(staff, "has passed")
    press(staff, "Go on")
    shows(staff, "Submissions closed")
    choose_file(page, "late.py", STARTER)
    press(page, "Upload and test")
    expect(page.get_by_role("alert")).to_contain_text("Submissions closed")
    shows(page, "Uploads are closed")
    follow(staff, "Hand-ins")
    shows(staff, "refused: submissions closed")
    follow(staff, "People")
    staff.get_by_text("Extensions, teams").click()
    fill(staff, {"Team": "ada", "Until": "31.01.2098"})
    press(staff, "Extend")
    shows(staff, "has until 2098-01-31")
    page.goto(f"{host.site}/account")
    shows(page, "Your team's extension ends")

    press(page, "Make a new token")
    token = page.locator("#token").inner_text()
    session = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    assert (token in session.values(), "arena_session" in session) == (False, True)
    follow(page, "About")
    page.locator("nav a").last.click()
    press(page, "Sign out")
    for _ in range(3):
        with suppress(Error):  # a browser does not send a form again unasked
            page.go_back()
        page.wait_for_timeout(300)
        assert not re.search(f"{token}|Student A|Sign out", page.content())
    page.goto(f"{host.site}/account")
    fill(page, {"User name or e-mail": "Ada", "Password": "a wrong one"})
    press(page, "Sign in")
    expect(page.get_by_label("User name or e-mail")).to_have_value("Ada")
    fill(page, {"Password": PASSWORD})
    press(page, "Sign in")
    shows(page, "This contest has you as Student A")


def test_staff_invite_and_run_a_tournament_that_is_watched_live(staff, new_page, host):
    create(staff, "cup", **{"Marks for": "random=1, first=1"})
    follow(staff, "Invites")
    press(staff, "Make a code")
    page = new_page(viewport={"width": 360, "height": 400})
    page.goto(f"{host.site}/account")
    code = staff.locator("#code").inner_text()
    fill(page, {"Invite code": code, "Choose a user name": "cy", "Choose a password": PASSWORD})
    page.get_by_role("button", name="Register").dblclick()
    upload(page, f"{'w' * 40}.py", STARTER)
    shows(page, "It qualified")

    for name in ("first", "random"):
        host.run("submit", name, "--contest", "cup")
    staff.locator(".tabs").get_by_role("link", name="Tournaments").click()
    fill(staff, {"Games": "400000", "Bots": f"{'w' * 40} first random"})
    press(staff, "How long would it take?")
    shows(staff, "1,200,000 games")
    press(staff, "Start")
    shows(staff, "running")
    page.goto(staff.url)
    page.locator("tbody a").first.focus()
    place = "[scrollY, document.activeElement.href]"
    page.evaluate("scrollTo(0, 120)")
    before = page.evaluate(place)
    with page.expect_response(lambda response: response.status == 203):
        page.route(page.url, lambda route: route.fulfill(status=203, body="Wi-Fi"), times=1)
    text = page.locator("main").inner_text()
    expect(page.locator("main")).not_to_have_text(text, use_inner_text=True)
    assert (page.evaluate(place), before[0], fits(page)) == (before, 120, True)

    staff.goto(f"{host.site}/c/cup/console/tournaments")
    press(staff, "Cancel")
    shows(page, "cancelled")
    exported = zipfile.ZipFile(io.BytesIO(downloaded(staff, follow, "Export the leaderboard")))
    assert "cup-board/standings.csv" in exported.namelist()
    follow(staff, "Log")
    shows(staff, "cancelled")


def test_a_settings_tab_left_open_undoes_nothing_and_loses_nothing(staff, host):
    create(staff, "tabs", Title="Before")
    follow(staff, "Settings")
    host.run("contest", "edit", "tabs", "--private", "--deadline", "2098-03-01 UTC", "--seats", 3)
    fill(staff, {"Title": "Typed"})
    press(staff, "Save")
    expect(staff.get_by_role("alert")).to_contain_text("deadline, private, seats")
    expect(staff.get_by_label("Title")).to_have_value("Typed")
    assert host.json("contest", "show", "tabs")["contest"]["title"] == "Before"
    press(staff, "Save")
    shows(staff, "Typed is saved")
    saved = host.json("contest", "show", "tabs")["contest"]
    assert (saved["settings"]["private"], saved["deadline"][:10], saved["terms"]["seats"]) == (
        True,
        "2098-03-01",
        3,
    )

    choose_file(staff, "kit.py", STARTER + "# ours")
    press(staff, "Use this kit")
    follow(staff, "Get started")
    kit = zipfile.ZipFile(io.BytesIO(downloaded(staff, follow, "download the starter kit")))
    assert kit.read("bot.py").endswith(b"# ours")


def test_a_slow_upload_counts_from_when_it_began_and_a_huge_one_leaves_a_trace(host):
    host.run("contest", "create", "slow", "--no-house-bots")
    token = host.run("user", "add", "slowcoach", "--contest", "slow").stdout.strip()
    signed = {"authorization": f"Bearer {token}"}
    with httpx.Client(base_url=host.site, headers=signed, trust_env=False, timeout=60) as client:
        key = re.search('name="form_key" value="(.*?)"', client.get("/c/slow/account").text)[1]
        form = {"data": {"form_key": key}, "files": {"file": ("mine.py", STARTER)}}
        request = client.build_request("POST", "/c/slow/upload", **form)
        body = request.read()

        def across_the_deadline():
            yield body[:100]
            time.sleep(1)
            host.run("deadline", datetime.now(UTC), "--contest", "slow")
            yield body[100:]

        sent = client.post("/c/slow/upload", content=across_the_deadline(), headers=request.headers)
        assert sent.headers["location"].endswith("/mine/versions/1")
        assert client.post("/c/slow/upload", content=bytes(66 * 2**20)).status_code == 413
    listed = host.json("handins", "list", "--contest", "slow")["handins"]
    assert [(each["late"], each["problem"][:17]) for each in listed] == [
        (True, "that is too large"),
        (False, ""),
    ]
