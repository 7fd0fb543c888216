"""Does one claimed job, a qualification or a match, and records it exactly once."""

import io
import shutil
import tempfile
import zlib
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from sqlalchemy import insert, select, update

from arena.referee.match import Conditions, MatchResult, Player, conditions_for, play_match
from arena.referee.qualify import new_report, qualify
from arena.replay.dealing import Dealing
from arena.replay.story import fault_in_words
from arena.replay.verdict import Verdict
from arena.sandbox.launch import require_sandbox, why_no_sandbox
from arena.service import rerating
from arena.service.boards import rules_of
from arena.service.context import Arena, View
from arena.service.queue import Claim
from arena.service.submissions import store_archive
from arena.store.database import Now
from arena.store.models import (
    Archive,
    Board,
    Bot,
    JobState,
    Log,
    Match,
    Participant,
    ReplayFile,
    Tournament,
    Version,
)
from arena.submission.archive import Unpacker, pack
from arena.submission.build import build, program_in
from arena.submission.intake import fingerprint

_BOTS_KEPT_UNPACKED = 64


@dataclass(frozen=True)
class Seated:
    name: str
    number: int
    built: str
    trusted: bool


@dataclass(frozen=True)
class Assignment:
    dealing: Dealing
    seated: list[Seated]
    conditions: Conditions


class Workbench:
    """One worker's own folder of unpacked bots."""

    def __init__(self, arena: Arena, folder: Path) -> None:
        self._arena, self._folder = arena, folder
        self._recent: dict[str, Path] = {}

    def run(self, claim: Claim, on_game: Callable[[], None]) -> bool:
        """False if the lease was lost meanwhile, in which case nothing is recorded."""
        if claim.kind is Version:
            return self._qualify(claim)
        job = load_match(self._arena, claim)
        players = [Player(bot.name, program_in(self._cached(bot.built))) for bot in job.seated]
        result = play_match(players, job.dealing, job.conditions, on_game)
        return record_match(self._arena, claim, job.seated, result)

    def _cached(self, archive: str) -> Path:
        folder = self._recent.pop(archive, None)
        if folder is None or not folder.is_dir():
            folder = self._unpack(archive, self._folder / archive)
        self._recent[archive] = folder
        if len(self._recent) > _BOTS_KEPT_UNPACKED:
            shutil.rmtree(self._recent.pop(next(iter(self._recent))), ignore_errors=True)
        return folder

    def _unpack(self, archive: str, folder: Path) -> Path:
        with self._arena.db.read() as session:
            content = session.get_one(Archive, archive).content
        shutil.rmtree(folder, ignore_errors=True)
        Unpacker(folder).add_tar(io.BytesIO(content))
        return folder

    def _qualify(self, claim: Claim) -> bool:
        arena, settings = self._arena, self._arena.settings
        with arena.db.read() as session:
            version = session.get_one(Version, claim.id)
        conditions = conditions_for(
            settings, settings.terms(), _confined(version.unconfined, [version.trusted])
        )
        built, content = version.built, b""
        with tempfile.TemporaryDirectory(dir=self._folder) as top:
            # A version that was built before may have played, so it is never built again.
            folder = self._unpack(built or version.source, Path(top, "bot"))
            report = new_report(conditions)
            if built is None:
                outcome = build(folder, conditions.policy, settings, settings.allow_requirements)
                report = new_report(conditions, outcome.problem, outcome.output)
                if not outcome.problem:
                    built, content = (
                        fingerprint(folder),
                        pack(folder) if outcome.changed_files else b"",
                    )
            if built:
                qualify(program_in(folder), conditions, report)
        passed = report.verdict is Verdict.OK
        with arena.db.write() as session:
            if not session.scalar(claim.if_still_held().values(state=JobState.DONE, lease=None)):
                return False
            if built and content:
                store_archive(session, built, content)
            outcome_columns: View = {"built": built, "qualified": passed, "report": asdict(report)}
            outcome_columns["seconds_per_decision"] = report.seconds_per_decision
            session.execute(update(Version).filter_by(id=claim.id).values(outcome_columns))
            if passed:
                older = Bot.active_number.is_(None) | (Bot.active_number < version.number)
                bot = update(Bot).where(Bot.id == version.bot_id, older)
                session.execute(bot.values(active_number=version.number))
                rerating.field_changed(session)
        return True


def _confined(asked_not_to: bool, trusted: Sequence[bool]) -> bool:
    if all(trusted):
        return not (asked_not_to or why_no_sandbox())
    require_sandbox()
    return True


def load_match(arena: Arena, claim: Claim) -> Assignment:
    seats = select(Bot.name, Version.number, Version.built, Version.trusted).select_from(
        Participant
    )
    seats = seats.join(Version).join(Bot).where(Participant.match_id == claim.id)
    with arena.db.read() as session:
        whole = select(Match, Board, Tournament.bank, Tournament.increment).select_from(Match)
        whole = whole.join(Board).outerjoin(Tournament, Tournament.id == Match.tournament_id)
        match, board, *clock = session.execute(whole.where(Match.id == claim.id)).one()
        seated = [
            Seated(**row._asdict()) for row in session.execute(seats.order_by(Participant.position))
        ]
    confined = _confined(match.unconfined, [bot.trusted for bot in seated])
    return Assignment(
        Dealing(rules_of(board), board.seats, int(match.seed), match.deals, match.first_deal),
        seated,
        conditions_for(
            arena.settings,
            arena.settings.terms().changed(bank=clock[0], increment=clock[1]),
            confined,
        ),
    )


def record_match(arena: Arena, claim: Claim, seated: Sequence[Seated], result: MatchResult) -> bool:
    replay = result.replay
    done = claim.if_still_held().values(
        state=JobState.DONE,
        lease=None,
        error="",
        news=True,
        finished_at=Now(),
        rounds=result.rounds,
        seconds=result.seconds,
        sandboxed=result.sandboxed,
        ranks=zlib.compress(result.ranks),
        replay_hash=replay.moves_hash(),
    )
    seats, logs = [], []
    for position, (bot, spent) in enumerate(zip(seated, result.spending, strict=True)):
        key = {"match_id": claim.id, "position": position}
        spending = {"decisions": spent.decisions, "cpu_seconds": spent.cpu_seconds}
        verdict = {"verdict": result.verdict(position)}
        seats.append({**key, **asdict(result.tallies[position]), **spending, **verdict})
        fault = fault_in_words(replay, position, f"{bot.name} (v{bot.number})", str(claim.id))
        if fault:
            fault += f"\n  run it again: arena check YOUR_BOT --replay {claim.id} --as {bot.name}"
        if fault or spent.output:
            logs.append({**key, "fault": fault, "output": spent.output})
    with arena.db.write() as session:
        if not session.scalar(done):
            return False
        session.execute(update(Participant), seats)
        session.connection().execute(
            insert(ReplayFile), {"match_id": claim.id, "content": replay.to_bytes()}
        )
        if logs:
            session.execute(insert(Log), logs)
    return True
