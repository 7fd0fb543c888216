"""Follows an upload or a tournament to its end, and prints what came of it."""

import time
from datetime import datetime

from arena.api.client import Client
from arena.calls.enums import JobState, TournamentState
from arena.calls.messages import Tournament, Version
from arena.cli.connection import own_workers
from arena.cli.output import progress, say, show
from arena.cli.play.figures import figures_lines
from arena.cli.wording import bracket_text, show_standings
from arena.config.settings import load_settings
from arena.errors import ArenaError, UnavailableError
from arena.export.layout import counters_by_bot
from arena.runtime.presence import is_served

_PATIENCE_SECONDS = 40  # for a server that has gone quiet


def follow(client: Client, number: int, as_json: bool, started_here: bool = True) -> None:
    latest = _wait(client, number, started_here)
    standings = client.get_leaderboard(tournament_id=number)
    if latest.sealed and not as_json:  # this terminal may be on the projector
        show(
            f"Its results are sealed. The stage is at /tournaments/{number}/stage on the site, "
            f"and the staff can look first with: arena leaderboard --tournament {number}"
        )
    else:
        if latest.bracket and not as_json:
            show(f"{bracket_text(latest)}\n")
        show_standings(standings, as_json, tournament=latest)
        if latest.terms.move_seconds and not as_json:
            _show_counters(client, number)
    _must_have_finished(latest)


def _show_counters(client: Client, number: int) -> None:
    matches = client.all_matches(tournament_id=number)
    sums = counters_by_bot(match.model_dump() for match in matches)
    for line in figures_lines({"name": name, "counters": sums[name]} for name in sums):
        show(line)
    show(f"For a paper, with what the moves cost: arena export {number} --out FOLDER")


def until_tested(client: Client, sent: Version) -> Version:
    version, told_at = sent, 0.0
    if version.state in (JobState.PENDING, JobState.RUNNING):
        for version in client.watch_version(
            bot=sent.full_name, number=sent.number, contest=sent.contest
        ):
            if version.queue_place > 1 and time.monotonic() > told_at + 5:
                told_at = time.monotonic()
                say(f"it is stored, and is number {version.queue_place} in the queue")
    return version


def until_finished(client: Client, number: int) -> None:
    _must_have_finished(_wait(client, number, started_here=False))


def _wait(client: Client, number: int, started_here: bool) -> Tournament:
    """Ctrl-C cancels only a tournament that this command started and nobody else would play."""
    try:
        latest = _until_it_stops(client, number)
    except KeyboardInterrupt:
        if started_here and own_workers(client) and not is_served(load_settings()):
            client.cancel_tournament(tournament_id=number)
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
    latest, lost_at = client.get_tournament(tournament_id=number), None
    with progress("playing") as report:
        while latest.state is TournamentState.RUNNING:
            try:
                for latest in client.watch_tournament(tournament_id=number):
                    lost_at = None
                    report(*_how_far(latest))
            except UnavailableError as error:
                if own_workers(client) or (
                    lost_at and time.monotonic() > lost_at + _PATIENCE_SECONDS
                ):
                    raise
                if not lost_at:
                    say(f"note: {error}; trying again for {_PATIENCE_SECONDS} s")
                    lost_at = time.monotonic()
                time.sleep(1)
    return latest


def _how_far(tournament: Tournament) -> tuple[float, float]:
    if not tournament.ends_at:
        return tournament.matches_done, tournament.matches
    seconds = 60 * tournament.minutes
    left = datetime.fromisoformat(tournament.ends_at).timestamp() - time.time()
    return min(seconds, max(0, seconds - left)), seconds
