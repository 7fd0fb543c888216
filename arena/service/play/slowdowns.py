"""Reads what bots have taken in their matches, for the rule against stalling a timed tournament."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Select, func, select
from sqlalchemy.orm import Session

from arena.config.pace import Pace
from arena.replay.verdict import Verdict
from arena.service.play import boards
from arena.store.models import Match, MatchBot, Tournament, Version
from arena.store.states import Purpose
from arena.tournament.stalling import Spent, slowest_allowed

OWN_SECONDS = MatchBot.cpu_seconds + MatchBot.slept_seconds
# A mirrored match's record has neither a bot's sleep nor its start.
_HAS_PLAYED = (MatchBot.verdict == Verdict.OK) & (MatchBot.decisions > 0) & (Match.times_dealt > 0)


def limits_in(session: Session, match: Match, versions: Sequence[Version]) -> dict[int, Pace]:
    """Returns the slowest pace allowed to each version that is held to one in this match."""
    if match.purpose != Purpose.FINAL:
        return {}
    tournament = session.get_one(Tournament, match.tournament_id)
    if not tournament.minutes:
        return {}
    ids, bank = [version.id for version in versions], boards.terms_of(tournament.board).bank
    before, limits = spent_before(session, tournament, ids), {}
    for version in versions:
        own = select(func.min(Match.id)).join(MatchBot).where(MatchBot.version_id == version.id)
        first = session.scalar(own.where(Match.tournament_id == tournament.id, _HAS_PLAYED))
        at_first = _spent(session, [version.id], Match.id == first).get(version.id, Spent())
        known = before.get(version.id, Spent()).plus(at_first)
        if known.matches:
            limits[version.id] = slowest_allowed(known, version.seconds_per_decision, bank)
    return limits


def spent_before(
    session: Session, tournament: Tournament, versions: Sequence[int] | Select[int]
) -> dict[int, Spent]:
    """Returns what each version took under the tournament's terms until that was created."""
    # Adding 0 keeps the planner on the index of each version's few matches.
    same_terms = Match.board_id + 0 == tournament.board_id
    return _spent(session, versions, same_terms & (Match.finished_at + 0 < tournament.created_at))


def _spent(
    session: Session, versions: Sequence[int] | Select[int], which: ColumnElement[bool]
) -> dict[int, Spent]:
    totals = func.sum(MatchBot.decisions), func.sum(OWN_SECONDS), func.max(MatchBot.start_seconds)
    query = select(MatchBot.version_id, func.count(), *totals).join(Match)
    query = query.where(MatchBot.version_id.in_(versions), _HAS_PLAYED, which)
    rows = session.execute(query.group_by(MatchBot.version_id))
    return {row.version_id: Spent._make(row[1:]) for row in rows}
