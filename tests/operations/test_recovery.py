"""A library whose database is lost, damaged or away, through the real commands."""

import hashlib
import shutil
import sqlite3
from contextlib import closing

import psycopg
import pytest
import requests

from evaluation.library import EMBEDDED, PASSWORD, Api, scratch_library, wait_until
from tests.albums.media.samples import xmp
from tests.pictures import picture
from tests.takeout import write

EVERYTHING = {"layout": [[{"concept": "sky"}]], "min_score": 0}
ODD_NAME = "Zoë's “first” day.jpg"
PAGE = 4096


def lose_database(library):
    if url := library.environment.get("DATABASE_URL"):
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    for file in library.folder.glob("data/library.sqlite3*"):
        file.unlink()


def refusal(library, *command):
    done = library.run(*command, check=False)
    assert done.returncode and "Traceback" not in done.stderr, done.stdout + done.stderr
    return done.stderr


def upload(api, name, seed):
    reply = api.post("photos", files={"file": (name, picture(seed))})
    assert reply.ok, reply.text
    return reply.json()["id"]


def names(api, **query):
    return sorted(tile["filename"] for tile in api.post("search", json=query).json()["results"])


def token_of(library, name):
    return Api(library, library.run("create_token", name).stdout.split()[-1])


def zero_first_page_of(library, table):
    path = library.folder / "data" / "library.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        find = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (page,) = database.execute(find, [table]).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))


def fill(library, folder):
    """Two photos, and with them the library's first snapshot."""
    library.api = library.add_user("owner")
    library.run("import_photos", *write(folder, {"a.jpg": picture(1), "b.jpg": picture(2)}))
    return library


@pytest.fixture
def embedded(tmp_path):
    with scratch_library(tmp_path, **EMBEDDED) as library:
        yield fill(library, tmp_path / "photos")


def test_a_lost_database_comes_back_from_a_snapshot_and_newer_originals(library, tmp_path):
    owner, relative = library.add_user("owner"), library.add_user("relative")
    library.start("--no-worker")
    kept, deleted = upload(owner, "kept.jpg", 1), upload(owner, "deleted.jpg", 2)
    upload(relative, "same file.jpg", 2)
    album = owner.post("albums", json={"name": "Summer", "photos": [kept]}).json()["id"]
    invitation = owner.post("household/invitations", json={}).json()["token"]
    assert relative.post("invitation/accept", json={"token": invitation}).ok
    assert owner.put("household", json={"shares_library": True}).ok
    link = owner.post(f"albums/{album}/links", json={"upload_quota_bytes": 10**6}).json()["path"]
    newcomer = library.add_user("newcomer")
    assert len(list(tmp_path.glob("data/snapshots/*"))) == 1

    upload(owner, ODD_NAME, 3)
    upload(newcomer, "newcomer.jpg", 4)
    assert owner.post(f"shared/{link[3:]}/photos", files={"file": ("guest.jpg", picture(5))}).ok
    assert owner.delete(f"photos/{deleted}").ok and owner.delete("trash").ok
    library.stop()
    lose_database(library)

    for command in ("serve", "verify --repair", "add_user x", "migrate", f"backup {tmp_path}/b"):
        assert "./run recover" in refusal(library, *command.split())
    said = library.run("recover").stdout
    assert "3 files were added" in said and "Sharing is paused" in said

    library.start()
    owner.wait_until_indexed()
    wait_until(lambda: len(names(owner, **EVERYTHING)) == 2)
    assert names(owner) == [ODD_NAME, "kept.jpg"]
    assert names(owner, hidden=True) == ["guest.jpg"]
    assert names(owner, album=album) == ["kept.jpg"]
    assert names(relative) == ["same file.jpg"]
    assert names(token_of(library, "newcomer")) == ["newcomer.jpg"]
    assert owner.post("session", json={"username": "owner", "password": PASSWORD}).ok
    assert "All is well" in library.run("verify", "--repair").stdout


