"""The list of contests, and what each says of itself."""

from fastapi import APIRouter, Response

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
