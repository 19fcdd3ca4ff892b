"""A Dockerfile's steps, carried out in a folder where there is no Docker engine.

Every absolute path in the file is moved into that folder, and its user becomes a bare number.
An instruction that is not known here stops the build, so that none goes untested.
"""

import json
import os
import re
import shutil
import subprocess
from fnmatch import fnmatch
from pathlib import Path
from string import Template

_ABSOLUTE_PATH = re.compile(r"(?<=[\s=\"])/(?=\w)")


class Image:
    def __init__(self, context: Path, folder: Path, base_programs: Path) -> None:
        """`base_programs` is the bin folder of the Python that stands in for the base image."""
        self._context, self._folder, self._base_programs = context, folder, base_programs
        self.root = folder / "root"
        self.environment: dict[str, str] = {}
        self.entrypoint: list[str] = []
        self.command: list[str] = []
        self.as_user: list[str] = []
        self._uid = os.geteuid()
        self._stage = ""

    def build(self) -> None:
        steps = {
            "FROM": self._begin_stage,
            "COPY": self._copy,
            "RUN": self._run,
            "ENV": self._set_variables,
            "USER": self._become_user,
            "ENTRYPOINT": lambda words: self.entrypoint.extend(json.loads(words)),
            "CMD": lambda words: self.command.extend(json.loads(words)),
            "VOLUME": lambda words: None,
            "EXPOSE": lambda words: None,
        }
        for line in (self._context / "Dockerfile").read_text().replace("\\\n", "").splitlines():
            if line and not line.startswith("#"):
                print(line, flush=True)
                instruction, words = _ABSOLUTE_PATH.sub(f"{self.root}/", line).split(maxsplit=1)
                steps[instruction](words)

    def _begin_stage(self, words: str) -> None:
        # Each stage is built at the same path, which a virtual environment remembers.
        if self._stage:
            self.root.rename(self._folder / self._stage)
        self._stage = words.split()[-1]
        self.root.mkdir()
        self.environment = {"PATH": f"{self._base_programs}:{os.defpath}"}

    def _copy(self, words: str) -> None:
        *options, name, target = words.split()
        source = self._context / name
        if options:
            (stage,) = (option.removeprefix("--from=") for option in options)
            source = self._folder / stage / Path(name).relative_to(self.root)
        if source.is_dir():
            ignore = None if options else self._ignored
            shutil.copytree(source, target, symlinks=True, ignore=ignore, dirs_exist_ok=True)
        else:
            Path(target.rpartition("/")[0]).mkdir(parents=True, exist_ok=True)
            shutil.copy(source, target)

    def _ignored(self, folder: str, names: list[str]) -> list[str]:
        patterns = (self._context / ".dockerignore").read_text().split()
        inside = Path(folder).relative_to(self._context)
        return [name for name in names if any(fnmatch(str(inside / name), p) for p in patterns)]

    def _run(self, script: str) -> None:
        if user := re.search(r"useradd --uid (\d+) [^&]*?(\w+) *(?=&&|$)", script):
            self._uid = int(user[1]) if os.geteuid() == 0 else os.geteuid()
            home = self.root / "home"
            self.environment["HOME"] = str(home)
            script = script.replace(user[0], f"install -d -o {self._uid} {home} ")
            script = script.replace(f"-o {user[2]} -g {user[2]}", f"-o {self._uid}")
        subprocess.run(
            ["sh", "-c", script], cwd=self.root, env=os.environ | self.environment, check=True
        )

    def _set_variables(self, words: str) -> None:
        pairs = Template(words).substitute(self.environment).split()
        self.environment.update(pair.split("=", 1) for pair in pairs)

    def _become_user(self, name: str) -> None:
        if self._uid != os.geteuid():
            ids = f"--reuid={self._uid}", f"--regid={self._uid}"
            self.as_user = ["setpriv", *ids, "--clear-groups"]
