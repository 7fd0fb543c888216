"""Follows a tournament to its end, and prints what came of it."""

import time

from arena.api.client import Client
from arena.cli.connection import own_workers
from arena.cli.output import progress, say
from arena.cli.wording import show_standings
from arena.config.settings import load_settings
from arena.errors import ArenaError, UnavailableError
from arena.runtime.presence import is_served
from arena.service.views import Leaderboard, Tournament
from arena.store.states import TournamentState

_PATIENCE_SECONDS = 120  # for a server that has gone quiet


def follow(client: Client, number: int, as_json: bool, started_here: bool = True) -> None:
    latest = _wait(client, number, started_here)
    standings = client.get(Leaderboard, "GetLeaderboard", tournament_id=number)
    show_standings(standings, as_json, tournament=latest)
    _must_have_finished(latest)


def until_finished(client: Client, number: int) -> None:
    _must_have_finished(_wait(client, number, started_here=False))


def _wait(client: Client, number: int, started_here: bool) -> Tournament:
    """Ctrl-C cancels only a tournament that this command started and nobody else would play."""
    try:
        latest = _until_it_stops(client, number)
    except KeyboardInterrupt:
        if started_here and own_workers(client) and not is_served(load_settings()):
            client.call("CancelTournament", tournament_id=number)
            say(f"\nStopped. Go on with: arena tournament resume {number}")
        else:
            say(f"\nThe tournament is not cancelled. See it with: arena tournament watch {number}")
        raise
    for note in latest.notes:
        say(f"note: {note}")
    return latest


def _must_have_finished(latest: Tournament) -> None:
    if latest.state is not TournamentState.FINISHED:
        why = "was cancelled"
        if latest.state is TournamentState.STALLED:
            why = (
                f"has stalled: {latest.error or 'some of its jobs are parked (see `arena status`)'}"
            )
        raise ArenaError(
            f"tournament {latest.id} {why}; go on with: arena tournament resume {latest.id}"
        )


def _until_it_stops(client: Client, number: int) -> Tournament:
    latest, heard = client.get(Tournament, "GetTournament", tournament_id=number), time.monotonic()
    with progress("playing") as report:
        while latest.state is TournamentState.RUNNING:
            try:
                for latest in client.watch(number):
                    heard = time.monotonic()
                    report(latest.matches_done, latest.matches)
            except UnavailableError:
                if time.monotonic() - heard > _PATIENCE_SECONDS:
                    raise
                time.sleep(1)
    return latest
