"""The command and the worker as a user runs them."""

import os
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from evaluation.library import wait_until
from tests.pictures import picture
from tests.shared import CAMERA_FILES, needs_shared
from tests.takeout import photo_json, write, zipped

PIECE = {"Content-Type": "application/offset+octet-stream", "Upload-Offset": "0"}


def test_the_command_reports_labels_and_tells_when_nothing_could_be_done(library, folder):
    api = library.add_user("owner")
    library.environment["TZ"] = "Asia/Kathmandu"
    del library.environment["TESSERA_TIME_ZONE"]
    photo, *_ = write(folder, {"a.jpg": picture(1), "b.jpg": b"", "c.txt": b"Dear all"})
    os.utime(photo, (1566386496, 1566386496))
    done = library.run("import_photos", folder, "--in-place", "--albums", "--event", "Regatta")
    assert "1 added, 0 already there, 1 skipped, 1 failed." in done.stdout

    photo.unlink()
    done = library.run("import_photos", folder, "--in-place", check=False)
    assert done.returncode and "1 photo from there is offline" in done.stderr
    library.start("--no-worker")
    [tile] = api.post("search", json={}).json()["results"]
    assert tile["taken_local"] == "2019-08-21T17:06:36"
    assert "Regatta" in api.get("events").text and "photos" in api.get("albums").text


@needs_shared
def test_a_broken_connection_a_restart_and_two_halves_at_once(library):
    api = library.add_user("owner")
    library.start("--no-worker")
    content = zipped({"a.jpg": picture(1), "a.jpg.json": photo_json("Hi"), "x": os.urandom(2**22)})
    begun = {"Upload-Length": str(len(content)), "Upload-Metadata": "filename YS56aXA="}
    path = urlsplit(api.post("uploads", headers=begun).headers["Location"]).path
    url = path.removeprefix("/api/v1/")
    headers = PIECE | {"Host": "127.0.0.1", "Content-Length": len(content)}
    headers["Authorization"] = api.headers["Authorization"]
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    with socket.create_connection(("127.0.0.1", library.port)) as connection:
        connection.sendall(f"PATCH {path} HTTP/1.1\r\n{lines}\r\n".encode() + content[: 2**21])
        wait_until(lambda: int(api.head(url).headers["Upload-Offset"]))

    def resume():
        offset = api.head(url).headers["Upload-Offset"]
        return api.patch(
            url, data=content[int(offset) :], headers=PIECE | {"Upload-Offset": offset}
        )

    wait_until(lambda: resume().ok, 30)
    with ThreadPoolExecutor() as threads:
        halves = list(threads.map(api.upload, (CAMERA_FILES / "live").glob("IMG_7943*")))
    assert halves[0]["id"] == halves[1]["id"]

    library.stop()
    library.start()
    wait_until(lambda: api.get("imports").json()[0]["state"] == "done")
    tiles = api.post("search", json={}).json()["results"]
    assert [(tile["filename"], tile["has_motion"]) for tile in tiles] == [
        ("IMG_7943.HEIC", True),
        ("a.jpg", False),
    ]
    assert api.get(f"photos/{tiles[1]['id']}").json()["caption"] == "Hi"
