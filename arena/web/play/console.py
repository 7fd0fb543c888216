"""The staff's pages for tournaments, exports and the queue."""

import shutil
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Response

from arena.calls.messages import Tournament
from arena.errors import InputError
from arena.export.files import export_of
from arena.service.access import Action
from arena.service.direct import Direct
from arena.tournament.plan import read_plan
from arena.web.forms import Actions, Form, Posted, in_sentences
from arena.web.play.offline import write_export
from arena.web.visit import Visiting, attachment

in_contest = APIRouter(prefix="/console")


@in_contest.get("/tournaments")
def tournament_list(visit: Visiting, page: str = "") -> Response:
    listing = visit.api.list_tournaments(page_token=page)
    return visit.console("tournaments", listing=listing)


@in_contest.post("/tournaments")
def change_tournaments(form: Posted) -> Response:
    visit, api = form.visit, form.visit.api

    def start(_: Form) -> Response:
        values = form.given(
            "name", "format", "games", "until_settled", "minutes", "teams_only", "stage", "division"
        )
        plan = read_plan({**values, "bots": form["bots"].replace(",", " ").split()})
        made = api.create_tournament(plan=plan, dry_run=bool(form["dry_run"]))
        if made.tournament:
            return visit.go_to(
                f"{visit.root}/tournaments/{made.tournament.id}",
                in_sentences(made.warnings),
            )
        visit.typed = form.fields
        return visit.console("tournaments", listing=api.list_tournaments(), planned=made)

    def set_result(_: Form) -> Response | str:
        marking = partial(api.set_result, **form.given("tournament_id", "undo"))
        return form.after_asking(marking, _result_in_words)

    def reveal(_: Form) -> Response | str:
        revealing = partial(api.reveal_tournament, **form.given("tournament_id"))
        return form.after_asking(revealing, lambda shown: f"{shown.name} is revealed.")

    actions: Actions = {
        "start": start,
        "result": set_result,
        "reveal": reveal,
        "cancel": lambda _: (
            f"{api.cancel_tournament(**form.given('tournament_id')).name} is cancelled."
        ),
        "resume": lambda _: f"{api.resume_tournament(**form.given('tournament_id')).name} goes on.",
    }
    return form.carry_out(actions, lambda: tournament_list(visit))


def _result_in_words(marked: Tournament) -> str:
    if not marked.is_result:
        return f"{marked.name} is not the result."
    return f"{marked.name} is the result{', once it is revealed' if marked.sealed else ''}."


@in_contest.get("/matches")
def voiding(visit: Visiting) -> Response:
    return visit.console(
        "matches", listing=Direct(replace(visit.call, may_be_projected=True)).list_matches()
    )


@in_contest.post("/matches")
def void(form: Posted) -> Response:
    def act(_: Form) -> Response | str:
        chosen = form.given(
            "tournament_id", "since", "until", "worker", "why", "undo", "sender_zone"
        )
        numbers: Any = form["match_ids"].replace(",", " ").split()
        asked = partial(form.visit.api.void_matches, match_ids=numbers, **chosen)
        if not (form["why"] or form["undo"]):
            raise InputError("say why the matches are void")
        return form.after_asking(asked, lambda done: " ".join(done.effects))

    return form.carry_out({"void": act}, lambda: voiding(form.visit))


@in_contest.get("/export")
def export(visit: Visiting, tournament: int = 0) -> Response:
    """With no tournament, the contest's board."""
    about = visit.api.get_tournament(tournament_id=tournament) if tournament else None
    call = visit.call.about(about.contest) if about else visit.call
    call.require(Action.INSPECT)
    api = Direct(call)
    exported = export_of(api, tournament)
    name = f"{exported.contest}-{f'tournament-{tournament}' if tournament else 'board'}"
    with tempfile.TemporaryDirectory(prefix="arena-") as top:
        write_export(Path(top, name), exported, api, lambda *_: None)
        packed = Path(shutil.make_archive(f"{top}/export", "zip", top, name))
        return attachment(packed.read_bytes(), f"{name}.zip")


@in_contest.get("/queue")
def queue(visit: Visiting) -> Response:
    return visit.console("queue", status=visit.api.get_status(contest=visit.enter().slug))


@in_contest.post("/queue")
def retry(form: Posted) -> Response:
    api = Direct(form.visit.call.about(form.visit.enter().slug))
    actions: Actions = {"retry": lambda _: f"Queued {api.retry_parked().retried} again."}
    return form.carry_out(actions, lambda: queue(form.visit))
