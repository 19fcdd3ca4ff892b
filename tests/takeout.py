"""Folders, zips and Takeout files built for tests."""

import io
import json
import zipfile


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return [folder / name for name in files]


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def photo_json(description="", timestamp=1566386496, place=(0, 0), **more):
    record = {
        "title": "ignored.jpg",
        "description": description,
        "photoTakenTime": {"timestamp": str(timestamp)},
        "geoData": {"latitude": place[0], "longitude": place[1]},
    }
    return json.dumps(record | more).encode()


def album_json(title, description=""):
    return json.dumps({"title": title, "description": description, "access": "protected"}).encode()
