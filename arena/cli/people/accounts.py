"""`arena register`, `login`, `logout` and `user`."""

import secrets
import sys
import time
import webbrowser
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, prompt

from arena.calls import remarks
from arena.cli import options
from arena.cli.asking import after_asking, agree_to, can_ask
from arena.cli.connection import (
    Login,
    chosen_login,
    connect,
    locally,
    login_file,
    save_login,
    saved_login,
    site_of,
)
from arena.cli.output import columns, emit, say
from arena.cli.wording import membership_text
from arena.config.settings import Settings, load_settings
from arena.errors import InputError

user = Typer()
_SECONDS_IN_THE_BROWSER = 600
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
    display_name: Annotated[
        str | None, Option(help="Your team starts with this name, which everyone sees.")
    ] = None,
    team: Annotated[str, Option(help="What to call your team instead.")] = "",
    server: options.Server = None,
    tls: Tls = False,
    tls_ca: TlsCa = None,
    as_json: options.AsJson = False,
) -> None:
    """It also logs you in, and prints your token, which you need to sign in to the site."""
    settings = load_settings()
    details = _login_at(settings, server, "", tls, tls_ca)
    with closing(details.client()) as client:
        made = client.register(
            invite_code=invite, name=name, display_name=display_name or "", team=team
        )
    emit(as_json, made, made.token)
    save_login(settings, details.model_copy(update={"token": made.token}))
    say(f"Logged in to {details.server} as {made.user.name}. Keep the token above.")
    say(f"You are {membership_text(made.membership)}.")


def login(
    address: Annotated[str | None, Argument(metavar="[HOST:PORT]")] = None,
    token: Annotated[str | None, Option(help="By default ARENA_TOKEN, or it is asked for.")] = None,
    browser: Annotated[bool, Option("--browser", help="Sign in on the site instead.")] = False,
    server: options.Server = None,
    tls: Tls = False,
    tls_ca: TlsCa = None,
    as_json: options.AsJson = False,
) -> None:
    settings = load_settings()
    details = _login_at(settings, address or server, token or settings.token, tls, tls_ca)
    if not (details.token or browser):
        question = "Token, or Enter to use your browser"
        details.token = prompt(question, "", hide_input=True, show_default=False, err=True)
    if browser or not details.token:
        details.token = _token_by_browser(details.model_copy(update={"token": ""}))
    with closing(details.client()) as client:
        me = client.who_am_i()
    save_login(settings, details)
    lines = [f"Logged in to {details.server} as {me.user.name}."]
    lines += [f"You are {membership_text(each)}." for each in me.memberships]
    lines += [f"You are invited: arena accept {each.contest}" for each in me.invitations]
    emit(as_json, {**dict(me), "server": details.server}, "\n".join(lines))


def _token_by_browser(details: Login) -> str:
    secret, ends = secrets.token_urlsafe(32), time.monotonic() + _SECONDS_IN_THE_BROWSER
    with closing(details.client()) as client:
        answer = client.collect_token(secret=secret)
        page = site_of(client, answer.site) + answer.path
        say(f"Open {page}\nand check that it shows {answer.code}.")
        if sys.stdin.isatty() and page.startswith(("https://", "http://")):
            webbrowser.open(page)
        while time.monotonic() < ends:
            time.sleep(1)
            if token := client.collect_token(secret=secret).token:
                return token
    raise InputError("nobody signed it in within ten minutes; run it again")


def logout(as_json: options.AsJson = False) -> None:
    login_file(load_settings()).unlink(missing_ok=True)
    emit(as_json, {}, "Logged out. Commands now use the embedded arena.")


@user.command()
def add(
    name: UserName,
    admin: Annotated[
        bool, Option("--admin", help="An administrator, and organiser of every contest.")
    ] = False,
    role: options.RoleName = None,
    team: options.TeamName = "",
    display_name: options.DisplayName = None,
    email: options.Email = None,
    student_id: options.StudentId = None,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Add a user to a contest and print their token. On the server's machine you need none."""
    settings = load_settings()
    has_database = settings.database_url or (settings.home / "arena.db").exists()
    at_the_server = has_database and not server and not chosen_login(settings, None).token
    with locally(settings) if at_the_server else connect(server) as client:
        client.contest = contest or settings.contest
        added = client.add_user(
            name=name,
            admin=admin,
            role=role,
            team=team,
            display_name=display_name or "",
            email=email or "",
            student_id=student_id or "",
        )
    emit(as_json, added, added.token)


@user.command("list")
def list_users(server: options.Server = None, as_json: options.AsJson = False) -> None:
    """List every user of the server. `arena roster list` has one contest's."""
    with connect(server) as client:
        users = list(client.all_users())
    rows = [
        (
            u.name,
            u.display_name,
            ", ".join(
                (["administrator"] if u.admin else [])
                + (["banned" if u.banned else "disabled"] if u.disabled else [])
            ),
        )
        for u in users
    ]
    emit(as_json, {"users": users}, columns(("user", "name", ""), rows, "There are no users yet."))


@user.command()
def edit(
    name: Annotated[str, Argument(help="By default, yourself.")] = "",
    display_name: options.DisplayName = None,
    email: options.Email = None,
    student_id: options.StudentId = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Change a display name, an e-mail address or a student number."""
    details = {"display_name": display_name, "email": email, "student_id": student_id}
    with connect(server) as client:
        edited = client.edit_user(name=name, **details)
    known = filter(None, (edited.name, edited.display_name, edited.email, edited.student_id))
    emit(as_json, {"user": edited}, ", ".join(known))


@user.command()
def disable(
    name: UserName,
    undo: Annotated[bool, Option("--undo", help="Let them back in.")] = False,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Stop a user's token from working. Their bots play on."""
    with connect(server) as client:
        changed = client.disable_user(name=name, undo=undo)
    emit(as_json, {"user": changed}, f"{changed.name} is {'enabled' if undo else 'disabled'}.")


@user.command()
def ban(
    names: Annotated[list[str], Argument(metavar="NAME...")],
    undo: Annotated[bool, Option("--undo", help="Put everything back.")] = False,
    yes: options.Yes = False,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Lock users out, strike their bots, and hide the names that they chose."""
    with connect(server, contest) as client:
        done = after_asking(partial(client.ban_users, names=names, undo=undo), yes, as_json, undo)
    emit(as_json, done, "\n".join(done.effects))


@user.command()
def erase(
    name: UserName,
    yes: options.Yes = False,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Remove a person and their own code for good. Their results stay, under a neutral name."""
    with connect(server) as client:
        if can_ask(yes):
            agree_to([remarks.erasure(client.get_user(name=name))])
        erased = client.erase_user(name=name)
    emit(as_json, {"user": erased}, f"{name} is erased, and now goes by {erased.name}.")


@user.command()
def rotate(
    name: Annotated[str, Argument(help="By default, yourself.")] = "",
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Replace a token and print the new one."""
    settings = load_settings()
    with connect(server) as client:
        is_oneself = name.lower() in ("", client.who_am_i().user.name)
        view = client.rotate_token(name=name)
    emit(as_json, view, view.token)
    saved = saved_login(settings)
    if is_oneself and saved.token and saved.token == chosen_login(settings, server).token:
        save_login(settings, saved.model_copy(update={"token": view.token}))
