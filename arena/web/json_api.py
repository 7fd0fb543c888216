"""The read-only JSON API. Its objects have the fields of the gRPC messages."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse

from arena.replay.story import tell
from arena.service import boards, bots, matches, tournaments
from arena.service.context import Page
from arena.web.visit import Visiting

router = APIRouter(prefix="/api/v1")
PageSize = Annotated[int, Query(ge=0)]


@router.get("/leaderboard")
def leaderboard(visit: Visiting, board: int = 0, tournament: int = 0) -> Response:
    return JSONResponse(boards.leaderboard(visit.arena, board, tournament))


@router.get("/boards")
def board_list(visit: Visiting) -> Response:
    return JSONResponse(boards.list_boards(visit.arena))


@router.get("/tournaments")
def tournament_list(visit: Visiting, page_size: PageSize = 0, page_token: str = "") -> Response:
    return JSONResponse(tournaments.list_tournaments(visit.arena, Page(page_size, page_token)))


@router.get("/tournaments/{number}")
def tournament(visit: Visiting, number: int) -> Response:
    return JSONResponse(tournaments.get(visit.arena, number))


@router.get("/versions")
def version_list(
    visit: Visiting, bot: str = "", owner: str = "", page_size: PageSize = 0, page_token: str = ""
) -> Response:
    return JSONResponse(
        bots.list_versions(visit.arena, visit.caller, bot, owner, Page(page_size, page_token))
    )


@router.get("/matches")
def match_list(
    visit: Visiting,
    tournament: int = 0,
    bot: str = "",
    opponent: str = "",
    page_size: PageSize = 0,
    page_token: str = "",
) -> Response:
    page = Page(page_size, page_token)
    return JSONResponse(
        matches.list_matches(visit.arena, visit.caller, page, tournament, bot, opponent)
    )


@router.get("/matches/{number}")
def match(visit: Visiting, number: int) -> Response:
    return JSONResponse(matches.get(visit.arena, visit.caller, number))


@router.get("/matches/{number}/rounds/{round_number}")
def story(visit: Visiting, number: int, round_number: int) -> Response:
    return JSONResponse(tell(matches.replay_of(visit.arena, visit.caller, number), round_number))
