"""Plays the bots' moves in a person's game: it starts them, tells them the game, and plays on."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import replace

from arena.referee.in_process import StandIn
from arena.referee.logbook import Logbook
from arena.referee.match import Conditions, HaltedError, Player, conditions_for, play_match
from arena.referee.table import Reply
from arena.referee.tryout import failure_in, script_in
from arena.replay.dealing import Dealing
from arena.runtime.jobs.attempt import Attempt
from arena.runtime.queue import complete
from arena.sandbox.launch import require_sandbox
from arena.sandbox.spec import Program
from arena.service.play import boards, sittings
from arena.store.sittings import Sitting
from arena.submission.archive import pack
from arena.submission.build import build, program_in


class _AbsentPerson(StandIn):
    def answer(self) -> Reply:
        return Reply([0], later={0}, halt="the person is asked") if self._tables else Reply([])


def answer_person(attempt: Attempt) -> bool:
    arena, claim, settings = attempt.arena, attempt.claim, attempt.arena.settings
    with arena.db.read() as session:
        if not (sitting := session.get(Sitting, claim.id)):
            return False
        version, files, dealing = sitting.version, sitting.files, sittings.dealing_of(sitting)
        terms = boards.terms_of(sitting.board)
    outcome: dict[str, object] = {}
    with ExitStack() as ending:
        if version:
            conditions = attempt.conditions(terms, False, [version])
            rival = attempt.bots.player(version)
        elif files:
            require_sandbox()
            conditions = conditions_for(settings, terms, confined=True)
            folder = ending.enter_context(attempt.bots.scratch_copy(files))
            if not sitting.is_built:
                wheels = settings.allow_requirements, terms.packages
                if problem := build(folder, conditions.policy, settings, *wheels).problem:
                    return complete(arena, claim, files=None, fault=problem)
                outcome = {"files": pack(folder), "is_built": True}
            rival = Player("your draft", program_in(folder))
        else:  # a newer game has taken its place
            return False
        players = [Player("player", _AbsentPerson()), *[rival] * (terms.seats - 1)]
        outcome |= _play_on(players, dealing, conditions, sitting.record)
    return complete(arena, claim, **outcome)


def _play_on(
    players: Sequence[Player], dealing: Dealing, conditions: Conditions, record: bytes
) -> dict[str, object]:
    """Return the columns that change."""
    with closing(Logbook()) as logbook:
        logbook.write(dealing, leg=0, bot=0, records={0: record})
        try:
            result = play_match(players, dealing, replace(conditions, logbook=logbook))
        except HaltedError as halted:
            result = halted.so_far
    for player, bot, spent in zip(players, result.replay.bots, result.spending, strict=True):
        if bot.fault and isinstance(player.bot, Program):
            told, line = failure_in(script_in(player.bot.command), bot.fault.message, spent.output)
            return {"fault": f"{told} (line {line})" if line else told, "files": None}
    ended = {"rank": result.ranks[0], "files": None} if result.ranks[0] else {}
    return {"record": result.replay.record(0, 0), **ended}
