"""Finds the arena that a command talks to: a server, or the embedded one on this machine."""

import json
import socket
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ValidationError

from arena.api.client import Client
from arena.cli.bots.consent import confinement
from arena.cli.output import say
from arena.config.settings import Settings, load_settings
from arena.config.userfiles import read_text
from arena.errors import InputError
from arena.files import write_whole
from arena.sandbox.system import LINUX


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
    write_whole(login_file(settings), json.dumps(login.model_dump(mode="json")), private=True)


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


@dataclass(frozen=True)
class Play:
    """What a command that waits for workers wants of the embedded arena."""

    usual_workers: int = 0
    asked_workers: int | None = None
    no_sandbox: bool = False
    own_bots: Sequence[str] = ()  # that the command is about to send


_NO_PLAY = Play()


class LocalClient(Client):
    own_workers = 0  # that end with the command


@contextmanager
def connect(
    server: str | None, contest: str | None = None, play: Play = _NO_PLAY
) -> Iterator[Client]:
    settings = load_settings()
    login = chosen_login(settings, server)
    if login.server and play.no_sandbox:
        raise InputError("--no-sandbox is only for bots on your own machine, never on a server")
    with (
        closing(login.client()) if login.server else locally(settings, login.token, play) as client
    ):
        client.contest = contest or settings.contest
        yield client


@contextmanager
def locally(settings: Settings, token: str = "", play: Play = _NO_PLAY) -> Iterator[Client]:
    # A participant who talks to a server never needs this, and it takes a while to import.
    from arena.runtime.embedded import embedded

    unconfined = play.no_sandbox
    if play.own_bots and not LINUX:
        unconfined = not confinement(play.own_bots, play.no_sandbox)
    with (
        embedded(settings, play.usual_workers, play.asked_workers, unconfined) as arena,
        closing(LocalClient(arena.address, token.strip(), key=arena.key)) as client,
    ):
        client.own_workers = arena.own_workers
        if play.usual_workers and not arena.has_workers:
            say("note: no worker is running, so this waits. Run `arena worker`, or add --workers 1")
        yield client


def own_workers(client: Client) -> int:
    return client.own_workers if isinstance(client, LocalClient) else 0


def site_of(client: Client, listening_at: str) -> str:
    """The site's address as others can reach it."""
    is_here = isinstance(client, LocalClient)
    host = socket.getfqdn() if is_here else client.address.rpartition(":")[0]
    return (listening_at or "http://0.0.0.0:8000").replace("0.0.0.0", host).replace("[::]", host)
