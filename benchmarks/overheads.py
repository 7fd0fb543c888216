"""What the sandbox, queue and ratings cost.  python -m benchmarks.overheads [--repeats N]"""

import argparse
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import combinations
from pathlib import Path

import psutil

from arena.api.client import Client
from arena.rating.standings import Method
from arena.tournament.plan import Plan
from benchmarks.harness import ARENA, arena_json, peak_mib, ratios, server, spread
from benchmarks.simulated import World, evenly_spaced

FIELD = [f"copy-{number}" for number in range(4)]
TOURNAMENT_GAMES = 2000
OTHER_TABLES = {"4 seats": ("quick", 4), "10 seats": ("quick", 10), "party": ("party", 2)}


def per_second(count: int, play_one: Callable[[int], object]) -> float:
    began = time.perf_counter()
    for number in range(count):
        play_one(number)
    return count / (time.perf_counter() - began)


def match(home: Path, games: int, *words: object, bots: str = "random random") -> float:
    words = ("--games", games, "--seed", 1, "--replay", home / "last.replay", *words)
    result = arena_json(home, "match", *bots.split(), *words)
    return float(result["rounds"] / result["seconds"])


def bare_matches(home: Path) -> float:
    """The tournament's matches two at a time, not counting the start of the command itself."""
    pairs = list(combinations(FIELD, 2))
    with ThreadPoolExecutor(2) as pool:
        seconds = sum(
            TOURNAMENT_GAMES / r for r in pool.map(lambda _: match(home, TOURNAMENT_GAMES), pairs)
        )
    return len(pairs) * TOURNAMENT_GAMES / (seconds / 2)


def tournament(home: Path, workers: int) -> tuple[float, float]:
    """Rounds a second from creation to the final table, and the share of all cores kept busy."""
    with (
        server(home, "--workers", workers, "--no-house-bots") as (_, address, _),
        closing(Client(address, (home / "token").read_text())) as client,
    ):
        while (
            len((status := client.get_status()).workers) != workers
            or status.pending + status.running
        ):
            time.sleep(0.5)
        psutil.cpu_percent()
        began = time.perf_counter()
        plan = Plan(bots=[f"{name}@1" for name in FIELD], games=TOURNAMENT_GAMES)
        created = client.create_tournament(plan=plan)
        assert created.tournament
        list(client.watch_tournament(tournament_id=created.tournament.id))
        return created.estimate.games / (time.perf_counter() - began), psutil.cpu_percent() / 100


def enter_field(home: Path) -> None:
    (home / "token").write_text(arena_json(home, "user", "add", "boss", "--admin")["token"])
    for name in FIELD:
        arena_json(home, "submit", "random", "--name", name)
        arena_json(home, "bot", "retire", name)  # or the ladder would play them too


def match_memory(games: int) -> float:
    command, peak = [ARENA, "match", "random", "random", "--games", str(games)], 0.0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, peak_mib(process))
            time.sleep(0.05)
    return peak


def help_seconds() -> float:
    return 1 / per_second(
        5, lambda _: subprocess.run([ARENA, "--help"], capture_output=True, check=True)
    )


def rating_seconds_per_game() -> float:
    world = World(evenly_spaced(4, 0.02), seed=1)
    world.tournament(TOURNAMENT_GAMES)
    return 1 / per_second(3, lambda _: world.table(Method())) / world.games


def measure(home: Path, found: dict[str, list[float]]) -> None:
    measures: dict[str, Callable[[], float]] = {
        "match": lambda: match(home, 20_000),
        "replay": lambda: (home / "last.replay").stat().st_size / 20_000,
        "unconfined": lambda: match(home, 20_000, "--no-sandbox"),
        "one table": lambda: match(home, 200, "--tables", 1),
        "greedy": lambda: match(home, 20_000, bots="random greedy"),
        "bare": lambda: bare_matches(home),
        "help": help_seconds,
        "rating": rating_seconds_per_game,
    }
    for name, take in measures.items():
        found[name].append(take())
    for workers in (2, 1):
        rate, busy = tournament(home, workers)
        found[f"workers {workers}"].append(rate)
        found[f"busy {workers}"].append(busy)
    for name, (preset, seats) in OTHER_TABLES.items():
        found[f"match {name}"].append(match(home, 2000, "--rules", preset, "--seats", seats))


def report(found: dict[str, list[float]]) -> None:
    for label, ours, theirs in (
        ("match against one table per call", "match", "one table"),
        ("match against no sandbox", "match", "unconfined"),
        ("tournament against bare matches", "workers 2", "bare"),
        ("two workers against one", "workers 2", "workers 1"),
    ):
        rates = f"{spread(found[ours], ',.0f')} against {spread(found[theirs], ',.0f')} rounds/s"
        print(f"{label}: {spread(ratios(found[ours], found[theirs]), '.2f')}; {rates}")
    print(
        f"cores busy: {spread(found['busy 2'], '.0%')} with two workers, "
        f"{spread(found['busy 1'], '.0%')} with one"
    )
    print(f"random against greedy: {spread(found['greedy'], ',.0f')} rounds/s")
    for name in OTHER_TABLES:
        print(f"{name}: {spread(found[f'match {name}'], ',.0f')} rounds/s")
    print(
        "rating against playing: "
        f"{spread([r * m for r, m in zip(found['rating'], found['match'], strict=True)], '.1%')}"
    )
    print(f"replay: {spread(found['replay'], '.1f')} bytes a round")
    print(f"arena --help: {spread(found['help'], '.3f')} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    found: dict[str, list[float]] = defaultdict(list)
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as home:
        enter_field(Path(home))
        for _ in range(repeats):
            measure(Path(home), found)
    report(found)
    small, large = match_memory(20_000), match_memory(200_000)
    print(
        f"memory, 200,000 games against 20,000: {large / small:.2f}; {large:.0f} against "
        f"{small:.0f} MiB"
    )


if __name__ == "__main__":
    main()
