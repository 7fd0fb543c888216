"""Finds a C compiler: the system's if it works, or else Zig's, which pip can fetch.

Run as a program, it prints what pip must fetch for the build.
"""

import os
import shlex
import subprocess
import sys
import sysconfig
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

# Only where it has a wheel, or the whole install would fail.
_ZIG = "ziglang>=0.15.1,<0.16; platform_machine in 'x86_64 AMD64 aarch64 arm64 ARM64'"
_HEADERS = Path(sysconfig.get_path("include"))
_WINDOWS_TARGETS = {"win-amd64": "x86_64", "win-arm64": "aarch64", "win32": "x86"}


class CompilerError(Exception):
    pass


def compiler() -> list[str]:
    if not (_HEADERS / "Python.h").exists():
        raise CompilerError(
            "Python's headers were missing; install python3-dev, then the arena again"
        )
    if found := _system_compiler():
        return found
    if not find_spec("ziglang"):
        raise CompilerError("it was installed without a C compiler")
    machine = _WINDOWS_TARGETS.get(sysconfig.get_platform())
    target = ["-target", f"{machine}-windows-gnu"] if machine else []
    return [sys.executable, "-m", "ziglang", "cc", "-mcpu=baseline", *target]


def make_module(command: list[str], source: Path, module: Path) -> None:
    """Whatever else the compiler writes lands beside the source."""
    words: list[object] = [*command, "-shared", "-fPIC", "-O2", "-DNDEBUG", "-g0", "-w", "-fwrapv"]
    words += [*os.environ.get("CFLAGS", "").split(), "-I", _HEADERS, source, "-o", module]
    if sys.platform == "win32":
        version = sysconfig.get_config_var("py_version_nodot_plat").replace("-", "")
        words += ["-DMS_WIN64"] * (sys.maxsize > 2**32)
        words.append(Path(sys.base_prefix, "libs", f"python{version}.lib"))
    elif sys.platform == "darwin":
        words += ["-undefined", "dynamic_lookup"]
    caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(source.parent))
    done = subprocess.run(list(map(str, words)), env=caches | dict(os.environ), capture_output=True)
    if done.returncode:
        raise CompilerError(f"compiling it failed: {done.stderr.decode(errors='replace')[:500]}")


def _system_compiler() -> list[str]:
    """On Windows, Microsoft's would need a setting-up of its own."""
    command = shlex.split(os.environ.get("CC") or "cc")
    with suppress(OSError, CompilerError, subprocess.CalledProcessError):
        if sys.platform == "darwin":  # without Xcode's tools, `cc` only opens a dialog
            subprocess.run(["xcode-select", "--print-path"], capture_output=True, check=True)
        if sys.platform != "win32":
            with TemporaryDirectory() as folder:
                (source := Path(folder, "trial.c")).write_text("#include <Python.h>\n")
                make_module(command, source, source.with_suffix(".so"))
            return command
    return []


if __name__ == "__main__":
    if (_HEADERS / "Python.h").exists() and not _system_compiler():
        print(_ZIG)
