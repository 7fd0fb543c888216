"""Brings a database up to this release, safely when many processes start at once."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from arena.errors import UnavailableError
from arena.sandbox.system import locked
from arena.store.database import Database

_MIGRATIONS = Path(__file__).with_name("migrations")
REVISIONS = sorted(path.name[:4] for path in (_MIGRATIONS / "versions").glob("0*.py"))
_LOCK_NUMBER = 0x554E4F


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision and known_revision(revision, "database")


def known_revision(revision: str, of: str) -> str:
    if revision not in REVISIONS:
        raise UnavailableError(
            f"the {of} comes from a newer release (schema {revision}) and was left untouched; "
            "upgrade uno-arena"
        )
    return revision


def migrate(database: Database) -> bool:
    """Returns whether this call has upgraded an earlier release's data."""
    with database.explained(), database.engine.connect() as connection:
        if revision_of(connection) == REVISIONS[-1]:
            return False
    with exclusive(database) as connection:
        if (found := revision_of(connection)) is None and not database.is_sqlite:
            _must_hold_any_text(connection)
        upgrade(connection)
    return found not in (None, REVISIONS[-1])


def _must_hold_any_text(connection: Connection) -> None:
    encoding = connection.scalar(text("SHOW server_encoding"))
    if encoding not in ("UTF8", "SQL_ASCII"):  # which stores any bytes
        raise UnavailableError(
            f"the database's encoding is {encoding}, which cannot hold every name; make one with "
            "`createdb --encoding UTF8 --template template0`"
        )


def upgrade(connection: Connection, revision: str = "head") -> None:
    from alembic import command, config  # slow to import, and seldom needed

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, revision)


@contextmanager
def exclusive(database: Database) -> Iterator[Connection]:
    """A transaction during which no other process changes the schema."""
    if database.is_sqlite:
        _use_write_ahead_log(Path(database.url.database or ""))
    with database.explained(), database.writer.connect() as connection:
        if database.is_sqlite:
            # SQLite alters a table by copying it, which foreign keys forbid. The switch works only
            # before BEGIN, and this connection must not go back to the pool without it.
            connection.detach()
            connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
        with connection.begin():
            if not database.is_sqlite:
                connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
                connection.execute(text("SELECT pg_advisory_xact_lock(:n)"), {"n": _LOCK_NUMBER})
            yield connection
            if database.is_sqlite and connection.execute(text("PRAGMA foreign_key_check")).first():
                raise UnavailableError(
                    "some rows refer to others that are missing; nothing changed"
                )


def _use_write_ahead_log(path: Path) -> None:
    """Readers then never wait for a writer. SQLite does not queue for this one change."""
    try:
        with (
            locked(path.with_name(path.name + ".lock")),
            closing(sqlite3.connect(path, timeout=60)) as connection,
        ):
            connection.execute("PRAGMA journal_mode = WAL")
    except (OSError, sqlite3.Error) as error:
        raise UnavailableError(f"the database at {path} cannot be opened: {error}") from None
