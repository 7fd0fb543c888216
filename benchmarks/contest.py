"""A stored contest whose matches are made up, for measuring and testing all that is not play."""

import gzip
import re
from collections.abc import Collection
from dataclasses import replace
from functools import cache

import numpy as np
from sqlalchemy import select

from arena.calls.enums import JobState, Role
from arena.engine import Rules
from arena.local import load_bot
from arena.referee.match import Conditions, MatchResult, Player, play_match
from arena.replay.dealing import Dealing
from arena.replay.file import BotRecord, Fault, MoveWriter
from arena.replay.results import settle
from arena.replay.verdict import Verdict
from arena.runtime import heads, queue
from arena.runtime.jobs.matches import Assignment, load_match, record_match
from arena.service.access import Action
from arena.service.bots.archives import store_archive
from arena.service.context import Arena
from arena.service.people import accounts, members
from arena.service.play import staleness
from arena.service.scope import Call
from arena.store.models import Bot, Version
from arena.store.queries import JOB_KINDS
from arena.store.results import EntryChange


def as_organiser(arena: Arena, contest: str = "") -> Call:
    return Call(arena, accounts.local_user(arena), contest)


def add_bots(arena: Arena, count: int, contest: str = "") -> list[str]:
    """Qualified bots with no code, each with a participant of its own."""
    with as_organiser(arena, contest).write(Action.ADMIT) as scope:
        session, here = scope.session, {"contest_id": scope.contest.id}
        store_archive(session, "none", gzip.compress(bytes(1024)))  # an empty .tar.gz
        first = len(session.scalars(select(Bot.id).filter_by(**here)).all())
        names = [f"bot-{number}" for number in range(first, first + count)]
        for name in names:
            user, _ = accounts.new_user(session, f"{scope.contest.slug}-{name}")
            user.public_name = user.name
            team = members.admit(scope, user, Role.PARTICIPANT, None).team
            bot = Bot(name=name, team=team, active_number=1, choices=1, choice_in_force=1, **here)
            version = Version(bot=bot, number=1, source="none", built="none", trusted=True, **here)
            version.state, version.qualified, version.submitted_at = JobState.DONE, True, 1
            session.add(version)
            session.flush()
            session.add(EntryChange(bot_id=bot.id, number=1, at=1))
        staleness.entries_changed(session, scope.contest.id)
    return names


@cache
def _real_result(seats: int, laps: int) -> MatchResult:
    """Few sizes are played. Any other is the beginning of the next larger one."""
    dealing = Dealing.fresh(Rules(), seats, 0, laps)
    if laps == (larger := 1 << (laps - 1).bit_length()):
        return play_match([Player("first", load_bot("first"))] * seats, dealing, Conditions())
    whole, moves = _real_result(seats, larger), MoveWriter()
    for index, record in enumerate(whole.replay.games[: dealing.games]):
        moves.add(index, record)
    replay = replace(whole.replay, dealing=dealing, packed_moves=moves.finish())
    return replace(
        whole, replay=replay, rounds=dealing.games, seconds=whole.seconds * laps / larger
    )


def made_up_result(job: Assignment, broken: Collection[str] = ()) -> MatchResult:
    """A real replay with invented ranks, in which bots with higher numbers tend to win.

    The bots named in `broken` forfeit.
    """
    dealing, numbers = job.dealing, [int(re.sub(r"\D", "", v.bot.name) or 0) for v in job.versions]
    rng = np.random.default_rng([dealing.seed % 2**63, dealing.first_deal, *numbers])
    form = np.log1p(numbers) + rng.gumbel(size=(dealing.games, dealing.seats))
    ranks = bytearray(((-form).argsort().argsort() + 1).astype(np.uint8).tobytes())
    real = _real_result(dealing.seats, dealing.laps)
    tallies = [replace(tally) for tally in real.tallies]
    fault = Fault(Verdict.FAILED_TO_START, "it did not start", 0)
    replay = real.replay.with_bots(
        [BotRecord(v.bot.name, fault if v.bot.name in broken else None) for v in job.versions]
    )
    settled = settle(ranks, tallies, replay.forfeits)
    return replace(real, replay=replay, ranks=settled, tallies=tallies)


def send_next(arena: Arena) -> queue.Job | None:
    with arena.db.write() as session:
        return heads.mark_next_as_sent(arena, session, JOB_KINDS)


def claim_next(arena: Arena) -> queue.Claim | None:
    """As the dispatcher and a task would between them."""
    job = send_next(arena)
    return queue.claim(arena, job, "made-up") if job else None


def finish(arena: Arena, claim: queue.Claim, broken: Collection[str] = ()) -> bool:
    job = load_match(arena, claim)
    return record_match(arena, claim, job, made_up_result(job, broken))


def finish_all(arena: Arena, most: int = 10**9, broken: Collection[str] = ()) -> int:
    done = 0
    while done < most and (claim := claim_next(arena)):
        done += finish(arena, claim, broken)
    return done
