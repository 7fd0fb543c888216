import gc
import os
import secrets
import signal
from contextlib import closing
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from arena.config.settings import Settings
from arena.service.contests.opening import open_arena
from tests.support import compiled_sql, migrated
from tests.support.commands import Shell
from tests.support.contests import sqlite_arena
from tests.support.servers import Postgres

settings.register_profile(
    "arena",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("arena")
compiled_sql.share()
migrated.share()
# A run in the background would pass "ignore Ctrl-C" on to its commands. Undoing that in each child
# takes a real fork, which gRPC's threads do not always survive.
signal.signal(signal.SIGINT, signal.default_int_handler)
for name in {name for name in os.environ if name.startswith("ARENA_")} - {"ARENA_CORE"}:
    del os.environ[name]


def pytest_collection_finish():
    """As the arena's own processes do, or a tenth of the time goes to walking the libraries."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def repeatable_deals(monkeypatch):
    """Secret seeds are the same in every run. A command is another process and needs --seed."""
    monkeypatch.setattr(secrets, "randbits", Random(0).getrandbits)


@pytest.fixture
def shell(tmp_path):
    """Runs `arena` as a user would, in an empty folder with an empty embedded arena."""
    with closing(Shell(tmp_path)) as user:
        yield user


@pytest.fixture(scope="session")
def postgres():
    with closing(Postgres()) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/test.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(params=["sqlite", "postgresql"])
def arena(request, tmp_path):
    """A copy of an empty one, which spares each test the migrations."""
    if request.param == "sqlite":
        copy = sqlite_arena(tmp_path)
    else:
        postgres, template = map(request.getfixturevalue, ("postgres", "postgres_template"))
        copy = open_arena(Settings(home=tmp_path, database_url=postgres.new_database(template)))
    with closing(copy):
        yield copy
    if request.param == "postgresql":
        postgres.drop(copy.db.url.database)


@pytest.fixture(scope="session")
def postgres_template(postgres, tmp_path_factory):
    url = postgres.new_database()
    open_arena(Settings(home=tmp_path_factory.mktemp("template"), database_url=url)).close()
    return url.rpartition("/")[2]
