"""Every call and every route, tried by every kind of user, in every state of a contest."""

import re
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import httpx
import pytest
from fastapi import FastAPI
from sqlalchemy import true

from arena.api.client import Client
from arena.api.server import serving
from arena.calls.declaration import METHODS
from arena.errors import ArenaError, ConflictError, DeniedError, NotFoundError, UnauthenticatedError
from arena.local import load_bot
from arena.pages import sign_ins
from arena.referee.match import Conditions, Player, play_match
from arena.runtime import queue
from arena.service.direct import Direct
from arena.service.play import sittings, staleness
from arena.store.sittings import Sitting
from arena.submission.release import PACKAGE_NAME
from arena.web.server import ROUTERS, serving_site
from benchmarks.contest import claim_next
from tests.support.classes import zipped
from tests.support.commands import bot_source
from tests.support.contests import (
    create,
    edit,
    member,
    new_contest,
    organiser,
    play_out,
    pretend,
    pretend_all,
    sqlite_arena,
    upload,
    visitor,
    work,
)
from tests.support.terms import days_from_now

pytestmark = pytest.mark.xdist_group("access")
ACTORS = ["visitor", "stranger", "rival", "owner", "assistant", "organiser", "administrator"]
STATES = ["draft", "open", "late", "closed", "archived"]
SECRET = (
    "hush"  # is in the contest's slug and title, and in its team's, bot's and tournament's names
)
BOT, TEAM = "hush-team/hush-bot", "hush-team"

