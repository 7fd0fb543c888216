"""A crowd shares answers and gets help from other processes, and nobody sees what is not theirs."""

import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import psutil
import pytest

from arena.api.client import Client
from arena.api.server import serving
from arena.errors import NotFoundError
from arena.service import sharing
from arena.service.direct import Direct
from arena.web import crowds
from arena.web.server import serving_site
from benchmarks.contest import add_bots
from tests.support.commands import eventually, still_running
from tests.support.contests import create, edit, new_contest, organiser, play_out, sqlite_arena

PAGES = ["/c/ai/", "/c/ai/matches", "/c/ai/tournaments", "/tournaments/1", "/matches/1"]
PAGES += ["/matches/1/rounds/1", "/c/ai/bots/ai-bot-0/bot-0", "/api/v1/leaderboard?contest=ai"]


@pytest.fixture
def arena(tmp_path):
    with closing(sqlite_arena(tmp_path)) as opened:
        new_contest(opened, "ai")
        add_bots(opened, 3, "ai")
        play_out(opened, create(opened, "ai"))
        yield opened


@pytest.fixture
def web(arena):
    with socket.create_server(("127.0.0.1", 0)) as listener, serving_site(arena, listener, 0):
        site = f"http://127.0.0.1:{listener.getsockname()[1]}"
        with httpx.Client(base_url=site, trust_env=False, timeout=60) as client:
            yield client


@pytest.fixture
def crowd(monkeypatch):
    """From the second request on, and nothing grows old by itself."""
    monkeypatch.setattr(sharing, "_CROWD_ASKS", 0)
    for name in ("_CROWD_SECONDS", "_SECONDS_FRESH", "_SECONDS_USABLE"):
        monkeypatch.setattr(sharing, name, 1000)


def test_a_lone_visitor_always_gets_the_newest(arena, web):
    assert "bot-3" not in web.get("/c/ai/").text
    add_bots(arena, 1, "ai")
    assert "bot-3" in web.get("/c/ai/").text


def test_a_crowd_shares_only_what_visitors_see(arena, web, crowd, monkeypatch):
    token = {"Authorization": Direct(organiser(arena, "ai")).add_user(name="ada").token}
    assert "ada" in web.get("/c/ai/", headers=token).text
    first = [web.get(page).raise_for_status() for page in PAGES]
    assert not any(
        "ada" in page.text.split() or page.cookies or "form_key" in page.text for page in first
    )
    add_bots(arena, 1, "ai")  # which, like a result, is not in the log
    assert [web.get(page).text for page in PAGES] == [page.text for page in first]
    assert all("bot-3" in web.get(page, headers=token).text for page in (PAGES[0], PAGES[-1]))
    monkeypatch.setattr(sharing, "_SECONDS_FRESH", 0)
    eventually(lambda: all("bot-3" in web.get(page).text for page in (PAGES[0], PAGES[-1])))


def test_a_contest_made_private_is_gone_at_once_for_a_crowd_too(arena, web, crowd):
    with serving(arena, "127.0.0.1:0") as port, closing(Client(f"127.0.0.1:{port}")) as client:
        client.contest = "ai"
        assert {web.get(page).status_code for page in PAGES} == {200}
        board = client.get_leaderboard()
        add_bots(arena, 1, "ai")
        assert client.get_leaderboard() == board
        edit(arena, "ai", private=True)
        assert 200 not in {web.get(page).status_code for page in PAGES}
        with pytest.raises(NotFoundError):
            client.get_leaderboard()


def test_all_who_ask_at_once_wait_for_one_answer(arena, crowd):
    made, everyone_asks = [], threading.Barrier(8)

    def ask(_):
        everyone_asks.wait()
        return arena.shared.answer("same", lambda: made.append(1) or len(made))

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, range(8))) == [1] * 8


def test_a_helper_renders_the_same_pages_and_its_death_costs_none(arena, monkeypatch):
    monkeypatch.setattr(crowds, "_PAGES_AT_ONCE_TO_NEED_HELP", 1)
    monkeypatch.setattr(crowds, "usable_cores", lambda: 2)
    token = {"Authorization": Direct(organiser(arena, "ai")).add_user(name="ada").token}
    with socket.create_server(("127.0.0.1", 0)) as listener, serving_site(arena, listener, 0):
        site, before = f"http://127.0.0.1:{listener.getsockname()[1]}", psutil.Process().children()

        def read():
            asked = [(page, who) for page in (*PAGES[:6], "/matches/99") for who in ({}, token)]
            got = (httpx.get(site + page, headers=who, trust_env=False) for page, who in asked)
            return [
                (page.status_code, re.sub(r'(value="\w{16,}|data-now=".*?)"', "", page.text))
                for page in got
            ]

        alone = read()
        with monkeypatch.context() as only_elsewhere:
            only_elsewhere.setattr("arena.web.play.pages.tell", None)
            eventually(lambda: httpx.get(site + PAGES[5], trust_env=False).is_success)
            assert read() == alone
        new = set(psutil.Process().children()) - set(before)
        helpers = [process for process in new if "spawn_main" in " ".join(process.cmdline())]
        assert len(helpers) == 1
        helpers[0].kill()
        eventually(lambda: not still_running(helpers))
        assert read() == alone
