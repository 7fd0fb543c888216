"""Makes the site believe in its public URL, whatever a reverse proxy has done to the request."""

import re
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Users' text cannot match, since its quotation marks are escaped.
_OWN_LINK = re.compile(rb'\b(href|src|action|data-from)="/(?!/)')


class BehindProxy:
    """Pages write their links from the root, and the URL's path is put before them here."""

    def __init__(self, app: ASGIApp, public_url: str) -> None:
        self._app, self._url = app, urlsplit(public_url)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        prefix, scope = self._url.path, {**scope, "scheme": self._url.scheme}
        if f"{scope['path']}/".startswith(f"{prefix}/"):  # a proxy may have taken it off already
            scope["path"] = scope["path"].removeprefix(prefix) or "/"
        headers = MutableHeaders(scope=scope)
        headers["host"] = self._url.netloc
        # Only the last entry is the proxy's own word, and only a proxy nearby is believed.
        with suppress(ValueError, TypeError):
            if ip_address(scope["client"][0]).is_private:
                sender = ",".join(headers.getlist("x-forwarded-for")).rpartition(",")[2]
                scope["client"] = str(ip_address(sender.strip())), 0
        await self._app(scope, receive, _with_prefix(send, prefix) if prefix else send)


def _with_prefix(send: Send, prefix: str) -> Send:
    start: Message = {}

    async def send_changed(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [
                (k, _header(k, v, prefix.encode())) for k, v in message["headers"]
            ]
            if MutableHeaders(scope=message).get("content-type", "").startswith("text/html"):
                start.update(message)  # held back until the page's length is known
                return
        elif start:
            message["body"] = _OWN_LINK.sub(rb'\1="%b/' % prefix.encode(), message["body"])
            MutableHeaders(scope=start)["content-length"] = str(len(message["body"]))
            await send(dict(start))
            start.clear()
        await send(message)

    return send_changed


def _header(name: bytes, value: bytes, prefix: bytes) -> bytes:
    if name == b"location":
        return re.sub(rb"^(\w+://[^/]+)?/", rb"\1%b/" % prefix, value)
    return value.replace(b"Path=/", b"Path=" + prefix) if name == b"set-cookie" else value
