"""Unpacks untrusted archives and folders into plain files, and packs folders reproducibly."""

import gzip
import io
import lzma
import os
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from arena.errors import InputError
from arena.sandbox.spec import MIB
from arena.sandbox.system import WINDOWS

MAX_FILES = 10_000
MAX_HANDIN_FILES = 50_000  # of a whole class
MAX_DEPTH = 32
MAX_UNPACKED_MIB = 256
_LEFT_OUT = {".git", ".venv", "venv", "__pycache__", "__MACOSX", ".DS_Store", "Thumbs.db"}
_LEFT_OUT |= {".bin", ".mypy_cache", ".pytest_cache", ".ruff_cache"}
_MAX_ENTRIES = 10 * MAX_FILES  # with folders and all that is left out
_DAMAGED = (zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error, lzma.LZMAError)
_UNREADABLE = (*_DAMAGED, EOFError, RuntimeError, ValueError, OverflowError)


def _is_left_out(name: str) -> bool:
    return name in _LEFT_OUT or name.startswith("._")


@dataclass
class Room:
    """What may still be unpacked."""

    of: str
    most_files: int
    files: int = 0
    bytes: int = 0

    def take(self, name: str, size: int) -> None:
        if self.files >= self.most_files:
            raise InputError(f"{self.of} may have at most {self.most_files:,} files")
        if self.bytes + size > MAX_UNPACKED_MIB * MIB:
            raise InputError(f"{name!r} takes {self.of} past {MAX_UNPACKED_MIB} MiB unpacked")
        self.files, self.bytes = self.files + 1, self.bytes + size


def room_for_a_bot() -> Room:
    return Room("the bot", MAX_FILES)


class Unpacker:
    """Writes files under `folder`, stopping at the first that there is no room for."""

    def __init__(self, folder: Path, *rooms: Room) -> None:
        self._folder, self._rooms, self._entries = folder, rooms or (room_for_a_bot(),), 0
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(0o755)

    def add_archive(self, path: Path, name: str) -> None:
        """Unpacks it into a folder of that name."""
        with path.open("rb") as file:
            (self.add_tar if file.peek(2).startswith(b"\x1f\x8b") else self.add_zip)(file, name)

    def add_zip(self, file: IO[bytes], inside: str = "") -> None:
        _refuse_long_listing(file)
        try:
            with zipfile.ZipFile(file) as archive:
                for entry in archive.infolist():
                    is_folder = entry.filename.endswith(("/", "\\"))
                    if (parts := self._admit(entry.filename, inside)) and not is_folder:
                        if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG):
                            raise _not_a_file(entry.filename)
                        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                            raise InputError(f"{entry.filename} needs ordinary zip compression")
                        with archive.open(entry) as content:
                            self._write(parts, content, entry.file_size)
        except _UNREADABLE as error:
            raise InputError(f"the zip archive cannot be read: {error}") from None

    def add_tar(self, file: IO[bytes], inside: str = "") -> None:
        """Reads `file` once from the start, so an upload is checked while it arrives."""
        try:
            content = _Capped(gzip.GzipFile(fileobj=file, mode="rb"))
            with tarfile.open(fileobj=content, mode="r|") as archive:
                for entry in archive:
                    content.allow(entry.size)
                    if (parts := self._admit(entry.name, inside)) and not entry.isdir():
                        member = archive.extractfile(entry) if entry.isreg() else None
                        if member is None:
                            raise _not_a_file(entry.name)
                        self._write(parts, member, entry.size)
            while content.read(65536):  # gzip checks its checksum only at the very end
                pass
        except _UNREADABLE as error:
            raise InputError(f"the .tar.gz archive cannot be read: {error}") from None

    def add_folder(self, source: Path, skip_links: bool = False, _inside: str = "") -> None:
        try:
            entries = sorted(os.scandir(source), key=lambda entry: entry.name)
        except OSError as error:
            raise InputError(f"cannot read {_inside or source}: {error.strerror}") from None
        for entry in entries:
            name = _inside + entry.name
            if not (parts := self._admit(name)):
                continue
            if entry.is_dir(follow_symlinks=False):
                self.add_folder(Path(entry), skip_links, name + "/")
            elif entry.is_file(follow_symlinks=False):
                self.add_file(Path(entry), parts)
            elif not skip_links:
                raise _not_a_file(name)

    def add_file(self, source: Path, parts: list[str]) -> None:
        try:
            content = source.open("rb")
        except OSError as error:
            raise InputError(f"cannot read {'/'.join(parts)}: {error.strerror}") from None
        with content:
            self._write(parts, content, os.fstat(content.fileno()).st_size)

    def _admit(self, name: str, inside: str = "") -> list[str]:
        """The parts of a safe path, or none if it is one to leave out."""
        self._entries += 1
        if self._entries > _MAX_ENTRIES:
            raise _too_many()
        path = name.replace("\\", "/")
        parts = [part for part in f"{inside}/{path}".split("/") if part not in ("", ".")]
        if path.startswith("/") or ".." in parts or path[1:3] == ":/" or (WINDOWS and ":" in path):
            raise InputError(f"{name[:200]!r} points outside the bot's folder")
        if any(map(_is_left_out, parts)):
            return []
        if len(parts) > MAX_DEPTH:
            raise InputError(f"{name[:200]!r} lies more than {MAX_DEPTH} folders deep")
        sizes = [len(os.fsencode(part)) for part in parts]
        if "\0" in name or max(sizes, default=0) > 255 or sum(sizes) > 1024:
            raise InputError(f"{name[:200]!r} is too long or odd to be a file's name")
        return parts

    def _write(self, parts: list[str], content: IO[bytes], size: int) -> None:
        name = "/".join(parts)
        for room in self._rooms:
            room.take(name, size)
        target = self._folder
        try:
            for part in parts[:-1]:
                if not (target := target / part).is_dir():
                    target.mkdir()
                    target.chmod(0o755)
            with (target := target / parts[-1]).open("xb") as file:
                while size and (chunk := content.read(min(size, MIB))):
                    file.write(chunk)
                    size -= len(chunk)
        except FileExistsError:
            raise InputError(f"{name!r} appears twice") from None
        target.chmod(0o755)  # zips made on Windows have no run bit, so every file gets one