def test_nothing_that_was_taken_back_after_the_snapshot_shows_until_its_owner_says_so(library):
    owner, relative = library.add_user("owner"), library.add_user("relative")
    library.start("--no-worker")
    kept, hidden = upload(owner, "kept.jpg", 1), upload(owner, "hidden.jpg", 2)
    invitation = owner.post("household/invitations", json={}).json()["token"]
    assert relative.post("invitation/accept", json={"token": invitation}).ok
    assert owner.put("household", json={"shares_library": True}).ok
    album = owner.post("albums", json={"name": "Summer", "photos": [kept, hidden]}).json()["id"]
    assert owner.put(f"albums/{album}/sharing", json={"household": "viewer", "members": []}).ok
    link = owner.post(f"albums/{album}/links", json={}).json()
    library.run("create_token", "owner")
    assert names(relative) == ["hidden.jpg", "kept.jpg"]
    assert owner.delete(f"photos/{hidden}").ok and owner.delete(f"links/{link['id']}").ok
    library.stop()
    lose_database(library)
    library.run("recover")
    library.start("--no-worker")
    shared = f"{library.url}/api/v1/shared/{link['path'][3:]}"
    assert names(relative) == [] and requests.get(shared).status_code == 404

    assert owner.post(f"albums/{album}/approvals", json={"photos": [kept], "approve": True}).ok
    assert owner.patch(f"links/{link['id']}", json={"expires_at": None}).ok
    assert names(relative) == ["kept.jpg"] and requests.get(shared).ok


def test_with_no_snapshot_the_originals_come_back_with_their_names_and_owners(library, tmp_path):
    for name in ("owner", "relative"):
        library.run("add_user", name, "--no-password")
    sidecar = xmp(attributes='xmp:Rating="4"').encode()
    write(tmp_path / "theirs", {"theirs.jpg": picture(1)})
    write(tmp_path / "mine", {ODD_NAME: picture(2), f"{ODD_NAME}.xmp": sidecar})
    write(tmp_path / "shelf", {"in place.jpg": picture(3)})
    library.run("import_photos", tmp_path / "theirs", "--user", "relative")
    library.run("import_photos", tmp_path / "mine", "--user", "owner")
    library.run("import_photos", tmp_path / "shelf", "--user", "owner", "--in-place")
    lose_database(library)
    (snapshot,) = tmp_path.glob("data/snapshots/*")
    snapshot.write_bytes(snapshot.read_bytes()[: 5 * PAGE])
    with (tmp_path / "data" / "originals.jsonl").open("ab") as ledger:
        ledger.write(b'\n{"sha256": "cut o')

    (tmp_path / "shelf").rename(tmp_path / "away")
    assert "in place.jpg of owner" in refusal(library, "recover")
    (tmp_path / "away").rename(tmp_path / "shelf")
    assert "1 files were added" in library.run("recover").stdout

    owner, relative = token_of(library, "owner"), token_of(library, "relative")
    library.start("--no-worker")
    assert (names(owner), names(relative)) == ([ODD_NAME, "in place.jpg"], ["theirs.jpg"])
    (rated,) = owner.post("search", json={"text": "first"}).json()["results"]
    assert owner.get(f"photos/{rated['id']}").json()["rating"] == 4
    assert (owner.get("users").ok, relative.get("users").ok) == (True, False)
    assert len(list(tmp_path.glob("data/originals/*/*/*"))) == 3


@pytest.mark.sqlite_only
def test_files_with_no_record_go_only_to_a_user_who_is_named(embedded, tmp_path):
    lose_database(embedded)
    shutil.rmtree(tmp_path / "data" / "snapshots")
    (tmp_path / "data" / "originals.jsonl").unlink()
    assert "recover --user NAME" in refusal(embedded, "recover")
    assert "./run recover" in refusal(embedded, "serve")
    assert "reset_password owner" in embedded.run("recover", "--user", "owner").stdout
    api = token_of(embedded, "owner")
    embedded.start("--no-worker")
    hashes = sorted(hashlib.sha256(picture(seed)).hexdigest() for seed in (1, 2))
    assert names(api) == [f"recovered-{sha256[:12]}.jpg" for sha256 in hashes]


