"""`arena register`, `login`, `logout`, `user` and `deadline`."""

from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, prompt

from arena.cli import options
from arena.cli.connection import (
    Login,
    chosen_login,
    connect,
    embedded,
    login_file,
    save_login,
    saved_login,
)
from arena.cli.output import emit, say, table
from arena.config.settings import Settings, load_settings
from arena.errors import InputError

user = Typer()
UserName = Annotated[str, Argument(metavar="NAME")]
Tls = Annotated[bool, Option("--tls", help="The server uses TLS.")]
TlsCa = Annotated[
    Path | None, Option(exists=True, dir_okay=False, help="The certificate to trust, if self-made.")
]


def _login_at(
    settings: Settings, server: str | None, token: str, tls: bool, tls_ca: Path | None
) -> Login:
    if not (server := server or settings.server):
        raise InputError("say which server: --server HOST:PORT")
    authority = tls_ca or settings.tls_ca
    return Login(
        server=server,
        token=token,
        tls=tls or settings.tls,
        tls_ca=authority and authority.resolve(),
    )


def register(
    name: UserName,
    invite: Annotated[str, Option(metavar="CODE", help="From your organiser.")],
    server: options.Server = None,
    tls: Tls = False,
    tls_ca: TlsCa = None,
    as_json: options.AsJson = False,
) -> None:
    """It also logs you in, and prints your token, which you need to sign in to the site."""
    settings = load_settings()
    details = _login_at(settings, server, "", tls, tls_ca)
    with closing(details.client()) as client:
        view = client.call("Register", invite_code=invite, name=name)
    emit(as_json, view, view["token"])
    save_login(settings, details.model_copy(update={"token": view["token"]}))
    say(f"Logged in to {details.server} as {view['user']['name']}. Keep the token above.")


def login(
    address: Annotated[str | None, Argument(metavar="[HOST:PORT]")] = None,
    token: Annotated[str | None, Option(help="By default ARENA_TOKEN, or it is asked for.")] = None,
    server: options.Server = None,
    tls: Tls = False,
    tls_ca: TlsCa = None,
    as_json: options.AsJson = False,
) -> None:
    settings = load_settings()
    details = _login_at(settings, address or server, token or settings.token, tls, tls_ca)
    details.token = details.token or prompt("Token", hide_input=True, err=True)
    with closing(details.client()) as client:
        view = client.call("WhoAmI")
    save_login(settings, details)
    emit(
        as_json,
        view | {"server": details.server},
        f"Logged in to {details.server} as {view['user']['name']}.",
    )


def logout(as_json: options.AsJson = False) -> None:
    login_file(load_settings()).unlink(missing_ok=True)
    emit(as_json, {}, "Logged out. Commands now use the embedded arena.")


@user.command()
def add(
    name: UserName,
    admin: Annotated[bool, Option("--admin", help="Make an organiser.")] = False,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Add a user and print their token. On the server's machine this needs no token."""
    settings = load_settings()
    has_database = settings.database_url or (settings.home / "arena.db").exists()
    at_the_server = has_database and not server and not chosen_login(settings, None).token
    with embedded(settings) if at_the_server else connect(server) as client:
        view = client.call("AddUser", name=name, admin=admin)
    emit(as_json, view, view["token"])


@user.command("list")
def list_users(server: options.Server = None, as_json: options.AsJson = False) -> None:
    """List the users."""
    with connect(server) as client:
        users = list(client.every("ListUsers", "users"))
    rows = [
        (u["name"], "organiser" if u["admin"] else "participant", "disabled" * u["disabled"])
        for u in users
    ]
    emit(as_json, {"users": users}, table(("name", "role", ""), rows, "There are no users yet."))


@user.command()
def disable(
    name: UserName,
    undo: Annotated[bool, Option("--undo", help="Let them back in.")] = False,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Stop a user's token from working. Their bots play on."""
    with connect(server) as client:
        view = client.call("SetUserDisabled", name=name, disabled=not undo)
    emit(as_json, view, f"{view['user']['name']} is {'enabled' if undo else 'disabled'}.")


@user.command()
def rotate(
    name: Annotated[str, Argument(help="By default, yourself.")] = "",
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Replace a token and print the new one."""
    settings = load_settings()
    with connect(server) as client:
        own = name.lower() in ("", client.call("WhoAmI")["user"]["name"])
        view = client.call("RotateToken", name=name)
    emit(as_json, view, view["token"])
    saved = saved_login(settings)
    if own and saved.token and saved.token == chosen_login(settings, server).token:
        save_login(settings, saved.model_copy(update={"token": view["token"]}))


@user.command()
def invite(
    uses: Annotated[int, Option(min=1, help="How many accounts it can open.")] = 1,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Print a new invite code."""
    with connect(server) as client:
        view = client.call("CreateInvite", uses=uses)
    emit(as_json, view, view["invite_code"])


def deadline(
    when: Annotated[str, Argument(help="Such as 2027-03-01T18:00 (your time zone), or none.")],
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    try:
        moment = (
            ""
            if when.lower() == "none"
            else datetime.fromisoformat(when.upper()).astimezone().isoformat()
        )
    except (ValueError, OverflowError):
        raise InputError(f"{when!r} is not a time like 2027-03-01T18:00") from None
    with connect(server) as client:
        view = client.call("SetDeadline", deadline=moment)
    emit(
        as_json,
        view,
        f"Submissions close at {view['deadline']}." if moment else "There is no deadline.",
    )
