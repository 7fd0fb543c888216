"""Compiles each module that has a .pxd beside it.  python -m arena.compiled.build [FOLDER]

Every index and every None is checked, and no module uses a pointer or a C array. So bad input
raises an exception, as it does when interpreted.
"""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from functools import partial
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from tempfile import TemporaryDirectory

from arena.compiled import BUILT, FAILURE, MANIFEST, PACKAGE, checksum, module_of
from arena.compiled.compilers import Compiler, CompilerError, compiler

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
    (folder / MANIFEST).unlink(missing_ok=True)
    with (
        TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as work,
        ProcessPoolExecutor(min(8, os.cpu_count() or 1)) as pool,
    ):
        list(pool.map(partial(_compile, compiler(), Path(work)), names[: len(typed)]))
    (folder / MANIFEST).write_text(manifest)


def _compile(make_module: Compiler, work: Path, types: str) -> None:
    from Cython.Compiler.Main import compile_single
    from Cython.Compiler.Options import CompilationOptions, default_options

    name = module_of(types)
    in_c, module = work / f"{name}.c", work / (name + EXTENSION_SUFFIXES[0])
    options = CompilationOptions(  # type: ignore[no-untyped-call]
        default_options,
        compiler_directives=_DIRECTIVES,
        include_path=[".", "arena/engine"],
        output_file=str(in_c),
    )
    with chdir(Path(PACKAGE).parent):
        source = f"arena/{types.removesuffix('.pxd')}.py"
        if compile_single(source, options, name).num_errors:  # type: ignore[no-untyped-call]
            raise CompilerError(f"Cython could not translate {source}")
    make_module(in_c, module)
    module.replace(work.parent / module.name)  # a running process may have the old one mapped


def build_if_possible(folder: Path) -> bool:
    """The reason for a failure is kept for the commands to tell, since pip shows nothing."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / FAILURE).unlink(missing_ok=True)
    try:
        build(folder.resolve())
    except Exception as error:
        (folder / FAILURE).write_text(str(error), encoding="utf-8")
        print(f"The arena's core will run interpreted, and slower: {error}", file=sys.stderr)
        return False
    return True


if __name__ == "__main__":
    sys.exit(not build_if_possible(Path(sys.argv[1] if sys.argv[1:] else BUILT)))
