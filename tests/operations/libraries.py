"""Filling real libraries and backups, looking into them, and damaging them."""

import hashlib
import os

from tests.pictures import picture

EVERYTHING = {"layout": [[{"concept": "sky"}]], "min_score": 0}


def write_pictures(folder, seeds):
    folder.mkdir(exist_ok=True)
    for seed in seeds:
        (folder / f"{seed}.jpg").write_bytes(picture(seed, taken=f"2019:08:{seed + 1:02} 11:21:36"))
    return folder


def stored(root, path):
    return next(root.glob(f"originals/*/*/{hashlib.sha256(path.read_bytes()).hexdigest()}"))


def databases(backup):
    return sorted(backup.glob("databases/*.sqlite3"))


def rot(path):
    """As a failing disk does it, which changes neither the size nor the time."""
    before = path.stat()
    with path.open("r+b") as file:
        file.seek(before.st_size // 2)
        file.write(b"\x55" * 512)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def refusal(library, *arguments):
    """All that a command says when it fails, which must be in its own words."""
    done = library.run(*arguments, check=False)
    assert done.returncode and "Traceback" not in done.stderr, done.stdout + done.stderr
    return done.stdout + done.stderr


def evaluate(library, code):
    """Runs Python, with every model at hand, and returns what it prints."""
    return library.run("shell", "-v", "0", "-c", code).stdout.strip()
