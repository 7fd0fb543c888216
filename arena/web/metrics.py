"""Health and Prometheus metrics, read from the database, so one scrape covers a cluster."""

from collections.abc import Iterator

from fastapi import APIRouter, Response
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from arena.service import accounts, operations
from arena.service.context import View
from arena.web.visit import Visiting

router = APIRouter()


class _Snapshot(Collector):
    def __init__(self, status: View) -> None:
        self._status = status

    def collect(self) -> Iterator[Metric]:
        status = self._status
        matches = GaugeMetricFamily("arena_matches", "Matches by state.", labels=["state"])
        for state, count in status["matches"].items():
            matches.add_metric([state], count)
        yield matches
        workers = GaugeMetricFamily("arena_workers", "Live workers by state.", labels=["state"])
        for state, busy in (("busy", True), ("idle", False)):
            workers.add_metric([state], sum(worker["busy"] is busy for worker in status["workers"]))
        yield workers
        yield GaugeMetricFamily(
            "arena_submissions_waiting", "Versions not yet tested.", status["submissions_waiting"]
        )
        yield GaugeMetricFamily(
            "arena_games_per_second", "Over the last minute.", status["games_per_second"]
        )


@router.get("/metrics")
def metrics(visit: Visiting) -> Response:
    registry = CollectorRegistry()
    registry.register(_Snapshot(operations.measurements(visit.arena)))
    ProcessCollector(registry=registry)
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)


@router.get("/healthz")
def health(visit: Visiting) -> Response:
    accounts.deadline(visit.arena)  # any read will do: it fails if the database is down
    return Response("ok\n", media_type="text/plain")
