import hashlib
import os
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from indexing.siglip2 import checkpoint, convert
from indexing.siglip2.prepare import ModelUnavailable, is_ready, prepare
from indexing.siglip2.vision import VisionTower

CONTENT = bytes(range(256)) * 40


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        start = int(self.headers["Range"].removeprefix("bytes=").removesuffix("-"))
        self.server.starts.append(start)
        body = self.server.content[start if self.server.ranges else 0 :]
        self.send_response(206 if self.server.ranges else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture
def hub(monkeypatch):
    """A loopback hub with a tiny checkpoint, whose conversion only copies its weights."""
    server = HTTPServer(("127.0.0.1", 0), Hub)
    server.content, server.ranges, server.starts = CONTENT, True, []
    digest = hashlib.sha256(CONTENT).hexdigest()
    for name in ("TOKENIZER", "WEIGHTS"):
        tiny = checkpoint.PublishedFile(getattr(checkpoint, name).name, len(CONTENT), digest)
        monkeypatch.setattr(checkpoint, name, tiny)
    url = f"http://127.0.0.1:{server.server_port}/file"
    monkeypatch.setattr(checkpoint, "hf_hub_url", lambda *args, **options: url)
    monkeypatch.setattr(checkpoint, "try_to_load_from_cache", lambda *args, **options: None)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
    monkeypatch.setattr(convert, "convert", copy_weights)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def copy_weights(files, folder, precision, on_progress):
    (folder / "weights").write_bytes(files.weights.read_bytes())


def prepared_weights(models):
    [path] = models.glob("*/weights")
    return path.read_bytes()


def test_a_download_reports_its_bytes_and_is_not_kept(hub, tmp_path):
    heard = []
    prepare(tmp_path, lambda *progress: heard.append(progress))
    assert is_ready(tmp_path)
    assert heard[-1] == ("downloading", 2 * len(CONTENT), 2 * len(CONTENT))
    assert not list(tmp_path.rglob("*.safetensors"))


@pytest.mark.parametrize("ranges", [True, False])
def test_an_interrupted_download_goes_on(hub, tmp_path, ranges):
    hub.ranges = ranges
    (tmp_path / "download").mkdir()
    (tmp_path / "download/model.safetensors").write_bytes(CONTENT[:1000])
    prepare(tmp_path)
    assert hub.starts == [0, 1000]
    assert prepared_weights(tmp_path) == CONTENT


def test_a_damaged_download_is_refused_and_fetched_anew(hub, tmp_path):
    hub.content = CONTENT[::-1]
    with pytest.raises(ModelUnavailable, match="damaged"):
        prepare(tmp_path)
    hub.content = CONTENT
    prepare(tmp_path)
    assert prepared_weights(tmp_path) == CONTENT


def test_an_interrupted_conversion_is_never_taken_for_a_model(hub, tmp_path, monkeypatch):
    def fill_the_disk(*args):
        copy_weights(*args)
        raise OSError("No space left on device")

    with monkeypatch.context() as patch, pytest.raises(ModelUnavailable, match="No space"):
        patch.setattr(convert, "convert", fill_the_disk)
        prepare(tmp_path)
    assert not is_ready(tmp_path)
    prepare(tmp_path)
    assert is_ready(tmp_path)
    assert len(hub.starts) == 2


def test_callers_at_the_same_time_download_once(hub, tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(prepare, [tmp_path] * 4))
    assert len(hub.starts) == 2


def test_a_folder_replaces_the_download(hub, tmp_path):
    (tmp_path / "tokenizer.model").write_bytes(CONTENT)
    with pytest.raises(ModelUnavailable, match=r"model\.safetensors is missing"):
        prepare(tmp_path / "models", source=tmp_path)
    (tmp_path / "model.safetensors").write_bytes(CONTENT)
    prepare(tmp_path / "models", source=tmp_path)
    assert is_ready(tmp_path / "models")
    assert hub.starts == []
    assert (tmp_path / "model.safetensors").exists()


@pytest.mark.parametrize("offline", ["0", "1"])
def test_without_a_network_the_cause_is_named(tmp_path, offline):
    code = (
        "import sys, pathlib, indexing.siglip2.prepare as p; p.prepare(pathlib.Path(sys.argv[1]))"
    )
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        settings = {
            "HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}",
            "HF_HUB_CACHE": str(tmp_path / "empty"),
            "HF_HUB_OFFLINE": offline,
            "no_proxy": "127.0.0.1",
        }
        run = subprocess.run(
            [sys.executable, "-c", code, tmp_path],
            env=os.environ | settings,
            capture_output=True,
            text=True,
            timeout=60,
        )
    last_line = run.stderr.splitlines()[-1]
    assert "ModelUnavailable: The model could not be downloaded" in last_line
    assert ("offline mode" in last_line) == (offline == "1")


def test_a_tower_needs_a_prepared_model(tmp_path):
    with pytest.raises(ModelUnavailable):
        VisionTower(tmp_path)
