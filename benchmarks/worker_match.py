"""One stored match as a worker plays it: claimed, started in the sandbox, played and recorded.

python benchmarks/worker_match.py BOT SEATS GAMES prints its games a second. It is run as a script,
so that PYTHONPATH can put an earlier release's `arena` under it.
"""

import gc
import os
import shutil
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from sqlalchemy import text

from arena.calls.messages import ContestSettings
from arena.config.settings import Settings
from arena.runtime.slot import Slot
from arena.service.contests.opening import open_arena
from arena.service.direct import Direct
from arena.submission.archive import pack
from arena.submission.bundled import HOUSE_BOTS
from arena.submission.kits import Language, write_kit
from benchmarks.contest import as_organiser, send_next

_READS_A_MODEL = 'MODEL = open("model.bin", "rb").read()\n'


def write_bot(kind: str, folder: Path) -> None:
    """`kind` is a house bot, "model" for `greedy` with a file of 5 MB, or "java" for that kit."""
    if kind == "java":
        write_kit(folder, Language.JAVA)
        return
    shutil.copytree(HOUSE_BOTS["greedy" if kind == "model" else kind], folder)
    if kind == "model":
        (folder / "model.bin").write_bytes(os.urandom(5_000_000))
        (folder / "bot.py").write_text(_READS_A_MODEL + (folder / "bot.py").read_text())


def games_per_second(top: Path, kind: str, seats: int, games: int) -> float:
    with closing(open_arena(Settings(home=top))) as arena:
        staff, slot = Direct(as_organiser(arena)), Slot(arena, "benchmark", top)
        staff.edit_contest(settings=ContestSettings(preset="quick", seats=seats))
        write_bot(kind, top / "bot")
        for name in ("one", "other"):
            staff.submit_bot([pack(top / "bot")], filename="bot.tar.gz", name=name)

        def work() -> float:
            began = time.perf_counter()
            while job := send_next(arena):
                slot.do(job)
            return time.perf_counter() - began

        work()
        number = staff.create_challenge(bot="one", rival="other", games=games % 4000 or seats).id
        if games >= 4000:  # longer than the arena would make one match
            with arena.db.write() as session:
                session.execute(text("UPDATE matches SET laps = :n"), {"n": games // seats})
        gc.freeze()
        gc.set_threshold(20_000)
        seconds, match = work(), staff.get_match(match_id=number)
        assert (match.games, {bot.verdict for bot in match.bots}) == (games, {"ok"}), match
        return games / seconds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(games_per_second(Path(folder), sys.argv[1], *map(int, sys.argv[2:])))
