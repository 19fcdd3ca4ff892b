"""`./run` refuses, before it installs anything, where there are no wheels to install."""

import platform
import runpy
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RUN = runpy.run_path(str(ROOT / "run"))
LINUX = {
    "system": "Linux",
    "machine": "x86_64",
    "libc_ver": ("glibc", "2.36"),
    "python_version": "3.12.1",
    "platform": "a system",
}
MAC = {"system": "Darwin", "machine": "arm64", "mac_ver": ("14.0",)}


@pytest.fixture
def check_on(monkeypatch):
    def check(system):
        for name, value in (LINUX | system).items():
            monkeypatch.setattr(platform, name, lambda value=value: value)
        try:
            RUN["check_support"]()
        except SystemExit as refusal:
            return str(refusal)

    return check


@pytest.mark.parametrize("system", [{}, MAC, {"machine": "aarch64", "python_version": "3.14.0"}])
def test_supported_systems_pass(system, check_on):
    assert check_on(system) is None


@pytest.mark.parametrize("version", ["3.9.2", "3.10.12", "3.15.0rc1"])
def test_another_python_is_named_with_a_way_out(version, check_on):
    refusal = check_on({"python_version": version})
    assert f"3.11 to 3.14; this is {version}" in refusal and "python3.14 run" in refusal


@pytest.mark.parametrize(
    "system",
    [
        MAC | {"machine": "x86_64"},
        MAC | {"mac_ver": ("13.6.1",)},
        {"machine": "armv7l"},
        {"libc_ver": ("", "")},
        {"libc_ver": ("glibc", "2.17")},
    ],
)
def test_a_system_without_wheels_is_told_so(system, check_on):
    assert "not built for this system" in check_on(system)


def test_the_package_promises_the_same_pythons():
    oldest, *_, newest = RUN["PYTHONS"]
    promised = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"]
    assert promised == f">={oldest},<3.{int(newest.removeprefix('3.')) + 1}"
