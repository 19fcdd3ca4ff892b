"""Work that version 0.2 had left waiting is finished after the upgrade."""

import json
import sqlite3
from contextlib import closing
from uuid import UUID, uuid4

from evaluation.library import Api, wait_until
from tests.stored.releases import stored_library


def leave_work_unfinished(database):
    """As 0.2 recorded an icon and a discovery in the broker, and a photo whose drive was away."""
    (owner,) = database.execute("SELECT owner_id FROM icons_icon").fetchone()
    rows = database.execute("SELECT id FROM albums_photo WHERE owner_id = ?", [owner])
    photos = [str(UUID(photo)) for (photo,) in rows]
    groups = [{"name": "Trip", "photos": photos[:5]}, {"name": None, "photos": photos[5:]}]
    database.execute("UPDATE icons_icon SET revision = revision + 1, sent_at = datetime()")
    database.execute(
        "INSERT INTO icons_discoveryrun (id, sent_at, groups, owner_id) "
        "VALUES (?, datetime(), ?, ?)",
        [uuid4().hex, json.dumps(groups), owner],
    )
    database.execute(
        "INSERT INTO albums_job (kind, running, failures, error, photo_id) "
        "VALUES ('index', 0, 1, 'The original is offline or missing.', ?)",
        [UUID(photos[0]).hex],
    )


def test_waiting_icons_discoveries_and_offline_photos_are_finished(tmp_path):
    with stored_library("0.2", "opened", tmp_path) as library:
        with closing(sqlite3.connect(tmp_path / "data/library.sqlite3")) as database, database:
            leave_work_unfinished(database)
        api = Api(library.start(), library.expected["token"])
        wait_until(lambda: api.get("discovery").json()["state"] == "done")
        wait_until(lambda: [icon["progress"] for icon in api.get("icons").json()] == [1, 1])
        wait_until(lambda: not any(api.get("queue").json()[key] for key in ("waiting", "offline")))
        assert api.get("queue").json()["failures"] == []
