"""Celery's settings, and the one message that the arena sends: "wake up and look for work"."""

import os
import ssl
import time
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from arena.config.settings import Settings
from arena.errors import ESCAPE_IT, InputError, UnavailableError
from arena.sandbox.system import WINDOWS

WAKE_TASK = "arena.work"
_SECONDS_KEPT = 30  # of a message file that has been taken


def check_broker_url(settings: Settings) -> None:
    if not settings.broker_url:
        return
    if not settings.broker_url.startswith(("redis:", "rediss:", "redis+socket:")):
        raise InputError("ARENA_BROKER_URL must be like redis://host:6379/0")
    try:
        parts = urlsplit(settings.broker_url)
        if parts.port == 0 or "@" in parts.path + parts.fragment + parts.query:
            raise ValueError
    except ValueError:  # whose text would quote a part of the password
        raise InputError(f"ARENA_BROKER_URL cannot be read. {ESCAPE_IT}") from None
    if not find_spec("redis"):
        raise UnavailableError("Redis needs the arena's `cluster` extra installed")


def has_broker(settings: Settings) -> bool:
    """Celery does not support Windows, where workers look for work often instead."""
    return bool(settings.broker_url) or not WINDOWS


def celery_app(settings: Settings) -> Any:
    from celery import Celery  # slow to load, and the server only checks the URL
    from kombu.entity import Queue

    # Celery would let these override the configuration below.
    for name in ("CELERY_BROKER_URL", "CELERY_RESULT_BACKEND"):
        os.environ.pop(name, None)
    app = Celery("arena", set_as_current=False)
    app.conf.update(
        broker_url=_without_tls_options(settings.broker_url) or "filesystem://localhost",
        broker_transport_options=_redis_options() if settings.broker_url else _folders(settings),
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_channel_error_retry=True,
        task_default_queue="arena",
        # Undeclared, it leaves no record of its own in the broker that could be lost or damaged.
        task_queues=[Queue("arena", no_declare=True)],  # type: ignore[no-untyped-call]
        broker_use_ssl=_verified(settings.broker_url),
        task_serializer="json",
        accept_content=["json"],
        task_ignore_result=True,
        task_publish_retry=False,  # the scheduler tries again by itself
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
    )
    return app


def _redis_options() -> dict[str, Any]:
    # A listener that loses Redis while it acknowledges a message stays deaf, so it never does.
    return {"ack_emulation": False, "socket_connect_timeout": 3, "socket_timeout": 10}


def _verified(url: str) -> dict[str, Any] | None:
    """Celery would trust any certificate. The URL's own `ssl_` options come first."""
    if not url.startswith("rediss:"):
        return None
    given = {k: v for k, v in parse_qsl(urlsplit(url).query) if k.startswith("ssl_")}
    needs = given.pop("ssl_cert_reqs", "required").upper().removeprefix("CERT_")
    mode = ssl.CERT_NONE if needs == "NONE" else ssl.CERT_REQUIRED
    checks_name = mode and given.pop("ssl_check_hostname", "").lower() not in ("false", "0", "no")
    return given | {"ssl_cert_reqs": mode, "ssl_check_hostname": bool(checks_name)}


def _without_tls_options(url: str) -> str:
    """Kombu would use them in place of the whole of `_verified`."""
    address, _, query = url.partition("?")
    kept = urlencode([pair for pair in parse_qsl(query) if not pair[0].startswith("ssl_")])
    return f"{address}?{kept}" if kept else address


def _folders(settings: Settings) -> dict[str, Any]:
    top = settings.home / "broker"
    names = {"data_folder_out": "new", "data_folder_in": "ready", "processed_folder": "taken"}
    folders = {
        option: top / name for option, name in (names | {"control_folder": "control"}).items()
    }
    for folder in folders.values():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return {k: str(v) for k, v in folders.items()} | {
        "store_processed": True,
        "polling_interval": 0.05,
    }


class Waker:
    def __init__(self, settings: Settings) -> None:
        self._app = celery_app(settings)
        self._options = self._app.conf.broker_transport_options

    def wake(self, workers: int) -> None:
        try:
            with self._app.connection_for_write() as connection:
                connection.ensure_connection(max_retries=0)
                for _ in range(workers):
                    self._app.send_task(WAKE_TASK, connection=connection)
        except Exception as error:  # each transport has errors of its own
            raise UnavailableError(f"the broker cannot be reached: {error}") from None
        if "data_folder_out" in self._options:
            self._deliver_files()

    def _deliver_files(self) -> None:
        """Kombu would let a worker read a half-written message, so it is moved in whole."""
        options = self._options
        for message in Path(options["data_folder_out"]).iterdir():
            with suppress(FileNotFoundError):
                if message.stat().st_size:
                    message.rename(Path(options["data_folder_in"], message.name))
        for message in Path(options["processed_folder"]).iterdir():
            with suppress(FileNotFoundError):
                if message.stat().st_ctime < time.time() - _SECONDS_KEPT:
                    message.unlink()
