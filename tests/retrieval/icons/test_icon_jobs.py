"""Icons and discoveries are jobs like any other."""

from unittest.mock import Mock

import pytest

from albums.jobs import job_queue
from albums.models import Job
from retrieval.discovery import patterns
from retrieval.discovery.jobs import request_unfinished_discoveries
from retrieval.icons import jobs, revising
from tests.family import call, ids, new_album
from tests.pictures import run_jobs
from tests.retrieval.icons.test_icons import LEFT, finds, photos


@pytest.fixture
def tents(owner):
    photos(owner, 6)
    return photos(owner, 3, left="tent")


def teach(owner, photo):
    body = {"name": "Tent", "examples": [{"photo": photo.id, "box": LEFT}]}
    return call(owner, "post", "icons", body)["id"]


def work_for(rounds):
    for _ in range(rounds):
        jobs.request_unfinished_icons()
        request_unfinished_discoveries()
        run_jobs()


def failures(user):
    return [(f["kind"], f["filename"]) for f in call(user, "get", "queue")["failures"]]


def test_an_icon_waits_under_background_work_and_takes_its_steps(owner, tents, monkeypatch):
    monkeypatch.setattr(revising, "BATCH", 4)
    monkeypatch.setattr(revising, "_AT_ONCE", 4)
    icon = teach(owner, tents[0])
    jobs.request_unfinished_icons()
    assert call(owner, "get", "queue")["waiting"] == [{"kind": "icon", "count": 1}]
    for _ in range(3):
        run_jobs()
    assert not Job.objects.exists()
    assert finds(owner, icon=icon) == set(ids(*tents))


def test_an_icon_that_fails_stops_until_it_is_given_another_box(owner, tents, monkeypatch):
    icon = teach(owner, tents[0])
    with monkeypatch.context() as patch:
        patch.setattr(revising, "advance", broken := Mock(side_effect=MemoryError))
        work_for(job_queue.MAX_FAILURES + 2)
    assert broken.call_count == job_queue.MAX_FAILURES
    assert failures(owner) == [("icon", "Tent")]
    (listed,) = call(owner, "get", "icons")
    assert listed["failed"] and "failed" in listed["notice"]
    call(owner, "post", f"icons/{icon}/examples", {"photo": tents[1].id, "box": LEFT})
    assert not call(owner, "get", "icons")[0]["failed"]
    work_for(1)
    assert not Job.objects.exists()
    assert finds(owner, icon=icon) == set(ids(*tents))


def test_a_discovery_that_fails_is_listed_and_can_be_tried_again(owner, tents, monkeypatch):
    call(owner, "post", "discovery", {"albums": [new_album(owner, *tents)]})
    with monkeypatch.context() as patch:
        patch.setattr(patterns, "find_patterns", Mock(side_effect=MemoryError))
        work_for(job_queue.MAX_FAILURES)
    assert [kind for kind, _ in failures(owner)] == ["discovery"]
    discovery = call(owner, "get", "discovery")
    assert (discovery["state"], discovery["error"]) == ("failed", job_queue.UNEXPECTED)
    call(owner, "post", "queue/retry")
    work_for(1)
    assert call(owner, "get", "discovery")["state"] == "done"
