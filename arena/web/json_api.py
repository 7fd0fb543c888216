"""The JSON API: the calls of the gRPC service, with the same fields, as routes."""

from collections.abc import Iterator
from typing import Annotated

from anyio import from_thread
from fastapi import APIRouter, Body, Depends, Query, Response
from pydantic import ConfigDict
from pydantic_core import to_json

from arena.classroom.roster import FIELDS
from arena.config.contest import ContestSettings
from arena.replay.story import tell
from arena.service.bots import bots, disqualification, entries, reviews, submissions
from arena.service.classroom import (
    collection,
    grades,
    handins,
    progress,
    rosters,
    sheets,
    similarity,
)
from arena.service.contests import contests, log, operations, starters
from arena.service.context import Page
from arena.service.people import accounts, erasure, invites, members, sign_ins, teams
from arena.service.people.accounts import Details
from arena.service.people.members import Place
from arena.service.play import boards, challenges, matches, tournaments
from arena.service.scope import Call
from arena.tournament.plan import Plan
from arena.web.visit import Visit, Visiting, attachment

router = APIRouter(prefix="/api/v1")


async def _page(page_size: Annotated[int, Query(ge=0)] = 0, page_token: str = "") -> Page:
    return Page(page_size, page_token)


def _call(visit: Visiting) -> Call:
    """Another site can make a browser send its cookie, so a change takes a bearer token."""
    return visit.call if visit.request.method == "GET" else visit.call_by_token


Calling = Annotated[Call, Depends(_call)]
Paging = Annotated[Page, Depends(_page)]
Text = Annotated[str, Body(embed=True)]
Switch = Annotated[bool, Body(embed=True)]
Count = Annotated[int, Body(embed=True, ge=0)]


class _NewUser(Details, Place):
    name: str
    admin: bool = False


class _MemberChange(Details, Place):
    pass


class _Registration(Details):
    invite_code: str
    name: str
    student_id: None = None


class _Settings(ContestSettings):
    # Built late, it would put a warning about FastAPI's own alias in the server's log.
    model_config = ConfigDict(defer_build=False)


def _json(value: object) -> Response:
    return Response(to_json(value), media_type="application/json")


def _body(visit: Visit) -> Iterator[bytes]:
    """Read only as the use case asks for it, which is after it has checked who is sending."""
    body = visit.request.stream()

    async def next_chunk() -> bytes:
        return await anext(body, b"")

    return iter(lambda: from_thread.run(next_chunk), b"")


@router.get("/contests")
def contest_list(call: Calling, page: Paging) -> Response:
    return _json(contests.list_contests(call, page).named("contests"))


@router.get("/contests/{contest}")
def contest(call: Calling) -> Response:
    return _json(contests.get(call))


@router.post("/contests/{contest}")
def create_contest(call: Calling, settings: _Settings) -> Response:
    return _json(contests.create(call, settings))


@router.patch("/contests/{contest}")
def edit_contest(call: Calling, settings: _Settings, revision: int = 0) -> Response:
    return _json(contests.edit(call, settings, revision=revision))


@router.post("/contests/{contest}/archive")
def archive_contest(call: Calling, undo: Switch = False) -> Response:
    return _json(contests.archive(call, undo))


@router.get("/changes")
def change_list(call: Calling, page: Paging) -> Response:
    return _json(log.list_changes(call, page).named("changes"))


@router.post("/register")
def register(call: Calling, form: _Registration) -> Response:
    return _json(invites.register(call, form.invite_code, form.name, form))


@router.post("/join")
def join(call: Calling, invite_code: Text) -> Response:
    return _json(invites.join(call, invite_code))


@router.get("/me")
def me(call: Calling) -> Response:
    return _json(accounts.who_am_i(call))


@router.get("/users")
def user_list(call: Calling, page: Paging) -> Response:
    return _json(accounts.list_users(call, page).named("users"))


@router.post("/users")
def add_user(call: Calling, user: _NewUser) -> Response:
    return _json(members.add_user(call, user.name, user, user, user.admin))


@router.patch("/users/{name}")
def edit_user(call: Calling, name: str, details: Details) -> Response:
    return _json(accounts.edit(call, name, details))


