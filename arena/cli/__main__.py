"""Lets `python -m arena.cli` stand for `arena`."""

from arena.cli import main

if __name__ == "__main__":
    main()
