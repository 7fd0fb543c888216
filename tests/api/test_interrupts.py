"""Ctrl-C can come between any two steps of a call."""

import gc
import sys
import threading
from contextlib import closing, suppress
from itertools import count

import pytest

from arena.api.client import Client
from arena.config.settings import Settings
from arena.errors import InputError, NotFoundError
from arena.runtime.embedded import embedded

CALLS = {
    "plain": lambda client: client.list_boards(),
    "stream": lambda client: list(client.watch_tournament(tournament_id=1)),
    "upload": lambda client: client.submit_bot([b"no archive"], filename="bot.zip"),
}


def was_interrupted_at(step, call, client):
    """Python runs a signal's handler as a function starts, or as a built-in one returns."""
    steps, reached = count(), []

    def interrupt(frame, event, _):
        if event in ("call", "c_return") and next(steps) == step:
            reached.append(frame.f_code)
            raise KeyboardInterrupt

    try:
        with suppress(InputError, NotFoundError):
            gc.disable()  # or a step could be the end of some other test's object
            sys.setprofile(interrupt)
            try:
                call(client)
            finally:
                sys.setprofile(None)
    except KeyboardInterrupt:
        return True
    finally:
        gc.enable()
    assert not reached, "Ctrl-C was swallowed"
    return False


@pytest.mark.parametrize("kind", CALLS)
def test_after_ctrl_c_at_any_step_of_a_call_the_client_still_answers_and_closes(kind, tmp_path):
    with embedded(Settings(home=tmp_path), 0, None, unconfined=False) as arena:
        with closing(Client(arena.address, key=arena.key)) as client:
            was_interrupted_at(-1, CALLS[kind], client)  # a first call has many more steps
        for step in count():
            client = Client(arena.address, key=arena.key)
            was_interrupted = was_interrupted_at(step, CALLS[kind], client)
            assert client.get_contest().slug == "main"
            closer = threading.Thread(target=client.close, daemon=True)
            closer.start()
            closer.join(60)
            assert not closer.is_alive(), f"the client cannot close after Ctrl-C at step {step}"
            if not was_interrupted:
                break
    assert step > 10
