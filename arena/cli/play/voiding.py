"""`arena void`."""

from functools import partial
from typing import Annotated

from typer import Option

from arena.cli import options
from arena.cli.asking import agree_to, can_ask
from arena.cli.connection import connect
from arena.cli.output import emit, say
from arena.config.times import local_zone
from arena.errors import InputError


def void(
    match: Annotated[
        list[int] | None, Option(min=1, help="Its number. It can be repeated.")
    ] = None,
    tournament: Annotated[int, Option(min=0, help="Its number.")] = 0,
    since: Annotated[str, Option(metavar="WHEN", help="Those that finished from then on.")] = "",
    until: Annotated[str, Option(metavar="WHEN", help="Those that had finished by then.")] = "",
    worker: Annotated[str, Option(metavar="NAME", help="Or the host of several.")] = "",
    why: Annotated[
        str, Option(metavar="TEXT", help="Everyone who sees the matches reads it.")
    ] = "",
    undo: Annotated[bool, Option("--undo", help="Count voided matches again.")] = False,
    yes: options.Yes = False,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Each option narrows the choice. Without --yes it shows what would happen first."""
    if not (why or undo):
        raise InputError("say why the matches are void: --why TEXT")
    with connect(server, contest) as client:
        change = partial(
            client.void_matches,
            match_ids=match or [],
            tournament_id=tournament,
            since=since,
            until=until,
            worker=worker,
            why=why,
            undo=undo,
            sender_zone=local_zone(),
        )
        if can_ask(yes, as_json):
            agree_to(change(dry_run=True).effects)
        elif not yes:
            say("Nothing has changed. With --yes, this is what happens:")
        done = change(dry_run=not (yes or can_ask(as_json)))
    emit(as_json, done, "\n".join(done.effects))