# What each needs: the least actor, and until when. Staff are bound by the archive alone.
LOOK, USER = ("visitor", "any"), ("stranger", "any")
OWN_CODE, OWN_ENTRY, OWN_TEAM = ("owner", "any"), ("owner", "open"), ("owner", "deadline")
SEE, STAFF = ("assistant", "any"), ("assistant", "live")
ORGANISER, ANY_TIME, SERVER = ("organiser", "live"), ("organiser", "any"), ("administrator", "any")
MEMBER = ("rival", "any")
CHALLENGE = {"bot": BOT, "rival": "rival/mine"}
MARK = {"points": 1, "why": "illness"}
UNDO, GUEST = {"undo": True}, {"source": "past", "bot": "champion"}
SCRIPT, FRONT = {"text": "pass", "name": "script"}, {"front_page": True}
VOID, COLLECT = {"tournament_id": 1, "why": "x"}, {"secret": "x" * 32}
RUN = SCRIPT | {"rival": "rival/mine"}
SEAT = "0" * 32  # whoever has it has played sitting 1, and is playing sitting 2
SIT, OVER = {"bot": BOT, "guest": SEAT}, {"sitting_id": 1, "guest": SEAT}
RESIGN = {"guest": SEAT, "seen": "SEEN", "move": "resign"}
GOING = RESIGN | {"sitting_id": 2}
HAND_INS = zipped({"nobody/bot.py": "", "spare/bot.py": "spare()"})
# The call and its fields; the route and its body; the rule.
CALLS = [
    ("GetContest", {}, "GET /contests/hush", None, LOOK),
    ("GetSpeed", {}, "GET /speed", None, LOOK),
    ("ListTeams", {}, "GET /teams", None, LOOK),
    ("ListVersions", {}, "GET /versions", None, LOOK),
    ("ListBoards", {}, "GET /boards", None, LOOK),
    ("GetLeaderboard", {}, "GET /leaderboard", None, LOOK),
    ("GetLeaderboard", {"contest": "", "board_id": 2}, "GET /leaderboard?board=2", None, LOOK),
    (
        "GetLeaderboard",
        {"contest": "", "tournament_id": 1},
        "GET /leaderboard?tournament=1",
        None,
        LOOK,
    ),
    ("ListTournaments", {}, "GET /tournaments", None, LOOK),
    ("GetTournament", {"tournament_id": 1}, "GET /tournaments/1", None, LOOK),
    ("WatchTournament", {"tournament_id": 1}, "GET /tournaments/1/progress", None, LOOK),
    ("GetMatch", {"match_id": 1}, "GET /matches/1", None, LOOK),
    ("ListMatches", {}, "GET /matches", None, LOOK),
    ("ListMatches", {"contest": "", "tournament_id": 1}, "GET /matches?tournament=1", None, LOOK),
    ("GetReplay", {"match_id": 1}, "GET /matches/1/replay", None, LOOK),
    ("GetStory", {"match_id": 1, "round": 1}, "GET /matches/1/rounds/1", None, LOOK),
    ("GetRemarks", {"match_id": 1, "round": 1}, "GET /matches/1/rounds/1/remarks", None, LOOK),
    ("WatchVersion", {"bot": BOT}, f"GET /bots/{BOT}/version", None, LOOK),
    ("CreateChallenge", CHALLENGE, "POST /challenges", CHALLENGE, ("owner", "live")),
    ("GetReview", {"bot": BOT}, f"GET /bots/{BOT}/review", None, OWN_CODE),
    ("DownloadVersion", {"bot": BOT}, f"GET /bots/{BOT}/download", None, OWN_CODE),
    ("ListLogs", {"bot": BOT}, f"GET /bots/{BOT}/logs", None, OWN_CODE),
    (
        "SubmitBot",
        {"team": TEAM, "filename": "hush-bot.py"},
        f"POST /versions?filename=x.py&team={TEAM}",
        "pass",
        OWN_ENTRY,
    ),
    ("ActivateVersion", {"bot": BOT}, f"POST /bots/{BOT}/activate", {}, OWN_ENTRY),
    ("RetireVersion", {"bot": BOT}, f"POST /bots/{BOT}/retire", None, OWN_ENTRY),
    (
        "RenameTeam",
        {"team": TEAM, "name": "x"},
        f"POST /teams/{TEAM}/rename",
        {"name": "x"},
        OWN_TEAM,
    ),
    ("CreateInvite", {"team": TEAM}, "POST /invites", {"team": TEAM}, OWN_TEAM),
    ("ListMembers", {}, "GET /members", None, SEE),
    ("ListInvites", {}, "GET /invites", None, SEE),
    ("ListChanges", {}, "GET /changes", None, SEE),
    ("GetStatus", {}, "GET /status", None, SEE),
    ("SetMember", {"user": "owner", "team": "x"}, "PUT /members/owner", {"team": "x"}, STAFF),
    ("MoveBot", {"bot": BOT, "team": "rival"}, f"POST /bots/{BOT}/move", {"team": "rival"}, STAFF),
    ("ExtendDeadline", {"team": TEAM}, f"POST /teams/{TEAM}/extend", {"deadline": ""}, STAFF),
    ("CreateTournament", {}, "POST /tournaments", {}, STAFF),
    ("CancelTournament", {"tournament_id": 2}, "POST /tournaments/2/cancel", None, STAFF),
    ("ResumeTournament", {"tournament_id": 2}, "POST /tournaments/2/resume", None, STAFF),
    ("RetryParked", {}, "POST /retry", {}, STAFF),
    ("RetryParked", {"contest": "", "match_id": 2}, "POST /retry", {"match_id": 2}, STAFF),
    ("AddUser", {"name": "x"}, "POST /users", {"name": "x"}, ORGANISER),
    (
        "SetMember",
        {"user": "owner", "role": "assistant"},
        "PUT /members/owner",
        {"role": "assistant"},
        ORGANISER,
    ),
    ("SetMember", {"user": "stranger"}, "PUT /members/stranger", {}, ORGANISER),
    ("RemoveMember", {"user": "owner"}, "DELETE /members/owner", None, ORGANISER),
    ("CreateInvite", {}, "POST /invites", {}, ORGANISER),
    ("RevokeInvite", {"invite_id": 1}, "DELETE /invites/1", None, ORGANISER),
    ("DisqualifyBot", {"bot": BOT}, f"POST /bots/{BOT}/disqualify", {}, ORGANISER),
    ("DisqualifyTeam", {"team": TEAM}, f"POST /teams/{TEAM}/disqualify", {}, ORGANISER),
    ("AddInviteCode", {"invite_id": 1}, "POST /invites/1/codes", {}, ORGANISER),
    ("TakeBackHandIn", {"handin_id": 4}, "POST /handins/4/take-back", {}, STAFF),
    ("EditContest", {"settings": {"bank": 3}}, "PATCH /contests/hush", {"bank": 3}, ORGANISER),
    ("ArchiveContest", {}, "POST /contests/hush/archive", {}, ANY_TIME),
    ("ImportRoster", {"content": b"Name\nx"}, "POST /roster", "Name\nx", ORGANISER),
    ("CreateLinks", {}, "POST /links", {}, ANY_TIME),
    ("CollectHandIns", {}, "POST /handins", HAND_INS, STAFF),
    ("StartGrading", {}, "POST /grades", {}, STAFF),
    ("GetGrades", {}, "GET /grades", None, SEE),
    ("ReplaceSheet", {}, "POST /sheets", {}, STAFF),
    ("SetMark", MARK | {"user": "owner"}, "PUT /marks/owner", MARK, STAFF),
    ("ListHandIns", {}, "GET /handins", None, SEE),
    (
        "AssignHandIn",
        {"handin_id": 3, "team": "spare"},
        "POST /handins/3/assign",
        {"team": "spare"},
        STAFF,
    ),
    ("DiscardHandIn", {"handin_id": 3}, "DELETE /handins/3", None, STAFF),
    ("SetStarter", {}, "PUT /starter", "", ORGANISER),
    ("GetStarter", {}, "GET /starter", None, LOOK),
    ("GetProgress", {}, "GET /progress", None, MEMBER),
    ("FindSimilar", {}, "POST /similar", None, STAFF),
    ("Announce", {"text": "x"}, "POST /announcements", {"text": "x"}, STAFF),
    ("WithdrawAnnouncement", {"announcement_id": 1}, "DELETE /announcements/1", None, STAFF),
    ("RevealTournament", {"tournament_id": 1}, "POST /tournaments/1/reveal", None, STAFF),
    ("SetResult", {"tournament_id": 1}, "POST /tournaments/1/result", {}, ORGANISER),
    ("GetResult", {}, "GET /result", None, LOOK),
    ("SetCredit", {}, "PUT /credit", {}, MEMBER),
    ("PublishVersion", {"bot": BOT, "undo": True}, f"POST /bots/{BOT}/publish", UNDO, OWN_CODE),
    ("EnterGuest", GUEST, "POST /guests", GUEST, STAFF),
    ("DownloadEntries", {}, "GET /entries", None, SEE),
    ("OpenDraft", {}, "POST /draft", {}, ("rival", "live")),
    ("SyncDraft", {"draft_id": 1}, "POST /drafts/1/edits", {}, ("team", "live")),
    ("SubmitDraft", SCRIPT, "POST /draft/submit", SCRIPT, ("rival", "open")),
    ("StartRun", RUN, "POST /runs", RUN, ("rival", "live")),
    ("GetRun", {"run_id": 1}, "GET /runs/1", None, OWN_CODE),
    ("GetRunStory", {"run_id": 1, "round": 1}, "GET /runs/1/rounds/1", None, OWN_CODE),
    ("OpenSitting", SIT, "POST /sittings", SIT, ("visitor", "live")),
    ("GetSitting", OVER, f"GET /sittings/1?guest={SEAT}", None, LOOK),
    ("MakeMove", GOING, "POST /sittings/2/moves", RESIGN, ("visitor", "live")),
    ("GetSittingStory", OVER | {"round": 1}, f"GET /sittings/1/rounds/1?guest={SEAT}", None, LOOK),
    (
        "GetSittingRemarks",
        OVER | {"round": 1},
        f"GET /sittings/1/rounds/1/remarks?guest={SEAT}",
        None,
        LOOK,
    ),
    ("GetCue", {"tournament_id": 1}, "GET /tournaments/1/cue", None, LOOK),
    ("GetScene", {"tournament_id": 1}, "GET /tournaments/1/scenes/0", None, LOOK),
    ("ShowScene", {"tournament_id": 1}, "POST /tournaments/1/cue", {}, STAFF),
    ("ListApplicants", {}, "GET /applicants", None, SEE),
    ("ApproveApplicants", {}, "POST /applicants", {}, ORGANISER),
    ("VoidMatches", VOID, "POST /voids", VOID, STAFF),
    ("SetNotices", {}, "PUT /notices", {}, SERVER),
    ("SetDivision", {"team": TEAM}, "PUT /division", {"team": TEAM}, OWN_TEAM),
    ("EditContest", {"settings": FRONT}, "PATCH /contests/hush", FRONT, ("administrator", "live")),
]
# These are about the server or an account, so a private contest does not hide them.
SERVER_CALLS = [
    ("ListContests", {}, "GET /contests", None, LOOK),
    (
        "Register",
        {"name": "x", "invite_code": "CODE"},
        "POST /register",
        {"name": "x", "invite_code": "CODE"},
        LOOK,
    ),
    ("Join", {"invite_code": "CODE"}, "POST /join", {"invite_code": "CODE"}, USER),
    ("AnswerInvitation", {"contest": "other"}, "POST /invitation?contest=other", {}, USER),
    ("CollectToken", COLLECT, "POST /token", COLLECT, LOOK),
    ("BanUsers", {"names": ["spare"]}, "POST /bans", {"names": ["spare"]}, ANY_TIME),
    ("WhoAmI", {}, "GET /me", None, USER),
    ("RotateToken", {"name": "spare"}, "POST /users/spare/token", None, ANY_TIME),
    ("EditUser", {"name": "spare", "email": ""}, "PATCH /users/spare", {"email": ""}, ANY_TIME),
    ("DisableUser", {"name": "spare"}, "POST /users/spare/disable", {}, ANY_TIME),
    ("GetUser", {"name": "spare"}, "GET /users/spare", None, ANY_TIME),
    ("EraseUser", {"name": "spare"}, "DELETE /users/spare", None, ANY_TIME),
    (
        "AddUser",
        {"contest": "", "name": "x", "admin": True},
        "POST /users?contest=",
        {"name": "x", "admin": True},
        SERVER,
    ),
    ("ListUsers", {}, "GET /users", None, SERVER),
    (
        "CreateContest",
        {"contest": "x", "settings": {"house_bots": False}},
        "POST /contests/x",
        {"house_bots": False},
        SERVER,
    ),
    ("RebuildRatings", {}, "POST /ratings/rebuild", None, SERVER),
    ("PruneReplays", {}, "POST /replays/prune", None, SERVER),
]
PAGES = [
    *(f"/c/hush/{page}" for page in ("", "about", "tournaments", "matches", "start", "account")),
    *("/c/hush/starter.zip", "/c/hush/feed.xml", "/c/hush/manual", "/c/hush/manual/rules"),
    *(f"/c/hush/bots/{BOT}{page}" for page in ("", "/versions/1")),
    f"/c/hush/bots/{BOT}/versions",
    *("/?board=2", f"/bots/{BOT}?board=2", "/tournaments/1", "/matches?tournament=1"),
    *("/c/hush/state", *(f"/tournaments/1/stage{page}" for page in ("", "/cue", "/scenes/1"))),
    *(f"/c/hush/bots/{BOT}/play", "/c/hush/llms.txt"),
    *(f"/c/hush/sittings/1{page}" for page in ("", "/news", "/rounds/1", "/rounds/1/remarks")),
    *("/matches/1", "/matches/1/rounds/1", "/matches/1/replay"),
]
CONSOLE = [
    "people",
    "handins",
    "grades",
    "copies",
    "bots",
    "tournaments",
    "matches",
    "invites",
    "announcements",
    "queue",
    "log",
    "settings",
    "export",
]
OWN = f"/c/hush/bots/{BOT}"
# Each with the least actor who gets past the check. What a form does is tried in CALLS.
GUARDED_PAGES = {
    **{f"GET /c/hush/console/{page}": "assistant" for page in CONSOLE},
    "GET /c/hush/console/grades.csv": "assistant",
    f"GET /c/hush/console/evidence?a={BOT}&b=rival/mine": "assistant",
    **{f"GET {OWN}/{page}": "owner" for page in ("logs", "versions/1/code", "versions/1/download")},
    f"GET {OWN}/versions/1/review/1": "owner",
    "GET /c/hush/editor": "rival",
    f"GET /c/hush/editor/submissions/{BOT}/1": "owner",
    **{f"GET /c/hush/editor/runs/1{page}": "owner" for page in ("", "/rounds/1")},
    "GET /contests/new": "administrator",
}
FORMS = [f"/c/hush/console/{page}" for page in CONSOLE if page not in ("log", "export")]
FORMS += [OWN, "/c/hush/account", "/c/hush/upload", "/contests/new"]
FORMS += ["/c/hush/editor", "/tournaments/1/stage"]
OPEN_PAGES = ["/", "/contests", "/metrics", "/healthz", "/api/v1/contests", "/matches", "/account"]
OPEN_PAGES += ["/api/v1/openapi.json", f"/install/{PACKAGE_NAME}"]
STATUSES = {UnauthenticatedError: 401, DeniedError: 403, NotFoundError: 404, ConflictError: 409}


