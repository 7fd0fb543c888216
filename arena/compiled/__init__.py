"""Imports the compiled core in place of its Python source, where it was built from that source."""

import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, ModuleSpec
from zlib import crc32

# Every bot imports this as it starts, so it does without pathlib, which takes 5 ms to load.
PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
BUILT = os.path.join(PACKAGE, "compiled", "built")
MANIFEST = f"sources{EXTENSION_SUFFIXES[0]}.txt"
FAILURE = f"failure{EXTENSION_SUFFIXES[0]}.txt"
SWITCH = "ARENA_CORE"  # "interpreted", or the folder of another build


def checksum(source: str) -> int:
    with open(os.path.join(PACKAGE, source), "rb") as file:
        return crc32(file.read())


def module_of(source: str) -> str:
    return "arena." + source.rpartition(".")[0].replace("/", ".")


def _spec(folder: str, name: str) -> ModuleSpec:
    file = os.path.join(folder, name + EXTENSION_SUFFIXES[0])
    spec = ModuleSpec(name, ExtensionFileLoader(name, file), origin=file)
    spec.has_location = True
    return spec


def _text(folder: str, name: str) -> str:
    try:
        with open(os.path.join(folder, name), encoding="utf-8") as file:
            return file.read()
    except OSError:
        return ""


def modules_in(folder: str) -> tuple[set[str], str]:
    """All or none, since they share C types. If none, the text says why."""
    if folder == "interpreted":
        return set(), f"{SWITCH} says so"
    if not (manifest := _text(folder, MANIFEST)):
        return set(), _text(folder, FAILURE) or "it has not been compiled for this Python"
    try:
        sources = dict(map(str.split, manifest.splitlines()))
        modules = {module_of(source) for source in sources if source.endswith(".pxd")}
        if any(str(checksum(source)) != built for source, built in sources.items()):
            return set(), "its source has changed since it was compiled"
        for name in modules:  # a virus scanner or a policy may refuse any of them
            ExtensionFileLoader(name, "").create_module(_spec(folder, name))
    except (ImportError, OSError, ValueError) as error:
        return set(), f"it cannot be loaded ({error})"
    return modules, ""


_FOLDER = os.environ.get(SWITCH) or BUILT
_MODULES, why_interpreted = modules_in(_FOLDER)


class Finder:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return _spec(_FOLDER, name) if name in _MODULES else None


def install() -> None:
    if _MODULES:
        sys.meta_path.insert(0, Finder())
