"""`arena grade`, `mark` and `progress`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, confirm

from arena.api.client import Client
from arena.calls.enums import ContestState
from arena.calls.messages import Goal, Grades, Mark
from arena.classroom.gradebook import Layout, grade_rows, usual_layout
from arena.cli import options
from arena.cli.asking import can_ask
from arena.cli.classroom.rosters import write_sheet
from arena.cli.connection import Play, connect
from arena.cli.output import columns, emit, percent_range, say
from arena.cli.play.following import until_finished
from arena.errors import InputError
from arena.files import must_have_a_folder
from arena.sandbox.system import usable_cores


def grade(
    out: Annotated[
        Path | None,
        Option(metavar="FILE", dir_okay=False, help="Write the marks as .csv or .xlsx."),
    ] = None,
    layout: Annotated[
        Layout | None,
        Option(case_sensitive=False, help="By default canvas if the roster came from there."),
    ] = None,
    column: Annotated[str, Option(metavar="TITLE", help="The heading of the marks.")] = "",
    again: Annotated[bool, Option("--again", help="Play every entry anew.")] = False,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Show the new marks, and leave the last sheet standing.")
    ] = False,
    yes: Annotated[bool, Option("--yes", help="Do not ask before replacing the sheet.")] = False,
    workers: options.Workers = None,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Only new entries play. It shows whose marks change before it replaces the last sheet."""
    must_have_a_folder(out)
    with connect(server, contest, Play(usable_cores(), workers)) as client:
        about = client.get_contest()
        if about.state is ContestState.ARCHIVED:
            grades = client.get_grades()
        else:
            grades = _draft(client, again)
            if grades.changes and can_ask(yes, as_json, dry_run):
                confirm("Replace the last sheet?", abort=True, err=True)
            if not dry_run:
                stored = client.replace_sheet(digest=grades.digest)
                grades = stored.model_copy(update={"changes": grades.changes})
    if not grades.tournament_id:
        raise InputError(f"{about.slug} was archived without being graded")
    if grades.outdated:
        say("note: entries or the plan have changed since these games were played")
    if out:
        chosen = layout or usual_layout(grades.students)
        write_sheet(out, grade_rows(grades.students, chosen, about.title, grades.possible, column))
    headings = ("user", "team", "bot", "marks", "passed", "bonus", "")
    rows = map(_cells, grades.students)
    emit(as_json, grades, columns(headings, rows, "There are no participants."))


def _draft(client: Client, again: bool) -> Grades:
    started = client.start_grading(again=again, preview=True)
    for warning in started.warnings:
        say(f"note: {warning}")
    until_finished(client, started.tournament.id)
    draft = client.get_grades(draft=True)
    if draft.changes:
        rows = [(c.user, _points(c.before), _points(c.after), c.why) for c in draft.changes]
        say(f"These marks change:\n{columns(('user', 'was', 'now', 'why'), rows)}")
    return draft


def _points(points: float | None) -> str:
    return "" if points is None else f"{points:g}"


def _cells(mark: Mark) -> tuple[str, ...]:
    copy = mark.like_house and f"it is a copy of the house's {mark.like_house}"
    void = mark.voided and f"its verdict on {' and '.join(mark.voided)} rests on a void match"
    remarks = "; ".join(filter(None, (copy, void or "", mark.reason)))
    passed = " ".join(mark.passed)
    return mark.user, mark.team, mark.bot, _points(mark.points), passed, f"{mark.bonus:g}", remarks


def mark(
    user: Annotated[str, Argument(metavar="USER")],
    points: Annotated[float | None, Argument(metavar="[POINTS]")] = None,
    why: Annotated[str, Option(metavar="TEXT", help="The reason, for the sheet.")] = "",
    undo: Annotated[bool, Option("--undo", help="Go back to what the bot earns.")] = False,
    force: Annotated[bool, Option("--force", help="Allow more than the plan gives.")] = False,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """It takes effect in the sheet at once, and holds through later gradings."""
    if undo == (points is not None):
        raise InputError("give either POINTS with --why TEXT, or --undo")
    with connect(server, contest) as client:
        done = client.set_mark(user=user, points=points, why=why, force=force)
    has = "what their bot earns" if undo else f"{_points(done.points)} marks"
    emit(as_json, done, f"{done.user} has {has}.")


def progress(
    contest: options.Contest = None, server: options.Server = None, as_json: options.AsJson = False
) -> None:
    """Practice matches are judged by the same rule as the grade, which is played afresh."""
    with connect(server, contest) as client:
        goals = list(client.get_progress().goals)
    headings = ("to beat", "marks", "games", "won", "95% interval", "")
    text = columns(headings, map(_goal_cells, goals), "The contest names no bots to beat.")
    emit(as_json, {"goals": goals}, text)


def _goal_cells(goal: Goal) -> tuple[object, ...]:
    figures = (f"{goal.win_rate:.1%}", percent_range(goal.interval)) if goal.games else ("", "")
    outlook = f"{goal.outlook}, as graded" if goal.graded else goal.outlook
    return goal.bot, f"{goal.points:g}", goal.games, *figures, outlook
