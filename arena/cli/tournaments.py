"""`arena tournament`."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from typing import Annotated

from typer import Argument, Option, Typer

from arena.api.client import Client
from arena.cli import options
from arena.cli.bots import UPLOAD_NAME, packed
from arena.cli.connection import chosen_login, connect, is_embedded
from arena.cli.crew import usable_cores
from arena.cli.local_bots import local_conditions, require_start
from arena.cli.output import View, emit, progress, say, table
from arena.cli.views import show_standings, version_text
from arena.config.rulesets import load_rules, with_changes
from arena.config.settings import load_settings
from arena.errors import ArenaError, InputError, NotFoundError, UnavailableError
from arena.submission import intake
from arena.submission.bundled import HOUSE_BOTS
from arena.tournament.plan import Plan, estimate, plan_from_file, read_plan, schedule_for

tournament = Typer()
Number = Annotated[int, Argument(metavar="TOURNAMENT", min=1, help="Its number.")]
_PATIENCE_SECONDS = 120  # for a server that has gone quiet
_USUAL_PACE = 30e-6  # seconds per decision of a bot that has not been measured


@tournament.command()
def run(
    bots: Annotated[
        list[str] | None,
        Argument(
            metavar="[BOT...|FILE.toml]",
            help=f"{options.BOT_HELP} Or the NAME or NAME@VERSION of a submitted bot. None enters "
            "all active bots.",
        ),
    ] = None,
    name: Annotated[str | None, Option(help="Its title.")] = None,
    form: Annotated[
        str | None, Option("--format", help="round-robin (the default), gauntlet or swiss.")
    ] = None,
    rules: options.RulesName = None,
    changes: options.Changes = None,
    seats: options.Seats = None,
    games: Annotated[
        int | None, Option(help="For each group of bots, all legs together (2000).")
    ] = None,
    until_settled: Annotated[
        bool, Option("--until-settled", help="Play on between bots not yet told apart.")
    ] = False,
    budget: Annotated[
        int | None, Option(help="The most games in all (10 times the first pass).")
    ] = None,
    swiss_rounds: Annotated[
        int | None, Option(help="By default log2 of the field, plus 2.")
    ] = None,
    seed: options.Seed = None,
    bank: options.Bank = None,
    increment: options.Increment = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Only show matches, games and time.")
    ] = False,
    wait: Annotated[bool, Option(help="Follow it and print the table.")] = True,
    workers: options.Workers = None,
    no_sandbox: options.NoSandbox = False,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Submit the bots, play a tournament and print its table. Options override a file."""
    words = bots or []
    described = len(words) == 1 and words[0].lower().endswith(".toml")
    base = plan_from_file(intake.locate(words[0])) if described else Plan(bots=words)
    rule_set = with_changes(load_rules(rules) if rules else base.rules, changes or [])
    given: View = {
        "name": name,
        "format": form,
        "seats": seats,
        "games": games,
        "budget": budget,
        "seed": seed,
    }
    given |= {"until_settled": until_settled or None, "swiss_rounds": swiss_rounds, "bank": bank}
    overrides = {k: v for k, v in (given | {"increment": increment}).items() if v is not None}
    plan = read_plan(base.model_dump() | overrides).under(rule_set)
    uploads = {word: packed(word) for word in plan.bots if _is_local(word)}
    if plan.bots:
        # Refuses an impossible plan before anything is stored.
        schedule_for(plan, plan.bots)
    if uploads and not dry_run and not chosen_login(load_settings(), server).server:
        conditions = local_conditions(list(uploads), no_sandbox)
        for word in [word for word in uploads if not intake.house_bot(word)]:
            require_start(word, conditions)
    crew = workers or usable_cores()
    with connect(server, 0 if dry_run else crew, no_sandbox) as client:
        if dry_run:
            _show_estimate(client, plan, bool(uploads), crew, as_json)
            return
        created = start(client, plan, uploads)
        if wait:
            follow(client, created["id"], as_json)
        else:
            emit(
                as_json,
                {"tournament": created},
                f"See it with: arena tournament watch {created['id']}",
            )


def _is_local(word: str) -> bool:
    try:
        return bool(intake.locate(word))
    except NotFoundError:
        if "/" in word or word.lower().endswith((".py", ".zip", ".gz", ".tgz", ".toml")):
            raise
        return False


def _show_estimate(
    client: Client, plan: Plan, has_uploads: bool, workers: int, as_json: bool
) -> None:
    if has_uploads:
        field = range(len(plan.bots))
        guess: View = estimate(
            plan, *schedule_for(plan, field), [_USUAL_PACE] * len(field), workers
        )
    else:
        guess = client.call("CreateTournament", plan=plan.model_dump(), dry_run=True)["estimate"]
        if is_embedded(client):
            guess |= {"seconds": guess["seconds"] * guess["workers"] / workers, "workers": workers}
    seconds, at_most = guess["seconds"], "up to " * plan.until_settled
    duration = f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:,.0f} min"
    size = f"{guess['matches']:,} matches{' at first' * plan.until_settled}"
    cost = f"{at_most}roughly {duration} on {guess['workers']} workers"
    emit(as_json, guess, f"{size}, {at_most}{guess['games']:,} games, {cost}.")


