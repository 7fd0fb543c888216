"""`arena tournament`."""

from functools import partial
from itertools import islice
from typing import Annotated

from typer import Argument, Option, Typer

from arena.calls.messages import CreateTournamentResponse, Tournament
from arena.cli import options
from arena.cli.asking import after_asking
from arena.cli.bots.local_bots import move_seconds_for, require_starts
from arena.cli.connection import LocalClient, Play, chosen_login, connect
from arena.cli.output import columns, emit, say
from arena.cli.play import entering
from arena.cli.play.following import follow
from arena.cli.wording import bracket_text
from arena.config.rulesets import rules_overridden
from arena.config.settings import load_settings
from arena.replay.wording import terms_title
from arena.runtime.presence import is_served
from arena.sandbox.system import usable_cores
from arena.submission import intake
from arena.tournament.plan import Plan, must_fill, plan_from_file, read_plan

tournament = Typer()
Number = Annotated[int, Argument(metavar="TOURNAMENT", min=1, help="Its number.")]


@tournament.command()
def run(
    bots: Annotated[
        list[str] | None,
        Argument(
            metavar="[BOT...|FILE.toml]",
            help=f"{options.BOT_HELP} Or a stored [TEAM/]NAME[@VERSION]. None enters "
            "all active bots.",
        ),
    ] = None,
    name: Annotated[str | None, Option(help="Its title.")] = None,
    form: Annotated[
        str | None,
        Option("--format", help="round-robin (the default), gauntlet, swiss or knockout."),
    ] = None,
    rules: options.RulesName = None,
    changes: options.Changes = None,
    seats: options.Seats = None,
    games: Annotated[int | None, Option(help="For each group of bots (2000).")] = None,
    until_settled: Annotated[
        bool, Option("--until-settled", help="Play on between bots not yet told apart.")
    ] = False,
    budget: Annotated[
        int | None, Option(help="The most games in all (10 times the first pass).")
    ] = None,
    swiss_rounds: Annotated[
        int | None, Option(help="By default log2 of the field, plus 2.")
    ] = None,
    minutes: Annotated[
        float | None, Option(help="Fit it to this much time, with all the contest's workers.")
    ] = None,
    teams_only: Annotated[bool, Option("--teams-only", help="Leave out the house bots.")] = False,
    stage: Annotated[
        bool, Option("--stage", help="Keep the results secret, to reveal them on the stage.")
    ] = False,
    division: Annotated[
        str | None, Option(metavar="NAME", help="Only this division's teams.")
    ] = None,
    seed: options.Seed = None,
    bank: options.Bank = None,
    increment: options.Increment = None,
    move_seconds: options.MoveSeconds = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Only show matches, games and time.")
    ] = False,
    wait: Annotated[bool, Option(help="Follow it and print the standings.")] = True,
    workers: options.Workers = None,
    no_sandbox: options.NoSandbox = False,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Submit the bots, play a tournament and print its standings.

    Options override a file, and terms that neither sets are the contest's.
    """
    flags = {name: value for name, value in locals().items() if name in Plan.model_fields}
    flags |= {"bots": None, "format": form}
    words = bots or []
    described = len(words) == 1 and words[0].lower().endswith(".toml")
    base = plan_from_file(intake.locate(words[0])) if described else read_plan({"bots": words})
    given = {key: value for key, value in flags.items() if value is not None and value is not False}
    values = base.model_dump() | given
    plan = read_plan(rules_overridden(values, rules, changes or []))
    uploads = entering.uploads_for(plan)
    if limit := move_seconds_for(list(uploads), no_sandbox, plan.move_seconds):
        plan = read_plan(plan.model_dump() | {"move_seconds": limit})
    if plan.bots and plan.seats is not None:
        must_fill(plan.seats, len(plan.bots))
    settings = load_settings()
    # Elsewhere the terms are not known yet, and under them a bot might start that would not here.
    elsewhere = (
        contest or settings.contest or chosen_login(settings, server).server or is_served(settings)
    )
    if uploads and not (dry_run or elsewhere):
        require_starts(list(uploads), no_sandbox, plan.move_seconds)
    play = Play() if dry_run else Play(usable_cores(), workers, no_sandbox, list(uploads))
    with connect(server, contest, play) as client:
        if dry_run:
            is_alone = isinstance(client, LocalClient) and not is_served(settings)
            workers = workers or (usable_cores() if is_alone else 0)
            _show_estimate(entering.dry_run(client, plan, uploads, workers), as_json)
            return
        created = entering.start(client, plan, uploads)
        if wait:
            follow(client, created.id, as_json)
        else:
            emit(
                as_json,
                {"tournament": created},
                f"See it with: arena tournament watch {created.id}",
            )


def _show_estimate(planned: CreateTournamentResponse, as_json: bool) -> None:
    guess = planned.estimate
    for warning in planned.warnings:
        say(f"note: {warning}")
    duration = f"{guess.seconds:.0f} s" if guess.seconds < 120 else f"{guess.seconds / 60:,.0f} min"
    size = f"{guess.matches:,} matches planned, up to {guess.games:,} games"
    emit(as_json, guess, f"{size}, roughly {duration} on {guess.workers} workers.")


@tournament.command()
def watch(
    number: Number,
    workers: options.Workers = None,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Follow a tournament to its end and print its standings. Ctrl-C leaves it as it is."""
    with connect(server, contest, Play(usable_cores(), workers)) as client:
        follow(client, number, as_json, started_here=False)


