"""Install Tessera from a wheel or a pip address, and do the main job away from the checkout."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import requests
from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT))

from evaluation.services import free_port  # noqa: E402


def check(package: str, folder: Path) -> None:
    environment = {**os.environ, "TESSERA_DATA": str(folder / "library")}
    tessera = str(folder / "venv" / "bin" / "tessera")

    def call(*command: str) -> str:
        return subprocess.check_output(command, cwd=folder, env=environment, text=True)

    call(sys.executable, "-m", "venv", "venv")
    pins = str(ROOT / "requirements.txt")
    call("venv/bin/pip", "install", "--quiet", "--no-compile", "--constraint", pins, package)
    Image.new("RGB", (320, 240), "skyblue").save(folder / "sky.jpg")
    call(tessera, "add_user", "owner", "--no-password")
    call(tessera, "import_photos", "sky.jpg")
    headers = {"Authorization": f"Bearer {call(tessera, 'create_token', 'owner').split()[-1]}"}
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with subprocess.Popen([tessera, "serve", f"--port={port}"], cwd=folder, env=environment) as app:
        try:
            page = _first_reply(url).text
            script = re.findall(r'src="(/static/[^"]+\.js)"', page)[0]
            requests.get(url + script).raise_for_status()
            for query in ({"layout": [[{"concept": "sky"}]]}, {"text": "blue"}):
                body = {**query, "min_score": 0}
                found = requests.post(f"{url}/api/v1/search", json=body, headers=headers).json()
                assert [photo["filename"] for photo in found["results"]] == ["sky.jpg"], found
        finally:
            app.terminate()
    print("The installed package works.")


def _first_reply(url: str) -> requests.Response:
    for _ in range(120):
        try:
            return requests.get(url)
        except requests.ConnectionError:
            time.sleep(0.5)
    sys.exit("The server did not start.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(sys.argv[1], Path(scratch))
