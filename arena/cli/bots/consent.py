"""Decides whether the bots of a command run in the sandbox, and asks where there is none."""

from collections.abc import Sequence

from arena.cli.output import say
from arena.config.settings import load_settings
from arena.config.userfiles import read_text
from arena.errors import DeniedError
from arena.files import write_whole
from arena.sandbox.launch import require_sandbox, why_no_sandbox
from arena.sandbox.system import LINUX
from arena.submission import intake

_QUESTION = (
    "This system has no sandbox, so a bot can do all that you can: read your files, use the "
    "network.\nRun the bots that you name here in that way, now and from now on? [y/n]"
)
_ANSWERS = {"y": True, "yes": True, "n": False, "no": False}


def confinement(words: Sequence[str], no_sandbox: bool) -> bool:
    if no_sandbox:
        return False
    if all(map(intake.house_bot, words)) and (reason := why_no_sandbox()):
        if LINUX:
            say(f"note: no sandbox can start here ({reason}), so the house bots run without one")
        return False
    if LINUX:
        require_sandbox("To run a bot that you trust without it, add --no-sandbox.")
    else:
        _must_consent()
    return LINUX


def _must_consent() -> None:
    file = load_settings().home / "run-unconfined.txt"
    answer = _ANSWERS.get(read_text(file).strip().lower()) if file.is_file() else None
    while answer is None:
        say(_QUESTION)
        try:
            answer = _ANSWERS.get(input().strip(" \t\r\ufeff").lower())
        except EOFError:
            raise DeniedError(
                "nobody answered; answer in a terminal, or add --no-sandbox"
            ) from None
        if answer is not None:
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(file, "yes\n" if answer else "no\n")
    if not answer:
        raise DeniedError(
            f"you chose not to run bots without a sandbox. Add --no-sandbox for one command, or "
            f"delete {file} to be asked again"
        )
