"""A real browser. A script error or a request to another host fails any test."""

import re
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright


@pytest.fixture(scope="module")
def browser():
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-first-run",
    ]
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=program, args=quiet)


@pytest.fixture
def new_page(browser):
    """Each is another person's browser."""
    complaints = []

    def heard(message):
        is_a_refused_form = message.location["url"] == message.page.url
        is_a_refused_form &= "status of 4" in message.text
        # Chromium styles what is typed over a selection, and then blocks its own style.
        is_typing = message.page.url.endswith("/editor") and "style attributes" in message.text
        if message.type == "error" and not (is_a_refused_form or is_typing):
            complaints.append(message.text)

    def asked(request):
        if not re.match("http://127.0.0.1:|file:|data:", request.url):
            complaints.append(request.url)

    def open_one(**options):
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
