"""Finds a C compiler: the system's if it works, or else Zig's, which pip can fetch.

Run as a program, it prints what pip must fetch for the build.
"""

import os
import shlex
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

Compiler = Callable[[Path, Path], None]  # from a C file to a module, with litter beside the file

# Only where it has a wheel, or the whole install would fail.
_ZIG = "ziglang>=0.16,<0.18; platform_machine in 'x86_64 AMD64 aarch64 arm64 ARM64'"
_HEADERS = Path(sysconfig.get_path("include"))
_FLAGS = ("-O2", "-DNDEBUG", "-g0", "-w", "-fwrapv", f"-I{_HEADERS}")
_WINDOWS_MACHINES = {"win-amd64": "x86_64", "win-arm64": "aarch64"}


class CompilerError(Exception):
    pass


def compiler() -> Compiler:
    if not (_HEADERS / "Python.h").exists():
        raise CompilerError("Python's headers were missing. Install python3-dev, then the arena")
    if found := _system_compiler():
        return found
    if not ((zig := find_spec("ziglang")) and zig.origin):
        raise CompilerError("it was installed without a C compiler")
    if sys.platform == "win32":
        return partial(_for_windows, Path(zig.origin).parent)
    return partial(_like_cc, [sys.executable, "-m", "ziglang", "cc", "-mcpu=baseline"])


def _like_cc(command: list[str], source: Path, module: Path) -> None:
    flags = [*_FLAGS, "-shared", "-fPIC", *os.environ.get("CFLAGS", "").split()]
    if sys.platform == "darwin":
        flags += ["-undefined", "dynamic_lookup"]
    caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(source.parent))
    _run(*command, *flags, source, "-o", module, **caches)


def _for_windows(zig: Path, source: Path, module: Path) -> None:
    """Against Windows' own C library. `zig cc` would first build one, and fails in Wine."""
    if not (machine := _WINDOWS_MACHINES.get(sysconfig.get_platform())):
        raise CompilerError("it needs a 64-bit Python")
    compiled = source.with_suffix(".obj")
    flags = [*_FLAGS, f"--target={machine}-w64-windows-gnu", "-DMS_WIN64", "-D_UCRT"]
    flags += ["-nostdinc", f"-isystem{zig}/lib/include"]
    flags += [f"-isystem{zig}/lib/libc/include/any-windows-any"]
    _run(zig / "zig.exe", "clang", *flags, "-c", source, "-o", compiled)
    python = Path(sys.base_prefix, "libs", "python{}{}.lib".format(*sys.version_info))
    system = (Path(os.environ["SYSTEMROOT"], "System32", f"{n}.dll") for n in ("ucrtbase", "ntdll"))
    flags = ["-lldmingw", "-dll", "-noentry", "-alternatename:vsnprintf=PyOS_vsnprintf"]
    flags += ["-alternatename:___chkstk_ms=__chkstk"]
    _run(zig / "zig.exe", "lld-link", *flags, compiled, python, *system, f"-out:{module}")


def _run(*words: object, **variables: str) -> None:
    done = subprocess.run(list(map(str, words)), env=os.environ | variables, capture_output=True)
    if done.returncode:
        raise CompilerError(f"compiling it failed: {done.stderr.decode(errors='replace')[:500]}")


def _system_compiler() -> Compiler | None:
    with suppress(OSError, CompilerError), TemporaryDirectory() as folder:
        if sys.platform == "darwin":  # without Xcode's tools, `cc` only opens a dialog
            _run("xcode-select", "--print-path")
        if sys.platform != "win32":  # where the usual one needs a shell of its own
            found = partial(_like_cc, shlex.split(os.environ.get("CC") or "cc"))
            (source := Path(folder, "trial.c")).write_text("#include <Python.h>\n")
            found(source, source.with_suffix(".so"))
            return found
    return None


if __name__ == "__main__":
    if (_HEADERS / "Python.h").exists() and not _system_compiler():
        print(_ZIG)
