"""Two evenings that differ only in who wins must look the same until the results are revealed."""

import re
import secrets
import socket
from contextlib import ExitStack, closing
from dataclasses import replace
from random import Random

import httpx
import pytest

from arena.service.play import stage
from arena.web.server import serving_site
from benchmarks import contest
from tests.support.contests import organiser, pretend_all, sqlite_arena, upload
from tests.support.evenings import Evening

BOT = "null-pointers/b0"
MATCH = ["", "/replay", "/rounds/1"]
PAGES = [
    *("/contests", "/matches?tournament=1", "/tournaments/1", "/tournaments/1?peek=1"),
    *(f"/c/club/{page}" for page in ("", "about", "tournaments", "matches", "state", "account")),
    *(f"/c/club/bots/{BOT}{page}" for page in ("", "/logs", "/versions", "/versions/1")),
    *("/c/club/bots/z/b99", "/c/club/editor", "/c/club/start"),
    *(f"/tournaments/1/stage{page}" for page in ("", "/cue", "/scenes/0", "/scenes/1")),
]
CALLS = [
    *("/contests/club", "/boards", "/leaderboard", "/matches", "/tournaments", "/teams"),
    *("/versions", "/result", "/progress", "/speed", f"/bots/{BOT}/logs", f"/bots/{BOT}/version"),
]
CALLS = [f"/api/v1{path}?contest=club" for path in CALLS]
CALLS += [f"/api/v1/{path}?tournament=1" for path in ("leaderboard", "matches")]
CALLS += ["/api/v1/tournaments/1", "/api/v1/tournaments/1/progress", "/api/v1/contests"]
# What differs between any two runs: times, and the keys in forms.
CHANCE = re.compile(
    r'\d{4}-\d\d-\d\d[T ][\d:]+|\d{10}\.\d+|\b[0-9a-f]{16,}\b|form_key" value="[^"]*'
)


class Seen:
    def __init__(self, stack, home, play, is_upset):
        home.mkdir()
        self.arena = stack.enter_context(closing(sqlite_arena(home)))
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(secrets, "randbits", Random(0).getrandbits)
            self.evening = Evening(self.arena)
            self.evening.play_the_ladder()
            self.first = len(list(self.evening.staff.all_matches())) + 1
            if is_upset:
                usual = contest.made_up_result
                patch.setattr(
                    contest,
                    "made_up_result",
                    lambda job: usual(replace(job, versions=job.versions[::-1])),
                )
            play(self.evening)
        listener = socket.create_server(("127.0.0.1", 0))
        site = f"http://127.0.0.1:{listener.getsockname()[1]}"
        stack.enter_context(serving_site(self.arena, listener, 0))
        self.http = stack.enter_context(httpx.Client(base_url=site, trust_env=False))

    def by(self, user):
        token = user and self.evening.staff.rotate_token(name=user).token
        headers = {"authorization": f"Bearer {token}"} if user else {}
        matches = [f"/matches/{self.first + n}{page}" for n in (0, 3) for page in MATCH]
        paths = [*PAGES, *CALLS, *matches, *(f"/api/v1{path}" for path in matches)]
        answers = {path: self.http.get(path, headers=headers) for path in paths}
        assert all(own.status_code < 500 for own in answers.values())
        port = str(self.http.base_url.port)
        return {
            path: CHANCE.sub("", re.sub("<svg.*?</svg>", "", own.text.replace(port, "")))
            for path, own in answers.items()
        }


def for_the_stage(evening):
    evening.play(format="knockout", stage=True, games=100, budget=400)


def after_a_freeze(evening):
    evening.set(freeze="now")
    evening.play(games=100)
    upload(evening.calls["ann"], "better()", "b0")
    pretend_all(evening.arena)
    assert evening.play_the_ladder()


@pytest.mark.parametrize("play", [for_the_stage, after_a_freeze])
def test_no_page_or_call_depends_on_a_result_before_it_is_revealed(tmp_path, play):
    def differing(user):
        one, other = (seen.by(user) for seen in both)
        return [path for path in one if one[path] != other[path]]

    with ExitStack() as stack:
        both = [Seen(stack, tmp_path / str(upset), play, upset) for upset in (False, True)]
        for seen in both:
            seen.evening.staff.set_result(tournament_id=1)
            seen.evening.staff.add_user(name="helper", role="assistant")
        assert (differing(""), differing("ann")) == ([], [])
        assert "/tournaments/1?peek=1" in differing("helper")
        for seen in both:
            stage.show_scene(organiser(seen.arena), 1, 99)
        assert {"/c/club/", "/tournaments/1", "/c/club/matches"} < set(differing("ann"))
