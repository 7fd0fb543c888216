"""Starts the process with the garbage collector off, which would add half to the imports' time."""

import gc
import signal

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # no traceback, until Celery takes Ctrl-C over
    gc.disable()
    from worker.process import main

    gc.freeze()
    gc.enable()
    main()
