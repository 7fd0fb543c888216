"""A real browser. A script error or a request to another host fails any test."""

import re
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright


@pytest.fixture(scope="module")
def playwright():
    expect.set_options(timeout=60_000)
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
def browser(playwright):
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-first-run",
    ]
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=program, args=quiet)


@pytest.fixture(scope="module")
def firefox(playwright):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    return playwright.firefox.launch(channel="moz-firefox", executable_path=program)


@pytest.fixture
def new_page(browser):
    """Each is another person's browser."""
    complaints = []

    def heard(message):
        is_a_refused_form = message.location["url"] == message.page.url
        if message.type == "error" and not (is_a_refused_form and "status of 4" in message.text):
            complaints.append(message.text)

    def asked(request):
        if not re.match("http://127.0.0.1:|file:|data:", request.url):
            complaints.append(request.url)

    def open_one(browser=browser, **options):
        page = stack.enter_context(browser.new_context(**options)).new_page()
        page.on("console", heard)
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("request", asked)
        page.on("response", lambda response: response.status == 500 and page.close())
        return page

    with ExitStack() as stack:
        yield open_one
    assert complaints == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(params=["browser", "firefox"])
def any_page(request, new_page):
    # Stock Firefox cannot be told to emulate these.
    as_they_are = dict.fromkeys(
        ("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null"
    )
    return new_page(request.getfixturevalue(request.param), **as_they_are)
