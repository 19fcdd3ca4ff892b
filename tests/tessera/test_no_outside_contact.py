"""Once the model is in place, Tessera needs nobody and tells nobody."""

import os
import re
import shutil

import pytest

from evaluation import library as libraries
from tests.pictures import picture
from tests.takeout import write


@pytest.mark.skipif(not shutil.which("strace"), reason="strace is not installed")
def test_a_server_looks_up_no_host_and_writes_no_device_id(models, tmp_path, monkeypatch):
    home, trace = tmp_path / "home", tmp_path / "trace"
    home.mkdir()
    library = libraries.Library(tmp_path)
    # Nothing is inherited: ONNX Runtime keeps quiet by itself where it sees a variable like CI.
    library.environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "TESSERA_DATA": str(tmp_path / "data"),
        "TESSERA_MODELS": str(models),
    }
    api = library.add_user("owner")
    # Native code is seen too. Every connection is made to fail, so a broken build leaks nothing.
    strace = ["strace", "-D", "-f", "--seccomp-bpf", "-o", str(trace), "-e", "signal=none"]
    strace += ["-e", "trace=bind,connect,sendto,sendmsg,sendmmsg"]
    strace += ["-e", "inject=connect:error=ENETUNREACH"]
    monkeypatch.setattr(libraries, "MANAGE", [*strace, *libraries.MANAGE])
    try:
        library.start()
        api.upload(*write(tmp_path, {"a.jpg": picture()}))
        api.wait_until_indexed()
        assert api.post("search", json={"text": "a beach", "min_score": 0}).json()["results"]
    finally:
        library.stop()

    calls = trace.read_text().splitlines()
    assert any(f"htons({library.port})" in call for call in calls)
    addressed = [call for call in calls if re.search(r"(connect|send\w+)\(.*AF_INET", call)]
    assert addressed == []
    assert list(home.rglob("*")) == []
