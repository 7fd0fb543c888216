import os
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from arena.config.settings import Settings
from arena.service.context import Arena
from tests.support.commands import Shell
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
for name in [name for name in os.environ if name.startswith("ARENA_")]:
    del os.environ[name]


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


@pytest.fixture
def arena(database_url, tmp_path):
    with closing(Arena(Settings(home=tmp_path / "home", database_url=database_url))) as opened:
        yield opened
