"""A real cluster has a bad night, and must end with the standings of an undisturbed run."""

import json
import re
import signal
import time
from contextlib import closing, suppress
from types import SimpleNamespace

import psutil
import pytest
import yaml
from sqlalchemy import select

from arena.config.settings import Settings
from arena.errors import ArenaError
from arena.runtime.broker import Waker
from arena.service.contests.opening import open_arena
from arena.store.models import Match
from tests.support.commands import ROOT, Shell, eventually, still_running
from tests.support.contests import create, standings, tournament
from tests.support.servers import Postgres, Redis, free_port

pytestmark = [pytest.mark.journey, pytest.mark.xdist_group("cluster")]
BOTS, GAMES, SEED = ["random", "first", "greedy"], 400, 5
LEASE = {"ARENA_LEASE_SECONDS": "4", "ARENA_LADDER_GAMES": "0"}


@pytest.fixture(scope="module")
def services():
    text = (ROOT / "docker-compose.yml").read_text()
    for name, value in {"POSTGRES_PASSWORD": "one", "REDIS_PASSWORD": "two"}.items():
        text = re.sub(rf"\$\{{{name}:\?.*?\}}", value, text)
    return yaml.safe_load(re.sub(r"\$\{\w+:(-(.*?)|\+.*?)\}", r"\2", text))["services"]


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    with closing(Shell(tmp_path_factory.mktemp("calm"))) as shell:
        return shell.json(
            "tournament", "run", *BOTS, "--games", GAMES, "--seed", SEED, "--workers", 1
        )["standings"]


@pytest.fixture(scope="module")
def cluster(services, tmp_path_factory):
    """The compose file's commands and environment, as plain processes with a folder each."""
    with closing(Postgres()) as postgres, closing(Redis("two")) as redis:
        local = {
            "postgres:5432/arena": f"127.0.0.1:{postgres.port}/postgres",
            "redis:6379": f"127.0.0.1:{redis.port}",
        }
        local |= {"0.0.0.0": "127.0.0.1", "50051": str(free_port()), "8000": str(free_port())}
        shells = []

        def localised(word):
            return next((word.replace(old, new) for old, new in local.items() if old in word), word)

        def launch(name):
            environment = {
                key: localised(value or "") for key, value in services[name]["environment"].items()
            }
            shells.append(Shell(tmp_path_factory.mktemp(name), **environment, **LEASE))
            process = shells[-1].start(*map(localised, services[name]["command"][1:]))
            process.shell = shells[-1]
            process.check = [
                localised(word).replace("$$", "$")
                for word in services[name].get("healthcheck", {}).get("test", [])
            ]
            return process

        try:
            assert launch("migrate").process.wait(120) == 0
            parts = SimpleNamespace(postgres=postgres, redis=redis, launch=launch, shell=shells[0])
            parts.server, parts.scheduler = launch("server"), launch("scheduler")
            parts.workers = [launch("worker"), launch("worker")]
            parts.address = parts.server.wait_for(r"gRPC: (\S+)")[1]
            urls = {
                key[6:].lower(): shells[0].environment[key]
                for key in services["worker"]["environment"]
            }
            parts.token = shells[0].run("user", "add", "boss", "--admin").stdout
            with closing(open_arena(Settings(home=shells[0].folder, **urls))) as parts.arena:
                eventually(
                    lambda: len(standings(parts.arena)) == 6, what="the house bots' qualification"
                )
                yield parts
        finally:
            for shell in shells:
                shell.close()


def mid_match(processes):
    """One of them that is refereeing right now, and its bots."""

    def playing():
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                if any(child.name() == "bwrap" for child in process.family()):
                    return process, process.family()
        return None

    return eventually(playing, what="a match in progress")


def kill_a_worker(cluster):
    victim, bots = mid_match(cluster.workers)
    victim.stop(signal.SIGKILL)
    eventually(lambda: not still_running(bots), what="the end of its bots")
    cluster.workers[cluster.workers.index(victim)] = cluster.launch("worker")


def freeze_a_worker(cluster):
    victim, _ = mid_match(cluster.workers)
    victim.process.send_signal(signal.SIGSTOP)

    def taken_over():
        with cluster.arena.db.read() as session:
            newest = select(Match.attempts).order_by(Match.id.desc()).limit(3)
            return max(session.scalars(newest)) > 1

    eventually(taken_over)
    victim.process.send_signal(signal.SIGCONT)
    victim.wait_for("lease lost")


