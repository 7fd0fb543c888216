"""A stored contest whose matches are made up, for measuring and testing all that is not play."""

from dataclasses import replace
from functools import cache

import numpy as np
from sqlalchemy import select

from arena.engine import Rules
from arena.local import load_bot
from arena.referee.match import Conditions, MatchResult, Player, play_match
from arena.replay.dealing import Dealing
from arena.replay.results import settle
from arena.service import jobs, queue, rerating
from arena.service.context import Arena
from arena.service.submissions import store_archive
from arena.store.models import Bot, JobState, User, Version


def add_bots(arena: Arena, count: int) -> list[str]:
    """Qualified bots with no code, each with an owner of its own."""
    with arena.db.write() as session:
        store_archive(session, "none", b"")
        first = len(session.scalars(select(Bot.id)).all())
        names = [f"bot-{number}" for number in range(first, first + count)]
        for name in names:
            bot = Bot(name=name, owner=User(name=f"owner-of-{name}"), active_number=1)
            version = Version(bot=bot, number=1, source="none", built="none", trusted=True)
            version.state, version.qualified, version.submitted_at = JobState.DONE, True, 1
            session.add(version)
        rerating.field_changed(session)
    return names


@cache
def _real_result(seats: int, deals: int) -> MatchResult:
    players = [Player("first", load_bot("first"))] * seats
    return play_match(players, Dealing(Rules(), seats, 0, deals), Conditions())


def made_up_result(job: jobs.Assignment) -> MatchResult:
    """A real replay with invented ranks, in which bots with higher numbers tend to win."""
    dealing, numbers = job.dealing, [int(bot.name.rpartition("-")[2]) for bot in job.seated]
    rng = np.random.default_rng([dealing.seed % 2**63, dealing.first_deal, *numbers])
    form = np.log1p(numbers) + rng.gumbel(size=(dealing.games, dealing.seats))
    ranks = bytearray(((-form).argsort().argsort() + 1).astype(np.uint8).tobytes())
    real = _real_result(dealing.seats, dealing.deals)
    tallies = [replace(tally) for tally in real.tallies]
    return replace(real, ranks=settle(ranks, tallies, []), tallies=tallies)


def finish(arena: Arena, claim: queue.Claim) -> bool:
    job = jobs.load_match(arena, claim)
    return jobs.record_match(arena, claim, job.seated, made_up_result(job))


def finish_all(arena: Arena, most: int = 10**9) -> int:
    done = 0
    while done < most and (claim := queue.claim(arena)):
        done += finish(arena, claim)
    return done
