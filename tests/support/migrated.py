"""Begins each new SQLite database as a copy of one that the real migrations made.

They take a second. A command that runs as a process of its own still runs them.
"""

import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from arena.service import context
from arena.store.database import Database
from arena.store.schema import migrate


@cache
def template():
    with tempfile.TemporaryDirectory() as folder:
        with closing(Database(file := Path(folder, "arena.db"))) as database:
            migrate(database)
        return file.read_bytes()


def share():
    context.migrate = _copy_or_migrate


def _copy_or_migrate(database):
    if database.is_sqlite:
        file = Path(database.url.database)
        if file.parent.is_dir() and not file.exists():
            file.write_bytes(template())
    return migrate(database)