@pytest.mark.parametrize("place", ["sqlite_master", "albums_photo", "indexing_semanticindex"])
@pytest.mark.sqlite_only
def test_a_damaged_database_is_refused_kept_and_replaced(embedded, tmp_path, place):
    embedded.run("add_user", "latest", "--no-password")
    if place == "sqlite_master":
        with (tmp_path / "data" / "library.sqlite3").open("r+b") as file:
            file.write(bytes(100))
    else:
        zero_first_page_of(embedded, place)
    for command in ("serve", "verify"):
        assert "damaged" in (said := refusal(embedded, command)) and "./run recover" in said
    embedded.run("recover")
    embedded.start("--no-worker")
    assert names(embedded.api) == ["a.jpg", "b.jpg"]
    assert list(tmp_path.glob("data/lost+found/database-*/library.sqlite3"))
    # With only the search index hit, even what is newer than the snapshot is saved.
    assert len(embedded.api.get("users").json()) == 1 + (place == "indexing_semanticindex")


@pytest.mark.sqlite_only
def test_damage_under_a_running_server_fails_the_health_check_and_stops_writes(embedded):
    embedded.start("--no-worker")
    zero_first_page_of(embedded, "albums_album")
    failed = embedded.api.post("albums", json={"name": "New"})
    assert (failed.status_code, "recover" in failed.json()["detail"]) == (503, True)
    health = requests.get(f"{embedded.url}/healthz?only=web")
    assert (health.status_code, health.json()["database"]) == (503, False)
    assert embedded.api.post("photos", files={"file": ("c.jpg", picture(3))}).status_code == 503
    assert "Stop it first" in refusal(embedded, "recover")


def test_a_database_lost_under_a_running_server_acknowledges_nothing_more(library, tmp_path):
    api = fill(library, tmp_path / "photos").api
    library.start()
    wait_until(lambda: requests.get(f"{library.url}/healthz").ok)
    assert api.post("albums", json={"name": "Made a moment ago"}).ok
    lose_database(library)
    refused = api.post("photos", files={"file": ("c.jpg", picture(3))})
    assert (refused.status_code, "recover" in refused.json()["detail"]) == (503, True)
    assert requests.get(f"{library.url}/healthz?only=web").status_code == 503
    is_rescued = not library.environment.get("DATABASE_URL")
    if is_rescued:
        wait_until(lambda: len(list(tmp_path.glob("data/snapshots/*"))) == 2)
    library.stop()
    wait_until(lambda: not library.run("recover", check=False).returncode)
    library.start("--no-worker")
    assert names(api) == ["a.jpg", "b.jpg"]
    assert len(api.get("albums").json()["albums"]) == is_rescued


@pytest.mark.sqlite_only
def test_a_backup_and_the_newer_originals_make_a_whole_library(embedded, tmp_path):
    embedded.run("backup", tmp_path / "backup")
    embedded.run("import_photos", *write(tmp_path / "later", {"c.jpg": picture(3)}))
    lose_database(embedded)
    shutil.rmtree(tmp_path / "data" / "snapshots")
    embedded.run("restore", tmp_path / "backup")
    embedded.run("recover")
    embedded.start("--no-worker")
    assert names(embedded.api) == ["a.jpg", "b.jpg", "c.jpg"]


@pytest.mark.sqlite_only
def test_an_interrupted_recovery_must_be_finished(embedded, tmp_path):
    write(tmp_path / "more", {f"{seed}.jpg": picture(seed) for seed in range(10, 60)})
    embedded.run("import_photos", tmp_path / "more")
    lose_database(embedded)
    ledger = tmp_path / "data" / "originals.jsonl"
    before, running = ledger.stat().st_size, embedded.spawn("recover")
    wait_until(lambda: ledger.stat().st_size > before, pause=0.005)
    running.kill()
    running.wait()
    assert "interrupted" in refusal(embedded, "serve")
    embedded.run("recover")
    embedded.start("--no-worker")
    assert len(set(names(embedded.api))) == len(names(embedded.api)) == 52


def test_a_folder_with_no_library_is_not_made_into_one_by_a_check(library, tmp_path):
    for command in (["verify"], ["export", tmp_path / "out"], ["recover"]):
        assert "There is no library" in refusal(library, *command)
    assert not (tmp_path / "data").exists()


def test_a_needless_recovery_leaves_a_new_library_usable(library):
    for command in (["migrate"], ["recover"], ["add_user", "owner", "--no-password"]):
        assert library.run(*command).returncode == 0
