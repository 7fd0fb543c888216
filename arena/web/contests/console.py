"""The staff's pages for running a contest."""

import shutil
import tempfile
from itertools import islice
from pathlib import Path

from fastapi import APIRouter, Response

from arena.config.userfiles import validate
from arena.errors import StaleError
from arena.export.files import export_of
from arena.service.access import Action
from arena.service.bots import bots, disqualification, submissions
from arena.service.contests import contests, log, operations, starters
from arena.service.context import Page, everything
from arena.service.people import invites, teams
from arena.service.play import boards, matches, tournaments
from arena.submission.kits import MAX_STARTER_MIB
from arena.tournament.plan import read_plan
from arena.web.contests import settings_form
from arena.web.forms import Actions, Form, Posted
from arena.web.play.offline import write_export
from arena.web.rendering import Links
from arena.web.visit import Visit, Visiting, attachment

router, in_contest = APIRouter(), APIRouter(prefix="/console")


def console_page(visit: Visit, tab: str, template: str = "", **values: object) -> Response:
    contests.require(visit.call, Action.INSPECT)
    return visit.page(f"console/{template or tab}", tab=tab, **values)


@router.get("/contests/new")
def new_contest(visit: Visiting) -> Response:
    visit.call.must_administer()
    visit.contest = None
    return visit.page("console/new", values=settings_form.defaults(visit.arena.settings))


@router.post("/contests/new")
def create_contest(form: Posted) -> Response:
    def create(_: Form) -> Response:
        settings = settings_form.read(form, settings_form.defaults(form.visit.arena.settings))
        made = contests.create(form.visit.call.about(form["slug"]), settings, form["sender_zone"])
        return form.visit.go_to(
            Links(made.slug).page("console/people"), f"{made.title} is created."
        )

    return form.carry_out({"settings": create}, lambda: new_contest(form.visit))


@in_contest.get("/settings")
def settings(visit: Visiting) -> Response:
    return console_page(visit, "settings", values=settings_form.values_of(visit.enter()))


@in_contest.post("/settings")
def change_settings(form: Posted) -> Response:
    call = form.visit.call

    def edit(_: Form) -> str:
        now = contests.get(call)
        shown, present = settings_form.as_shown(form), settings_form.values_of(now)
        # Should it be refused, the form comes back with today's values and only their changes.
        form.fields.update(present | settings_form.edits(form, shown or present))
        changes = settings_form.read(form, present)
        if form.number("revision") != now.revision and changes.given():
            others = [name.replace("_", " ") for name in shown if shown[name] != present.get(name)]
            raise StaleError(
                f"somebody has changed the settings since you opened them ({', '.join(others)}), "
                "so nothing was saved. The form now has their changes and yours; save it again"
            )
        return f"{contests.edit(call, changes, form['sender_zone'], now.revision).title} is saved."

    def set_starter(_: Form) -> str:
        name, chunks = form.file()
        starters.set_starter(call, name, b"".join(islice(chunks, MAX_STARTER_MIB + 1)) or b" ")
        return "The starter kit is saved."

    def drop_starter(_: Form) -> str:
        starters.set_starter(call, "", b"")
        return "The starter kit is removed."

    actions: Actions = {
        "settings": edit,
        "starter": set_starter,
        "no_starter": drop_starter,
        "archive": lambda _: f"It is {contests.archive(call, bool(form['undo'])).state}.",
    }
    return form.carry_out(actions, lambda: settings(form.visit))


@in_contest.get("/invites")
def invite_list(visit: Visiting, page: str = "") -> Response:
    return _invites(visit, page)


def _invites(visit: Visit, page: str = "", code: str = "") -> Response:
    return console_page(
        visit, "invites", listing=invites.list_invites(visit.call, Page(token=page)), code=code
    )


@in_contest.post("/invites")
def change_invites(form: Posted) -> Response:
    call = form.visit.call

    def create(_: Form) -> Response:
        offer = validate(invites.Offer, form.given(*invites.Offer.model_fields))
        return _invites(form.visit, code=invites.create(call, offer).invite_code)

    actions: Actions = {
        "create": create,
        "revoke": lambda _: f"Invite {invites.revoke(call, form.number('id')).id} is revoked.",
    }
    return form.carry_out(actions, lambda: _invites(form.visit))


