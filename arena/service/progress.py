"""How a team is doing against the grading plan, from practice matches that the ladder plays."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
from sqlalchemy import select
from sqlalchemy.orm import Session

from arena.config.contest import GradingPlan
from arena.rating.intervals import samples_of, win_rate_interval
from arena.rating.meeting import Meeting
from arena.service import boards, entrants, rerating, views
from arena.service.access import Action
from arena.service.scope import Call
from arena.store.models import Board, Bot, Contest, Match, MatchBot, Team, Version
from arena.store.queries import IS_ENTRY, Priority, current_board, of_participants, of_versions
from arena.store.states import HOUSE, JobState
from arena.submission.bundled import HOUSE_BOTS

_MOST_PRACTICE_MATCHES = 4


def goals(call: Call) -> list[views.Goal]:
    with call.read(Action.READ_OWN) as scope:
        session, here = scope.session, scope.contest.id
        board, entry = current_board(session, here), None
        if own := entrants.one_for_each_team(session, here).get(scope.team.id if scope.team else 0):
            entry = own.otherwise
        found = []
        for name, points in GradingPlan(**scope.contest.grading).beats.items():
            rival = benchmark(session, here, name)
            played = _practice(session, board, entry, rival.id) if entry and rival else []
            found.append(_goal(name, points, played, boards.terms_of(board).seats))
        return found


def benchmark(session: Session, contest_id: int, name: str) -> Version | None:
    """A participant cannot stand in for it by taking its name."""
    team, _, bot = name.rpartition("/")
    named = (
        of_versions(Version)
        .where(Bot.contest_id == contest_id, Bot.name == bot)
        .order_by(Version.id.desc())
    )
    if bot in HOUSE_BOTS and team in ("", HOUSE):
        return session.scalars(named.where(Team.name == HOUSE).limit(1)).first()
    whose = Team.name == team if team else Team.id.not_in(of_participants(contest_id))
    found = session.scalars(named.where(whose, IS_ENTRY)).all()
    return found[0] if len(found) == 1 else None


def practice_wanted(session: Session, board: Board, most: int) -> list[list[int]]:
    """Seatings: a match for every entry against each benchmark, then more where it is close."""
    plan = GradingPlan(**session.get_one(Contest, board.contest_id).grading)
    rivals = [
        v.id
        for name in plan.beats
        if (v := benchmark(session, board.contest_id, name)) and v.qualified
    ]
    if not rivals:
        return []
    seats, so_far = boards.terms_of(board).seats, defaultdict(list)
    booked = select(
        MatchBot.match_id, MatchBot.version_id, MatchBot.wins, Match.games, Match.state
    ).join(Match)
    booked = booked.where(
        Match.board_id == board.id, Match.priority == Priority.PRACTICE, MatchBot.position < 2
    )
    rows = session.execute(booked.order_by(MatchBot.match_id, MatchBot.position)).all()
    for own, other in zip(rows[::2], rows[1::2], strict=True):
        if own.state != JobState.CANCELLED:
            so_far[own.version_id, other.version_id].append(own)

    def is_wanted(pair: tuple[int, int]) -> bool:
        games = sum(match.games for match in so_far[pair] if match.state == JobState.DONE)
        lead = abs(sum(match.wins for match in so_far[pair]) - games / seats)
        is_close = games and lead < np.sqrt(games) and len(so_far[pair]) < _MOST_PRACTICE_MATCHES
        return bool(is_close) or not so_far[pair]

    entered = [
        own.otherwise for own in entrants.one_for_each_team(session, board.contest_id).values()
    ]
    pairs = filter(
        is_wanted,
        ((entry, rival) for entry in entered for rival in rivals if entry and entry != rival),
    )
    chosen = sorted(pairs, key=lambda pair: len(so_far[pair]))[:most]
    return [[entry, *[rival] * (seats - 1)] for entry, rival in chosen]


def _practice(session: Session, board: Board, entry: int, rival: int) -> list[Meeting]:
    own = select(MatchBot.match_id).filter_by(version_id=entry, position=0).correlate(None)
    which = (
        Match.id.in_(own) & (Match.board_id + 0 == board.id) & (Match.priority == Priority.PRACTICE)
    )
    played = rerating.meetings_of(session, which, {entry, rival})
    return [replace(meeting, players=tuple(range(len(meeting.players)))) for meeting in played]


def _goal(name: str, points: float, played: list[Meeting], seats: int) -> views.Goal:
    ((wins, games),) = samples_of(1, played)
    low, high = interval = win_rate_interval(wins, games)
    outlook = "ahead" if low > 1 / seats else "behind" if high < 1 / seats else "close"
    if any(0 in meeting.forfeits for meeting in played):
        outlook = "behind"
    return views.Goal(
        bot=name,
        points=points,
        games=int(games.sum()),
        win_rate=float(wins.sum() / (games.sum() or 1)),
        interval=interval,
        outlook=outlook if played else "waiting",
    )
