"""The stage of a tournament, for a projector and for the phones that follow it."""

import threading
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Annotated

from fastapi import APIRouter, Path, Response
from fastapi.responses import HTMLResponse, JSONResponse

from arena.errors import InputError
from arena.service import views
from arena.service.context import Arena
from arena.service.play import stage
from arena.web.forms import Posted
from arena.web.qr import qr_code
from arena.web.rendering import render
from arena.web.visit import Visit, Visiting

router = APIRouter(prefix="/tournaments/{number}/stage")
SceneNumber = Annotated[int, Path(ge=0, le=10**6)]
_MAKING = threading.Lock()


@router.get("")
def stage_page(visit: Visiting, number: int) -> Response:
    shown = visit.api.get_tournament(tournament_id=number)
    visit.enter(shown.contest)
    return visit.page("stage", tournament=shown, cue=stage.cue(visit.call, number))


@router.post("")
def direct(form: Posted, number: int) -> Response:
    if form["do"] == "result":
        form.visit.api.set_result(tournament_id=number)
        return form.visit.go_to()
    if not (form["scene"].isdecimal() and len(form["scene"]) < 7):
        raise InputError("say which scene to show")
    stage.show_scene(form.visit.call, number, int(form["scene"]))
    return cue(form.visit, number)


@router.get("/cue")
def cue(visit: Visiting, number: int) -> Response:
    return JSONResponse(stage.cue(visit.call, number).model_dump())


@router.get("/scenes/{scene}")
def scene(visit: Visiting, number: int, scene: SceneNumber) -> Response:
    shown = stage.cue(visit.call, number)
    stage.must_be_shown(shown, scene)
    for_anyone = shown.model_copy(update={"scene": 0, "is_host": False})
    asked = _Viewer(visit.arena, visit.site, visit), number, scene, for_anyone
    if not shown.is_ready:  # it still changes
        make = partial(_scene.__wrapped__, *asked)
        return HTMLResponse(visit.arena.shared.answer((visit.site, number, for_anyone), make))
    with _MAKING:  # or every phone would make it while the first is still doing so
        return HTMLResponse(_scene(*asked))


@dataclass(frozen=True)
class _Viewer:
    """A whole room asks for the same scene in the same second, so the cache ignores who asks."""

    arena: Arena
    site: str
    visit: Visit = field(compare=False)


@lru_cache(maxsize=32)
def _scene(viewer: _Viewer, number: int, scene: int, _cue: views.Cue) -> str:
    visit, link = viewer.visit, f"{viewer.site}/tournaments/{number}/stage"
    tournament = visit.api.get_tournament(tournament_id=number)
    return render(
        "scene",
        scene=stage.scene(visit.call, number, scene),
        tournament=tournament,
        contest=visit.enter(tournament.contest),
        link=link,
        qr_code=qr_code,
    )