def expected(rule, actor, state, hidden):
    least, until = rule
    rank = ACTORS.index(actor)
    if actor == "visitor" and least != "visitor":
        return 401
    if hidden and rank < ACTORS.index("rival"):
        return 404
    staff = rank >= ACTORS.index("assistant")
    states = {"any": STATES, "live": STATES[:4], "deadline": STATES[:2], "open": STATES[1:3]}
    in_time = state in states["live" if staff and until != "any" else until]
    if actor != "owner" if least == "team" else rank < ACTORS.index(least):
        return {403} if in_time else {403, 409}
    return 200 if in_time else 409


class World:
    """A contest `hush` with something of everything, put back as it was after each change."""

    def __init__(self, arena):
        self.arena, self.tokens = arena, {"visitor": ""}
        new_contest(
            arena,
            "hush",
            title="The hush cup",
            grading={"beats": {"first": 1}, "late": {"percent_per_day": 1, "days": 2}},
        )
        new_contest(arena, "other")
        upload(owner := member(arena, "owner", contest="hush", team=TEAM), name="hush-bot")
        upload(member(arena, "rival", contest="hush"))
        for role in ("assistant", "organiser"):
            member(arena, role, role, "hush")
        member(arena, "spare", contest="hush"), member(arena, "stranger")
        Direct(organiser(arena)).add_user(name="administrator", admin=True)
        self.tokens |= {
            name: Direct(organiser(arena)).rotate_token(name=name).token for name in ACTORS[1:]
        }
        Direct(organiser(arena, "hush")).create_invite()
        new_contest(arena, "third")
        self.code = Direct(organiser(arena, "third")).create_invite().invite_code
        new_contest(arena, "past", deadline="2001-01-01")
        upload(organiser(arena, "past"), name="champion")
        Direct(organiser(arena, "past")).publish_version(bot="champion")
        Direct(organiser(arena, "hush")).announce(text="hush team, please")
        pretend_all(arena)
        Direct(owner).open_draft()
        Direct(owner).start_run(text=bot_source("return 1 / 0"), name="script", rival="first")
        work(arena)
        self.seen = self._sit_down(Direct(visitor(arena, "hush")))
        play_out(arena, create(arena, "hush", name="Hush final", games=2))
        create(arena, "hush", seed=2)
        Direct(organiser(arena)).cancel_tournament(tournament_id=2)
        play_out(arena, Direct(organiser(arena, "hush")).start_grading().tournament.id)
        Direct(organiser(arena)).resume_tournament(tournament_id=2)
        Direct(organiser(arena, "hush")).collect_handins([HAND_INS], dry_run=False)
        pretend(arena, claim_next(arena))  # the hand-in that went in
        Direct(organiser(arena, "hush")).set_starter(filename="kit.py", content=b"kit")
        for name in ACTORS[1:]:
            Direct(organiser(arena, "other")).set_member(user=name)
        for _ in range(queue.MAX_ATTEMPTS):
            queue.fail(arena, claim_next(arena), "no space left")
        self.file = sqlite3.connect(arena.db.url.database, timeout=60)

    def _sit_down(self, guest):
        over = guest.open_sitting(**SIT)
        with self.arena.db.write() as session:
            sitting, first = session.get(Sitting, over.id), Player("", load_bot("first"))
            played = play_match([first, first], sittings.dealing_of(sitting), Conditions())
            sitting.state, sitting.record, sitting.rank = "done", played.replay.games[0], 1
        going = guest.open_sitting(**SIT)
        with self.arena.db.write() as session:
            session.get(Sitting, going.id).state = "done"
        return going.seen

    def put_in(self, state, private):
        times = {
            "opens": "2098-01-01" * (state == "draft"),
            "deadline": {"late": days_from_now(-1), "closed": "2001-01-01"}.get(state, ""),
        }
        edit(self.arena, "hush", private=private, **times)
        if state == "archived":
            Direct(organiser(self.arena, "hush")).archive_contest()

    @contextmanager
    def undone(self):
        """Yields a function that puts it back meanwhile, which most calls do not need."""

        def put_back():
            if has_changed := changes() != last[0]:
                saved.backup(self.file)
                last[0] = changes()
            return has_changed

        def changes():
            return self.file.execute("PRAGMA data_version").fetchone()

        with closing(sqlite3.connect(":memory:")) as saved:
            self.file.backup(saved)
            last = [changes()]
            try:
                yield put_back
            finally:
                saved.backup(self.file)

    @contextmanager
    def kept_in(self, state, private):
        with self.undone():
            self.put_in(state, private)
            with self.undone() as put_back:
                yield put_back

    def filled(self, fields):
        known = {"CODE": self.code, "SEEN": self.seen}
        return {key: known.get(str(value), value) for key, value in fields.items()}

    def over_grpc(self, actor, name, fields):
        method, fields = METHODS[name], self.filled(fields)
        if "contest" in method.request.model_fields:
            fields = {"contest": "hush"} | fields
        # The bot's files are those that it has, so that there is nothing to wait for.
        chunks = [b"pass" if name == "SubmitBot" else HAND_INS]
        try:
            result = self.clients[actor].send(method, method.read(fields), chunks)
            return 200, list(result) if method.descriptor.server_streaming else result
        except ArenaError as error:
            return STATUSES.get(type(error), error), str(error)

    def over_http(self, actor, route, body=None):
        verb, path = route.split()
        sent = (
            {"content": body}
            if isinstance(body, str | bytes)
            else {"json": body and self.filled(body)}
        )
        headers = {"authorization": f"Bearer {self.tokens[actor]}"} if self.tokens[actor] else {}
        headers["cookie"] = f"arena_form={SEAT}"
        response = self.http.request(verb, path, headers=headers, **sent)
        return response.status_code, response.text


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    home = tmp_path_factory.mktemp("access")
    with closing(sqlite_arena(home)) as arena, serving(arena, "127.0.0.1:0") as port:
        made = World(arena)
        made.clients = {actor: Client(f"127.0.0.1:{port}", made.tokens[actor]) for actor in ACTORS}
        listener = socket.create_server(("127.0.0.1", 0))
        site = f"http://127.0.0.1:{listener.getsockname()[1]}"
        with (
            serving_site(arena, listener, port),
            httpx.Client(base_url=site, trust_env=False) as made.http,
        ):
            yield made
        for client in made.clients.values():
            client.close()


