"""The pages in a real browser. A console error or a request to another host fails any test."""

import re
import shutil
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.commands import Shell, bot_source

pytestmark = pytest.mark.xdist_group("web")
MARKUP = "</script><img src=x onerror=alert(1)>"
PAGES = [
    "/",
    "/tournaments",
    "/tournaments/1",
    "/bots/mine",
    "/bots/mine/versions/1",
    "/matches",
    "/matches/1",
]
PAGES += ["/matches/1/rounds/1", "/start", "/account", "/contests", "/c/main/about"]


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with closing(Shell(tmp_path_factory.mktemp("site"), ARENA_LADDER_GAMES="0")) as shell:
        shell.write(
            "mine.py",
            bot_source(f"turn.note({MARKUP!r})\nreturn turn.legal[0]", f"print({MARKUP!r})"),
        )
        shell.run(
            "tournament",
            "run",
            "mine.py",
            "first",
            "greedy",
            "--games",
            120,
            "--name",
            MARKUP,
            "--seed",
            1,
        )
        shell.boss = shell.run("user", "add", "boss", "--admin").stdout.strip()
        # No scheduler, so that the ladder does not move the ratings under the tests.
        shell.site = shell.serve("--no-house-bots", "--no-scheduler", "--workers", 0).site
        with httpx.Client(base_url=shell.site, trust_env=False) as shell.http:
            yield shell


@pytest.fixture(scope="module")
def browser():
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-first-run",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)


