"""Assembles the site and puts it on a socket."""

import re
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path

import uvicorn
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena.errors import ArenaError, UnavailableError
from arena.sandbox.spec import MIB
from arena.service.context import Arena
from arena.web import forms, json_api, metrics, pages
from arena.web.rendering import STATIC, render
from arena.web.status import status_of

_POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"private, no-cache"),
]
_SMALL_FORM_BYTES = 16 * 1024
_JSON_BYTES = 512 * 1024
_UPLOAD_PATHS = re.compile(r"(/c/[^/]+)?/upload|/api/v1/versions")


def _under_each_contest() -> APIRouter:
    router = APIRouter()
    for prefix in ("", "/c/{contest}"):
        for module in (pages, forms):
            router.include_router(module.in_contest, prefix=prefix)
    return router


ROUTERS = (pages.router, forms.router, _under_each_contest(), json_api.router, metrics.router)


class _Guard:
    """Adds the security headers, and refuses an oversized body before reading any of it."""

    def __init__(self, app: ASGIApp, upload_mib: int) -> None:
        self._app, self._upload_mib = app, upload_mib

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        app, headers, path = self._app, Headers(scope=scope), scope["path"]
        limit = _JSON_BYTES if path.startswith("/api/") else _SMALL_FORM_BYTES
        limit += self._upload_mib * MIB if _UPLOAD_PATHS.fullmatch(path) else 0
        if "transfer-encoding" in headers:
            app = _refusal(path, 411, "a request must state its length")
        elif int(headers.get("content-length", 0)) > limit:
            app = _refusal(path, 413, f"that is too large; a bot may be {self._upload_mib} MiB")
        await app(scope, receive, send_guarded)


def _refusal(path: str, status: int, message: str) -> Response:
    if path.startswith("/api/"):
        return JSONResponse({"error": message}, status)
    return HTMLResponse(render("error", heading=HTTPStatus(status).phrase, message=message), status)


def _explain(request: Request, error: Exception) -> Response:
    status, message = status_of(error), str(error)
    if isinstance(error, HTTPException):
        status, message = (
            error.status_code,
            "there is no such page" if error.status_code == 404 else error.detail,
        )
    elif isinstance(error, RequestValidationError):
        problem = error.errors()[0]
        status, message = (
            400,
            f"{problem['loc'][-1]}: {problem['msg'].removeprefix('Value error, ')}",
        )
    elif isinstance(error, OSError):
        message = f"the server's disk failed: {error.strerror}"
    return _refusal(request.url.path, status, message)


def site(arena: Arena, grpc_port: int, tls: bool) -> ASGIApp:
    app = FastAPI(openapi_url=None)
    app.state.arena, app.state.grpc_port, app.state.tls = arena, grpc_port, tls
    for router in ROUTERS:
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=STATIC))
    for kind in (ArenaError, HTTPException, RequestValidationError, OSError):
        app.add_exception_handler(kind, _explain)
    return _Guard(app, arena.settings.max_archive_mib)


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
