"""Getting started: register, sign in and out, and upload a bot."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.responses import RedirectResponse
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile

from arena.errors import ArenaError, InputError
from arena.sandbox.spec import MIB
from arena.service import accounts, bots, invites, submissions
from arena.service.accounts import Details
from arena.service.context import Page
from arena.service.scope import Call
from arena.web.rendering import Links
from arena.web.status import status_of
from arena.web.visit import TOKEN_COOKIE, Visit, Visiting

router, in_contest = APIRouter(), APIRouter()
Text = Annotated[str, Form()]


@in_contest.get("/start")
def start(visit: Visiting) -> Response:
    request, settings = visit.request, visit.arena.settings
    host = request.url.hostname or "localhost"
    address = f"[{host}]" if ":" in host else host
    return visit.page(
        "start",
        address=settings.public_address or f"{address}:{request.app.state.grpc_port}",
        tls=request.app.state.tls,
        settings=settings,
    )


def _account_page(visit: Visit, error: ArenaError | None = None) -> Response:
    name = visit.call.caller.name
    team = name and visit.contest and visit.contest.team
    versions = bots.list_versions(visit.call, Page(20), owner=team).items if team else []
    status = status_of(error) if error else 200
    return visit.form_page("account", status, versions=versions, error=str(error or ""))


@in_contest.get("/account")
def account(visit: Visiting) -> Response:
    return _account_page(visit)


@router.post("/signin")
def sign_in(visit: Visiting, form_key: Text = "", token: Text = "") -> Response:
    visit.check_form(form_key)
    try:
        accounts.identify(visit.arena, token).must_be_known()
    except ArenaError as error:
        return _account_page(visit, error)
    response = RedirectResponse("/account", 303)
    visit.set_cookie(response, TOKEN_COOKIE, token.strip())
    return response


@router.post("/register")
def register(visit: Visiting, form_key: Text = "", invite: Text = "", name: Text = "") -> Response:
    visit.check_form(form_key)
    try:
        created = invites.register(visit.call, invite, name, Details())
    except ArenaError as error:
        return _account_page(visit, error)
    visit.call = Call(visit.arena, accounts.identify(visit.arena, created.token))
    response = visit.page("welcome", token=created.token)
    visit.set_cookie(response, TOKEN_COOKIE, created.token)
    return response


@router.post("/signout")
def sign_out(visit: Visiting, form_key: Text = "") -> Response:
    visit.check_form(form_key)
    response = RedirectResponse("/", 303)
    response.delete_cookie(TOKEN_COOKIE)
    return response


@in_contest.post("/upload")
async def upload(visit: Visiting) -> Response:
    # The body is read only for a known user.
    await run_in_threadpool(lambda: visit.call.caller.must_be_known())
    async with visit.request.form(max_files=1, max_fields=4) as form:
        visit.check_form(form.get("form_key"))
        return await run_in_threadpool(_submit, visit, form.get("file"), str(form.get("name", "")))


def _submit(visit: Visit, file: UploadFile | str | None, name: str) -> Response:
    try:
        if not isinstance(file, UploadFile) or not file.filename:
            raise InputError("choose a file to upload")
        chunks = iter(lambda: file.file.read(MIB), b"")
        version = submissions.submit(
            visit.call, submissions.Submission(file.filename, chunks, name.strip())
        )
    except ArenaError as error:
        return _account_page(visit, error)
    return RedirectResponse(Links(version.contest).version(version), 303)
