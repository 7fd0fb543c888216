"""`arena announce`, `result` and `credit`."""

from functools import partial
from typing import Annotated

from typer import Argument, Option

from arena.cli import options
from arena.cli.asking import after_asking
from arena.cli.connection import connect
from arena.cli.output import columns, emit
from arena.cli.wording import result_text
from arena.errors import InputError


def announce(
    words: Annotated[list[str] | None, Argument(metavar="[TEXT]")] = None,
    withdraw: Annotated[
        int | None, Option(metavar="NUMBER", min=1, help="Take that one away.")
    ] = None,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """With no text, it lists them."""
    with connect(server, contest) as client:
        if words:
            client.announce(text=" ".join(words))
        if withdraw:
            client.withdraw_announcement(announcement_id=withdraw)
        standing = client.get_contest().announcements
    rows = [(str(announcement.id), announcement.at, announcement.text) for announcement in standing]
    text = columns(("#", "when", "what"), rows, "There are no announcements.")
    emit(as_json, {"announcements": standing}, text)


def result(
    tournament: Annotated[
        int, Argument(min=0, help="For an organiser: the finished one that decides the contest.")
    ] = 0,
    undo: Annotated[bool, Option("--undo", help="It no longer does.")] = False,
    yes: options.Yes = False,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """The front page and the export then lead with the winners."""
    if undo and not tournament:
        raise InputError("name the tournament that is no longer the result")
    with connect(server, contest) as client:
        mark = partial(client.set_result, tournament_id=tournament, undo=undo)
        marked = after_asking(mark, yes, as_json) if tournament else None
        found = client.get_result(contest=marked.contest if marked else "")
    text = result_text(found) if found else "There is no result yet."
    if marked and marked.is_result and marked.sealed:
        text = (
            f"{marked.name} is the result. It shows once it is revealed, on the stage or with: "
            f"arena tournament reveal {marked.id}"
        )
    emit(as_json, {"result": found}, text)


def credit(
    name: Annotated[list[str] | None, Argument(metavar="[NAME]", help="What to call you.")] = None,
    undo: Annotated[bool, Option("--undo", help="Do not be named.")] = False,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Everyone who sees the contest or its export then sees that name."""
    if bool(name) == undo:
        raise InputError("give the name to be shown by, or --undo")
    with connect(server, contest) as client:
        me = client.set_credit(name=" ".join(name or []))
    said = f"If your team wins, you are named as {me.credit}." if name else "You are not named."
    emit(as_json, {"member": me}, said)