class _Capped(io.RawIOBase):
    """Stops a tar stream from expanding without end in its headers or in left-out files."""

    def __init__(self, source: gzip.GzipFile) -> None:
        self._source = source
        self._allowed = MIB
        self._total = 0

    def allow(self, entry_size: int) -> None:
        self._allowed = min(self._total + entry_size + MIB, 4 * MAX_UNPACKED_MIB * MIB)

    def read(self, size: int = -1) -> bytes:
        data = self._source.read(size)
        self._total += len(data)
        if self._total > self._allowed:
            raise InputError(f"the archive unpacks to more than {MAX_UNPACKED_MIB} MiB of files")
        return data


def _refuse_long_listing(file: IO[bytes]) -> None:
    """zipfile holds a zip's whole listing in memory, so the entries are counted first."""
    file.seek(0)
    entries = sum(chunk.count(b"PK\x01\x02") for chunk in iter(lambda: file.read(MIB), b""))
    if entries > _MAX_ENTRIES:
        raise _too_many()


def _too_many() -> InputError:
    return InputError(f"an archive may list at most {_MAX_ENTRIES:,} files and folders")


def _not_a_file(name: str) -> InputError:
    return InputError(f"{name[:200]!r} is a link or a device; a bot may hold only plain files")


def files_in(folder: Path) -> Iterator[Path]:
    return (path for path in sorted(folder.rglob("*"), key=lambda p: p.parts) if path.is_file())


def packed_files(packed: bytes) -> Iterator[tuple[str, bytes]]:
    """The name and the content of each file that `pack` packed."""
    with tarfile.open(fileobj=io.BytesIO(packed), mode="r|gz") as archive:
        for entry in archive:
            if file := archive.extractfile(entry):
                yield entry.name, file.read()


def as_text(content: bytes) -> str:
    return content.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")


def texts_in(packed: bytes) -> dict[str, str | None]:
    """The files that `pack` packed. One that is binary or too large to show has no text."""
    texts: dict[str, str | None] = {}
    room = MIB
    for name, content in packed_files(packed):
        if "node_modules/" not in name:
            is_shown = len(content) <= min(room, MIB // 4) and b"\0" not in content
            texts[name] = as_text(content) if is_shown else None
            room -= len(texts[name] or "")
    return texts


def as_zip(packed: bytes) -> bytes:
    """The files that `pack` packed."""
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as out:
        add_to_zip(out, packed)
    return zipped.getvalue()


def add_to_zip(out: zipfile.ZipFile, packed: bytes, folder: str = "") -> None:
    for name, content in packed_files(packed):
        out.writestr(folder + name.encode(errors="replace").decode(), content)


def refuse_if_plainly_too_large(folder: Path, most_mib: int) -> None:
    """From a few samples of its large files, since packing them would take many seconds."""
    large = {path: size for path in files_in(folder) if (size := path.stat().st_size) > 4 * MIB}
    packed = {path: size * _packs_to(path, size) for path, size in large.items()}
    if (total := sum(packed.values()) / MIB) > 1.1 * most_mib:
        largest = max(packed, key=packed.__getitem__).relative_to(folder).as_posix()
        raise InputError(
            f"it would pack to about {total:.0f} MiB, and the limit is {most_mib}; "
            f"its largest file is {largest}"
        )


def _packs_to(path: Path, size: int) -> float:
    with path.open("rb") as file:
        samples = b""
        for place in range(0, size, size // 32):
            file.seek(place)
            samples += file.read(32768)
    return len(zlib.compress(samples, 4)) / len(samples)


def pack(folder: Path) -> bytes:
    """A .tar.gz that depends only on the files' names and contents."""
    packed = io.BytesIO()
    with (
        gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=4, mtime=0) as zipped,
        tarfile.open(fileobj=zipped, mode="w|") as archive,
    ):
        for path in files_in(folder):
            entry = tarfile.TarInfo(path.relative_to(folder).as_posix())
            entry.size, entry.mode = path.stat().st_size, 0o755
            with path.open("rb") as content:
                archive.addfile(entry, content)
    return packed.getvalue()
