"""Tells a command on the server's machine that a server is running there."""

import fcntl
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.config.settings import Settings


@contextmanager
def announced(home: Path, site: str = "") -> Iterator[None]:
    """The lock goes with the process, however that ends."""
    unlocked = home / f"serving-{secrets.token_hex(4)}"
    locked = unlocked.with_suffix(".lock")
    with unlocked.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        print(site, end="", file=file, flush=True)
        unlocked.rename(locked)
        try:
            yield
        finally:
            locked.unlink(missing_ok=True)


def is_served(settings: Settings) -> bool:
    """True if workers are somebody else's business: a running server's, or a cluster's."""
    return bool(settings.broker_url or list(_announcements(settings.home)))


def site_of(settings: Settings) -> str:
    return max(_announcements(settings.home), default="")


def _announcements(home: Path) -> Iterator[str]:
    for path in home.glob("serving-*.lock"):
        with suppress(FileNotFoundError), path.open() as file:
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                path.unlink()
            except BlockingIOError:
                yield file.read()
