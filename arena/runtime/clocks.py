"""Keeps time for the tournaments that play against the clock."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from arena.calls.enums import JobState
from arena.service.context import Arena
from arena.service.scope import lock_contest
from arena.store.database import Now
from arena.store.models import Match, MatchBot, Tournament
from arena.store.queries import IS_A_FINAL_IN_PLAY

_SECONDS_TO_COUNT_AS_STOPPED = 10
_TIMED = select(Tournament).where(IS_A_FINAL_IN_PLAY, Tournament.minutes > 0)


def keep_time(arena: Arena) -> None:
    """A clock stands still while its tournament is cancelled or stalled, or no worker runs."""
    with arena.db.read() as session:
        timed = session.scalars(_TIMED).all()
    for seen in timed:
        with arena.db.write() as session:
            lock_contest(session, seen.contest_id)
            if tournament := session.scalar(_TIMED.filter_by(id=seen.id)):
                _tick(session, tournament, session.scalars(select(Now())).one())


def _tick(session: Session, tournament: Tournament, now: float) -> None:
    assert tournament.ends_at and tournament.ticked_at
    if (stopped := now - tournament.ticked_at) > _SECONDS_TO_COUNT_AS_STOPPED:
        tournament.ends_at += stopped
        tournament.cut_at = tournament.cut_at and tournament.cut_at + stopped
    tournament.ticked_at = now
    if tournament.cut_at and now >= tournament.cut_at:
        _drop_unplayed(session, tournament.id)
        tournament.cut_at = None


def _drop_unplayed(session: Session, tournament_id: int) -> None:
    """A worker that is playing one notices that it is gone. The rest are numbered anew."""
    own = select(Match).filter_by(tournament_id=tournament_id).order_by(Match.number)
    unplayed = session.scalars(own.where(Match.state != JobState.DONE).with_for_update()).all()
    if not unplayed:
        return
    ids, first = [match.id for match in unplayed], unplayed[0].number
    session.execute(delete(MatchBot).where(MatchBot.match_id.in_(ids)))
    session.execute(delete(Match).where(Match.id.in_(ids)))
    for number, match in enumerate(session.scalars(own.where(Match.number > first)).all(), first):
        match.number = number
        session.flush()  # one at a time, since no two may ever share a number
