"""The list of contests, and what each says of itself."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from arena.web.crowds import much_read
from arena.web.rendering import render
from arena.web.visit import Visiting

router, in_contest = APIRouter(), APIRouter()


@router.get("/contests")
def contest_list(visit: Visiting, page: str = "") -> Response:
    visit.contest = None
    return visit.page("contests", listing=visit.api.list_contests(page_token=page))


@in_contest.get("/about")
def about(visit: Visiting) -> Response:
    visit.enter()
    return visit.page("about")


@in_contest.get("/state")
@much_read
def state(visit: Visiting) -> Response:
    """The strip at the top of every page, by which open pages keep that up to date."""
    return HTMLResponse(render("state", contest=visit.enter(), links=visit.links))
