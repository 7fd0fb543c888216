"""Reads leaderboards and tournament standings."""

import json

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from arena.config.rulesets import load_rules
from arena.engine import Rules
from arena.errors import NotFoundError
from arena.rating.skill import NEWCOMER
from arena.replay.wording import rules_title
from arena.service.context import Arena, View, storable_id
from arena.service.rerating import active_versions
from arena.store.models import Board, Bot, Rating, RatingTable, Tournament, User, Version

_WHO = (Bot.name, Version.number.label("version"), User.name.label("owner"))
_SHOWN = [c for c in Rating.__table__.c if c.name not in ("table_id", "version_id", "versus")]


def _key(rules: Rules, seats: int) -> str:
    """Only what differs from `quick`, so that an option added later does not split a board."""
    usual = Rules().options()
    return json.dumps([seats, {k: v for k, v in sorted(rules.options().items()) if v != usual[k]}])


def find_board(session: Session, rules: Rules, seats: int) -> Board | None:
    return session.scalar(select(Board).filter_by(key=_key(rules, seats)))


def board_for(session: Session, rules: Rules, seats: int) -> Board:
    board = find_board(session, rules, seats)
    if board is None:
        board = Board(
            key=_key(rules, seats), rules=rules.options(), seats=seats, table=RatingTable()
        )
        session.add(board)
        session.flush()
    return board


def rules_of(board: Board) -> Rules:
    return Rules(**board.rules)


def ladder_table(arena: Arena) -> tuple[Rules, int]:
    rules = load_rules(arena.settings.ladder_rules)
    rules.check_seats(arena.settings.ladder_seats)
    return rules, arena.settings.ladder_seats


def chosen_board(arena: Arena, session: Session, board_id: int) -> Board | None:
    """Board 0 is the ladder's; until that has results, it is the newest one that has."""
    if board_id:
        if board := session.get(Board, storable_id(board_id)):
            return board
        raise NotFoundError(f"there is no leaderboard {board_id}")
    ladder = find_board(session, *ladder_table(arena))
    if ladder and ladder.table.games:
        return ladder
    played = select(Board).join(RatingTable).where(RatingTable.games > 0).order_by(Board.id.desc())
    return session.scalar(played.limit(1)) or ladder


def board_view(board: Board) -> View:
    title = rules_title(rules_of(board), board.seats)
    return {"id": board.id, "title": title, "rules": board.rules, "seats": board.seats}


def list_boards(arena: Arena) -> View:
    with arena.db.read() as session:
        return {
            "boards": [board_view(b) for b in session.scalars(select(Board).order_by(Board.id))]
        }


def leaderboard(arena: Arena, board_id: int = 0, tournament_id: int = 0) -> View:
    with arena.db.read() as session:
        if tournament_id:
            tournament = session.get(Tournament, storable_id(tournament_id))
            if tournament is None:
                raise NotFoundError(f"there is no tournament {tournament_id}")
            board: Board | None = tournament.board
            table = session.get(RatingTable, tournament.table_id)
        else:
            board = chosen_board(arena, session, board_id)
            table = board.table if board else None
        rows = standings_of(session, table.id) if table else []
        if not tournament_id and board is find_board(session, *ladder_table(arena)):
            rows += _unrated(session, rows)
        return {
            "board": board_view(board) if board else None,
            "games": table.games if table else 0,
            "rating_system": (table and table.system) or arena.settings.rating_system,
            "standings": rows,
        }


def standings_of(session: Session, table_id: int, bot_id: int | None = None) -> list[View]:
    query = select(*_WHO, *_SHOWN).select_from(Rating).join(Version).join(Bot).join(User)
    query = query.where(Rating.table_id == table_id).order_by(Rating.rank)
    found = session.connection().execute(query.where(Bot.id == bot_id) if bot_id else query)
    names = list(found.keys())
    rows = [dict(zip(names, row, strict=True)) for row in found.all()]
    for row in rows:
        row["win_rate"] = row["wins"] / (row["games"] or 1)
        row["interval"] = [row.pop("low"), row.pop("high")]
    return rows


def _unrated(session: Session, rated: list[View]) -> list[View]:
    """Active bots that the ladder has not placed yet."""
    listed = {row["name"] for row in rated}
    active = session.execute(active_versions().with_only_columns(*_WHO).join(User))
    waiting = [row._asdict() for row in active if row.name not in listed]
    blank = {"mu": NEWCOMER.mu, "sigma": NEWCOMER.sigma, "score": NEWCOMER.score}
    blank |= {"games": 0, "wins": 0, "win_rate": 0.0, "faults": 0}
    unknown = {"best_rank": 1, "worst_rank": len(rated) + len(waiting), "interval": [0.0, 1.0]}
    return [
        who | blank | unknown | {"rank": rank, "tied_with_next": False, "provisional": True}
        for rank, who in enumerate(waiting, len(rated) + 1)
    ]


def revision(arena: Arena, tournament_id: int) -> int:
    """Changes whenever the tournament's standings do."""
    query = select(RatingTable.rated).join(Tournament).where(Tournament.id == tournament_id)
    with arena.db.read() as session:
        return session.scalar(query) or 0


def head_to_head(arena: Arena, tournament_id: int, rows: range, columns: range) -> View:
    """Part of the grid of who beat whom. The ranges hold ranks."""
    table = select(Tournament.table_id).filter_by(id=storable_id(tournament_id)).scalar_subquery()

    def ranked(ranks: range) -> tuple[ColumnElement[bool], ...]:
        return Rating.table_id == table, Rating.rank.between(ranks.start, ranks.stop - 1)

    named = select(Bot.name).select_from(Rating).join(Version).join(Bot).order_by(Rating.rank)
    with arena.db.read() as session:
        across = session.execute(named.add_columns(Rating.version_id).where(*ranked(columns))).all()
        down = session.execute(named.add_columns(Rating.versus).where(*ranked(rows))).all()
    return {
        "columns": [name for name, _ in across],
        "rows": [(name, [versus.get(str(rival)) for _, rival in across]) for name, versus in down],
    }