@pytest.fixture(autouse=True)
def no_remarks(monkeypatch):
    """They take long to work out, and what they say is not the point."""
    for module in ("bots.reviews", "play.sittings"):
        monkeypatch.setattr(f"arena.service.{module}.annotate", lambda *_, **__: [])


def api_route(route):
    verb, path = route.split()
    names_one = re.search(r"contest|board=|tournament=", path)
    return f"{verb} /api/v1{path}" + f"{'&' if '?' in path else '?'}contest=hush" * (not names_one)


@pytest.mark.parametrize(
    ("state", "private"),
    [
        ("open", False),
        pytest.param("open", True, marks=pytest.mark.journey),
        *(pytest.param(s, False, marks=pytest.mark.journey) for s in STATES if s != "open"),
    ],
)
def test_who_may_do_what(world, state, private):
    wrong = []
    with world.kept_in(state, private) as put_back:
        for call in CALLS + SERVER_CALLS * (state in ("open", "archived")):
            method, fields, route, body, rule = call
            for actor in ACTORS:
                right = expected(rule, actor, state, private and call in CALLS)
                doors = {"gRPC": partial(world.over_grpc, actor, method, fields)}
                if state == "open":  # behind the door, both are the same code
                    doors["JSON"] = partial(world.over_http, actor, api_route(route), body)
                for door, attempt in doors.items():
                    status, answer = attempt()
                    put_back()
                    leaks = (
                        private
                        and actor in ACTORS[:2]
                        and re.search("hush[- ][tbcf]", str(answer).lower())
                    )
                    if leaks or status not in (right if isinstance(right, set) else {right}):
                        wrong.append((door, method, fields, actor, right, status, str(answer)[:99]))
    assert wrong == []


