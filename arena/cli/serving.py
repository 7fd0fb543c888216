"""`arena demo`, `serve`, `worker` and `scheduler`: the commands that keep running."""

import os
import signal
import socket
import ssl
import threading
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Option

from arena.api.server import serving
from arena.cli import options, tournaments
from arena.cli.bots import packed
from arena.cli.connection import embedded
from arena.cli.crew import WORKER, Crew, usable_cores
from arena.cli.local_bots import confinement
from arena.cli.output import say
from arena.config.rulesets import load_rules
from arena.config.settings import Settings, load_settings
from arena.errors import InputError
from arena.runtime import logs
from arena.sandbox.launch import HOW_TO_FIX, require_sandbox, why_no_sandbox
from arena.service import boards, submissions
from arena.service.broker import check_broker_url
from arena.service.context import Arena
from arena.submission.bundled import HOUSE_BOTS
from arena.tournament.plan import read_plan, schedule_for

GRPC_PORT, HTTP_PORT = 50051, 8000
GrpcPort = Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")]
HttpPort = Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")]
PemFile = Annotated[Path | None, Option(exists=True, dir_okay=False, help="PEM, for both ports.")]
_DEMO_GAMES = 1000


@dataclass(frozen=True)
class _Doors:
    host: str
    grpc_port: int
    site: socket.socket
    certificate: Path | None = None
    key: Path | None = None


def _listen(host: str, port: int, option: str) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=512)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise InputError(
            f"cannot listen on {host} port {port}: {reason}; try another {option}"
        ) from None


def _open_doors(
    host: str,
    grpc_port: int,
    http_port: int,
    certificate: Path | None = None,
    key: Path | None = None,
) -> _Doors:
    """Before anything is stored or started, so that a port in use leaves nothing behind."""
    if certificate or key:
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate or "", key or "")
        except OSError:
            raise InputError(
                "--tls-cert and --tls-key must be a matching pair of PEM files"
            ) from None
    site = _listen(host, http_port, "--http-port")
    _listen(host, grpc_port, "--grpc-port").close()
    return _Doors(host, grpc_port, site, certificate, key)


def _wait_for_signal() -> bool:
    """True for SIGTERM, false for Ctrl-C."""
    terminated = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: terminated.set())
    with suppress(KeyboardInterrupt):
        terminated.wait()
    return terminated.is_set()


def _run_server(
    settings: Settings, doors: _Doors, workers: int, scheduler: bool, house_bots: bool, quiet: bool
) -> None:
    from arena.web.server import serving_site  # slow to load, and a demo may not serve

    logs.configure(verbose=not quiet)
    check_broker_url(settings)
    with ExitStack() as stack:
        arena = stack.enter_context(closing(Arena(settings)))
        boards.ladder_table(arena)
        if not settings.broker_url and (reason := why_no_sandbox()):
            say(
                f"warning: no sandbox can start here ({reason}), so submissions are refused. "
                f"{HOW_TO_FIX}"
            )
        if house_bots:
            submissions.submit_house_bots(arena)
        crew = stack.enter_context(closing(Crew(quiet)))
        crew.add_workers(workers)
        if scheduler:
            crew.add_scheduler(ladder=True)
        tls = (
            (doors.key.read_bytes(), doors.certificate.read_bytes())
            if doors.key and doors.certificate
            else None
        )
        host = f"[{doors.host}]" if ":" in doors.host else doors.host
        port = stack.enter_context(serving(arena, f"{host}:{doors.grpc_port}", tls))
        stack.enter_context(serving_site(arena, doors.site, port, doors.certificate, doors.key))
        say(
            f"Site: http{'s' * bool(tls)}://{host}:{doors.site.getsockname()[1]}  gRPC: "
            f"{host}:{port}  (Ctrl-C stops)"
        )
        if _wait_for_signal():
            crew.drain()


def serve(
    host: Annotated[str, Option(help="0.0.0.0 opens it to other machines.")] = "127.0.0.1",
    grpc_port: GrpcPort = GRPC_PORT,
    http_port: HttpPort = HTTP_PORT,
    workers: Annotated[
        int | None, Option(min=0, max=256, help="One per core, or none in a cluster.")
    ] = None,
    tls_cert: PemFile = None,
    tls_key: PemFile = None,
    scheduler: Annotated[bool, Option(help="Run a scheduler too.")] = True,
    house_bots: Annotated[bool, Option(help="Enter the house bots as opponents.")] = True,
) -> None:
    """SIGTERM lets running matches finish; Ctrl-C puts them back on the queue."""
    settings = load_settings()
    doors = _open_doors(host, grpc_port, http_port, tls_cert, tls_key)
    usual = 0 if settings.broker_url else usable_cores()
    _run_server(
        settings, doors, usual if workers is None else workers, scheduler, house_bots, quiet=False
    )


def demo(
    keep_serving: Annotated[
        bool, Option("--serve/--no-serve", help="Serve the site afterwards.")
    ] = True,
    rules: options.RulesName = None,
    changes: options.Changes = None,
    seats: options.Seats = None,
    games: Annotated[int, Option(help="For each group of bots.")] = _DEMO_GAMES,
    seed: options.Seed = None,
    workers: options.Workers = None,
    grpc_port: GrpcPort = GRPC_PORT,
    http_port: HttpPort = HTTP_PORT,
    as_json: options.AsJson = False,
) -> None:
    settings, crew = load_settings(), workers or usable_cores()
    values = {
        "name": "House bots",
        "bots": list(HOUSE_BOTS),
        "seats": seats,
        "games": games,
        "seed": seed,
    }
    plan = read_plan(values).under(load_rules(rules or "quick", changes or []))
    schedule_for(plan, plan.bots)
    doors = _open_doors("127.0.0.1", grpc_port, http_port) if keep_serving else None
    confinement(plan.bots, no_sandbox=False)
    with embedded(settings, workers=crew) as client:
        created = tournaments.start(client, plan, {name: packed(name) for name in plan.bots})
        tournaments.follow(client, created["id"], as_json)
    if doors:
        _run_server(settings, doors, crew, scheduler=True, house_bots=False, quiet=True)


def _check_before_starting() -> None:
    settings = load_settings()
    check_broker_url(settings)
    Arena(settings).close()


def worker(workers: Annotated[int, Option(min=1, max=256, help="How many processes.")] = 1) -> None:
    """It needs the server's ARENA_HOME, or its database and broker URLs. SIGTERM drains it."""
    require_sandbox()
    _check_before_starting()
    if workers == 1:
        os.execv(WORKER[0], WORKER)
    with closing(Crew(quiet=False)) as crew:
        crew.add_workers(workers)
        if _wait_for_signal():
            crew.drain()


def scheduler() -> None:
    """It wakes workers, takes back lost matches, runs the ladder and computes the tables."""
    _check_before_starting()
    os.execv(WORKER[0], [*WORKER, "--scheduler", "--ladder"])
