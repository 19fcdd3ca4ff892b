"""Builds the browser app into the wheel, so that an installed Tessera needs no Node."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildFrontend(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # In a copy, to leave a checkout's own build alone.
        self._scratch = Path(tempfile.mkdtemp())
        frontend = self._scratch / "frontend"
        built_before = shutil.ignore_patterns("node_modules", "dist")
        shutil.copytree(Path(self.root) / "frontend", frontend, ignore=built_before)
        subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=frontend, check=True)
        subprocess.run(["npm", "run", "build"], cwd=frontend, check=True)
        build_data["force_include"][str(frontend / "dist")] = "frontend/dist"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._scratch)
