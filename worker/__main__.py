"""Starts the process with the garbage collector off, which would add half to the imports' time."""

import gc

if __name__ == "__main__":
    gc.disable()
    from worker.process import main

    gc.freeze()
    gc.enable()
    main()
