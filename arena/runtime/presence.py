"""Tells a command on the server's machine that a server is running there."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.config.settings import Settings
from arena.files import write_whole
from arena.sandbox.system import is_locked, locked


@contextmanager
def announced(home: Path, site: str = "") -> Iterator[None]:
    notice = home / f"serving-{secrets.token_hex(4)}.site"
    try:
        with locked(notice.with_suffix(".lock")):
            write_whole(notice, site)
            yield
    finally:
        _remove(notice)


def _remove(notice: Path) -> None:
    for path in (notice, notice.with_suffix(".lock")):
        with suppress(OSError):
            path.unlink()


def is_served(settings: Settings) -> bool:
    """True if workers are somebody else's business: a running server's, or a cluster's."""
    return bool(settings.broker_url or list(_announcements(settings.home)))


def site_of(settings: Settings) -> str:
    return max(_announcements(settings.home), default="")


def _announcements(home: Path) -> Iterator[str]:
    for notice in home.glob("serving-*.site"):
        if is_locked(notice.with_suffix(".lock")):
            with suppress(FileNotFoundError):
                yield notice.read_text(encoding="utf-8")
        else:
            _remove(notice)
