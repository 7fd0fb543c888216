"""The pages of standings, tournaments and matches."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import ceil
from typing import Annotated

from fastapi import APIRouter, Query, Response
from markupsafe import Markup

from arena.errors import ConflictError, NotFoundError
from arena.replay.outcomes import RoundFilter, RoundSummary, list_rounds
from arena.replay.story import tell
from arena.service.access import Action
from arena.service.contests import contests
from arena.service.context import Arena
from arena.service.direct import Direct
from arena.service.people import accounts
from arena.service.play import boards, matches
from arena.service.scope import Call
from arena.web.contests.pages import contest_list
from arena.web.crowds import much_read
from arena.web.rendering import Links, render
from arena.web.visit import Visiting, attachment

router, in_contest = APIRouter(), APIRouter()
Position = Annotated[int, Query(ge=1, le=10**7)]
_GRID_SIZE = 20
_ROUNDS_PER_PAGE = 50
_STANDINGS_PER_PAGE = 100


@in_contest.get("/")
@much_read
def leaderboard(visit: Visiting, board: int = 0, page: Position = 1, search: str = "") -> Response:
    if not (board or visit.call.contest or visit.contest):  # `main` is private
        return contest_list(visit)
    first = str((page - 1) * _STANDINGS_PER_PAGE)
    shown = visit.api.get_leaderboard(
        board_id=board, search=search, page_size=_STANDINGS_PER_PAGE, page_token=first
    )
    visit.enter(shown.contest, board)
    return visit.page(
        "leaderboard",
        leaderboard=shown,
        page=page,
        pages=ceil(shown.total / _STANDINGS_PER_PAGE),
        search=search.strip(),
        result=visit.api.get_result(),
        boards=visit.api.list_boards().boards,
        lacks_an_administrator=accounts.lacks_an_administrator(visit.arena),
    )


@in_contest.get("/tournaments")
@much_read
def tournament_list(visit: Visiting, page: str = "") -> Response:
    return visit.page("tournaments", listing=visit.api.list_tournaments(page_token=page))


@router.get("/tournaments/{number}")
@much_read
def tournament(
    visit: Visiting, number: int, rows: Position = 1, columns: Position = 1, peek: bool = False
) -> Response:
    """The staff see sealed results only if they ask, since their screen may be the projector."""
    shown = visit.api.get_tournament(tournament_id=number)
    visit.enter(shown.contest)
    if shown.sealed and not peek:
        return visit.page("tournament", tournament=shown, results=None)
    if shown.sealed:
        contests.require(visit.call, Action.INSPECT)
    revision = boards.revision(visit.call, number), shown.sealed
    reader = _Reader(visit.arena, visit.root, visit.call)
    results = _results(
        reader, number, revision, rows, columns, bool(shown.bracket), bool(shown.minutes)
    )
    return visit.page("tournament", tournament=shown, results=results)


@dataclass(frozen=True)
class _Reader:
    """Whoever may see a tournament sees the same results, so the cache ignores who asks."""

    arena: Arena
    root: str
    call: Call = field(compare=False)


@lru_cache(maxsize=32)
def _results(
    reader: _Reader,
    number: int,
    _revision: object,
    rows: int,
    columns: int,
    is_a_knockout: bool,
    timed: bool,
) -> Markup:
    """Most of the page's cost. Spectators reload it far more often than the standings change."""
    standings = Direct(reader.call).get_leaderboard(tournament_id=number)
    down, across = range(rows, rows + _GRID_SIZE), range(columns, columns + _GRID_SIZE)
    size = len(standings.standings)
    html = render(
        "tournament_results",
        number=number,
        leaderboard=standings,
        grid=boards.head_to_head(reader.call, number, down, across),
        windows=[
            (start, min(size, start + _GRID_SIZE - 1)) for start in range(1, size + 1, _GRID_SIZE)
        ],
        rows=rows,
        columns=columns,
        is_a_knockout=is_a_knockout,
        timed=timed,
        links=Links(standings.contest, standings.board.id, reader.root),
    )
    return Markup(html)


@in_contest.get("/matches")
@much_read
def match_list(
    visit: Visiting,
    tournament: int = 0,
    bot: str = "",
    opponent: str = "",
    page: str = "",
    peek: bool = False,
) -> Response:
    """The staff see a sealed tournament's matches only if they ask, as on its own page."""
    found = Direct(replace(visit.call, may_be_projected=not peek)).list_matches(
        page_token=page, tournament_id=tournament, bot=bot, opponent=opponent, board_id=visit.board
    )
    if found.matches:
        visit.enter(found.matches[0].contest, found.matches[0].board_id if tournament else 0)
    filters = {"tournament": tournament, "bot": bot, "opponent": opponent, "peek": peek}
    boards = visit.api.list_boards().boards if visit.board and not tournament else []
    chosen = next((board for board in boards if board.id == visit.board), None)
    return visit.page(
        "matches",
        filters=filters,
        listing=found,
        board=chosen,
        hides_some=not peek and matches.are_some_sealed(visit.call, tournament),
    )


@router.get("/matches/{number}")
@much_read
def match(
    visit: Visiting, number: int, lost: str = "", only: RoundFilter = "", page: Position = 1
) -> Response:
    found = visit.api.get_match(match_id=number)
    visit.enter(found.contest, found.board_id)
    shown = slice((page - 1) * _ROUNDS_PER_PAGE, page * _ROUNDS_PER_PAGE)
    rounds: list[RoundSummary] = []
    total, withheld, may_open = 0, "", False
    try:
        rounds, total = list_rounds(matches.replay_of(visit.call, number), lost, only, shown)
    except (ConflictError, NotFoundError) as reason:
        withheld, may_open = str(reason), isinstance(reason, ConflictError)
    listed = {"rounds": rounds, "total": total, "withheld": withheld, "more": total > shown.stop}
    return visit.page(
        "match", match=found, lost=lost, only=only, page=page, may_open=may_open, **listed
    )


@router.get("/matches/{number}/rounds/{round_number}")
@much_read
def viewer(visit: Visiting, number: int, round_number: int) -> Response:
    found = visit.api.get_match(match_id=number)
    visit.enter(found.contest, found.board_id)
    story = tell(matches.replay_of(visit.call, number), round_number)
    remarks_at = f"{visit.root}/api/v1/matches/{number}/rounds/{round_number}/remarks"
    return visit.page("viewer", match=number, story=story, remarks_at=remarks_at)


@router.get("/matches/{number}/replay")
def replay_file(visit: Visiting, number: int) -> Response:
    return attachment(matches.replay_of(visit.call, number).to_bytes(), f"{number}.replay")
