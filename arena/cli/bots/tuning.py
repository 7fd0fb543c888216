"""`arena tune`."""

from typing import Annotated

from typer import Exit, Option

from arena.cli import options
from arena.cli.bots.local_bots import built, local_conditions, spare_cores
from arena.cli.output import columns, emit, progress, say
from arena.cli.play.matches import seated, tell_output_and_faults
from arena.cli.stopping import STOPPED
from arena.config.rulesets import load_rules
from arena.config.settings import load_settings
from arena.errors import InputError
from arena.referee.journal import Journal
from arena.replay.dealing import Dealing, secret_seed
from arena.sandbox.spec import Program
from arena.sandbox.system import command_line
from arena.submission.parameters import Values, checked, declared_by, split_word, word_for


def tune(
    bot: options.BotWord,
    against: options.Against = "counter",
    trials: Annotated[int, Option(min=2, max=5000, help="Sets of values to try.")] = 60,
    games: Annotated[int, Option(min=2, max=200_000, help="For each of them.")] = 2000,
    rules: options.RulesName = None,
    changes: options.Changes = None,
    seats: options.Seats = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    bank: options.Bank = None,
    increment: options.Increment = None,
    no_sandbox: options.NoSandbox = False,
    as_json: options.AsJson = False,
) -> None:
    """The winner is confirmed on fresh deals. BOT:name=value holds a parameter still.

    After Ctrl-C, the same command goes on from where it was.
    """
    from arena.referee import tuning  # Optuna is slow to load

    rule_set, (word, typed) = load_rules(rules or "quick", changes or []), split_word(bot)
    words = [word, *seated([against], rule_set, seats, others=1)]
    conditions = local_conditions(words, no_sandbox, bank=bank, increment=increment)
    if conditions.time_control.move_seconds:
        raise InputError("tuning takes over 100,000 games, which is too many for a language model")
    with built(words, conditions) as players, progress("tuning") as report:
        assert isinstance(players[0].bot, Program)
        ranges = declared_by(players[0].bot, conditions.policy)
        fixed = checked(typed, ranges)
        if not (ranges := {name: span for name, span in ranges.items() if name not in fixed}):
            raise InputError(
                f'{word} has no parameter to tune; declare one as in parameter("risk", 1.0, 0, 5), '
                "from arena.sdk, or under [parameters] in its bot.toml"
            )
        task = rule_set, games, seed, fixed, conditions.time_control
        journal = Journal(load_settings().home / "tuning", players, task, secret_seed(seed))
        if journal.matches:
            say(f"going on from the {len(journal.matches)} matches of an earlier run")
        dealing = Dealing.of_games(rule_set, len(words), games, journal.seed)
        best = ""

        def tell(done: float, total: float, values: Values, win_rate: float) -> None:
            nonlocal best
            best = f"{word_for(word, {**fixed, **values})} won {win_rate:.1%}"
            report(done, total, best)

        matches = tuning.Matches(players, dealing, conditions, fixed, journal)
        try:
            found = tuning.tune(matches, ranges, trials, workers or spare_cores(), tell)
        except KeyboardInterrupt:
            if best:
                say(f"stopped. So far {best}, though the best of many is partly lucky.")
                say("Run the same command again to go on.")
            raise Exit(STOPPED) from None
        journal.delete()
    if found.fault:
        tell_output_and_faults(found.fault, conditions, seed is None)
        say("note: a bot forfeited with some values, which then counted as losing every game")
    values, (low, high) = {**fixed, **found.values}, found.interval
    rows = [(name, f"{span.default:g}", f"{values[name]:g}") for name, span in ranges.items()]
    verdict = "That is better" if low > 0 else "That is not shown to be better"
    emit(
        as_json,
        {
            "parameters": values,
            "bot": word_for(word, values),
            "better": low > 0,
            "win_rate": found.win_rate,
            "default_win_rate": found.default_win_rate,
            "interval": found.interval,
            "games": found.games,
            "trials": trials,
            "seed": str(dealing.seed),
        },
        f"{columns(('parameter', 'default', 'best'), rows)}\n"
        f"On {found.games:,} fresh games it won {found.win_rate:.1%}, against "
        f"{found.default_win_rate:.1%} with the defaults. {verdict}: {100 * low:+.1f} to "
        f"{100 * high:+.1f} wins in 100 games.\n"
        f"Try it: arena match {command_line([word_for(word, values), against])}",
    )
