"""What people do on the site."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.commands import ROOT


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def press(page, button):
    page.get_by_role("button", name=button, exact=True).first.click()


def follow(page, link):
    page.get_by_role("link", name=link, exact=True).first.click()


def fill(page, fields):
    for label, value in fields.items():
        page.get_by_label(label).first.fill(value)


def choose_file(page, name, content):
    content = content if isinstance(content, bytes) else content.encode()
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def shows(page, text):
    expect(page.locator("body")).to_contain_text(text)


def downloaded(page, act, name):
    with page.expect_download() as download:
        act(page, name)
    return Path(download.value.path()).read_bytes()


def sign_in(page, site, token):
    page.goto(f"{site}/account")
    page.get_by_text("I have an API token").click()
    fill(page, {"Token": token})
    press(page, "Use the token")
    shows(page, "Sign out")


def barriers(page):
    """What axe finds wrong with the page."""
    page.evaluate((ROOT / ".tools/node_modules/axe-core/axe.min.js").read_text())
    found = page.evaluate("axe.run()")["violations"]
    return [(page.url, own["id"], node["html"][:100]) for own in found for node in own["nodes"][:2]]
