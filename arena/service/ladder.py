"""The standing ladder: places new versions at once, and plays on in the background."""

from collections.abc import Sequence
from random import Random

from sqlalchemy import select
from sqlalchemy.orm import Session

from arena.config.terms import TimeControl
from arena.replay.dealing import deals_for, secret_seed
from arena.service import accounts, boards, queue
from arena.service.context import Arena
from arena.service.rerating import active_versions
from arena.store.models import Board, Bot, JobState, Match, Placement, Rating, User, Version
from arena.tournament import ladder
from arena.tournament.groups import Group
from arena.tournament.seating import Fixture, longest_match

_GAMES_PER_MATCH = 1000
_BACKGROUND_MATCHES_PER_WORKER = 4


class _Field:
    """The active versions from best to worst. A player's number is its place in `versions`."""

    def __init__(self, session: Session, board: Board) -> None:
        query = active_versions().add_columns(Bot.owner_id)
        owners = {row.id: row.owner_id for row in session.execute(query)}
        rated = select(Rating.version_id, Rating.games).filter_by(table_id=board.table_id)
        games = dict(session.execute(rated.order_by(Rating.rank)).all())
        self.versions = [v for v in games if v in owners] + [v for v in owners if v not in games]
        self.owners = [owners[version] for version in self.versions]
        self.order = range(len(self.versions))
        self.games = {player: games.get(v, 0) for player, v in enumerate(self.versions)}
        longest = longest_match(boards.rules_of(board), board.seats, TimeControl.increment)
        self.deals = min(deals_for(_GAMES_PER_MATCH, board.seats), longest)


def tend(arena: Arena) -> None:
    rules, seats = boards.ladder_table(arena)
    with arena.db.read() as session:
        board = boards.find_board(session, rules, seats)
        if board and not _new_matches(arena, session, board):
            return
    with arena.db.write() as session:
        board = boards.board_for(session, rules, seats)
        for field, groups, priority, placed in _new_matches(arena, session, board):
            if placed:
                session.add(Placement(board_id=board.id, version_id=placed))
            shared = {"board_id": board.id, "priority": priority}
            # Each match has a seed of its own: a later version could have learnt earlier deals.
            columns = [
                shared | {"number": n, "seed": str(secret_seed())} for n in range(len(groups))
            ]
            queue.add_matches(
                session, field.versions, [Fixture(g, 0, field.deals) for g in groups], columns
            )


def _new_matches(
    arena: Arena, session: Session, board: Board
) -> list[tuple[_Field, Sequence[Group], queue.Priority, int | None]]:
    field = _Field(session, board)
    if len(field.versions) < board.seats:
        return []
    placed = select(Placement.version_id).filter_by(board_id=board.id)
    newcomers = (
        active_versions().join(User).where(Version.id.not_in(placed), User.name != accounts.HOUSE)
    )
    if unplaced := [version for version in session.scalars(newcomers) if version in field.versions]:
        return [
            (
                field,
                ladder.placement(
                    field.versions.index(version), field.order, field.owners, board.seats
                ),
                queue.Priority.PLACEMENT,
                version,
            )
            for version in unplaced
        ]
    groups = _background(arena, session, board, field)
    return [(field, groups, queue.Priority.BACKGROUND, None)] if groups else []


def _background(arena: Arena, session: Session, board: Board, field: _Field) -> list[Group]:
    """Only when nothing else is waiting, and the table is up to date with all that was played."""
    in_hand = Match.state.in_([JobState.PENDING, JobState.RUNNING])
    parked = (Match.state == JobState.PARKED) & Match.tournament_id.is_(None)
    waiting = (select(Match.id).where(which).limit(1) for which in (in_hand, parked, Match.news))
    if board.table.changes > board.table.rated or any(map(session.scalar, waiting)):
        return []
    groups, rng = [], Random()
    for _ in range(_BACKGROUND_MATCHES_PER_WORKER * queue.live_workers(session)):
        quota = arena.settings.ladder_games
        if group := ladder.background(
            field.order, field.games, quota, field.owners, board.seats, rng
        ):
            groups.append(group)
            for player in group:
                field.games[player] += field.deals * board.seats
    return groups