@in_contest.get("/bots")
def bot_list(visit: Visiting) -> Response:
    everyone = sorted(everything(teams.list_teams, visit.call), key=lambda team: team.name)
    return console_page(visit, "bots", versions=bots.overview(visit.call), teams=everyone)


@in_contest.post("/bots")
def change_bots(form: Posted) -> Response:
    call = form.visit.call

    def submit(_: Form) -> Response:
        version = submissions.submit(
            call, submissions.Submission(*form.file(), form["name"], form["team"])
        )
        return form.visit.go_to(Links(version.contest).version(version))

    def disqualify(_: Form) -> str:
        done = disqualification.disqualify(call, form["bot"], bool(form["undo"]))
        return f"{done.bot} is {'disqualified' if done.disqualified else 'reinstated'}."

    def move(_: Form) -> str:
        return (
            f"It is now {teams.move_bot(call, form['bot'], form['team'], form['name']).full_name}."
        )

    return form.carry_out(
        {"submit": submit, "disqualify": disqualify, "move": move}, lambda: bot_list(form.visit)
    )


@in_contest.get("/tournaments")
def tournament_list(visit: Visiting, page: str = "") -> Response:
    listing = tournaments.list_tournaments(visit.call, Page(token=page))
    return console_page(visit, "tournaments", listing=listing)


@in_contest.post("/tournaments")
def change_tournaments(form: Posted) -> Response:
    visit, call = form.visit, form.visit.call

    def start(_: Form) -> Response:
        values = form.given("name", "format", "games", "until_settled")
        plan = read_plan({**values, "bots": form["bots"].replace(",", " ").split()})
        made = tournaments.create(call, plan, dry_run=bool(form["dry_run"]))
        if made.tournament:
            return visit.go_to(
                f"/tournaments/{made.tournament.id}", "; ".join(made.warnings).capitalize()
            )
        visit.typed = form.fields
        return console_page(
            visit, "tournaments", listing=tournaments.list_tournaments(call, Page()), planned=made
        )

    actions: Actions = {
        "start": start,
        "cancel": lambda _: f"{tournaments.cancel(call, form.number('id')).name} is cancelled.",
        "resume": lambda _: f"{tournaments.resume(call, form.number('id')).name} goes on.",
    }
    return form.carry_out(actions, lambda: tournament_list(visit))


@in_contest.get("/export")
def export(visit: Visiting, tournament: int = 0) -> Response:
    """With no tournament, the contest's board."""
    about = tournaments.get(visit.call, tournament) if tournament else None
    call = visit.call.about(about.contest) if about else visit.call
    contests.require(call, Action.INSPECT)
    played = everything(lambda _, page: matches.list_matches(call, page, tournament), call)
    exported = export_of(about, boards.leaderboard(call, tournament_id=tournament), played)
    name = f"{exported.contest}-{f'tournament-{tournament}' if tournament else 'board'}"
    with tempfile.TemporaryDirectory(prefix="arena-") as top:
        write_export(
            Path(top, name), exported, lambda n: matches.replay_of(call, n), lambda *_: None
        )
        packed = Path(shutil.make_archive(f"{top}/export", "zip", top, name))
        return attachment(packed.read_bytes(), f"{name}.zip")


@in_contest.get("/queue")
def queue(visit: Visiting) -> Response:
    named = visit.call.about(visit.enter().slug)  # or an administrator would get the whole server's
    return console_page(visit, "queue", status=operations.status(named))


@in_contest.post("/queue")
def retry(form: Posted) -> Response:
    call = form.visit.call.about(form.visit.enter().slug)
    actions: Actions = {"retry": lambda _: f"Queued {operations.retry_parked(call)} again."}
    return form.carry_out(actions, lambda: queue(form.visit))


@in_contest.get("/log")
def log_page(visit: Visiting, page: str = "") -> Response:
    return console_page(visit, "log", listing=log.list_changes(visit.call, Page(100, page)))
