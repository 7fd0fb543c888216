"""Makes the site believe in its public URL, whatever a reverse proxy has done to the request."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send


class BehindProxy:
    def __init__(self, app: ASGIApp, public_url: str) -> None:
        self._app, self._url = app, urlsplit(public_url)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        root = self._url.path
        scope = {**scope, "scheme": self._url.scheme, "root_path": root}
        if not f"{scope['path']}/".startswith(f"{root}/"):  # the proxy has taken it off
            scope["path"] = root + scope["path"]
        headers = MutableHeaders(scope=scope)
        headers["host"] = self._url.netloc
        # Only the last entry is the proxy's own word, and only a proxy nearby is believed.
        with suppress(ValueError, TypeError):
            if ip_address(scope["client"][0]).is_private:
                sender = ",".join(headers.getlist("x-forwarded-for")).rpartition(",")[2]
                scope["client"] = str(ip_address(sender.strip())), 0
        await self._app(scope, receive, send)
