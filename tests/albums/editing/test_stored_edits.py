"""Edits that version 0.2 stored can be undone after the upgrade."""

import sqlite3
from contextlib import closing

from evaluation.library import Api
from tests.stored.releases import stored_library


def test_each_stored_edit_is_undone_alone(tmp_path):
    with stored_library("0.2", "opened", tmp_path) as library:
        with closing(sqlite3.connect(next(tmp_path.glob("*/library.sqlite3")))) as stored, stored:
            # Or the server would forget them as over a week old.
            stored.execute("UPDATE browsing_edit SET made_at = '2199' || substr(made_at, 5)")
        api = Api(library.start("--no-worker"), library.expected["token"])

        def undo(edit):
            assert api.post(f"edits/{edit}/undo").ok

        def words(photo_id):
            photo = api.get(f"photos/{photo_id}").json()
            return photo["caption"], photo["keywords"], [who["name"] for who in photo["people"]]

        keeper = "06357c86-82a1-4773-96ed-63e4c8ecf5c5"
        copy = "9f363800-5d4d-4221-ab0a-93b908557cb5"
        turned = "b6a01f05-48bd-426f-ad89-65f01f6c6d8c"
        caption, keywords, people = words(keeper)
        assert (caption, people) == ('Zoë\'s "day"', ["Grandma", "Baby"])
        gained = [word for word in keywords if word != "summer"]
        assert gained

        undo("16102807-b0e4-4dd7-8048-602534ede843")
        assert words(keeper) == (None, gained, [])
        undo("0dde8d77-c65d-4e47-a736-f6c24d239209")
        assert (words(keeper), words(copy)) == ((None, [], []), (None, gained, []))
        assert copy in [tile["id"] for tile in api.post("search", json={}).json()["results"]]
        undo("a14fce49-fdbd-48da-8b3e-d896bbdafa10")
        photo = api.get(f"photos/{turned}").json()
        assert (photo["rotation"], photo["lat"], photo["people"]) == (0, None, [])
