"""Who is making a request, and the defence of forms against other sites."""

import hmac
import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Any
from urllib.parse import quote, urlsplit

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse

from arena.errors import DeniedError, NotFoundError, UnauthenticatedError
from arena.service import accounts, contests
from arena.service.context import Arena
from arena.service.scope import Call
from arena.service.views import Contest
from arena.web.rendering import Links, render

TOKEN_COOKIE = "arena_token"
_FORM_COOKIE = "arena_form"
_MONTH = 30 * 86400


@dataclass
class Visit:
    request: Request
    board: int = 0

    @property
    def arena(self) -> Arena:
        arena: Arena = self.request.app.state.arena
        return arena

    @cached_property
    def call_by_token(self) -> Call:
        request = self.request
        token = request.headers.get("authorization", "").strip().rpartition(" ")[2]
        slug = request.path_params.get("contest") or request.query_params.get("contest", "")
        return Call(self.arena, accounts.identify(self.arena, token), slug)

    @cached_property
    def call(self) -> Call:
        call = self.call_by_token
        with suppress(UnauthenticatedError, DeniedError):  # a stale cookie is the same as none
            if not call.caller.id:
                cookie = self.request.cookies.get(TOKEN_COOKIE, "")
                return replace(call, caller=accounts.identify(self.arena, cookie))
        return call

    @cached_property
    def contest(self) -> Contest | None:
        """The one that the page belongs to. With none named, there may be none to show."""
        try:
            return contests.get(self.call)
        except NotFoundError:
            if self.call.contest:
                raise
            return None

    def enter(self, slug: str = "", board: int = 0) -> Contest:
        """Makes this a page of that contest, whose links keep to that board."""
        self.call, self.board = self.call.about(slug or self.call.contest), board
        contest = self.contest = contests.get(self.call)
        return contest

    def page(self, template: str, status: int = 200, **values: Any) -> HTMLResponse:
        links = Links(self.contest.slug if self.contest else "", self.board)
        shared = {"user": self.call.caller.name, "contest": self.contest, "links": links}
        return HTMLResponse(render(template, **shared, **values), status)

    def form_page(self, template: str, status: int = 200, **values: Any) -> HTMLResponse:
        secret = self.request.cookies.get(_FORM_COOKIE) or secrets.token_hex(16)
        response = self.page(template, status, form_key=self._form_key(secret), **values)
        self.set_cookie(response, _FORM_COOKIE, secret)
        return response

    def check_form(self, key: object) -> None:
        """Another site can make a browser post, but cannot read the key or fake the origin."""
        headers, secret = self.request.headers, self.request.cookies.get(_FORM_COOKIE)
        origin = headers.get("origin")
        same_origin = (
            headers.get("sec-fetch-site") == "same-origin"
            or not origin
            or urlsplit(origin).netloc == headers.get("host")
        )
        if not (
            same_origin
            and secret
            and hmac.compare_digest(str(key).encode(), self._form_key(secret).encode())
        ):
            raise DeniedError("this form did not come from this site, or is too old; load it again")

    def set_cookie(self, response: Response, name: str, value: str) -> None:
        secure = self.request.url.scheme == "https"
        response.set_cookie(name, value, _MONTH, httponly=True, samesite="lax", secure=secure)

    def _form_key(self, secret: str) -> str:
        return sha256(f"{secret} {self.request.cookies.get(TOKEN_COOKIE, '')}".encode()).hexdigest()


def attachment(content: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(content, media_type="application/octet-stream", headers=headers)


async def _visit(request: Request) -> Visit:
    return Visit(request)


Visiting = Annotated[Visit, Depends(_visit)]
