"""Ctrl-C and SIGTERM end a command quietly, wherever their exceptions land."""

import signal
import sys

import pytest

# In place of loading a command's module, it has the mishap and then waits.
COMMAND = """
import signal, sys, threading, time, weakref
from arena import cli

def strike(*_):
    signal.raise_signal({number})

def while_loading():
    strike()

def in_a_finaliser():
    watcher = weakref.ref(threading.Event(), strike)

def wrapped_by_a_library():
    try:
        strike()
    except BaseException as error:
        raise RuntimeError("cannot build a validator") from error

def with_a_lock_left_held():
    cli.stopping._SECONDS_TO_TIDY_UP = 1
    try:
        strike()
    finally:
        time.sleep(50)

def never_but_an_error_does():
    raise RuntimeError("a real fault")

def load(_):
    {mishap}()
    for _ in range(500):
        time.sleep(0.1)

signal.signal(signal.SIGINT, signal.default_int_handler)
cli.import_module, sys.argv[1:] = load, ["status"]
cli.main()
"""
BOTH = pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=lambda n: n.name)


def said_after(shell, mishap, number, code):
    source = COMMAND.format(mishap=mishap, number=number.value)
    return shell.run("-c", source, program=sys.executable, code=code).stderr


@BOTH
@pytest.mark.parametrize("mishap", ["while_loading", "in_a_finaliser", "wrapped_by_a_library"])
def test_a_signal_ends_the_command_without_a_traceback(mishap, number, shell):
    assert said_after(shell, mishap, number, code=128 + number) == ""


@BOTH
def test_tidying_up_has_a_limit(number, shell):
    assert said_after(shell, "with_a_lock_left_held", number, code=-signal.SIGALRM) == ""


def test_an_error_with_no_signal_before_it_is_still_shown(shell):
    assert "a real fault" in said_after(shell, "never_but_an_error_does", signal.SIGINT, code=1)