@router.delete("/users/{name}")
def erase_user(call: Calling, name: str) -> Response:
    return _json(erasure.erase(call, name))


@router.post("/users/{name}/token")
def rotate_token(call: Calling, name: str) -> Response:
    return _json({"token": accounts.rotate_token(call, name)})


@router.post("/users/{name}/disable")
def disable_user(call: Calling, name: str, undo: Switch = False) -> Response:
    return _json(accounts.set_disabled(call, name, not undo))


@router.get("/invites")
def invite_list(call: Calling, page: Paging) -> Response:
    return _json(invites.list_invites(call, page).named("invites"))


@router.post("/invites")
def create_invite(call: Calling, offer: invites.Offer) -> Response:
    return _json(invites.create(call, offer))


@router.delete("/invites/{number}")
def revoke_invite(call: Calling, number: int) -> Response:
    return _json(invites.revoke(call, number))


@router.get("/members")
def member_list(call: Calling, page: Paging) -> Response:
    return _json(members.list_members(call, page).named("members"))


@router.put("/members/{name}")
def set_member(call: Calling, name: str, change: _MemberChange) -> Response:
    return _json(members.set_member(call, name, change, change))


@router.delete("/members/{name}")
def remove_member(call: Calling, name: str) -> Response:
    return _json(members.remove(call, name))


@router.get("/teams")
def team_list(call: Calling, page: Paging) -> Response:
    return _json(teams.list_teams(call, page).named("teams"))


@router.post("/teams/{team}/rename")
def rename_team(call: Calling, team: str, name: Text) -> Response:
    return _json(teams.rename(call, team, name))


@router.post("/teams/{team}/extend")
def extend_deadline(call: Calling, team: str, deadline: Text) -> Response:
    return _json(teams.extend(call, team, deadline))


@router.get("/versions")
def version_list(call: Calling, page: Paging, bot: str = "", owner: str = "") -> Response:
    return _json(bots.list_versions(call, page, bot, owner).named("versions"))


@router.post("/versions")
def submit(
    visit: Visiting, call: Calling, filename: str, name: str = "", team: str = ""
) -> Response:
    """The body is the file. This does not wait for the report."""
    return _json(
        submissions.submit(call, submissions.Submission(filename, _body(visit), name, team))
    )


@router.get("/bots/{bot:path}/download")
def download(call: Calling, bot: str, number: int = 0) -> Response:
    return attachment(bots.download(call, bot, number), "bot.tar.gz")


@router.get("/bots/{bot:path}/logs")
def log_list(
    call: Calling, bot: str, page: Paging, match: int = 0, faults_only: bool = False
) -> Response:
    return _json(matches.list_logs(call, bot, page, match, faults_only or None).named("logs"))


@router.get("/bots/{bot:path}/review")
def review(call: Calling, bot: str, number: int = 0) -> Response:
    return _json(reviews.of_version(call, bot, number))


@router.post("/bots/{bot:path}/activate")
def activate(call: Calling, bot: str, number: Count = 0) -> Response:
    return _json(entries.activate(call, bot, number))


@router.post("/bots/{bot:path}/retire")
def retire(call: Calling, bot: str) -> Response:
    return _json(entries.retire(call, bot))


@router.post("/bots/{bot:path}/move")
def move(call: Calling, bot: str, team: Text, name: Text = "") -> Response:
    return _json(teams.move_bot(call, bot, team, name))


@router.post("/bots/{bot:path}/disqualify")
def disqualify(call: Calling, bot: str, undo: Switch = False) -> Response:
    return _json(disqualification.disqualify(call, bot, undo))


@router.get("/leaderboard")
def leaderboard(call: Calling, board: int = 0, tournament: int = 0) -> Response:
    return _json(boards.leaderboard(call, board, tournament))


@router.get("/boards")
def board_list(call: Calling) -> Response:
    return _json({"boards": boards.list_boards(call)})


@router.get("/tournaments")
def tournament_list(call: Calling, page: Paging) -> Response:
    return _json(tournaments.list_tournaments(call, page).named("tournaments"))


@router.post("/tournaments")
def create_tournament(call: Calling, plan: Plan, dry_run: bool = False) -> Response:
    return _json(tournaments.create(call, plan, dry_run))


