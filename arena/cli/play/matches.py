"""`arena match` and `arena compare`: games on this machine, with no database."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import count, cycle, islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from arena.analysis.findings import MoveCost
from arena.cli import options
from arena.cli.bots.local_bots import built, local_conditions
from arena.cli.output import columns, emit, end_of, percent_range, progress, say
from arena.cli.play.figures import figures_lines, move_costs, with_costs
from arena.cli.play.going_on import can_go_on, session_for
from arena.cli.stopping import STOPPED
from arena.config.rulesets import load_rules
from arena.engine import Rules
from arena.errors import ArenaError, InputError
from arena.files import must_have_a_folder, write_whole
from arena.rating.sequential import Finding
from arena.referee.comparison import FINDINGS, compare_bots
from arena.referee.match import TABLES_AT_ONCE, Conditions, MatchResult, Player
from arena.referee.parallel import play_in_parts
from arena.referee.summary import BotScore, scores_of
from arena.replay.dealing import Dealing
from arena.replay.file import Replay
from arena.replay.story import fault_in_words
from arena.replay.wording import rules_title
from arena.sandbox.system import command_line

_MOST_GAMES = 5_000_000


def seated(words: list[str], rules: Rules, seats: int | None, others: int = 0) -> list[str]:
    """With more seats than bots, the bots repeat. `others` sit there too."""
    given = len(words) + others
    rules.check_seats(given if seats is None else seats)
    if seats is not None and (seats < given or not words):
        raise InputError(f"{given} players do not fit {seats} seats")
    return list(islice(cycle(words), (seats or given) - others))


def play_here(
    words: list[str],
    dealing: Dealing,
    conditions: Conditions,
    seed_was_drawn: bool,
    workers: int = 1,
    attach: str | None = None,
) -> MatchResult:
    """Slow players get fresh deals, since each leg of a mirror would wait for its longest game."""
    if conditions.time_control.move_seconds:
        dealing = Dealing.fresh(dealing.rules, dealing.seats, dealing.seed, dealing.laps)
    with (
        built(words, conditions) as players,
        session_for(players, dealing, conditions, seed_was_drawn) as session,
        progress("playing") as report,
    ):
        if attach:
            players.insert(0, Player("attached", attach))
        played, parts = count(1), 1 if attach else workers
        result = play_in_parts(
            players,
            session.dealing,
            session.conditions,
            parts,
            lambda: report(next(played), dealing.games),
        )
        session.keep(result.replay)
    return result


def games_without_faults(
    words: list[str], dealing: Dealing, conditions: Conditions, seed_was_drawn: bool, otherwise: str
) -> Replay:
    result = play_here(words, dealing, conditions, seed_was_drawn)
    if result.replay.forfeits:
        tell_output_and_faults(result, conditions, seed_was_drawn)
        raise ArenaError(f"a bot forfeited, so {otherwise}")
    return result.replay


def match(
    bots: Annotated[list[str], Argument(metavar="BOT...", help=options.BOT_HELP)],
    rules: options.RulesName = None,
    changes: options.Changes = None,
    seats: options.Seats = None,
    games: Annotated[int, Option(min=1, max=_MOST_GAMES, help="All legs together.")] = 2000,
    seed: options.Seed = None,
    workers: options.Workers = None,
    replay: Annotated[
        Path | None, Option(metavar="FILE", dir_okay=False, help="Keep the replay.")
    ] = None,
    attach: Annotated[
        str | None, Option(metavar="ADDRESS", help="Seat a running bot first, with no clock.")
    ] = None,
    tables: Annotated[int, Option(min=1, max=4096, help="Games in play at once.")] = TABLES_AT_ONCE,
    bank: options.Bank = None,
    increment: options.Increment = None,
    move_seconds: options.MoveSeconds = None,
    no_sandbox: options.NoSandbox = False,
    as_json: options.AsJson = False,
) -> None:
    """Each deal is played from every seat, so the games round up to a multiple of the seats.

    With --move-seconds every game has new cards, and the same command goes on after a stop.
    """
    rule_set = load_rules(rules or "quick", changes or [])
    words = seated(bots, rule_set, seats, others=bool(attach))
    must_have_a_folder(replay)
    dealing = Dealing.of_games(rule_set, len(words) + bool(attach), games, seed)
    conditions = local_conditions(
        words, no_sandbox, None, move_seconds, bank=bank, increment=increment
    )
    conditions = replace(conditions, tables_at_once=tables)
    result = play_here(words, dealing, conditions, seed is None, workers or 1, attach)
    if replay:
        write_whole(replay, result.replay.to_bytes())
    tell_output_and_faults(result, conditions, seed is None, replay)
    costs = []
    if conditions.time_control.move_seconds:
        costs = move_costs([result.replay], [[place] for place in range(dealing.seats)])
    show_match(
        result.replay.dealing,
        scores_of(result),
        result.rounds,
        result.seconds,
        result.sandboxed,
        as_json,
        costs,
    )


def show_match(
    dealing: Dealing,
    scores: list[BotScore],
    rounds: int,
    seconds: float,
    sandboxed: bool,
    as_json: bool,
    costs: Sequence[MoveCost | None] = (),
    **more: object,
) -> None:
    headings = "bot", "wins", "won", "95% interval", "card points", "played", "drawn", "verdict"
    rows = [
        (
            s.name,
            s.wins,
            f"{s.win_rate:.1%}",
            percent_range(s.interval),
            s.points,
            s.cards_played,
            s.cards_drawn,
            s.verdict,
        )
        for s in scores
    ]
    view = {"games": dealing.games, "rounds": rounds, "seconds": seconds, "sandboxed": sandboxed}
    bots = with_costs(list(map(asdict, scores)), costs)
    emit(
        as_json,
        view | {"seed": str(dealing.seed), "bots": bots} | more,
        f"{rules_title(dealing.rules, dealing.seats)}: {dealing.games:,} games, {rounds:,} rounds "
        f"in {seconds:.1f} s, {'sandboxed' if sandboxed else 'not sandboxed'}\n"
        + "\n".join([columns(headings, rows), *figures_lines(bots)]),
    )


def tell_output_and_faults(
    result: MatchResult, conditions: Conditions, seed_was_drawn: bool, replay: Path | None = None
) -> None:
    """Print what each bot printed, and for a forfeit the command that plays the same cards."""
    again = ["arena", *sys.argv[1:]]
    if seed_was_drawn and not can_go_on(conditions, result.replay):
        again += ["--seed", str(result.replay.dealing.seed)]
    for index, (bot, spent) in enumerate(zip(result.replay.bots, result.spending, strict=True)):
        if bot.fault:
            say(
                fault_in_words(
                    result.replay, index, bot.name, command_line([replay]) if replay else None
                )
            )
            say(f"  run it again: {command_line(again)}")
        if spent.output.strip():
            heading = "  the end of its output" if bot.fault else f"{bot.name} printed"
            say(f"{heading}:\n{end_of(spent.output)}")


def compare(
    new: Annotated[str, Argument(help=options.BOT_HELP)],
    old: Annotated[str, Argument(help="The bot to beat. It fills every other seat.")],
    rules: options.RulesName = None,
    changes: options.Changes = None,
    seats: options.Seats = None,
    games: Annotated[int, Option(min=1, help="Give up after this many.")] = 200_000,
    margin: Annotated[
        float, Option(min=0.05, max=25, help="An edge, in wins in 100 games, too small to matter.")
    ] = 1.0,
    seed: options.Seed = None,
    workers: options.Workers = None,
    bank: options.Bank = None,
    increment: options.Increment = None,
    move_seconds: options.MoveSeconds = None,
    no_sandbox: options.NoSandbox = False,
    as_json: options.AsJson = False,
) -> None:
    """Each answer is wrong at most 5% of the time."""
    rule_set = load_rules(rules or "quick", changes or [])
    words = [new, *seated([old], rule_set, seats, others=1)]
    dealing = Dealing.of_games(rule_set, len(words), games, seed)
    conditions = local_conditions(
        words, no_sandbox, None, move_seconds, bank=bank, increment=increment
    )
    so_far, was_stopped, paid_for = None, False, list[Replay]()
    counters = [Counter[str](), Counter[str]()]
    try:
        with (
            built(words, conditions) as players,
            session_for(players, dealing, conditions, seed is None) as session,
            progress("evidence") as report,
        ):
            dealing, conditions = session.dealing, session.conditions
            for so_far in compare_bots(players, dealing, conditions, workers or 1, margin / 100):
                session.keep(so_far.latest.replay)
                if conditions.logbook:
                    paid_for.append(so_far.latest.replay)
                for place, bot in enumerate(so_far.latest.replay.bots):
                    counters[min(place, 1)].update(bot.counters)
                if so_far.finding is not Finding.FAULT:
                    say(f"{so_far.games:,} games: {players[0].name} has won {so_far.win_rate:.1%}")
                    report(so_far.progress, 1)
    except KeyboardInterrupt:
        was_stopped = True
    if not so_far:
        raise Exit(STOPPED)
    faults = [
        {"name": score.name, "verdict": score.verdict, "message": score.fault}
        for score in scores_of(so_far.latest)
        if score.fault
    ]
    if faults:
        tell_output_and_faults(so_far.latest, conditions, seed is None)
    culprits = " and ".join(dict.fromkeys(fault["name"] for fault in faults))
    text = FINDINGS[so_far.finding].format(new=new, old=old, margin=margin, culprits=culprits)
    if not faults:
        text += f": it won {so_far.win_rate:.1%} of {so_far.games:,} games"
        text += f" ({percent_range(so_far.interval)})"
    bots = [
        {"name": name, "counters": dict(sums)}
        for name, sums in zip((new, old), counters, strict=True)
    ]
    bots = with_costs(bots, move_costs(paid_for, [[0], range(1, dealing.seats)]))
    view = {"decision": so_far.finding, "games": so_far.games, "win_rate": so_far.win_rate}
    more = {"interval": so_far.interval, "seed": str(dealing.seed), "faults": faults, "bots": bots}
    emit(as_json, view | more, "\n".join([f"{text}.", *figures_lines(bots)]))
    raise Exit(STOPPED if was_stopped else 0)
