"""How Ctrl-C and SIGTERM end a command.

Their exceptions land between any two steps. There a library may turn one into an error of its
own, a finaliser may swallow it, or it may leave a lock held.
"""

import signal
import sys
from _thread import interrupt_main, start_new_thread
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from arena.sandbox.system import end_within

_BY_SIGNAL = 128  # plus the signal's number, as shells have it
STOPPED = _BY_SIGNAL + signal.SIGINT
_SECONDS_TO_TIDY_UP = 15


@contextmanager
def stoppable() -> Iterator[None]:
    heard: list[signal.Signals] = []

    def stop(number: int, _: object) -> None:
        heard.append(signal.Signals(number))
        end_within(_SECONDS_TO_TIDY_UP)
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(_BY_SIGNAL + number)

    def stop_again(swallowed: Any) -> None:
        if heard and isinstance(swallowed.exc_value, KeyboardInterrupt | SystemExit):
            start_new_thread(interrupt_main, (heard[-1],))  # from here it would be swallowed again
        else:
            sys.__unraisablehook__(swallowed)

    sys.unraisablehook = stop_again
    signal.signal(signal.SIGTERM, stop)
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # as in a script's background job
        signal.signal(signal.SIGINT, stop)
    try:
        yield
    except (KeyboardInterrupt, Exception):
        if not heard:
            raise
        sys.exit(_BY_SIGNAL + heard[0])
