"""Gets bots named on the command line ready to run on this machine."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from arena.cli.output import end_of, say
from arena.config.settings import load_settings
from arena.engine import Rules
from arena.errors import InputError
from arena.referee.in_process import StandIn
from arena.referee.match import Conditions, Player, conditions_for, play_match
from arena.replay.dealing import Dealing
from arena.sandbox.launch import require_sandbox, why_no_sandbox
from arena.submission import intake
from arena.submission.build import build, program_in
from arena.submission.manifest import Manifest
from arena.submission.requirements import wanted_wheels


def confinement(words: Sequence[str], no_sandbox: bool) -> bool:
    if no_sandbox:
        return False
    if all(map(intake.house_bot, words)) and (reason := why_no_sandbox()):
        say(f"note: no sandbox can start here ({reason}), so the house bots run without one")
        return False
    require_sandbox("To run a bot that you trust without it, add --no-sandbox.")
    return True


def local_conditions(
    words: Sequence[str],
    no_sandbox: bool,
    bank: float | None = None,
    increment: float | None = None,
) -> Conditions:
    for word in words:
        intake.locate(word)
    settings = load_settings()
    terms = settings.terms().changed(bank=bank, increment=increment)
    return conditions_for(settings, terms, confinement(words, no_sandbox))


@contextmanager
def staged(word: str) -> Iterator[tuple[Manifest, Path]]:
    """A checked, private copy of the bot's files."""
    with tempfile.TemporaryDirectory(prefix="arena-") as top:
        folder = Path(top, "bot")
        yield intake.from_path(intake.locate(word), folder, load_settings().max_archive_mib), folder


@contextmanager
def built(words: Sequence[str], conditions: Conditions) -> Iterator[list[Player]]:
    with ExitStack() as stack:
        ready = {}
        for word in dict.fromkeys(words):
            manifest, folder = stack.enter_context(staged(word))
            if manifest.build:
                say(f"building {manifest.name}")
            outcome = build(folder, conditions.policy, load_settings(), allow_wheels=True)
            if outcome.problem:
                raise InputError(
                    f"{word}: {outcome.problem}\n{end_of(outcome.output)}".rstrip(" |\n")
                )
            ready[word] = Player(manifest.name, program_in(folder))
        yield [ready[word] for word in words]


def require_start(word: str, conditions: Conditions) -> None:
    """Catches a syntax error or the like before anything is stored. Builds are left out."""
    with staged(word) as (manifest, folder):
        if manifest.build or wanted_wheels(folder):
            return
        players = [Player(manifest.name, program_in(folder)), Player("stand-in", StandIn())]
        result = play_match(players, Dealing(Rules(), 2, 0, deals=0), conditions, only_leg=0)
    if fault := result.replay.bots[0].fault:
        output = end_of(result.spending[0].output)
        raise InputError(f"{word} failed to start: {fault.message}\n{output}".rstrip(" |\n"))
