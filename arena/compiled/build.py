"""Compiles each module that has a .pxd beside it.  python -m arena.compiled.build [FOLDER]

Every index and every None is checked, and no module uses a pointer or a C array. So bad input
raises an exception, as it does when interpreted.
"""

import os
import shutil
import sys
import sysconfig
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from arena.compiled import BUILT, MANIFEST, PACKAGE, checksum, module_of

_DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # the annotations are for mypy, and the C types are in the .pxd
    "infer_types": True,
    "boundscheck": True,
    "wraparound": True,
    "nonecheck": True,
    "initializedcheck": True,
    "embedsignature": True,
    "embedsignature.format": "python",
}


def build(folder: Path) -> None:
    """Does nothing if the build in `folder` is up to date."""
    package = Path(PACKAGE)
    typed = sorted(package.rglob("*.pxd"))
    files = [*typed, *(path.with_suffix(".py") for path in typed), *package.rglob("*.pxi")]
    names = [path.relative_to(package).as_posix() for path in files]
    manifest = "".join(f"{name} {checksum(name)}\n" for name in names)
    if (folder / MANIFEST).is_file() and (folder / MANIFEST).read_text() == manifest:
        return
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MANIFEST).unlink(missing_ok=True)
    with ProcessPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        list(pool.map(_compile, names[: len(typed)], [folder.resolve()] * len(typed)))
    (folder / MANIFEST).write_text(manifest)


def has_a_compiler() -> bool:
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC")
    headers = Path(sysconfig.get_path("include"), "Python.h")
    return bool(compiler and shutil.which(compiler.split()[0])) and headers.exists()


def _compile(types: str, folder: Path) -> None:
    from Cython.Build import cythonize
    from setuptools import Distribution, Extension

    name, work = module_of(types), folder / "work"
    source = f"arena/{types.removesuffix('.pxd')}.py"
    flags = ["-O2", "-g0", "-w", "-fwrapv", *os.environ.get("CFLAGS", "").split()]
    with chdir(Path(PACKAGE).parent):
        extensions = cythonize(  # type: ignore[no-untyped-call]
            Extension(name, [source], extra_compile_args=flags),
            compiler_directives=_DIRECTIVES,
            build_dir=str(work),
            include_path=[".", "arena/engine"],
            quiet=True,
        )
        command = Distribution({"ext_modules": extensions}).get_command_obj("build_ext")
        command.build_lib = command.build_temp = str(work)
        command.ensure_finalized()
        command.run()
    # By way of a new file, since a running process may have the old one mapped.
    fresh = shutil.copy(command.get_ext_fullpath(name), folder / f"{name}.new")
    Path(fresh).replace(folder / (name + EXTENSION_SUFFIXES[0]))


def build_if_possible(folder: Path) -> bool:
    try:
        if not has_a_compiler():
            raise OSError("there is no C compiler, or Python's headers are missing")
        build(folder)
    except Exception as error:
        print(f"The arena's core will run interpreted, and slower: {error}", file=sys.stderr)
        return False
    return True


if __name__ == "__main__":
    sys.exit(not build_if_possible(Path(sys.argv[1] if sys.argv[1:] else BUILT)))
