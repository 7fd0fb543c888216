"""The staff's pages for a class: its people, hand-ins, grades and copies."""

from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from fastapi import APIRouter, Response

from arena.classroom.gradebook import Layout, grade_rows, usual_column, usual_layout
from arena.classroom.roster import FIELDS
from arena.classroom.sheets import ENCODINGS, csv_bytes
from arena.config.userfiles import validate
from arena.errors import ConflictError, InputError
from arena.service.classroom import collection, grades, handins, rosters, sheets, similarity
from arena.service.context import Page, everything
from arena.service.people import accounts, erasure, members, sign_ins, teams
from arena.service.people.accounts import Details
from arena.service.people.members import Place
from arena.service.views import HandIn
from arena.web.contests.console import console_page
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

    def set_member(_: Form) -> str:
        details = validate(Details, form.given(*Details.model_fields))
        member = members.set_member(call, form["user"], place(), details)
        return f"{member.user} is {'invited, and must accept' if member.invited else 'saved'}."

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
        "set": set_member,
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
    as_shown = form["shown"] == _reading({k: v for k, v in answers.items() if v}, form["encoding"])
    writes = bool(form["confirm"]) and as_shown
    found = rosters.import_roster(form.visit.call, content, answers, not writes, form["encoding"])
    if writes and not found.questions:
        counts = Counter(line.outcome or "left out" for line in found.members)
        return f"The roster is imported: {', '.join(f'{n} {what}' for what, n in counts.items())}."
    carried = {
        "content": b64encode(content).decode(),
        "shown": _reading(found.columns, found.encoding),
    }
    return console_page(
        form.visit,
        "people",
        "roster",
        found=found,
        fields=FIELDS,
        encodings=ENCODINGS,
        carried=carried,
    )


def _reading(columns: dict[str, str], encoding: str) -> str:
    return repr((sorted(columns.items()), encoding))


@in_contest.get("/handins")
def handin_list(visit: Visiting, page: str = "") -> Response:
    return _handins(visit, page)


def _handins(visit: Visit, page: str = "", trial: Sequence[HandIn] = ()) -> Response:
    call = visit.call
    return console_page(
        visit,
        "handins",
        trial=trial,
        left_out=handins.list_handins(call, Page(200), left_out=True).items,
        listing=handins.list_handins(call, Page(200, page)),
        students=[m for m in everything(members.list_members, call) if m.role == "participant"],
    )


@in_contest.post("/handins")
def change_handins(form: Posted) -> Response:
    call = form.visit.call

    def collect(_: Form) -> Response | str:
        found = collection.collect(call, form.file()[1], dry_run=bool(form["dry_run"]))
        if form["dry_run"]:
            return _handins(form.visit, trial=sorted(found, key=lambda each: not each.problem))
        submitted = sum(bool(each.version) for each in found)
        return f"{submitted} submitted, {len(found) - submitted} left out."

    def assign(_: Form) -> str:
        given = handins.assign(call, form.number("id"), form["team"])
        return f"{given.path} is submitted for {given.team}."

    actions: Actions = {
        "collect": collect,
        "assign": assign,
        "discard": lambda _: f"{handins.discard(call, form.number('id')).path} is discarded.",
    }
    return form.carry_out(actions, lambda: _handins(form.visit))


@in_contest.get("/grades")
def grade_list(visit: Visiting) -> Response:
    # Read first: a run that ended after the marks were read would stop the page's refreshing.
    run = grades.latest_run(visit.call)
    found = sheets.get(visit.call)
    return console_page(
        visit,
        "grades",
        grades=found,
        draft=sheets.draft_to_accept(visit.call) if found.outdated else None,
        run=run,
        layout=usual_layout(found.students),
        column=usual_column(visit.enter().title),
    )


@in_contest.post("/grades")
def change_grades(form: Posted) -> Response:
    call = form.visit.call

    def grade(_: Form) -> str:
        return "; ".join(
            grades.start(call, bool(form["again"]), preview=True).warnings
        ).capitalize()

    def replace(_: Form) -> str:
        return f"Sheet {sheets.replace(call, form['digest'] or '?').sheet} now stands."

    def mark(_: Form) -> str:
        try:
            points = None if form["undo"] else float(form["points"].replace(",", "."))
        except ValueError:
            raise InputError("the points must be a number") from None
        return (
            f"The mark of {sheets.set_mark(call, form['user'], points, form['why']).user} is saved."
        )

    actions: Actions = {"grade": grade, "replace": replace, "mark": mark}
    return form.carry_out(actions, lambda: grade_list(form.visit))


@in_contest.get("/grades.csv")
def grade_sheet(visit: Visiting, layout: Layout = Layout.PLAIN, column: str = "") -> Response:
    found, contest = sheets.get(visit.call), visit.enter()
    if not found.tournament_id:
        raise ConflictError("the contest has not been graded yet")
    rows = grade_rows(found.students, layout, contest.title, found.possible, column.strip())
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