def start(client: Client, plan: Plan, uploads: dict[str, tuple[str, bytes]]) -> View:
    """`uploads` holds the name and files of each bot that must be submitted first."""
    names: list[str] = []
    for word in plan.bots:
        if word not in uploads:
            client.call("ListVersions", bot=word.partition("@")[0], page_size=1)
            names.append(word)
            continue
        own = uploads[word][0]
        # A repeat gets a numbered name, and so does a file that is named like a house bot.
        taken = {*names, *(set(plan.bots) - set(uploads))}
        taken |= set() if intake.house_bot(word) else set(HOUSE_BOTS)
        spellings = (own if n == 1 else f"{own[:36]}-{n}" for n in count(1))
        names.append(next(spelling for spelling in spellings if spelling not in taken))

    def enter(word: str, name: str) -> str:
        if word not in uploads:
            return name
        version = client.submit(UPLOAD_NAME, name, uploads[word][1])
        if version["state"] != "done":
            raise ArenaError(version_text(version))
        if version["report"]["verdict"] == "failed_to_start":
            raise InputError(version_text(version))
        if not version["qualified"]:
            say(
                f"{version_text(version)}\nIt is entered all the same, and will forfeit where "
                "it fails."
            )
        return f"{name}@{version['number']}"

    if uploads:
        say(f"submitting and qualifying {', '.join(names)}")
    pool = ThreadPoolExecutor(16)
    try:
        entered = list(pool.map(enter, plan.bots, names))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    request = plan.model_dump() | {"bots": entered}
    created: View = client.call("CreateTournament", plan=request)["tournament"]
    say(
        f"tournament {created['id']}: {created['matches']:,} matches, seed hash "
        f"{created['seed_hash']}"
    )
    return created


def follow(client: Client, number: int, as_json: bool) -> None:
    try:
        latest = _until_it_stops(client, number)
    except KeyboardInterrupt:
        if is_embedded(client):  # nobody would be left to play it
            client.call("CancelTournament", tournament_id=number)
            say(f"\nStopped. Go on with: arena tournament resume {number}")
        raise
    leaderboard = client.call("GetLeaderboard", tournament_id=number)["leaderboard"]
    show_standings(leaderboard, as_json, tournament=latest)
    if latest["state"] != "finished":
        parked = latest["matches_parked"]
        why = f"has {parked} parked matches (see `arena status`)" if parked else "was cancelled"
        raise ArenaError(f"tournament {number} {why}; go on with: arena tournament resume {number}")


def _until_it_stops(client: Client, number: int) -> View:
    latest, heard = (
        client.call("GetTournament", tournament_id=number)["tournament"],
        time.monotonic(),
    )
    with progress("playing") as report:
        while latest["state"] == "running":
            try:
                for update in client.stream("WatchTournament", tournament_id=number):
                    latest, heard = update["tournament"], time.monotonic()
                    report(latest["matches_done"], latest["matches"])
            except UnavailableError:
                if time.monotonic() - heard > _PATIENCE_SECONDS:
                    raise
                time.sleep(1)
    return dict(latest)


@tournament.command()
def watch(
    number: Number,
    workers: options.Workers = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Follow a tournament to its end and print its table."""
    with connect(server, workers or usable_cores()) as client:
        follow(client, number, as_json)


@tournament.command()
def resume(
    number: Number,
    workers: options.Workers = None,
    server: options.Server = None,
    as_json: options.AsJson = False,
) -> None:
    """Go on with a cancelled tournament, and retry its parked matches."""
    with connect(server, workers or usable_cores()) as client:
        view = client.call("ResumeTournament", tournament_id=number)
        if is_embedded(client):
            follow(client, number, as_json)
        else:
            emit(as_json, view, f"Resumed. See it with: arena tournament watch {number}")


@tournament.command()
def cancel(number: Number, server: options.Server = None, as_json: options.AsJson = False) -> None:
    """Stop a tournament. Its results so far are kept."""
    with connect(server) as client:
        emit(
            as_json,
            client.call("CancelTournament", tournament_id=number),
            f"Tournament {number} is cancelled.",
        )


def _overview(tournaments: list[View]) -> str:
    rows = [
        (str(t["id"]), t["name"], t["state"], t["matches_done"], t["matches"], t["matches_parked"])
        for t in tournaments
    ]
    return table(
        ("#", "name", "state", "played", "matches", "parked"), rows, "There are no tournaments yet."
    )


@tournament.command()
def show(number: Number, server: options.Server = None, as_json: options.AsJson = False) -> None:
    """Show a tournament's progress and seed."""
    with connect(server) as client:
        found = client.call("GetTournament", tournament_id=number)["tournament"]
    seed = f"seed hash: {found['seed_hash']}\nseed: {found['seed'] or 'secret until the end'}"
    emit(as_json, {"tournament": found}, f"{_overview([found])}\n{seed}")


@tournament.command("list")
def list_tournaments(
    limit: options.Limit = 50, server: options.Server = None, as_json: options.AsJson = False
) -> None:
    """List tournaments, newest first."""
    with connect(server) as client:
        found = list(islice(client.every("ListTournaments", "tournaments"), limit))
    emit(as_json, {"tournaments": found}, _overview(found))
