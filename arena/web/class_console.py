"""The staff's pages for a class: its people, hand-ins, grades and copies."""

from base64 import b64decode, b64encode
from itertools import islice

from fastapi import APIRouter, Response

from arena.classroom.gradebook import Layout, grade_rows, usual_layout
from arena.classroom.roster import FIELDS
from arena.classroom.sheets import csv_bytes
from arena.config.userfiles import validate
from arena.errors import ConflictError, InputError
from arena.service import (
    accounts,
    erasure,
    grades,
    handins,
    members,
    rosters,
    sign_ins,
    similarity,
    teams,
)
from arena.service.accounts import Details
from arena.service.context import everything
from arena.service.members import Place
from arena.web.console import console_page
from arena.web.forms import Actions, Form, Posted
from arena.web.visit import Visit, Visiting, attachment

in_contest = APIRouter(prefix="/console")
_UNANSWERED = "?"


@in_contest.get("/people")
def people(visit: Visiting) -> Response:
    return _people(visit)


def _people(visit: Visit, link: str = "") -> Response:
    call = visit.call
    return console_page(
        visit,
        "people",
        members=sorted(
            everything(members.list_members, call),
            key=lambda m: (m.role != "participant", (m.name or m.user).casefold()),
        ),
        teams={team.name: team for team in everything(teams.list_teams, call)},
        lacking=teams.without_entry(call),
        link=link,
    )


@in_contest.post("/people")
def change_people(form: Posted) -> Response:
    visit, call = form.visit, form.visit.call
    site = str(visit.request.base_url).rstrip("/")

    def place() -> Place:
        return validate(Place, form.given("role", "team"))

    def link_for(user: str) -> Response:
        (made,) = sign_ins.create_links(call, user).links
        if made.problem:
            raise ConflictError(made.problem)
        return _people(visit, link=f"{made.name or made.user}: {site}{made.path}")

    def add(_: Form) -> Response:
        details = validate(Details, form.given(*Details.model_fields))
        return link_for(members.add_user(call, form["user"], details, place()).user.name)

    def extend(_: Form) -> str:
        team = teams.extend(call, form["team"], form["deadline"], form["sender_zone"])
        granted = f"until {team.deadline_local}" if team.deadline else "no extension"
        return f"{team.name} has {granted}."

    def erase(_: Form) -> str:
        if not form["sure"]:
            raise InputError("erasing cannot be undone; tick the box to go ahead")
        return f"They now go by {erasure.erase(call, form['user']).name}."

    def lock(_: Form) -> str:
        user = accounts.set_disabled(call, form["user"], not form["undo"])
        return f"{user.name} is {'disabled' if user.disabled else 'enabled'}."

    actions: Actions = {
        "roster": _take_roster,
        "links": lambda _: attachment(
            csv_bytes(sign_ins.create_links(call).rows(site)), "sign-in-links.csv"
        ),
        "link": lambda _: link_for(form["user"] or "?"),
        "add": add,
        "set": lambda _: f"{members.set_member(call, form['user'], place()).user} is saved.",
        "extend": extend,
        "remove": lambda _: f"{members.remove(call, form['user']).user} is no longer a member.",
        "lock": lock,
        "erase": erase,
    }
    return form.carry_out(actions, lambda: _people(visit))


def _take_roster(form: Form) -> Response | str:
    """The file stays in the form while its sender checks what was understood."""
    try:
        content = b64decode(form["content"]) or b"".join(islice(form.file()[1], 3))
    except ValueError:
        raise InputError("the roster was damaged on its way; choose the file again") from None
    answers = {
        name: form.fields[name]
        for name in FIELDS
        if form.fields.get(name, _UNANSWERED) != _UNANSWERED
    }
    # Columns that were changed on the page are shown again before anything is written.
    as_shown = form["shown"] == repr(sorted((k, v) for k, v in answers.items() if v))
    writes = bool(form["confirm"]) and as_shown
    found = rosters.import_roster(form.visit.call, content, answers, dry_run=not writes)
    if writes and not found.questions:
        counts = [
            sum(line.outcome == outcome for line in found.members)
            for outcome in ("added", "updated", "")
        ]
        return "The roster is imported: {} added, {} updated, {} left out.".format(*counts)
    carried = {"content": b64encode(content).decode(), "shown": repr(sorted(found.columns.items()))}
    return console_page(form.visit, "people", "roster", found=found, fields=FIELDS, carried=carried)


@in_contest.get("/handins")
def handin_form(visit: Visiting) -> Response:
    return console_page(visit, "handins", handins=[], dry_run=False)


@in_contest.post("/handins")
def collect(form: Posted) -> Response:
    def act(_: Form) -> Response:
        found = handins.collect(form.visit.call, form.file()[1], dry_run=bool(form["dry_run"]))
        found.sort(key=lambda handin: not handin.problem)
        return console_page(form.visit, "handins", handins=found, dry_run=bool(form["dry_run"]))

    return form.carry_out({"collect": act}, lambda: handin_form(form.visit))


@in_contest.get("/grades")
def grade_list(visit: Visiting) -> Response:
    # Read first: a run that ended after the marks were read would stop the page's refreshing.
    run = grades.latest_run(visit.call)
    found = grades.get(visit.call)
    return console_page(visit, "grades", grades=found, run=run, layout=usual_layout(found.students))


@in_contest.post("/grades")
def start_grading(form: Posted) -> Response:
    actions: Actions = {
        "grade": lambda _: "; ".join(grades.start(form.visit.call).warnings).capitalize()
    }
    return form.carry_out(actions, lambda: grade_list(form.visit))


@in_contest.get("/grades.csv")
def grade_sheet(visit: Visiting, layout: Layout = Layout.PLAIN) -> Response:
    found, contest = grades.get(visit.call), visit.enter()
    if not found.tournament_id:
        raise ConflictError("the contest has not been graded yet")
    rows = grade_rows(found.students, layout, contest.title, found.possible)
    return attachment(csv_bytes(rows), f"{contest.slug}-grades.csv")


@in_contest.get("/copies")
def copies(visit: Visiting) -> Response:
    return console_page(visit, "copies", found=similarity.get(visit.call))


@in_contest.post("/copies")
def look_for_copies(form: Posted) -> Response:
    def act(_: Form) -> str:
        similarity.prepare(form.visit.call)
        return ""

    return form.carry_out({"look": act}, lambda: copies(form.visit))


@in_contest.get("/evidence")
def evidence(visit: Visiting, a: str, b: str) -> Response:
    return console_page(visit, "copies", "evidence", found=similarity.evidence(visit.call, a, b))
