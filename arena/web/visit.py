"""Who is making a request, and the defence of forms against other sites."""

import hmac
import secrets
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Any
from urllib.parse import urlsplit

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse

from arena.errors import DeniedError, UnauthenticatedError
from arena.service import accounts
from arena.service.context import ANYONE, Arena, Caller
from arena.web.rendering import render

TOKEN_COOKIE = "arena_token"
_FORM_COOKIE = "arena_form"
_MONTH = 30 * 86400


@dataclass
class Visit:
    request: Request

    @property
    def arena(self) -> Arena:
        arena: Arena = self.request.app.state.arena
        return arena

    @cached_property
    def caller(self) -> Caller:
        if header := self.request.headers.get("authorization"):
            return accounts.identify(self.arena, header.strip().rpartition(" ")[2])
        try:
            return accounts.identify(self.arena, self.request.cookies.get(TOKEN_COOKIE, ""))
        except (UnauthenticatedError, DeniedError):
            return ANYONE  # a stale cookie is the same as none

    def page(self, template: str, status: int = 200, **values: Any) -> HTMLResponse:
        return HTMLResponse(render(template, user=self.caller.name, **values), status)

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


async def _visit(request: Request) -> Visit:
    return Visit(request)


Visiting = Annotated[Visit, Depends(_visit)]
