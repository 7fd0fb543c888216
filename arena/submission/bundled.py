"""Finds the files that ship with the arena, in a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

MANUAL = _ROOT / "docs"
PROTO = _ROOT / "proto"
STARTER_KITS = _ROOT / "bots" / "kits"
HOUSE_BOTS = {
    name: _ROOT / "bots" / name
    for name in ("random", "first", "greedy", "counter", "search", "expert")
}
