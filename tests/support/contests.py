"""Shortcuts for tests of the service layer."""

from arena.service import accounts, boards, queue, submissions, tournaments
from arena.service.shift import Shift
from benchmarks.contest import finish_all


def organiser(arena):
    return accounts.built_in(arena, accounts.LOCAL)


def participant(arena, name):
    return accounts.identify(
        arena, accounts.add_user(arena, organiser(arena), name, False)["token"]
    )


def upload(arena, caller, source, name="mine"):
    return submissions.submit(arena, caller, f"{name}.py", "", [source.encode()])


def work(arena):
    """Does all waiting jobs for real, as a worker would."""
    shift = Shift(arena)
    try:
        return shift.work()
    finally:
        shift.end()


def create(arena, **plan):
    plan = {"games": 40, "seed": "1"} | plan
    return tournaments.create(arena, organiser(arena), plan)["tournament"]["id"]


def play_out(arena, number):
    while tournaments.get(arena, number)["state"] == "running":
        finish_all(arena)
        tournaments.advance_all(arena)
    return table(arena, number)


def table(arena, number=0):
    return boards.leaderboard(arena, tournament_id=number)["standings"]


def report_in(arena, workers):
    for number in range(workers):
        queue.heartbeat(arena, f"worker-{number}", False, None)