@pytest.mark.parametrize("private", [False, True])
def test_a_private_contests_pages_look_like_none_at_all(world, private):
    with world.undone():
        world.put_in("open", private)
        for actor in reversed(ACTORS):  # members first, so that any cache is warm
            hidden = private and actor in ACTORS[:2]
            for path in PAGES:
                status, page = world.over_http(actor, f"GET {path}")
                if path.endswith("feed.xml"):  # which is the same for everyone
                    assert status == (404 if private else 200)
                    continue
                goes_home = actor == "stranger" and path.endswith("/account")
                assert status == (404 if hidden else 303 if goes_home else 200), (actor, path)
                page = re.sub(r"\?then=[^\"]*", "", page)  # the way back to what was asked for
                assert not (hidden and re.search("hush[- ][tbcf]", page.lower())), (actor, path)
            for path in OPEN_PAGES:
                status, page = world.over_http(actor, f"GET {path}")
                assert (status, hidden and SECRET in page.lower()) == (200, False), (actor, path)
        missing, there = (
            world.over_http("stranger", f"GET /c/{slug}/") for slug in ("none", "hush")
        )
        assert (missing[1].replace("contest none", "contest hush") == there[1]) == private


def test_the_staffs_and_a_teams_pages_are_theirs_alone(world):
    for route, least in GUARDED_PAGES.items():
        refused = [world.over_http(actor, route)[0] in (303, 401, 403) for actor in ACTORS]
        assert refused == [ACTORS.index(actor) < ACTORS.index(least) for actor in ACTORS], route


