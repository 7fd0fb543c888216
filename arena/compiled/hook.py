"""Compiles the core as the package is built. If that fails, the package is pure Python."""

import os
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTheCore(BuildHookInterface):  # type: ignore[misc]
    def dependencies(self) -> list[str]:
        return self._run("compilers", stdout=subprocess.PIPE).stdout.splitlines()

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._run("build")
        if version != "editable":
            for file in Path(self.root, "arena/compiled/built").glob(f"*{EXTENSION_SUFFIXES[0]}*"):
                build_data["force_include"][str(file)] = file.relative_to(self.root).as_posix()
            build_data.update(pure_python=False, infer_tag=True)

    def _run(self, module: str, **options: Any) -> "subprocess.CompletedProcess[str]":
        command = [sys.executable, "-m", f"arena.compiled.{module}"]
        settings = os.environ | {"ARENA_CORE": "interpreted"}
        return subprocess.run(command, cwd=self.root, env=settings, text=True, **options)
