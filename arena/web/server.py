"""Assembles the site and puts it on a socket."""

import re
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote

import anyio
import uvicorn
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena.calls import messages
from arena.classroom.sheets import MAX_SHEET_BYTES
from arena.errors import ArenaError, DatabaseError, TooLargeError, UnavailableError, for_strangers
from arena.sandbox.spec import MIB
from arena.service.bots import submissions
from arena.service.context import Arena
from arena.submission.archive import MAX_UNPACKED_MIB
from arena.submission.kits import MAX_STARTER_MIB
from arena.web import json_api
from arena.web.bots import console as bot_console
from arena.web.bots import pages as bot_pages
from arena.web.classroom import console as class_console
from arena.web.contests import console as contest_console
from arena.web.contests import metrics, start
from arena.web.contests import pages as contest_pages
from arena.web.people import account
from arena.web.people import console as people_console
from arena.web.play import console as play_console
from arena.web.play import pages as play_pages
from arena.web.proxy import BehindProxy
from arena.web.rendering import STATIC, Links, render
from arena.web.status import in_browser, status_of
from arena.web.visit import Visit

_POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_SMALL_FORM_BYTES = 16 * 1024
_ROSTER_BYTES = 2 * MAX_SHEET_BYTES  # a form carries it as text
_TEXT_BYTES = 512 * 1024
_SECONDS_TO_DISCARD = 120


def _under_each_contest() -> APIRouter:
    router = APIRouter()
    public = (contest_pages, start, play_pages, bot_pages, account)
    consoles = (people_console, contest_console, bot_console, play_console, class_console)
    for prefix in ("", "/c/{contest}"):
        for module in (*public, *consoles):
            router.include_router(module.in_contest, prefix=prefix)
    return router


ROUTERS = (
    *(module.router for module in (contest_pages, start, play_pages, account, contest_console)),
    _under_each_contest(),
    json_api.router,
    metrics.router,
)


def _path(scope: Scope) -> str:
    return str(scope["path"].removeprefix(scope["root_path"]))


def _most_bytes(path: str, upload_mib: int) -> int:
    page = path.rpartition("/")[2]
    files = dict.fromkeys(("upload", "versions", "bots"), upload_mib * MIB)
    files |= {"handins": MAX_UNPACKED_MIB * MIB, "people": _ROSTER_BYTES, "roster": _ROSTER_BYTES}
    files |= dict.fromkeys(("starter", "settings"), (MAX_STARTER_MIB + 1) * MIB)
    is_text = path.startswith("/api/") or page in ("new", "tournaments")
    return _SMALL_FORM_BYTES + files.get(page, _TEXT_BYTES if is_text else 0)


class _Guard:
    """Adds the security headers, and refuses an oversized body before reading any of it."""

    def __init__(self, app: FastAPI, upload_mib: int) -> None:
        self._app, self._upload_mib = app, upload_mib

    def _note_if_an_upload(self, scope: Scope, error: ArenaError) -> None:
        if found := re.fullmatch(
            "(?:/c/(?P<contest>[^/]+))?/upload|/api/v1/versions", _path(scope)
        ):
            visit = Visit(Request({**scope, "app": self._app, "path_params": found.groupdict()}))
            with suppress(ArenaError):
                submissions.note_refusal(visit.call, messages.SubmitBotRequest(), None, error)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Going back after signing out must show nothing of the last user's.
        caching = b"no-cache" if _path(scope).startswith("/static/") else b"private, no-store"

        headers, path = Headers(scope=scope), _path(scope)
        unread = int(headers.get("content-length", 0)) > 0 or "transfer-encoding" in headers

        async def receive_noted() -> Message:
            nonlocal unread
            message = await receive()
            unread = message.get("more_body", False)
            return message

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS, (b"cache-control", caching)]
            elif unread and not message.get("more_body"):
                # Most clients read nothing until they have sent all, and hanging up on them would
                # show as a broken pipe. So the answer goes first, and the rest is thrown away.
                await send({**message, "more_body": True})
                with anyio.move_on_after(_SECONDS_TO_DISCARD):
                    while unread:
                        await receive_noted()
                message = {"type": "http.response.body"}
            await send(message)

        if scope["method"] == "HEAD":
            scope = {**scope, "method": "GET"}  # the server leaves the body out
        app: ASGIApp = self._app
        limit = _most_bytes(path, self._upload_mib)
        if "transfer-encoding" in headers:
            app = _refusal(scope, 411, ArenaError("a request must state its length"))
        elif int(headers.get("content-length", 0)) > limit:
            stated = f"; the limit here is {limit // MIB} MiB" if limit > MIB else ""
            error = TooLargeError(f"that is too large{stated}")
            await run_in_threadpool(self._note_if_an_upload, scope, error)
            app = _refusal(scope, 413, error)
        await app(scope, receive_noted, send_guarded)


def _refusal(scope: Scope, status: int, error: Exception, visit: Visit | None = None) -> Response:
    if _path(scope).startswith("/api/"):
        return JSONResponse({"error": str(error)}, status)
    user = ""
    with suppress(ArenaError):
        user = visit.call.caller.name if visit else ""
    about = {"heading": HTTPStatus(status).phrase, "message": in_browser(error), "user": user}
    then = quote(scope["path"]) if not user and status in (401, 404) else ""  # after signing in
    return HTMLResponse(
        render("error", **about, then=then, links=Links(root=scope["root_path"])), status
    )


def _explain(request: Request, error: Exception) -> Response:
    status = status_of(error)
    if isinstance(error, HTTPException):
        status = error.status_code
        error = ArenaError("there is no such page" if status == 404 else error.detail)
    elif isinstance(error, RequestValidationError):
        problem = error.errors()[0]
        status, error = (
            400,
            ArenaError(f"{problem['loc'][-1]}: {problem['msg'].removeprefix('Value error, ')}"),
        )
    elif isinstance(error, OSError):
        error = ArenaError(f"the server's disk failed: {error.strerror}")
    elif isinstance(error, DatabaseError):
        return _refusal(request.scope, status, ArenaError(for_strangers(error)))
    return _refusal(request.scope, status, error, Visit(request))


def site(arena: Arena, grpc_port: int, tls: bool) -> ASGIApp:
    app = FastAPI(openapi_url=None)
    app.state.arena, app.state.grpc_port, app.state.tls = arena, grpc_port, tls
    for router in ROUTERS:
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=STATIC))
    for kind in (ArenaError, HTTPException, RequestValidationError, OSError):
        app.add_exception_handler(kind, _explain)
    guarded, public_url = _Guard(app, arena.settings.max_archive_mib), arena.settings.public_url
    return BehindProxy(guarded, public_url) if public_url else guarded


@contextmanager
def serving_site(
    arena: Arena,
    listener: socket.socket,
    grpc_port: int,
    certificate: Path | None = None,
    key: Path | None = None,
) -> Iterator[None]:
    config = uvicorn.Config(
        site(arena, grpc_port, tls=bool(certificate)),
        ssl_certfile=certificate,
        ssl_keyfile=key,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    # Without it, each small response waits 40 ms for the client's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # Each query gives up the interpreter's lock, and would wait 5 ms to get it back from a page
    # that is being rendered.
    sys.setswitchinterval(0.0005)
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    while not server.started:
        if not thread.is_alive():
            raise UnavailableError("the site could not start")
        time.sleep(0.01)
    try:
        yield
    finally:
        server.should_exit = True
        thread.join(5)
