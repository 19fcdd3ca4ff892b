"""`verify`, through the real command."""

import hashlib
import os
import shutil
import time

from tests.disks import read_only
from tests.operations.libraries import evaluate, refusal, rot, stored, write_pictures
from tests.pictures import picture


def put_among_originals(data, content):
    sha256 = hashlib.sha256(content).hexdigest()
    path = data / "originals" / sha256[:2] / sha256[2:4] / sha256
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def test_verify_finds_each_kind_of_trouble_and_repairs_what_it_can(filled, tmp_path):
    data, photos = tmp_path / "data", tmp_path / "photos"
    assert "All is well" in filled.run("verify").stdout
    orphan = put_among_originals(data, b"unclaimed")
    stored(data, photos / "0.jpg").write_bytes(picture(9))
    stored(data, photos / "1.jpg").unlink()
    said = refusal(filled, "verify")
    for finding in ("damaged: 0.jpg of owner", "missing: 1.jpg of owner", f"orphaned: {orphan}"):
        assert finding in said

    filled.run("import_photos", photos)
    shutil.rmtree(data / "derived")
    assert "All is well" in filled.run("verify", "--rebuild").stdout
    assert len(list(data.glob("derived/*/*thumbnail*"))) == 3
    assert (data / "lost+found" / orphan.name).read_bytes() == b"unclaimed"


def test_repair_mends_the_library_from_whichever_backup_has_a_good_copy(filled, tmp_path):
    data, photos = tmp_path / "data", sorted((tmp_path / "photos").iterdir())
    first, second = tmp_path / "first", tmp_path / "second"
    for backup in (first, second):
        filled.run("backup", backup)
    for root, photo in [(data, 0), (second, 0), (data, 2), (first, 2), (second, 2)]:
        rot(stored(root, photos[photo]))
    stored(data, photos[1]).unlink()
    said = refusal(filled, "verify", "--repair")
    for finding in ("mended: 0.jpg", "mended: 1.jpg", "damaged: 2.jpg", "No backup within reach"):
        assert finding in said
    assert all(stored(data, photo).read_bytes() == photo.read_bytes() for photo in photos[:2])


def test_rebuild_keeps_the_last_good_pictures_of_a_damaged_file(filled, tmp_path):
    data, own = tmp_path / "data", write_pictures(tmp_path / "own", [5, 6, 7])
    filled.run("import_photos", "--in-place", own)
    evaluate(
        filled, "from albums.photos.renditions import preview; [*map(preview, Photo.objects.all())]"
    )
    previews = {path: path.read_bytes() for path in data.glob("derived/*/*preview*")}
    rot(own / "5.jpg")
    (own / "6.jpg").write_bytes(picture(8))
    (own / "7.jpg").unlink()
    rot(stored(data, tmp_path / "photos" / "0.jpg"))
    said = refusal(filled, "verify", "--rebuild")
    for finding in ("damaged: 0.jpg", "damaged: 5.jpg", "changed: 6.jpg", "offline: 7.jpg"):
        assert finding in said
    assert "imported in place is in no backup" in said
    kept = {path: path.read_bytes() for path in data.glob("derived/*/*preview*")}
    assert len(kept) == 4 and kept.items() <= previews.items()


def test_repair_never_sweeps_away_originals_that_the_database_has_lost(filled, tmp_path):
    data, ledger = tmp_path / "data", tmp_path / "data" / "originals.jsonl"
    # As if the database were from before 2.jpg, and from before a file older than the ledger.
    written = ledger.read_bytes()
    evaluate(
        filled,
        "Photo.objects.filter(filename='2.jpg').delete();"
        "Photo.objects.update(added_at='2020-01-01 00:00Z')",
    )
    ledger.write_bytes(written)
    unnoted, yesterday = put_among_originals(data, picture(4)), time.time() - 86400
    os.utime(unnoted, (yesterday, yesterday))
    said = refusal(filled, "verify", "--repair")
    assert "2 forgotten" in said and "recover" in said

    for number in range(9):
        put_among_originals(data, b"%d" % number)
    assert "11 forgotten" in refusal(filled, "verify", "--repair")
    assert len(list(data.glob("originals/*/*/*"))) == 13


def test_a_read_only_library_is_checked_but_not_repaired(filled, tmp_path):
    with read_only(tmp_path / "data"):
        assert "All is well" in filled.run("verify").stdout
        assert "read-only" in refusal(filled, "verify", "--repair")
