"""The pages that only read."""

from functools import lru_cache
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from markupsafe import Markup

from arena.errors import ConflictError, NotFoundError
from arena.replay.story import tell
from arena.service import boards, bots, matches, profiles, tournaments
from arena.service.context import Arena, Page, View
from arena.web.rendering import Links, render
from arena.web.visit import Visiting

router = APIRouter()
Position = Annotated[int, Query(ge=1, le=10**7)]
_GRID_SIZE = 20
_ROUNDS_PER_PAGE = 50


@router.get("/")
def leaderboard(visit: Visiting, board: int = 0) -> Response:
    table = boards.leaderboard(visit.arena, board)
    others = boards.list_boards(visit.arena)["boards"]
    return visit.page("leaderboard", leaderboard=table, boards=others, links=Links(board))


@router.get("/tournaments")
def tournament_list(visit: Visiting, page: str = "") -> Response:
    return visit.page("tournaments", **tournaments.list_tournaments(visit.arena, Page(token=page)))


@router.get("/tournaments/{number}")
def tournament(visit: Visiting, number: int, rows: Position = 1, columns: Position = 1) -> Response:
    about = tournaments.get(visit.arena, number, with_entrants=False)
    results = _results(visit.arena, number, boards.revision(visit.arena, number), rows, columns)
    return visit.page("tournament", tournament=about, results=results)


@lru_cache(maxsize=32)
def _results(arena: Arena, number: int, _revision: int, rows: int, columns: int) -> Markup:
    """Most of the page's cost. Spectators reload it far more often than the table changes."""
    table = boards.leaderboard(arena, tournament_id=number)
    down, across = range(rows, rows + _GRID_SIZE), range(columns, columns + _GRID_SIZE)
    field = len(table["standings"])
    starts = range(1, field + 1, _GRID_SIZE)
    html = render(
        "tournament_results",
        number=number,
        leaderboard=table,
        grid=boards.head_to_head(arena, number, down, across),
        windows=[(start, min(field, start + _GRID_SIZE - 1)) for start in starts],
        rows=rows,
        columns=columns,
        links=Links(table["board"]["id"]),
    )
    return Markup(html)


@router.get("/bots/{name}")
def bot(visit: Visiting, name: str, board: int = 0) -> Response:
    arena, caller = visit.arena, visit.caller
    profile = profiles.profile(arena, caller, name, board)
    versions = bots.list_versions(arena, caller, name, "", Page(20))["versions"]
    logs = (
        matches.list_logs(arena, caller, name, 0, False, Page(3))["logs"] if profile["mine"] else []
    )
    return visit.page("bot", bot=profile, versions=versions, logs=logs, links=Links(board))


@router.get("/bots/{name}/versions/{number}")
def version(visit: Visiting, name: str, number: int) -> Response:
    return visit.page("version", version=bots.get_version(visit.arena, visit.caller, name, number))


@router.get("/matches")
def match_list(
    visit: Visiting, tournament: int = 0, bot: str = "", opponent: str = "", page: str = ""
) -> Response:
    found = matches.list_matches(
        visit.arena, visit.caller, Page(token=page), tournament, bot, opponent
    )
    return visit.page(
        "matches", filters={"tournament": tournament, "bot": bot, "opponent": opponent}, **found
    )


@router.get("/matches/{number}")
def match(
    visit: Visiting,
    number: int,
    lost: str = "",
    only: Literal["", "faults", "longest"] = "",
    page: Position = 1,
) -> Response:
    found = matches.get(visit.arena, visit.caller, number)
    shown = slice((page - 1) * _ROUNDS_PER_PAGE, page * _ROUNDS_PER_PAGE)
    rounds: View
    try:
        rounds = matches.rounds_of(visit.arena, visit.caller, number, lost, only, shown) | {
            "withheld": ""
        }
    except (ConflictError, NotFoundError) as reason:
        rounds = {"rounds": [], "total": 0, "withheld": str(reason)}
    more = rounds["total"] > shown.stop
    return visit.page("match", match=found, lost=lost, only=only, page=page, more=more, **rounds)


@router.get("/matches/{number}/rounds/{round_number}")
def viewer(visit: Visiting, number: int, round_number: int) -> Response:
    story = tell(matches.replay_of(visit.arena, visit.caller, number), round_number)
    return visit.page("viewer", match=number, story=story)


@router.get("/matches/{number}/replay")
def replay_file(visit: Visiting, number: int) -> Response:
    content = matches.replay_of(visit.arena, visit.caller, number).to_bytes()
    headers = {"Content-Disposition": f'attachment; filename="{number}.replay"'}
    return Response(content, media_type="application/octet-stream", headers=headers)
