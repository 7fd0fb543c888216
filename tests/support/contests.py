"""Shortcuts for tests of the service layer."""

import tempfile
from functools import cache
from pathlib import Path

from arena.config.contest import ContestSettings
from arena.config.settings import Settings
from arena.referee.report import Report
from arena.replay.verdict import Verdict
from arena.runtime import jobs, queue, stages
from arena.runtime.worker import Worker
from arena.service.bots import submissions
from arena.service.contests import contests
from arena.service.contests.opening import open_arena
from arena.service.context import ANYONE
from arena.service.people import accounts, members
from arena.service.people.accounts import Details
from arena.service.play import boards, rerating, tournaments
from arena.service.scope import Call
from arena.store.models import Probe, Version
from arena.tournament.plan import read_plan
from benchmarks.contest import as_organiser as organiser
from benchmarks.contest import finish


@cache
def _empty_database():
    with tempfile.TemporaryDirectory() as home:
        open_arena(Settings(home=home)).close()
        return Path(home, "arena.db").read_bytes()


def sqlite_arena(home):
    (home / "arena.db").write_bytes(_empty_database())
    return open_arena(Settings(home=home))


def visitor(arena, contest=""):
    return Call(arena, ANYONE, contest)


def member(arena, name, role=None, contest="", team="", **details):
    place = members.Place(role=role, team=team)
    token = members.add_user(organiser(arena, contest), name, Details(**details), place).token
    return Call(arena, accounts.identify(arena, token), contest)


def signed_in(arena, name, contest=""):
    token = accounts.rotate_token(organiser(arena), name)
    return Call(arena, accounts.identify(arena, token), contest)


def new_contest(arena, slug, **settings):
    return contests.create(organiser(arena, slug), ContestSettings(house_bots=False, **settings))


def edit(arena, contest="", **settings):
    return contests.edit(organiser(arena, contest), ContestSettings(**settings))


def upload(call, source="pass", name="mine", **more):
    return submissions.submit(call, submissions.Submission(f"{name}.py", [source.encode()], **more))


def work(arena):
    """Does all waiting jobs for real, as a worker would."""
    worker = Worker(arena)
    try:
        return worker.work()
    finally:
        worker.end()


def pretend(arena, claim, passes=True):
    """Records a made-up result for a job."""
    if claim.kind is Probe:
        with arena.db.write() as session:
            return bool(session.scalar(claim.if_still_held().values(state="done", lease=None)))
    if claim.kind is not Version:
        return finish(arena, claim)
    with arena.db.read() as session:
        source = session.get(Version, claim.id).source
    report = Report(0, 0, True, Verdict.OK if passes else Verdict.CRASH)
    return jobs.record_report(arena, claim, report, source)


def pretend_all(arena, passes=True):
    done = sum(pretend(arena, claim, passes) for claim in iter(lambda: queue.claim(arena), None))
    rerating.refresh_all(arena)
    return done


def create(arena, contest="", **plan):
    plan = read_plan({"games": 40, "seed": "1"} | plan)
    return tournaments.create(organiser(arena, contest), plan).tournament.id


def tournament(arena, number):
    return tournaments.get(organiser(arena), number)


def play_out(arena, number):
    while tournament(arena, number).state == "running":
        pretend_all(arena)
        stages.advance_all(arena)
    return standings(arena, number)


def standings(arena, number=0, contest=""):
    return boards.leaderboard(organiser(arena, contest), tournament_id=number).standings


def entries_of(arena, contest=""):
    return {f"{row.owner}/{row.name}": row.version for row in standings(arena, contest=contest)}


def report_in(arena, workers):
    for number in range(workers):
        queue.heartbeat(arena, f"worker-{number}", False, None)
