"""Keeps the moves of a command under `--move-seconds`, so that the same command can go on."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace

from arena.cli.output import say
from arena.config.settings import load_settings
from arena.errors import ArenaError, ConflictError
from arena.files import write_whole
from arena.referee.journal import name_for
from arena.referee.logbook import Logbook, discard
from arena.referee.match import Conditions, HaltedError, Player
from arena.replay.dealing import Dealing
from arena.replay.file import Replay
from arena.replay.wording import counted
from arena.sandbox.system import locked

_GO_ON = "Its moves are kept, and the same command goes on from them."


def can_go_on(conditions: Conditions, replay: Replay) -> bool:
    """Return whether forfeits cut the match short, so that its logbook is kept for another try."""
    return (
        bool(conditions.time_control.move_seconds) and len(replay.bots) - len(replay.forfeits) < 2
    )


@dataclass
class Session:
    """What a command is to play. It may have been begun before."""

    dealing: Dealing
    conditions: Conditions
    name: str = ""
    is_cut_short: bool = False

    def keep(self, replay: Replay) -> None:
        """Games that were paid for are kept without being asked."""
        if self.conditions.logbook:
            self.is_cut_short = can_go_on(self.conditions, replay)
            dealing, folder = replay.dealing, load_settings().home / "replays"
            file = folder / f"{self.name[:8]}-{dealing.seed % 10**8}-{dealing.first_deal}.replay"
            folder.mkdir(exist_ok=True)
            write_whole(file, replay.to_bytes())
            say(f"The games are kept in {file}")


@contextmanager
def session_for(
    players: Sequence[Player], dealing: Dealing, conditions: Conditions, seed_was_drawn: bool
) -> Iterator[Session]:
    """Other files, rules or games begin anew. Another limit on time or tokens does not."""
    if not conditions.time_control.move_seconds:
        yield Session(dealing, conditions)
        return
    settings = load_settings()
    name = name_for(players, replace(dealing, seed=0) if seed_was_drawn else (dealing,))
    file = settings.home / "logbooks" / f"{name}.db"
    with ExitStack() as stack:
        logbook = stack.enter_context(closing(Logbook(file, settings.max_tokens)))
        try:
            stack.enter_context(locked(file.with_suffix(".lock"), 0))
        except TimeoutError:
            raise ConflictError(
                "the same command is running already; give this one a --seed"
            ) from None
        if begun := logbook.games_begun:
            say(f"going on from an earlier start, which had begun {counted(begun, 'game')}")
        dealing = replace(dealing, seed=logbook.first("seed", dealing.seed))
        session = Session(dealing, replace(conditions, logbook=logbook), name)
        try:
            yield session
        except HaltedError as error:
            raise ArenaError(f"the match has stopped: {str(error).rstrip('.')}. {_GO_ON}") from None
        except KeyboardInterrupt:
            say(f"\nStopped. {_GO_ON}")
            raise
    if not session.is_cut_short:
        discard(file)
