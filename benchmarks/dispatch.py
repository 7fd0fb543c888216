"""What getting jobs to workers costs.  python -m benchmarks.dispatch beside CHECKOUT | rate URL URL

`beside` takes turns with another checkout, whose core must be built. `rate` needs an empty
PostgreSQL database and a broker.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from sqlalchemy import select

from arena.api.client import Client
from arena.calls.messages import ContestSettings
from arena.store.database import Database
from arena.store.models import Version
from arena.tournament.plan import Plan
from benchmarks.harness import arena_json, environment, ratios, server, spread

PAIRS, BOTS, GAMES = 3, 20, 20
_ROOT = Path(__file__).parents[1]
_BOT = """from arena.sdk import Bot, serve
class Quick(Bot):
    def decide(self, turn):
        return turn.legal[0]  # {}
serve(Quick)
"""


def round_robin(checkout: Path) -> float:
    """Seconds for the whole command, qualification included."""
    with tempfile.TemporaryDirectory() as top:
        bots = [f"quick{number}.py" for number in range(BOTS)]
        for name in bots:
            Path(top, name).write_text(_BOT.format(name))
        command = [
            sys.executable,
            "-m",
            "arena.cli",
            "tournament",
            "run",
            *bots,
            f"--games={GAMES}",
        ]
        settings, began = (
            environment(Path(top, "home"), PYTHONPATH=str(checkout)),
            time.perf_counter(),
        )
        subprocess.run(command, cwd=top, env=settings, check=True, capture_output=True)
        return time.perf_counter() - began


def beside(other: Path) -> None:
    ours, theirs = zip(
        *((round_robin(_ROOT), round_robin(other)) for _ in range(PAIRS)), strict=True
    )
    print(f"{spread(ours, '.1f')} s, {spread(ratios(ours, theirs), '.2f')} times the other's")


def rate(database_url: str, broker_url: str) -> None:
    urls = {"ARENA_DATABASE_URL": database_url, "ARENA_BROKER_URL": broker_url}
    with tempfile.TemporaryDirectory() as top:
        token = arena_json(Path(top), "user", "add", "boss", "--admin", **urls)["token"]
        for workers in (1, 2, 8):
            home = Path(top, str(workers))
            with (
                server(home, "--workers", workers, "--no-house-bots", **urls) as (_, address, _),
                closing(Client(address, token)) as client,
                closing(Database(database_url)) as database,
            ):
                client.contest = f"w{workers}"
                client.create_contest(settings=ContestSettings(house_bots=False))
                starts = [_seconds_to_start(client, database, number) for number in range(10)]
                print(f"{workers} workers: an upload starts after {spread(starts[1:], '.2f')} s")
                _matches_a_second(client)  # so that every process has played before
                print(f"  {_matches_a_second(client):.1f} matches of 2 games a second", flush=True)


def _wait_until_idle(client: Client) -> None:
    while (status := client.get_status()).pending + status.running + status.submissions_waiting:
        time.sleep(0.1)


def _seconds_to_start(client: Client, database: Database, number: int) -> float:
    """Until a task has claimed it. No other bot is entered, so the ladder has nothing to play."""
    began, source = time.perf_counter(), _BOT.format(number).encode()
    client.submit_bot([source], filename=f"quick{number}.py", no_wait=True)
    newest, attempts = select(Version.attempts).order_by(Version.id.desc()).limit(1), 0
    while not attempts:
        time.sleep(0.005)
        with database.read() as session:
            attempts = session.scalars(newest).one()
    seconds = time.perf_counter() - began
    _wait_until_idle(client)
    client.retire_version(bot=f"quick{number}")
    return seconds


def _matches_a_second(client: Client) -> float:
    plan = Plan(bots=[f"quick{number}@1" for number in range(10)], games=2)
    began = time.perf_counter()
    made = client.create_tournament(plan=plan)
    _wait_until_idle(client)
    return made.estimate.matches / (time.perf_counter() - began)


if __name__ == "__main__":
    if sys.argv[1] == "beside":
        beside(Path(sys.argv[2]))
    else:
        rate(*sys.argv[2:4])
