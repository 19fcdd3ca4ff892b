import numpy as np

from albums.jobs import job_queue
from albums.models import Job
from indexing.models import IndexVersion, NextIndex, SemanticIndex
from indexing.pipeline import advance_move
from indexing.stored_rows import current_version, in_todays_planes
from indexing.vocabulary import PLANES
from tests.pictures import picture, run_jobs, upload

EVERYTHING = {"layout": [[{"concept": "sky"}]], "min_score": 0}


def found(api, query=EVERYTHING):
    return {tile["id"] for tile in api.post("/api/v1/search", query).json()["results"]}


def test_search_stays_on_the_old_version_until_every_photo_has_the_new(api):
    ids = {upload(api, picture(seed)).json()["id"] for seed in range(3)}
    run_jobs()
    IndexVersion.objects.update(name="classic-older")
    advance_move()
    job_queue.run(Job.objects.first().id)
    advance_move()
    assert (current_version().name, NextIndex.objects.count()) == ("classic-older", 1)
    assert found(api) == ids

    ids.add(upload(api, picture(3)).json()["id"])
    run_jobs()
    advance_move()
    assert current_version().name != "classic-older"
    assert SemanticIndex.objects.values("version").distinct().count() == 1
    assert (found(api), NextIndex.objects.count()) == (ids, 0)


def test_grids_of_an_older_vocabulary_are_read_by_name():
    older = IndexVersion(planes=["gone", "sky/blue"])
    (grid,) = in_todays_planes(np.array([[[9], [7]]], np.uint8), older)
    assert (len(grid), grid.sum(), grid[PLANES.index("sky/blue")]) == (len(PLANES), 7, 7)


def test_reindex_changes_the_extractor_and_labels_survive(library, tmp_path, models):
    api = library.add_user("owner")
    for seed in range(3):
        (tmp_path / f"{seed}.jpg").write_bytes(picture(seed))
    library.run("import_photos", *tmp_path.glob("*.jpg"), "--event", "Grandma's")
    library.environment["TESSERA_FEATURES"] = "siglip2"
    assert "3 photos are indexed by siglip2" in library.run("reindex").stdout
    library.start("--no-worker")
    assert api.get("status").json()["words"]
    assert len(api.post("search", json={"text": "Grandma's"}).json()["results"]) == 3