@tournament.command()
def resume(
    number: Number,
    workers: options.Workers = None,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Go on with a cancelled or stalled tournament, and retry its parked jobs."""
    with connect(server, contest, Play(usable_cores(), workers)) as client:
        view = client.resume_tournament(tournament_id=number)
        if isinstance(client, LocalClient):
            follow(client, number, as_json)
        else:
            emit(
                as_json,
                {"tournament": view},
                f"Resumed. See it with: arena tournament watch {number}",
            )


@tournament.command()
def cancel(
    number: Number,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Stop a tournament. Its results so far are kept."""
    with connect(server, contest) as client:
        view = client.cancel_tournament(tournament_id=number)
    emit(as_json, {"tournament": view}, f"Tournament {number} is cancelled.")


@tournament.command()
def reveal(
    number: Number,
    yes: options.Yes = False,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Show a sealed tournament's results to everyone, without the stage."""
    with connect(server, contest) as client:
        view = after_asking(partial(client.reveal_tournament, tournament_id=number), yes, as_json)
    emit(as_json, {"tournament": view}, f"Everyone can now see the results of {view.name}.")


def _state_of(tournament: Tournament) -> str:
    remarks = {
        f"waiting for {tournament.waiting_for} uploads": tournament.waiting_for,
        "sealed": tournament.sealed,
        "the contest's result": tournament.is_result,
    }
    return ", ".join([tournament.state, *(remark for remark, holds in remarks.items() if holds)])


def _overview(tournaments: list[Tournament]) -> str:
    rows = [
        (
            str(t.id),
            t.name,
            _state_of(t),
            t.matches_done,
            t.matches,
            t.matches_parked,
        )
        for t in tournaments
    ]
    return columns(
        ("#", "name", "state", "played", "matches", "parked"), rows, "There are no tournaments yet."
    )


@tournament.command()
def show(
    number: Number,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Show a tournament's progress and seed."""
    with connect(server, contest) as client:
        found = client.get_tournament(tournament_id=number)
    lines = [
        _overview([found]),
        f"terms: {terms_title(found.terms)}",
        f"seed hash: {found.seed_hash}",
        f"seed: {found.seed or 'secret until the end'}",
        *found.notes,
        "" if found.sealed else bracket_text(found),
        *(f"{bot.label} is disqualified." for bot in found.entrants if bot.disqualified),
        found.error and f"It cannot go on: {found.error}",
    ]
    emit(as_json, {"tournament": found}, "\n".join(filter(None, lines)))


@tournament.command("list")
def list_tournaments(
    limit: options.Limit = 50,
    contest: options.Contest = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """List tournaments, newest first."""
    with connect(server, contest) as client:
        found = list(islice(client.all_tournaments(), limit))
    emit(as_json, {"tournaments": found}, _overview(found))
