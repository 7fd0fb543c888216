"""Runs in a sandbox with the SDK loaded, and forks a fresh sandbox for each bot in each leg.

Only the fork reads its order, and none can reach the template, so that has nothing to remember.
`arena.sandbox.forked` is the other side.
"""

import gc
import marshal
import os
import signal
import socket
import sys
from importlib import import_module
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import NoReturn

from arena.sandbox import nesting
from arena.sandbox.orders import ALIVE, GO, READY, Order


def _fork_for_each_order() -> Order:
    """Returns only in a copy, in its own sandbox."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(os.environ["ARENA_PLAYER_ADDRESS"].removeprefix("unix:"))
    listener.listen()
    while True:
        with listener.accept()[0] as arena:
            word, output, *_ = socket.recv_fds(arena, 1, 1)
            if word == ALIVE:
                arena.send(ALIVE)
            elif output and not nesting.fork_into_new_namespaces():
                listener.close()
                return _be_the_first_process(arena, output[0])
            elif output:
                os.close(output[0])


def _be_the_first_process(arena: socket.socket, output: int) -> Order:
    """Returns only in its child."""
    os.dup2(output, 1)
    os.dup2(output, 2)
    os.close(output)
    with arena.makefile("rb") as stream:
        order: Order = marshal.load(stream)
    nesting.furnish(order)
    nesting.give_up_privileges(order)
    arena.send(READY)
    if arena.recv(1) != GO:
        os._exit(1)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_DFL)  # so that no signal reaches it
    nesting.let_others_look(False)
    if bot := os.fork():
        _report_the_end(arena, bot)
    nesting.let_others_look(True)
    signal.signal(signal.SIGINT, on_interrupt)
    return order


def _report_the_end(arena: socket.socket, bot: int) -> NoReturn:
    try:
        while (ended := os.wait())[0] != bot:
            pass
        code = os.waitstatus_to_exitcode(ended[1])
        arena.send(bytes([128 - code if code < 0 else code]))
    finally:
        os._exit(0)


def _run(order: Order) -> None:
    """As `python SCRIPT` would."""
    os.environ.update(order["variables"])
    script = os.path.abspath(order["argv"][1])
    own = [os.path.dirname(script), os.environ["PYTHONPATH"].partition(":")[0]]
    if not os.path.isfile(script) or any(map(_hides_a_loaded_module, own)):
        os.execv(sys.executable, order["argv"])
    if generator := sys.modules.get("numpy.random"):  # Python reseeds its own
        generator.seed()
    sys.argv, sys.path[:0] = order["argv"][1:], own[:1]
    sys.path_importer_cache.pop(own[1], None)  # which was missing until now
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__, main.__loader__ = script, SourceFileLoader("__main__", script)
    try:
        with open(script, "rb") as file:
            code = compile(file.read(), script, "exec", dont_inherit=True)
        exec(code, vars(main))
    except Exception as error:
        trace = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        sys.exit(1)


def _hides_a_loaded_module(folder: str) -> bool:
    names = os.listdir(folder) if os.path.isdir(folder) else []
    return not {name.partition(".")[0] for name in names}.isdisjoint(
        [*sys.modules, "sitecustomize"]
    )


if __name__ == "__main__":
    for module in sys.argv[1:]:
        import_module(module)
    gc.freeze()
    _run(_fork_for_each_order())
