"""One bot on one leaderboard: its rating over time, its rivals, and how it plays."""

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from arena.service import boards, bots
from arena.service.context import Arena, Caller, View
from arena.store.models import Board, Bot, Match, Participant, Rating, RatingPoint, Version

_HABITS = ("cards_drawn", "bluffs", "challenges", "challenges_won", "decisions", "cpu_seconds")
_POINTS_SHOWN = 120


def profile(arena: Arena, caller: Caller, name: str, board_id: int) -> View:
    with arena.db.read() as session:
        bot = bots.find_bot(session, name)
        board = boards.chosen_board(arena, session, board_id)
        view = {"name": bot.name, "owner": bot.owner.name, "disqualified": bot.disqualified}
        view |= {"mine": caller.owns(bot.owner_id), "board": board and boards.board_view(board)}
        if board is None:
            return view | {"standing": None, "history": [], "rivals": [], "habits": None}
        return view | {
            "standing": next(iter(boards.standings_of(session, board.table_id, bot.id)), None),
            "history": _history(session, bot, board),
            "rivals": _rivals(session, bot, board),
            "habits": _habits(session, bot, board),
        }


def _history(session: Session, bot: Bot, board: Board) -> list[View]:
    query = select(
        Version.number.label("version"), RatingPoint.at, RatingPoint.mu, RatingPoint.sigma
    )
    query = query.join(Version).where(
        Version.bot_id == bot.id, RatingPoint.table_id == board.table_id
    )
    points = session.execute(query.order_by(RatingPoint.id.desc())).all()
    return [point._asdict() for point in points[:: len(points) // _POINTS_SHOWN + 1]][::-1]


def _rivals(session: Session, bot: Bot, board: Board) -> list[View]:
    rated = select(Rating.version_id, Bot.name).select_from(Rating).join(Version).join(Bot)
    rated = rated.where(Rating.table_id == board.table_id).order_by(Rating.rank)
    versus = session.scalar(rated.with_only_columns(Rating.versus).where(Bot.id == bot.id)) or {}
    return [
        {"name": name, "record": record}
        for version, name in session.execute(rated)
        if (record := versus.get(str(version)))
    ]


def _habits(session: Session, bot: Bot, board: Board) -> View | None:
    sums = [func.sum(Participant.__table__.c[name]).label(name) for name in _HABITS]
    active = select(Version.id).filter_by(bot_id=bot.id, number=bot.active_number).scalar_subquery()
    query = (
        select(func.sum(Match.rounds).label("rounds"), *sums).select_from(Participant).join(Match)
    )
    played = (Match.board_id == board.id, Match.rounds > 0)
    totals = session.execute(query.where(Participant.version_id == active, *played)).one()
    return totals._asdict() if totals.rounds else None
