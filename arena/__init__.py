"""UNO Arena. The public modules are `arena.sdk`, `arena.engine`, `arena.local` and `arena.zoo`."""

__version__ = "3.0.0"

from arena import compiled

compiled.install()