def test_reading_writes_nothing_not_even_when_standings_are_out_of_date(world):
    routes = [api_route(call[2]) for call in CALLS + SERVER_CALLS] + list(GUARDED_PAGES)
    routes += [f"GET {path}" for path in PAGES + OPEN_PAGES]
    with world.undone():
        with world.arena.db.write() as session:
            staleness.mark(session, true())
        with world.undone() as put_back:
            writing = {
                route.partition("?")[0]
                for route in routes
                if route.startswith("GET") and world.over_http("organiser", route) and put_back()
            }
    # The first look at a version queues its review.
    assert writing == {f"GET /api/v1/bots/{BOT}/review", f"GET {OWN}/versions/1"}


def test_a_query_key_that_a_call_lacks_is_refused_and_nothing_is_done(world):
    with world.undone() as put_back:
        route = "POST /api/v1/tournaments?contest=hush&dryRun=true"
        status, answer = world.over_http("organiser", route, {})
        assert (status, "dry_run" in answer, put_back()) == (400, True, False)


def test_a_form_needs_its_key_and_a_refused_one_shows_nothing_of_the_staffs(world):
    for path in FORMS:
        assert world.over_http("visitor", f"POST {path}")[0] == 401, path
        assert world.over_http("administrator", f"POST {path}")[0] == 403, path
    with httpx.Client(base_url=world.http.base_url, trust_env=False) as browser:
        browser.headers["authorization"] = f"Bearer {world.tokens['rival']}"
        key = re.search('name="form_key" value="(.*?)"', browser.get("/account").text)[1]
        for path in filter(lambda path: "console" in path, FORMS):
            assert browser.post(path, data={"form_key": key, "do": "x"}).status_code == 403, path


