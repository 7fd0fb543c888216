"""Plays a stored match, and records it."""

import zlib
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from sqlalchemy import insert, select, update

from arena.calls.enums import JobState
from arena.config.pace import Pace
from arena.config.terms import Terms
from arena.rating.meeting import Meeting
from arena.referee.comparison import until_settled
from arena.referee.logbook import Logbook
from arena.referee.match import HaltedError, MatchResult, play_match
from arena.replay.dealing import Dealing, match_seed
from arena.replay.story import fault_in_words
from arena.runtime.jobs.attempt import Attempt
from arena.runtime.queue import Claim, charge
from arena.service.context import Arena
from arena.service.outbox import letters
from arena.service.play import boards, dropouts, slowdowns, tallying
from arena.service.scope import lock_contest
from arena.store.database import Now
from arena.store.models import Board, Tournament, Version
from arena.store.results import Log, Match, MatchBot, ReplayFile

_SPENDING_KEPT = ("decisions", "cpu_seconds", "slept_seconds", "start_seconds")
_MOST_LOGGED = 2**20  # characters of a bot's output in one match


@dataclass(frozen=True)
class Assignment:
    match: Match
    terms: Terms
    versions: Sequence[Version]  # in seat order
    attempt: int
    slowest: Mapping[int, Pace]  # by version, in a timed tournament
    logbook: Path | None

    @property
    def dealing(self) -> Dealing:
        match, terms = self.match, self.terms
        seed = match_seed(int(match.seed), match.number, self.attempt)
        return Dealing.fresh(terms.rules, terms.seats, seed, match.laps, match.first_lap)


def play(attempt: Attempt) -> bool:
    arena, claim = attempt.arena, attempt.claim
    job = load_match(arena, claim)
    conditions = attempt.conditions(job.terms, job.match.unconfined, job.versions)
    players = [replace(attempt.bots.player(v), slowest=job.slowest.get(v.id)) for v in job.versions]
    with ExitStack() as ending:
        if job.logbook:  # so the match keeps the cards that it was first dealt
            logbook = ending.enter_context(closing(Logbook(job.logbook, arena.settings.max_tokens)))
            job = replace(job, attempt=logbook.first(f"match {claim.id}", job.attempt))
            conditions = replace(conditions, logbook=logbook)
        more = until_settled(job.dealing, job.match.most_games)
        try:
            result = play_match(
                players, job.dealing, conditions, on_cycle=attempt.stop_if_told, more_laps=more
            )
        except HaltedError as error:
            return _stall(arena, claim, str(error))
    return record_match(arena, claim, job, result)


def logbook_of(arena: Arena, tournament: Tournament) -> Path | None:
    """Return where its moves are kept, if they may have to be paid for."""
    if not tournament.is_paid_for:
        return None
    name = f"tournament-{tournament.id}-{tournament.created_at:.0f}.db"
    return arena.settings.home / "logbooks" / name


def _stall(arena: Arena, claim: Claim, reason: str) -> bool:
    """Park the match at once, since trying again would not help, and tell its tournament why."""
    with arena.db.write() as session:
        lock_contest(session, claim.contest_id)
        if was_held := session.scalar(claim.completed(state=JobState.PARKED, error=reason)):
            its = select(Match.tournament_id).filter_by(id=claim.id).scalar_subquery()
            session.execute(update(Tournament).filter_by(id=its).values(error=reason))
    return bool(was_held)


def load_match(arena: Arena, claim: Claim) -> Assignment:
    seated = (
        select(Version)
        .join(MatchBot)
        .where(MatchBot.match_id == claim.id)
        .order_by(MatchBot.position)
    )
    with arena.db.read() as session:
        match, board = session.execute(
            select(Match, Board).join(Board, Board.id == Match.board_id).where(Match.id == claim.id)
        ).one()
        terms, versions = boards.terms_of(board), session.scalars(seated).all()
        slowest = slowdowns.limits_in(session, match, versions)
        logbook = None
        if terms.move_seconds:
            logbook = logbook_of(arena, session.get_one(Tournament, match.tournament_id))
    return Assignment(match, terms, versions, match.times_dealt, slowest, logbook)


def record_match(arena: Arena, claim: Claim, job: Assignment, result: MatchResult) -> bool:
    replay = replace(result.replay, attempt=job.attempt)
    done = claim.completed(
        finished_at=Now(),
        worker=claim.lease.rpartition(" ")[0],
        times_dealt=job.attempt,
        laps=replay.dealing.laps,
        games=replay.dealing.games,
        rounds=result.rounds,
        seconds=result.seconds,
        sandboxed=result.sandboxed,
        ranks=zlib.compress(result.ranks),
        replay_hash=replay.moves_hash(),
    )
    seated = tuple(version.id for version in job.versions)
    meeting = Meeting(claim.id, seated, result.ranks, forfeits=tuple(replay.forfeits))
    seats, logs = [], []
    for position, (version, spent) in enumerate(zip(job.versions, result.spending, strict=True)):
        key = {"match_id": claim.id, "position": position}
        spending = {name: getattr(spent, name) for name in _SPENDING_KEPT}
        said = {
            "verdict": result.verdict(position),
            "counters": replay.bots[position].counters or None,
        }
        seats.append({**key, **asdict(result.tallies[position]), **spending, **said})
        name = version.bot.name
        fault = fault_in_words(replay, position, f"{name} (v{version.number})", str(claim.id))
        if fault:
            fault += f"\n  run it again: arena check YOUR_BOT --replay {claim.id} --as {name}"
        if fault or spent.output:
            logs.append({**key, "fault": fault, "output": spent.output[-_MOST_LOGGED:]})
    with arena.db.write() as session:
        if not session.scalar(done):
            return False
        session.execute(update(MatchBot), seats)
        session.connection().execute(
            insert(ReplayFile), {"match_id": claim.id, "content": replay.to_bytes()}
        )
        if logs:
            session.execute(insert(Log), logs)
        for version in dropouts.note(session, meeting):
            letters.begins_to_fail(session, arena.settings, version)
        tallying.count(session, meeting)
        charge(session, claim)
    return True
