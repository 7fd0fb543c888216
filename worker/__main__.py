"""Starts the process with the garbage collector off, which would add half to the imports' time."""

import gc

if __name__ == "__main__":
    gc.disable()
    from worker.process import main

    gc.freeze()
    gc.set_threshold(20_000)  # a match makes objects by the million, and hardly any cycles
    gc.enable()
    main()
