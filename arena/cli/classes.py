"""`arena collect`, `grade`, `progress` and `similar`."""

import tempfile
import time
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from arena.classroom.gradebook import Layout, grade_rows, usual_layout
from arena.cli import options
from arena.cli.connection import Play, connect
from arena.cli.following import until_finished
from arena.cli.output import columns, emit, percent_range, say
from arena.cli.output import progress as progress_bar
from arena.cli.rosters import write_sheet
from arena.errors import InputError
from arena.files import must_have_a_folder
from arena.sandbox.spec import MIB
from arena.sandbox.system import usable_cores
from arena.service.views import Contest, ContestState, Goal, Grades, Grading, HandIn, Similarity
from arena.submission.archive import MAX_UNPACKED_MIB, Unpacker, pack


def collect(
    archive: Annotated[
        Path,
        Argument(
            metavar="ZIP",
            exists=True,
            help="As Moodle, Canvas or Blackboard gives it, or a folder.",
        ),
    ],
    dry_run: Annotated[bool, Option("--dry-run", help="Only show whose each hand-in is.")] = False,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Each replaces its team's bot. What cannot be matched to exactly one team is listed."""
    content = _content_of(archive)
    with connect(server, contest) as client:
        sent = client.upload("CollectHandIns", content, dry_run=dry_run)
    handins = [HandIn.model_validate(each) for each in sent["handins"]]
    done = "would be submitted" if dry_run else "submitted"
    rows = [
        (each.path, each.team, (each.problem or f"{done} as {each.bot}") + ", late" * each.late)
        for each in sorted(handins, key=lambda each: bool(each.problem))
    ]
    left_out = sum(bool(each.problem) for each in handins)
    summary = f"{len(handins) - left_out} {done}, {left_out} left out."
    emit(as_json, {"handins": handins}, f"{columns(('hand-in', 'team', ''), rows)}\n{summary}")


def _content_of(archive: Path) -> bytes:
    if archive.is_dir():
        with tempfile.TemporaryDirectory(prefix="arena-") as top:
            Unpacker(Path(top), of="the hand-ins").add_folder(archive, skip_links=True)
            return pack(Path(top))
    if archive.stat().st_size > MAX_UNPACKED_MIB * MIB:
        raise InputError(f"{archive} is larger than {MAX_UNPACKED_MIB} MiB; collect it in parts")
    return archive.read_bytes()


def grade(
    out: Annotated[
        Path | None,
        Option(metavar="FILE", dir_okay=False, help="Write the marks as .csv or .xlsx."),
    ] = None,
    layout: Annotated[
        Layout | None,
        Option(case_sensitive=False, help="By default canvas if the roster came from there."),
    ] = None,
    again: Annotated[
        bool, Option("--again", help="Play anew although nothing has changed.")
    ] = False,
    workers: options.Workers = None,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """If no entry has changed since the last time, it gives the same marks without playing."""
    must_have_a_folder(out)
    with connect(server, contest, Play(usable_cores(), workers)) as client:
        about = client.get(Contest, "GetContest")
        if about.state is not ContestState.ARCHIVED:
            started = client.get(Grading, "StartGrading", again=again)
            for warning in started.warnings:
                say(f"note: {warning}")
            until_finished(client, started.tournament.id)
        grades = client.get(Grades, "GetGrades")
    if not grades.tournament_id:
        raise InputError(f"{about.slug} was archived without being graded")
    if grades.outdated:
        say("note: entries or the plan have changed since these games were played")
    if out:
        chosen = layout or usual_layout(grades.students)
        write_sheet(out, grade_rows(grades.students, chosen, about.title, grades.possible))
    rows = [
        (m.user, m.team, f"{m.points:g}", " ".join(m.passed), f"{m.bonus:g}", m.reason)
        for m in grades.students
    ]
    emit(
        as_json,
        grades,
        columns(
            ("user", "team", "points", "passed", "bonus", ""), rows, "There are no participants."
        ),
    )


def progress(
    contest: options.Contest = None, server: options.Server = None, as_json: options.AsJson = False
) -> None:
    """The figures come from practice matches. The grade is played afresh."""
    with connect(server, contest) as client:
        goals = list(client.every(Goal, "GetProgress"))
    rows = [
        (
            g.bot,
            f"{g.points:g}",
            g.games,
            f"{g.win_rate:.1%}" * bool(g.games),
            percent_range(g.interval) * bool(g.games),
            g.outlook,
        )
        for g in goals
    ]
    headings = ("to beat", "points", "games", "won", "95% interval", "")
    emit(as_json, {"goals": goals}, columns(headings, rows, "The contest names no bots to beat."))


def similar(
    workers: options.Workers = None,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """A pair is a lead, not a verdict. The site's console shows the evidence side by side."""
    with (
        connect(server, contest, Play(usable_cores(), workers)) as client,
        progress_bar("trying the bots") as report,
    ):
        most = 0
        while (found := client.get(Similarity, "FindSimilar")).waiting:
            most = max(most, found.waiting)
            report(most - found.waiting, most)
            time.sleep(1)
    for note in found.notes:
        say(f"note: {note}")
    rows = [
        (p.a, p.b, f"{p.code:.0%}", f"{p.play:.0%}", " and ".join(p.flagged_by))
        for p in found.pairs
    ]
    text = columns(("bot", "is like", "code", "play", "flagged by"), rows, "No pair is flagged.")
    emit(as_json, {"pairs": found.pairs, "notes": found.notes}, text)
