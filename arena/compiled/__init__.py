"""Imports the compiled core in place of its Python source, where it was built from that source."""

import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, ModuleSpec
from zlib import crc32

# Every bot imports this as it starts, so it does without pathlib, which takes 5 ms to load.
PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
BUILT = os.path.join(PACKAGE, "compiled", "built")
MANIFEST = f"sources{EXTENSION_SUFFIXES[0]}.txt"
SWITCH = "ARENA_CORE"  # "interpreted", or the folder of another build


def checksum(source: str) -> int:
    with open(os.path.join(PACKAGE, source), "rb") as file:
        return crc32(file.read())


def module_of(source: str) -> str:
    return "arena." + source.rpartition(".")[0].replace("/", ".")


def modules_in(folder: str) -> tuple[set[str], str]:
    """All or none, since they share C types. If none, the text says why."""
    if folder == "interpreted":
        return set(), f"{SWITCH} says so"
    try:
        with open(os.path.join(folder, MANIFEST), encoding="ascii") as file:
            sources = dict(map(str.split, file))
        if any(str(checksum(source)) != built for source, built in sources.items()):
            return set(), "its source has changed since it was compiled"
    except (OSError, ValueError):
        return set(), "it was installed without a C compiler or Python's headers"
    return {module_of(source) for source in sources if source.endswith(".pxd")}, ""


_FOLDER = os.environ.get(SWITCH) or BUILT
_MODULES, why_interpreted = modules_in(_FOLDER)


class Finder:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in _MODULES:
            return None
        file = os.path.join(_FOLDER, name + EXTENSION_SUFFIXES[0])
        spec = ModuleSpec(name, ExtensionFileLoader(name, file), origin=file)
        spec.has_location = True
        return spec


def install() -> None:
    if _MODULES:
        sys.meta_path.insert(0, Finder())