def test_a_cookie_is_not_enough_to_change_anything_through_the_json_api(world):
    session = sign_ins.with_token(world.arena, world.tokens["administrator"])
    cookie = {"cookie": f"arena_session={session}"}
    assert world.http.get("/api/v1/users", headers=cookie).status_code == 200
    assert world.http.post("/api/v1/contests/hush/archive", headers=cookie).status_code == 401


def test_the_tables_above_leave_out_no_call_and_no_route():
    calls = CALLS + SERVER_CALLS
    calls += [("SignUp", {}, "POST /sign-up"), ("CarryOn", {}, "POST /carry-on")]  # the next test
    assert {call[0] for call in calls} == set(METHODS)
    tried = [api_route(call[2]) for call in calls if call[2]] + [
        f"GET {p}" for p in PAGES + OPEN_PAGES
    ]
    tried += [*GUARDED_PAGES, *(f"POST {path}" for path in FORMS)]
    tried = [route.partition("?")[0] for route in tried]
    app = FastAPI()
    for router in ROUTERS:
        app.include_router(router)
    routes = {
        f"{verb.upper()} {path.removeprefix('/c/{contest}')}"
        for path, verbs in app.openapi()["paths"].items()
        for verb in verbs
    }

    def is_tried(route):
        pattern = re.sub("{.*?}", "[^/]+", route.replace("{bot}", ".+")).replace(" ", " (/c/hush)?")
        return any(re.fullmatch(pattern, each) for each in tried)

    by_mail_or_browser = ("signup", "welcome/{code}", "confirm/{code}", "command-line/{digest}")
    ways_in = {f"POST /{page}" for page in ("signin", "signout", "register", "link/{code}")}
    assert {route for route in routes if not is_tried(route)} == {
        *ways_in,
        *("POST /forgot", "GET /sso", "GET /sso/back"),
        *(f"{verb} /{page}" for verb in ("GET", "POST") for page in by_mail_or_browser),
        "GET /link/{code}",
        *("GET /join/{code}", "POST /join/{code}", "GET /join/{code}/poster"),
        "GET /upload",
        *("POST /sittings", "POST /sittings/{sitting_id}"),
    }