@router.get("/tournaments/{number}")
def tournament(call: Calling, number: int) -> Response:
    return _json(tournaments.get(call, number))


@router.post("/tournaments/{number}/cancel")
def cancel(call: Calling, number: int) -> Response:
    return _json(tournaments.cancel(call, number))


@router.post("/tournaments/{number}/resume")
def resume(call: Calling, number: int) -> Response:
    return _json(tournaments.resume(call, number))


@router.get("/matches")
def match_list(
    call: Calling, page: Paging, tournament: int = 0, bot: str = "", opponent: str = ""
) -> Response:
    return _json(matches.list_matches(call, page, tournament, bot, opponent).named("matches"))


@router.get("/matches/{number}")
def match(call: Calling, number: int) -> Response:
    return _json(matches.get(call, number))


@router.get("/matches/{number}/rounds/{round_number}")
def story(call: Calling, number: int, round_number: int) -> Response:
    return _json(tell(matches.replay_of(call, number), round_number))


@router.get("/matches/{number}/rounds/{round_number}/remarks")
def remarks(call: Calling, number: int, round_number: int) -> Response:
    return _json({"remarks": reviews.of_round(call, number, round_number)})


@router.post("/challenges")
def challenge(call: Calling, bot: Text, rival: Text, games: Count = 0) -> Response:
    return _json(challenges.create(call, bot, rival, games))


@router.get("/status")
def status(call: Calling) -> Response:
    return _json(operations.status(call))


@router.post("/retry")
def retry(call: Calling, match_id: Count = 0) -> Response:
    return _json({"retried": operations.retry_parked(call, match_id)})


@router.post("/roster")
def import_roster(
    visit: Visiting, call: Calling, dry_run: bool = False, encoding: str = ""
) -> Response:
    """The body is the file. A parameter named after a field gives the heading to read it from."""
    call.caller.must_be_known()
    columns = {
        name: heading for name, heading in visit.request.query_params.items() if name in FIELDS
    }
    return _json(rosters.import_roster(call, b"".join(_body(visit)), columns, dry_run, encoding))


@router.post("/links")
def create_links(call: Calling, user: Text = "") -> Response:
    return _json(sign_ins.create_links(call, user))


@router.post("/handins")
def collect(visit: Visiting, call: Calling, dry_run: bool = False) -> Response:
    """The body is the zip."""
    return _json({"handins": collection.collect(call, _body(visit), dry_run)})


@router.post("/grades")
def start_grading(call: Calling, again: Switch = False, preview: Switch = False) -> Response:
    return _json(grades.start(call, again, preview))


@router.get("/grades")
def grade_list(call: Calling, draft: bool = False) -> Response:
    return _json(sheets.get(call, draft))


@router.get("/progress")
def own_progress(call: Calling) -> Response:
    return _json({"goals": progress.goals(call)})


@router.post("/similar")
def find_similar(call: Calling) -> Response:
    return _json(similarity.find(call))


@router.post("/invitation")
def answer_invitation(call: Calling, decline: Switch = False) -> Response:
    return _json(members.answer_invitation(call, decline))


@router.get("/handins")
def handin_list(call: Calling, page: Paging, left_out: bool = False) -> Response:
    return _json(handins.list_handins(call, page, left_out).named("handins"))


@router.post("/handins/{number}/assign")
def assign(call: Calling, number: int, team: Text = "") -> Response:
    return _json(handins.assign(call, number, team))


@router.delete("/handins/{number}")
def discard(call: Calling, number: int) -> Response:
    return _json(handins.discard(call, number))


@router.put("/starter")
def set_starter(visit: Visiting, call: Calling, filename: str = "") -> Response:
    call.caller.must_be_known()
    starters.set_starter(call, filename, b"".join(_body(visit)))
    return _json({})


@router.get("/starter")
def starter(call: Calling) -> Response:
    return attachment(starters.download(call), "starter.tar.gz")


@router.post("/sheets")
def replace_sheet(call: Calling, digest: Text = "") -> Response:
    return _json(sheets.replace(call, digest))


@router.put("/marks/{user}")
def set_mark(
    call: Calling, user: str, points: Annotated[float | None, Body()] = None, why: Text = ""
) -> Response:
    return _json(sheets.set_mark(call, user, points, why))
