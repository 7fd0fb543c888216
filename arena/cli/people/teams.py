"""`arena team`, `extend`, `invite`, `join` and `accept`."""

from functools import partial
from typing import Annotated

from typer import Argument, Option, Typer

from arena.calls import remarks
from arena.cli import options
from arena.cli.asking import after_asking
from arena.cli.connection import connect, site_of
from arena.cli.output import columns, emit, say
from arena.cli.wording import membership_text
from arena.config.times import local_zone
from arena.errors import InputError

team, invite = Typer(), Typer()
InviteNumber = Annotated[int, Argument(metavar="INVITE", min=1, help="Its number in the list.")]
Uses = Annotated[int, Option(min=1, help="How many people can use it.")]
Expires = Annotated[str, Option(metavar="WHEN", help="A time, or a span such as 7d or 12h.")]


@team.command("list")
def list_teams(
    contest: options.Contest = None, server: options.Server = None, as_json: options.AsJson = False
) -> None:
    """List the teams and their active bots. Staff see the members of all."""
    with connect(server, contest) as client:
        teams = sorted(client.all_teams(), key=lambda each: each.name)
    rows = [
        (
            t.title,
            "disqualified" if t.disqualified else ", ".join(t.bots),
            ", ".join(t.members),
            t.deadline_local,
        )
        for t in teams
    ]
    emit(
        as_json,
        {"teams": teams},
        columns(("team", "bots", "members", "extension"), rows, "There are none."),
    )


@team.command()
def rename(
    name: Annotated[list[str], Argument(metavar="NEW_NAME")],
    team: Annotated[str, Option(help="For staff: another team than your own.")] = "",
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Rename your team. Everyone who sees the contest sees the name."""
    with connect(server, contest) as client:
        renamed = client.rename_team(team=team, name=" ".join(name))
    emit(as_json, {"team": renamed}, f"The team is now {renamed.title}.")


@team.command()
def disqualify(
    name: Annotated[str, Argument(metavar="TEAM", help="Its name, or one of its members.")],
    undo: Annotated[bool, Option("--undo", help="Reinstate it.")] = False,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Strike out all of a team's bots, and take no more from it."""
    with connect(server, contest) as client:
        judged = client.disqualify_team(team=name, undo=undo)
    emit(as_json, {"team": judged}, remarks.team_judged(judged))


@team.command()
def division(
    name: Annotated[str, Argument(metavar="DIVISION", help="Or none.")],
    team: Annotated[str, Option(help="For staff, whose choice the team cannot change.")] = "",
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Put your team in one of the contest's divisions."""
    with connect(server, contest) as client:
        placed = client.set_division(team=team, division="" if name == "none" else name)
    emit(as_json, {"team": placed}, remarks.division_set(placed))


@team.command("invite")
def invite_partner(
    uses: Uses = 1,
    expires: Expires = "7d",
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Print a code with which another member joins your team."""
    with connect(server, contest) as client:
        if not (own_team := client.get_contest().team):
            raise InputError(
                "you are in no team here; staff can use `arena roster set USER --team TEAM`"
            )
        made = client.create_invite(
            uses=uses, team=own_team, expires=expires, sender_zone=local_zone()
        )
    emit(as_json, made, made.invite_code)
    say(f"Your partner runs: arena join {made.invite_code}")


def extend(
    team: Annotated[str, Argument(metavar="TEAM", help="Its name, or one of its members'.")],
    when: Annotated[
        list[str], Argument(metavar="WHEN", help="As for `arena deadline`; none withdraws it.")
    ],
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    with connect(server, contest) as client:
        view = client.extend_deadline(team=team, deadline=" ".join(when), sender_zone=local_zone())
    has = f"until {view.deadline_local}" if view.deadline else "no extension"
    emit(as_json, {"team": view}, f"{view.name} has {has}.")


@invite.command("create")
def create_invite(
    uses: Uses = 1,
    expires: Expires = "",
    role: options.RoleName = None,
    team: options.TeamName = "",
    site: options.Site = "",
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Print a new invite code. It is shown only this once."""
    with connect(server, contest) as client:
        made = client.create_invite(
            uses=uses, expires=expires, role=role, team=team, sender_zone=local_zone()
        )
        site = site or site_of(client, made.site)
    emit(as_json, made, made.invite_code)
    _say_links(site, made.invite_code)


@invite.command("code")
def add_code(
    number: InviteNumber,
    site: options.Site = "",
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Print a further code for an invite, with its poster. Earlier codes go on working."""
    with connect(server, contest) as client:
        made = client.add_invite_code(invite_id=number)
        site = site or site_of(client, made.site)
    emit(as_json, made, made.invite_code)
    _say_links(site, made.invite_code)


def _say_links(site: str, code: str) -> None:
    link = f"{site.rstrip('/')}/join/{code}"
    say(f"The link to join: {link}\nIts QR code, for a projector: {link}/poster")


@invite.command("list")
def list_invites(
    contest: options.Contest = None, server: options.Server = None, as_json: options.AsJson = False
) -> None:
    """List the invites, newest first."""
    with connect(server, contest) as client:
        invites = list(client.all_invites())
    rows = [
        (str(i.id), i.role, i.team, i.uses_left, i.expires_at, "" if i.usable else "ended")
        for i in invites
    ]
    text = columns(("#", "makes", "team", "uses left", "expires", ""), rows, "There are none.")
    emit(as_json, {"invites": invites}, text)


@invite.command()
def revoke(
    number: InviteNumber,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Stop an invite from working. Those who have used it stay."""
    with connect(server, contest) as client:
        revoked = client.revoke_invite(invite_id=number)
    emit(as_json, {"invite": revoked}, f"Invite {number} is revoked.")


def join(
    code: Annotated[str, Argument(metavar="CODE")],
    yes: options.Yes = False,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """If you leave a team empty, its bots come with you."""
    with connect(server) as client:
        joined = after_asking(partial(client.join, invite_code=code), yes, as_json)
        several = len(client.who_am_i().memberships) > 1
    hint = f" Choose it with --contest {joined.contest}, or ARENA_CONTEST." if several else ""
    hint += "".join(f" {effect}" for effect in joined.effects)
    emit(as_json, {"membership": joined}, f"You are {membership_text(joined)}.{hint}")


def sign_up(
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """You need a confirmed address. Without an account, sign up on the contest's site."""
    with connect(server, contest) as client:
        done = client.sign_up()
    waits = "You have applied, and the organisers have yet to answer."
    emit(
        as_json, done, f"You are {membership_text(done.membership)}." if done.membership else waits
    )


def carry_on(
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Name the season that you are in. Your entries come along, and your teammates are invited."""
    with connect(server, contest) as client:
        place = client.carry_on()
    emit(as_json, {"membership": place}, f"You are {membership_text(place)}.")


def accept(
    slug: Annotated[str | None, Argument(metavar="[SLUG]", help="By default the only one.")] = None,
    decline: Annotated[bool, Option("--decline", help="Say no to it.")] = False,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """The contest's staff then see your name and e-mail address."""
    with connect(server, slug or contest) as client:
        if not (slug or contest):
            offered = [each.contest for each in client.who_am_i().invitations]
            if len(offered) != 1:
                raise InputError(
                    f"say which: {', '.join(offered)}" if offered else "you have no invitation"
                )
            client.contest = offered[0]
        place = client.answer_invitation(decline=decline)
    said = "You have declined." if decline else f"You are {membership_text(place)}."
    emit(as_json, {"membership": place}, said)
