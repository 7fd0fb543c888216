"""Compiles the core as the package is built. Without a compiler, the package is pure Python."""

import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTheCore(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        command = [sys.executable, "-m", "arena.compiled.build"]
        if subprocess.run(command, cwd=self.root).returncode or version == "editable":
            return
        for file in Path(self.root, "arena/compiled/built").glob(f"*{EXTENSION_SUFFIXES[0]}*"):
            build_data["force_include"][str(file)] = file.relative_to(self.root).as_posix()
        build_data.update(pure_python=False, infer_tag=True)
