"""Wake-ups arrive, through files and through Redis, whatever state the broker was left in."""

import os
import sys
from contextlib import closing

import pytest

from arena.config.settings import Settings
from arena.errors import UnavailableError
from arena.runtime.broker import WAKE_TASK, Waker, celery_app
from tests.support.commands import eventually
from tests.support.servers import Redis, certificate, free_port

LISTENER = """import sys, time, types
from arena.config.settings import load_settings
from worker.app import listen
real, ahead = time.time, float(sys.argv[1])
time.time = lambda: real() + ahead
listen(load_settings(), types.SimpleNamespace(name="w", wake=lambda: print("woken", flush=True)))
time.sleep(200)
"""


def wakes(listener, settings):
    before = listener.log.read_text().count("woken")

    def heard():
        Waker(settings).wake(1)
        return listener.log.read_text().count("woken") > before

    return eventually(heard, 60)


def test_a_damaged_folder_and_a_wrong_clock_lose_no_wake_up(shell):
    shell.write("home/broker/control/arena.exchange", "")
    shell.write("home/broker/ready/1_junk.arena.msg", "{")
    listener = shell.start("-c", LISTENER, 400, program=sys.executable)
    assert wakes(listener, Settings(home=shell.folder / "home"))


def test_wake_ups_come_again_after_redis_has_restarted_empty(shell):
    with closing(Redis("pw")) as redis:
        url = f"redis://:pw@127.0.0.1:{redis.port}/0"
        listener = shell.start("-c", LISTENER, 0, program=sys.executable, ARENA_BROKER_URL=url)
        for _ in range(int(os.environ.get("RESTARTS", 3))):
            assert wakes(listener, Settings(home=shell.folder, broker_url=url))
            redis.close()
            redis.start()


def test_redis_over_tls_must_show_a_trusted_certificate_for_its_name(shell):
    public, private = certificate(shell.folder)
    tls = ["--tls-port", port := free_port(), "--tls-cert-file", public, "--tls-key-file", private]
    words = [
        "--port",
        0,
        "--save",
        "",
        "--bind",
        "127.0.0.1",
        "127.0.0.2",
        "--tls-auth-clients",
        "no",
    ]
    shell.start(*words, *tls, program="redis-server").wait_for("Ready to accept")

    def wake(host, query):
        Waker(Settings(home=shell.folder, broker_url=f"rediss://{host}:{port}/0{query}")).wake(1)

    wake("127.0.0.1", f"?ssl_ca_certs={public}")
    wake("127.0.0.1", "?ssl_cert_reqs=none")
    for host, query in (("127.0.0.1", ""), ("127.0.0.2", f"?ssl_ca_certs={public}")):
        with pytest.raises(UnavailableError, match="certificate verify failed"):
            wake(host, query)


@pytest.mark.parametrize(
    "setting",
    [
        {"ARENA_BROKER_URL": "redis://:hush/more@127.0.0.1:1/0"},
        {"ARENA_BROKER_URL": "redis://:12#hush@127.0.0.1:1/0"},
        {"ARENA_DATABASE_URL": "postgresql://me:a@hush@127.0.0.1:1/x"},
    ],
)
def test_a_password_that_breaks_its_url_is_not_printed(setting, shell):
    said = shell.run("scheduler", code=2, **setting).stderr
    assert ("%2F for /" in said, "hush" in said) == (True, False)


class LeavesACanary:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


def test_a_pickled_message_is_never_unpickled(shell):
    with closing(Redis()) as redis:
        listener = shell.start(
            "-c", LISTENER, 0, program=sys.executable, ARENA_BROKER_URL=redis.url
        )
        settings, canary = (
            Settings(home=shell.folder, broker_url=redis.url),
            shell.folder / "canary",
        )
        celery_app(settings).send_task(WAKE_TASK, [LeavesACanary(canary)], serializer="pickle")
        assert wakes(listener, settings)  # so it has met the one before
        assert not canary.exists()
