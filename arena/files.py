"""Writes a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from arena.errors import InputError


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[IO[bytes]]:
    """What was at `path` stays until the new content is all on the disk. An error names `path`."""
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{target.name[:40]}-{secrets.token_hex(4)}.partial")
    try:
        if path.exists() and not path.is_file():  # a pipe or a device, or a folder by mistake
            with path.open("wb") as file:
                yield file
            return
        partial.touch(0o600 if private else 0o666, exist_ok=False)
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if not private:
            with suppress(OSError):
                shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        if error.errno and error.filename in (None, str(partial)):
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise
    finally:
        with suppress(OSError):
            partial.unlink()


def write_whole(path: Path, content: bytes | str, private: bool = False) -> None:
    with replacing(path, private) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def must_have_a_folder(path: Path | None) -> None:
    """Asked before the work that is to fill the file."""
    if path and not path.parent.is_dir():
        raise InputError(f"there is no folder {path.parent} to write {path.name} in")


def size_of(folder: Path) -> int:
    """Of all the files in it, while others may be deleting them."""
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                total += Path(parent, name).lstat().st_size
    return total
