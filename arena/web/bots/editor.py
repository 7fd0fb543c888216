"""The editor's page, and the calls that its script makes."""

import secrets
from collections.abc import Callable

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, ValidationError

from arena.errors import ArenaError, InputError
from arena.replay.story import tell
from arena.service import views
from arena.service.bots import drafts, runs
from arena.submission.edits import MAX_LENGTH
from arena.web.forms import Form, Posted
from arena.web.headers import allow_styles
from arena.web.manual.sdk_names import completions
from arena.web.status import in_browser, status_of
from arena.web.visit import Visiting

in_contest = APIRouter(prefix="/editor")


class _Exchange(BaseModel):
    draft: int
    seen: int = Field(ge=0)
    edits: list[views.Edit]


@in_contest.get("")
def editor(visit: Visiting) -> Response:
    visit.call.caller.must_be_known()
    bench, nonce = drafts.open_draft(visit.call), secrets.token_hex(16)
    visit.enter()
    setup = bench.model_dump() | {"names": completions(), "nonce": nonce}
    setup |= {"most_at_once": drafts.MOST_AT_ONCE, "max_length": MAX_LENGTH}
    return allow_styles(visit.page("editor", bench=bench, setup=setup), nonce)


@in_contest.post("")
def act(form: Posted) -> Response:
    call, text = form.visit.call, form.fields.get("text", "")
    actions: dict[str, Callable[[], BaseModel]] = {
        "exchange": lambda: _exchange(form),
        "run": lambda: runs.start(call, text, form["name"], form["rival"]),
        "submit": lambda: drafts.submit(call, text, form["name"], form.visit.began),
    }
    if form["do"] not in actions:
        raise InputError("this form is not known here; load the page again")
    return _as_json(actions[form["do"]])


def _exchange(form: Form) -> views.DraftNews:
    try:
        sent = _Exchange.model_validate_json(form["exchange"])
    except ValidationError:
        raise InputError("the editor sent a change that cannot be read") from None
    return drafts.exchange(form.visit.call, sent.draft, sent.seen, sent.edits)


@in_contest.get("/runs/{number}")
def run(visit: Visiting, number: int) -> Response:
    return _as_json(lambda: runs.get(visit.call, number))


@in_contest.get("/runs/{number}/rounds/{round_number}")
def run_round(visit: Visiting, number: int, round_number: int) -> Response:
    story = tell(runs.replay_of(visit.call, number), round_number)
    return visit.page("run_round", run=runs.get(visit.call, number), story=story)


def _as_json(answer: Callable[[], BaseModel]) -> Response:
    try:
        return JSONResponse(answer().model_dump(mode="json"))
    except ArenaError as error:
        return JSONResponse({"error": in_browser(error)}, status_of(error))
