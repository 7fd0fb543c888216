"""Writes a starter bot."""

import shutil
from enum import StrEnum
from pathlib import Path

from arena.errors import InputError
from arena.submission.bundled import PROTO, RESERVED_NAMES, STARTER_KITS
from arena.submission.manifest import MANIFEST, checked_name


class Language(StrEnum):
    PYTHON = "python"
    NODE = "node"
    CPP = "cpp"


def write_kit(folder: Path, language: Language) -> list[str]:
    """Returns the names of what it wrote."""
    name = checked_name(folder.resolve().name, "bot")
    if name in RESERVED_NAMES:
        raise InputError(f"{name} is a house bot's name; choose another")
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InputError(f"{folder} already exists; nothing was changed")
    junk = shutil.ignore_patterns("__pycache__", "node_modules", ".*")
    shutil.copytree(
        STARTER_KITS / language, folder, False, junk, shutil.copyfile, dirs_exist_ok=True
    )
    manifest = folder / MANIFEST
    manifest.write_text(
        manifest.read_text("utf-8").replace('"starter"', f'"{name}"'), "utf-8", newline="\n"
    )
    if language is not Language.PYTHON:
        (folder / "proto/arena/v1").mkdir(parents=True)
        for file in ("arena/v1/game.proto", "arena/v1/player.proto"):
            shutil.copy(PROTO / file, folder / "proto" / file)
    return sorted(path.name for path in folder.iterdir())
