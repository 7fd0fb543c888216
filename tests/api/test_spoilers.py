"""Two evenings that differ only in who wins must look the same until the results are revealed."""

import re
import secrets
import socket
from collections import defaultdict
from contextlib import ExitStack, closing
from dataclasses import replace
from random import Random

import httpx
import pytest
from fastapi import FastAPI

from arena.calls.declaration import METHODS
from arena.service.direct import Direct
from arena.web.server import ROUTERS, serving_site
from benchmarks import contest
from tests.support.contests import organiser, pretend_all, sqlite_arena, upload
from tests.support.evenings import Evening

TEAM, BOT = "null-pointers", "b0"
# These need a code, a file, a run, a sitting, a review or a grading, which an evening here lacks.
LACKING = re.compile(
    "^/(install|link|join|sso|command-line)|starter|/runs/|/sittings/|/review/|grades|evidence"
)
# No two runs agree on how hard the machine is working, or on the dates inside a zip.
MEASURED = {"/metrics", "/c/{contest}/bots/{team}/{name}/versions/{number}/download"}
MORE = ["/tournaments/1?peek=1", "/c/club/bots/z/b99", "/tournaments/1/stage/scenes/0"]
MORE += [f"{path}?tournament=1" for path in ("/matches", "/api/v1/leaderboard", "/api/v1/matches")]
MORE += ["/c/club/matches?peek=1"]


def every_page_and_call(matches):
    """Every GET that the routers know, about one bot, the tournament and each of these matches."""
    app = FastAPI()
    for router in ROUTERS:
        app.include_router(router)
    routes = [path for path, verbs in app.openapi()["paths"].items() if "get" in verbs]
    paths = list(MORE)
    for route in routes:
        if f"/c/{{contest}}{route}" in routes or route in MEASURED or LACKING.search(route):
            continue
        for match in matches if "matches/{" in route else [0]:
            values = defaultdict(lambda: 1, contest="club", team=TEAM, bot=f"{TEAM}/{BOT}")
            values |= {"name": "ratings" if "manual" in route else BOT, "number": match or 1}
            values |= {"name": "ann"} if "/users/" in route else {}
            query = "?contest=club" if "contest" in fields_of(route) else ""
            paths.append(route.format_map(values | {"match_id": match}) + query)
    return paths


def fields_of(route):
    calls = [
        call for call in METHODS.values() if call.verb == "GET" and "/api/v1" + call.path == route
    ]
    return [
        name for call in calls for name in call.request.model_fields if f"{{{name}}}" not in route
    ]


# What differs between any two runs: times, and the keys in forms.
CHANCE = re.compile(
    r'\d{4}-\d\d-\d\d[T ][\d:]+|\d{10}\.\d+|\b[0-9a-f]{16,}\b|form_key" value="[^"]*'
    r"|\d\d \w{3} \d\d:\d\d"  # on the axis of a rating's chart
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
                    lambda job, _: usual(replace(job, versions=job.versions[::-1])),
                )
            play(self.evening)
        listener = socket.create_server(("127.0.0.1", 0))
        site = f"http://127.0.0.1:{listener.getsockname()[1]}"
        stack.enter_context(serving_site(self.arena, listener, 0))
        self.http = stack.enter_context(httpx.Client(base_url=site, trust_env=False))

    def by(self, user):
        token = user and self.evening.staff.rotate_token(name=user).token
        headers = {"authorization": f"Bearer {token}"} if user else {}
        paths = every_page_and_call([self.first, self.first + 3])
        answers = {path: self.http.get(path, headers=headers) for path in paths}
        assert all(answer.status_code < 500 for answer in answers.values())
        if user == "helper":  # who may see it all, so a 404 means that the path tests nothing
            assert [path for path in paths if answers[path].status_code == 404] == []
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
@pytest.mark.journey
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
        for_the_staff = differing("helper")
        assert {"/tournaments/1?peek=1", "/c/club/matches?peek=1"} < set(for_the_staff)
        assert {"/tournaments/1", "/matches?tournament=1"}.isdisjoint(for_the_staff)
        assert ("/c/club/matches" in for_the_staff) == (play is after_a_freeze)  # by its ladder
        for seen in both:
            Direct(organiser(seen.arena)).show_scene(tournament_id=1, scene=99)
        assert {"/c/club/", "/tournaments/1", "/c/club/matches"} < set(differing("ann"))
