"""`arena match` and `arena compare`: games on this machine, with no database."""

import shlex
import sys
from dataclasses import asdict, replace
from itertools import count, cycle, islice
from pathlib import Path
from typing import Annotated

import numpy as np
from typer import Argument, Option

from arena.cli import options
from arena.cli.local_bots import built, local_conditions
from arena.cli.output import emit, end_of, percent_range, progress, say, table
from arena.engine import Rules
from arena.errors import InputError
from arena.rating.intervals import win_rate_interval
from arena.rating.meeting import Meeting
from arena.rating.sequential import Finding, SequentialTest
from arena.referee.match import TABLES_AT_ONCE, Entrant, MatchResult
from arena.referee.parallel import play_in_parts
from arena.referee.summary import scores_of
from arena.replay.story import fault_in_words
from arena.replay.terms import Terms, deals_for, secret_seed
from arena.replay.wording import table_title
from arena.rulesets import load_rules

_MOST_GAMES = 5_000_000
_FIRST_PAIRS, _MOST_PAIRS = 400, 4000  # in one step of a comparison
_FINDINGS = {
    Finding.BETTER: "{new} is better than {old}",
    Finding.WORSE: "{new} is worse than {old}",
    Finding.NO_DIFFERENCE: "{new} and {old} do not differ beyond a margin of {margin:g}%",
    Finding.UNDECIDED: "It is undecided how {new} compares with {old}",
}


def seated(words: list[str], rules: Rules, seats: int | None, others: int = 0) -> list[str]:
    """With more seats than bots, the bots repeat. `others` sit there too."""
    given = len(words) + others
    rules.check_seats(given if seats is None else seats)
    if seats is not None and (seats < given or not words):
        raise InputError(f"{given} players do not fit {seats} seats")
    return list(islice(cycle(words), (seats or given) - others))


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
    no_sandbox: options.NoSandbox = False,
    as_json: options.AsJson = False,
) -> None:
    """Each deal is played from every seat, so the games round up to a multiple of the seats."""
    rule_set = load_rules(rules or "quick", changes or [])
    words = seated(bots, rule_set, seats, others=bool(attach))
    if replay and not replay.parent.is_dir():
        raise InputError(f"there is no folder {replay.parent} to keep the replay in")
    size = len(words) + bool(attach)
    terms = Terms(rule_set, size, secret_seed() if seed is None else seed, deals_for(games, size))
    conditions = replace(
        local_conditions(words, no_sandbox, bank, increment), tables_at_once=tables
    )
    with built(words, conditions) as entrants, progress("playing") as report:
        if attach:
            entrants.insert(0, Entrant("attached", attach))
        played = count(1)
        parts = 1 if attach else workers or 1
        result = play_in_parts(
            entrants, terms, conditions, parts, lambda: report(next(played), terms.games)
        )
    if replay:
        replay.write_bytes(result.replay.to_bytes())
    _tell_output_and_faults(result, replay, seed is None)
    scores = scores_of(result)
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
    view = {"games": terms.games, "rounds": result.rounds, "seconds": result.seconds}
    emit(
        as_json,
        view
        | {
            "sandboxed": result.sandboxed,
            "seed": str(terms.seed),
            "bots": [asdict(s) for s in scores],
        },
        f"{table_title(rule_set, size)}: {terms.games:,} games, {result.rounds:,} rounds in "
        f"{result.seconds:.1f} s, {'sandboxed' if result.sandboxed else 'not sandboxed'}\n"
        + table(
            ("bot", "wins", "won", "95% interval", "points", "played", "drawn", "verdict"), rows
        ),
    )


def _tell_output_and_faults(result: MatchResult, replay: Path | None, seed_was_drawn: bool) -> None:
    for index, (bot, spent) in enumerate(zip(result.replay.bots, result.spending, strict=True)):
        if bot.fault:
            say(
                fault_in_words(
                    result.replay, index, bot.name, shlex.quote(str(replay)) if replay else None
                )
            )
            seed = ["--seed", str(result.replay.terms.seed)] if seed_was_drawn else []
            say(f"  run it again: {shlex.join(['arena', *sys.argv[1:], *seed])}")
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
        float, Option(min=0.05, max=25, help="Points of win rate too few to matter.")
    ] = 1.0,
    seed: options.Seed = None,
    workers: options.Workers = None,
    bank: options.Bank = None,
    increment: options.Increment = None,
    no_sandbox: options.NoSandbox = False,
    as_json: options.AsJson = False,
) -> None:
    """Each answer is wrong at most 5% of the time."""
    rule_set = load_rules(rules or "quick", changes or [])
    words = [new, *seated([old], rule_set, seats, others=1)]
    size, secret = len(words), secret_seed() if seed is None else seed
    conditions = local_conditions(words, no_sandbox, bank, increment)
    test, wins = SequentialTest(margin / 100), np.zeros(0)
    finding = Finding.UNDECIDED
    with built(words, conditions) as entrants, progress("evidence") as report:
        while finding is Finding.UNDECIDED and (left := deals_for(games, size) - test.pairs):
            deals = min(left, _MOST_PAIRS, max(_FIRST_PAIRS, test.pairs // 2))
            terms = Terms(rule_set, size, secret, deals, first_deal=test.pairs)
            result = play_in_parts(entrants, terms, conditions, workers or 1, lambda: None)
            won = Meeting(0, tuple(range(size)), result.ranks).wins()
            test.add(0.5 + (won[:, 0] - won.mean(1)) / size)
            wins, finding = np.append(wins, won[:, 0]), test.finding
            say(f"{len(wins) * size:,} games: {entrants[0].name} has won {wins.mean() / size:.1%}")
            report(test.progress, 1)
            if any(bot.fault for bot in result.replay.bots):
                _tell_output_and_faults(result, None, seed is None)
                break
    interval = win_rate_interval(wins, np.full(len(wins), float(size)))
    view = {"decision": finding, "games": len(wins) * size, "win_rate": wins.mean() / size}
    sentence = _FINDINGS[finding].format(new=new, old=old, margin=margin)
    emit(
        as_json,
        view | {"interval": interval, "seed": str(secret)},
        f"{sentence}: it won {view['win_rate']:.1%} of {view['games']:,} games "
        f"({percent_range(interval)}).",
    )