@pytest.mark.parametrize("private", [False, True])
def test_nobody_gets_in_by_a_door_that_the_contest_has_not_opened(world, private):
    with world.kept_in("open", private) as put_back:
        for method in ("SignUp", "CarryOn"):
            statuses = [world.over_grpc(actor, method, {})[0] for actor in ACTORS[:2]]
            assert (statuses, put_back()) == ([401, 404 if private else 403], False), method


@pytest.mark.journey
def test_seeded_requests_made_from_the_openapi_document_get_the_answers_that_it_describes(
    world, tmp_path
):
    command = [
        *(
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{world.http.base_url}/api/v1/openapi.json",
        ),
        *("--seed=1", "--max-examples=4", "--phases=fuzzing", "--generation-database=none"),
        "--checks=not_a_server_error,content_type_conformance,response_schema_conformance",
        f"--header=Authorization: Bearer {world.tokens['administrator']}",
        "--exclude-operation-id=RotateToken",  # which would end that token
    ]
    # Real names, or nearly every request would end at "there is no such thing".
    names = {"contest": "hush", "bot": BOT, "team": TEAM, "user": "owner", "name": "spare"}
    names |= dict.fromkeys(
        (
            "match_id",
            "tournament_id",
            "round",
            "invite_id",
            "handin_id",
            "announcement_id",
            "run_id",
            "sitting_id",
        ),
        1,
    )
    known = "".join(f"{name} = {value!r}\n" for name, value in names.items())
    for config in ("", f"[parameters]\n{known}"):
        (tmp_path / "schemathesis.toml").write_text(config)
        with world.undone():
            done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-6000:]
        assert f"Tested: {len(METHODS) - 1}" in done.stdout
