"""Finds the arena that a command talks to: a server, or the embedded one on a private socket."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from pydantic import BaseModel, ValidationError

from arena.api.client import Client
from arena.cli.crew import Crew
from arena.config.settings import Settings, load_settings
from arena.config.userfiles import read_text
from arena.errors import InputError


class Login(BaseModel):
    server: str = ""
    token: str = ""
    tls: bool = False
    tls_ca: Path | None = None

    def client(self) -> Client:
        if "/" in self.server or ":" not in self.server:
            raise InputError(
                f"a server is written HOST:PORT, with its gRPC port, not {self.server!r}"
            )
        authority = self.tls_ca.read_bytes() if self.tls_ca else None
        return Client(self.server, self.token.strip(), self.tls, authority)


def login_file(settings: Settings) -> Path:
    return settings.home / "login.json"


def save_login(settings: Settings, login: Login) -> None:
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    partial = settings.home / "login.partial"
    partial.touch(0o600)
    partial.write_text(json.dumps(login.model_dump(mode="json")))
    partial.replace(login_file(settings))


def saved_login(settings: Settings) -> Login:
    path = login_file(settings)
    try:
        return Login.model_validate_json(read_text(path)) if path.is_file() else Login()
    except ValidationError:
        raise InputError(f"{path} is damaged; run `arena login` again") from None


def chosen_login(settings: Settings, server: str | None) -> Login:
    saved = saved_login(settings)
    server = server or settings.server or saved.server
    known = saved if saved.server == server else Login()  # a token goes only to its own server
    return Login(
        server=server,
        token=settings.token or known.token,
        tls=settings.tls or known.tls,
        tls_ca=settings.tls_ca or known.tls_ca,
    )


@contextmanager
def connect(server: str | None, workers: int = 0, no_sandbox: bool = False) -> Iterator[Client]:
    """`workers` are started only for the embedded arena, and end with the command."""
    settings = load_settings()
    login = chosen_login(settings, server)
    if login.server and no_sandbox:
        raise InputError("--no-sandbox is only for bots on your own machine, never on a server")
    with (
        closing(login.client())
        if login.server
        else embedded(settings, login.token, workers, no_sandbox)
    ) as client:
        yield client


@contextmanager
def embedded(
    settings: Settings, token: str = "", workers: int = 0, no_sandbox: bool = False
) -> Iterator[Client]:
    # A participant who talks to a server never needs these, and they take a while to import.
    from arena.api.server import serving
    from arena.runtime import logs
    from arena.service import accounts, rerating
    from arena.service.context import Arena

    logs.configure(verbose=False)
    with ExitStack() as stack:
        arena = stack.enter_context(closing(Arena(settings)))
        if workers:
            crew = stack.enter_context(closing(Crew(quiet=True)))
            crew.add_workers(workers)
            crew.add_scheduler(ladder=False)
        rerating.refresh_small_tables(arena)
        private = stack.enter_context(tempfile.TemporaryDirectory(prefix="arena-", dir="/tmp"))
        address = f"unix:{private}/api.sock"
        stack.enter_context(
            serving(arena, address, tokenless=accounts.built_in(arena, accounts.LOCAL, no_sandbox))
        )
        yield stack.enter_context(closing(Client(address, token.strip())))


def is_embedded(client: Client) -> bool:
    return client.address.startswith("unix:")