def deliver_tasks_twice(cluster):
    mid_match(cluster.workers)
    own = select(Match).order_by(Match.id.desc()).limit(3)

    def all_are_done_in_spite_of_a_flood():
        Waker(cluster.arena.settings).wake(12)
        with cluster.arena.db.read() as session:
            return all(match.state == "done" for match in session.scalars(own))

    eventually(all_are_done_in_spite_of_a_flood)
    with cluster.arena.db.read() as session:
        assert [match.attempts for match in session.scalars(own)] == [1, 1, 1]


def restart_redis_empty(cluster):
    mid_match(cluster.workers)
    cluster.redis.close()
    time.sleep(3)
    cluster.redis.start()


def lose_redis_for_good(cluster):
    mid_match(cluster.workers)


def restart_postgres(cluster):
    victim, _ = mid_match(cluster.workers)
    cluster.postgres.stop()
    victim.wait_for("the database at .* failed")
    cluster.postgres.start()


def kill_server_and_scheduler(cluster):
    mid_match(cluster.workers)
    for name in ("server", "scheduler"):
        getattr(cluster, name).stop(signal.SIGKILL)
        setattr(cluster, name, cluster.launch(name))
    cluster.server.wait_for("gRPC")


def drain_a_worker(cluster):
    victim, _ = mid_match(cluster.workers)
    recorded = victim.log.read_text().count("job recorded")
    assert victim.stop(signal.SIGTERM) == 0
    assert victim.log.read_text().count("job recorded") > recorded
    cluster.workers[cluster.workers.index(victim)] = cluster.launch("worker")


@pytest.mark.parametrize(
    "trouble",
    [
        kill_a_worker,
        freeze_a_worker,
        deliver_tasks_twice,
        restart_postgres,
        kill_server_and_scheduler,
        drain_a_worker,
        restart_redis_empty,
        lose_redis_for_good,
    ],
)
def test_every_match_is_counted_exactly_once(trouble, cluster, undisturbed):
    if trouble is lose_redis_for_good:
        cluster.redis.close()  # first, so that the wake-ups are what is lost
    number = create(cluster.arena, bots=BOTS, games=GAMES, seed=str(SEED))
    trouble(cluster)

    def finished():
        with suppress(ArenaError):
            return tournament(cluster.arena, number).state == "finished"

    eventually(finished)
    if trouble is lose_redis_for_good:
        cluster.redis.start()
    assert [row.model_dump(mode="json") for row in standings(cluster.arena, number)] == undisturbed


def test_operators_can_see_a_healthy_cluster(cluster):
    remote = {"ARENA_SERVER": cluster.address, "ARENA_TOKEN": cluster.token}
    eventually(lambda: len(cluster.shell.json("status", **remote)["workers"]) == 2)
    for part in (cluster.server, cluster.scheduler, *cluster.workers):
        kind, *words = part.check
        program, *rest = ["sh", "-c", *words] if kind == "CMD-SHELL" else words
        part.shell.run(*rest, program=program)
    for worker in cluster.workers:
        assert all("message" in json.loads(line) for line in worker.log.read_text().splitlines())


def test_the_embedded_arena_killed_outright_finishes_when_started_again(shell, undisturbed):
    shell.environment |= LEASE | {"TMPDIR": str(shell.folder)}
    run = shell.start("tournament", "run", *BOTS, "--games", GAMES, "--seed", SEED)
    run.wait_for("tournament 1")
    _, family = mid_match([run])
    for process in [psutil.Process(run.process.pid), *family]:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    assert shell.json("tournament", "watch", 1)["standings"] == undisturbed


def test_the_compose_file_grants_and_publishes_the_least(services):
    assert [name for name, service in services.items() if service.get("ports")] == ["server"]
    assert not any(
        service.get("privileged") or service.get("cap_add") for service in services.values()
    )
    assert [
        name for name, s in services.items() if "seccomp=unconfined" in s.get("security_opt", [])
    ] == ["worker"]
    assert [name for name, service in services.items() if "healthcheck" not in service] == [
        "migrate"
    ]