@pytest.fixture
def page(browser):
    expect.set_options(timeout=60_000)
    with browser.new_context() as context:
        page, complaints = context.new_page(), []
        page.on(
            "console", lambda message: message.type == "error" and complaints.append(message.text)
        )
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on(
            "request",
            lambda r: re.match("http://127.0.0.1:|file:|data:", r.url) or complaints.append(r.url),
        )
        yield page
    assert complaints == []


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def sign_in(page, host):
    page.goto(f"{host.site}/account")
    page.get_by_label("Token").fill(host.boss)
    page.get_by_role("button", name="Sign in").click()


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_every_page_fits_the_screen_and_keeps_text_as_text(page, host, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    sign_in(page, host)
    showing_markup = []
    for path in PAGES:
        response = page.goto(host.site + path)
        assert (response.status, fits(page), page.locator("main img").count()) == (200, True, 0), (
            path
        )
        assert "default-src 'none'" in response.headers["content-security-policy"]
        showing_markup += [path] * (MARKUP in page.locator("main").text_content())
    assert set(showing_markup) >= {
        "/tournaments",
        "/tournaments/1",
        "/bots/mine",
        "/bots/mine/versions/1",
    }


def test_a_visitor_goes_from_the_leaderboard_to_a_rounds_twin(page, host):
    page.goto(host.site)
    row = page.locator("tr", has_text="mine")
    score = row.locator("td").nth(3).inner_text()
    assert page.locator("tr.joined").count() >= 1
    row.get_by_role("link").click()
    expect(page.locator(".tiles").first).to_contain_text(score)
    assert MARKUP not in page.locator("main").text_content()
    page.goto(f"{host.site}/tournaments/1")
    page.get_by_title(re.compile("^mine won .*, greedy won")).click()
    page.locator("tbody a").click()
    page.get_by_role("link", name="Lost by mine").click()
    assert set(page.locator(".card").last.locator("td:nth-child(2)").all_inner_texts()) == {
        "greedy"
    }
    page.get_by_role("link", name="Longest").click()
    lengths = [int(text) for text in page.locator(".card").last.locator("td.n").all_inner_texts()]
    assert lengths == sorted(lengths, reverse=True)
    page.get_by_role("link", name=re.compile("^Round")).first.click()
    cards = page.locator(".hand").first.inner_html()
    page.get_by_role("link", name=re.compile("^Twin")).click()
    assert re.findall('aria-label="[^"]*"', page.locator(".hand").first.inner_html()) == re.findall(
        'aria-label="[^"]*"', cards
    )


def test_the_viewer_steps_plays_scrubs_and_links(page, host):
    sign_in(page, host)
    page.goto(f"{host.site}/matches/1/rounds/1#move=5")
    decision = page.locator("#decision")
    for key, shown in (
        ("ArrowRight", "Move 6 "),
        ("ArrowLeft", "Move 5 "),
        ("End", "wins the round"),
        ("Home", "Move 1 "),
    ):
        page.keyboard.press(key)
        expect(decision).to_contain_text(shown)
    expect(decision.locator(".chosen")).to_have_count(1)
    assert MARKUP in page.locator("#story").evaluate(
        "node => JSON.parse(node.textContent).frames.map(f => f.note)"
    )
    page.locator("#scrub").fill("9")
    page.get_by_label("Whose view").select_option("1")
    assert page.url.endswith("#move=9&seat=1")
    hidden = [hand.get_by_label("hidden card").count() > 0 for hand in page.locator(".hand").all()]
    assert (hidden, re.search(r"mine receives.*\(", page.locator("#log").inner_text())) == (
        [True, False],
        None,
    )
    page.get_by_label("Speed").select_option("4")
    page.get_by_role("button", name="Play").click()
    expect(decision).to_contain_text("Move 12 ")


@pytest.mark.parametrize("seats", [3, 10])
def test_a_round_saved_as_one_file_opens_offline(page, shell, seats):
    shell.run(
        "match",
        "random",
        "--seats",
        seats,
        "--rules",
        "party",
        "--games",
        1,
        "--replay",
        "m.replay",
    )
    shell.run("replay", "m.replay", "--html", "round.html")
    page.set_viewport_size({"width": 360, "height": 800})
    page.goto((shell.folder / "round.html").as_uri())
    page.keyboard.press("End")
    expect(page.locator("#decision")).to_contain_text("wins")
    places = {tuple(seat.bounding_box().values()) for seat in page.locator(".seat").all()}
    assert (len(places), fits(page)) == (seats, True)
    assert "Seven-O" in page.locator("details").text_content()


def test_an_exported_site_can_be_browsed_from_disk(page, host):
    host.run("export", 1, "--out", "site")
    page.goto((host.folder / "site/index.html").as_uri())
    page.locator(".heat a").first.click()
    page.get_by_role("link", name="Watch round 1").click()
    expect(page.locator(".seat")).to_have_count(2)


def test_a_newcomer_registers_and_uploads_with_no_terminal(page, shell):
    server = shell.serve("--no-house-bots", "--workers", 1)
    for path, words in (
        ("/", "No bot is rated"),
        ("/tournaments", "No tournament"),
        ("/matches", "No match"),
    ):
        page.goto(server.site + path)
        expect(page.locator("main")).to_contain_text(words)
    page.goto(f"{server.site}/start")
    assert f"--server {server.address}" in page.locator("main").inner_text()
    bot = shell.write("First Try.py", page.locator("pre").first.inner_text())
    page.goto(f"{server.site}/account")
    page.get_by_label("Invite code").fill(shell.run("user", "invite").stdout.strip())
    page.get_by_label("Your name").fill("ada")
    page.get_by_role("button", name="Register").click()
    page.get_by_role("link", name="Upload a bot").click()
    page.locator("input[type=file]").set_input_files(bot)
    page.get_by_role("button", name="Upload and test").click()
    expect(page.locator("main")).to_contain_text("It qualified")
    page.goto(server.site)
    expect(page.locator("tbody")).to_contain_text("first-try")


def test_forms_refuse_posts_from_other_sites(host):
    with httpx.Client(
        base_url=host.site, trust_env=False, cookies={"arena_token": host.boss}
    ) as client:
        key = re.search('name="form_key" value="(.*?)"', client.get("/account").text)[1]

        def upload(key, **headers):
            return client.post(
                "/upload", data={"form_key": key}, files={"file": ("x.txt", b"")}, headers=headers
            )

        assert [
            upload("guess").status_code,
            upload(key, origin="http://elsewhere.test").status_code,
        ] == [403, 403]
        assert "a bot is a .py file" in upload(key, origin=host.site).text
    assert host.http.post("/upload").status_code == 401
    assert host.http.post("/signin", content=b"x" * 20_000).status_code == 413


def test_the_json_api_agrees_with_the_command_line(host):
    assert host.http.get("/api/v1/leaderboard").json() == host.json("leaderboard")
    assert (
        host.http.get("/api/v1/tournaments/1").json()
        == host.json("tournament", "show", 1)["tournament"]
    )
    assert (
        host.http.get("/api/v1/matches?page_size=2").json()["matches"]
        == host.json("matches", "--limit", 2)["matches"]
    )
    assert MARKUP not in host.http.get("/api/v1/matches/1/rounds/1").text


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/nowhere", 404),
        ("/bots/nobody", 404),
        ("/bots/%00", 400),
        ("/matches/x", 400),
        ("/tournaments/0", 404),
        ("/matches/1/rounds/0", 404),
        (f"/api/v1/matches/{10**30}", 404),
        ("/matches?page=%C2%B2", 400),
    ],
)
def test_a_bad_address_gets_a_plain_answer(host, path, status):
    assert host.http.get(path).status_code == status
