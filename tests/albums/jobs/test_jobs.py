from datetime import timedelta

import pytest
from django.utils import timezone

from albums import storage
from albums.jobs import job_queue
from albums.models import Job, Photo
from indexing.models import SemanticIndex
from indexing.pipeline import INDEX
from tests.pictures import bare_photo, picture, run_jobs, upload


@pytest.fixture
def sent(monkeypatch):
    messages = []
    monkeypatch.setattr(job_queue.run_job, "apply_async", lambda ids, queue: messages.extend(ids))
    return messages


def status(api):
    reply = api.get("/api/v1/status").json()
    return reply["waiting"], reply["failed"]


def test_an_upload_waits_as_a_job_until_it_is_indexed(api):
    upload(api, picture())
    assert status(api) == (1, 0)
    run_jobs()
    assert status(api) == (0, 0)
    assert SemanticIndex.objects.count() == 1


def test_only_a_window_of_jobs_is_with_the_broker(owner, sent):
    INDEX.request([bare_photo(owner).id for _ in range(INDEX.window + 5)])
    job_queue.sweep()
    job_queue.sweep()
    assert len(sent) == len(set(sent)) == INDEX.window


def test_jobs_that_travel_together_fail_alone_and_skip_what_another_worker_has(api):
    for seed, name in enumerate(["good.jpg", "lost.jpg", "taken.jpg", "also good.jpg"]):
        upload(api, picture(seed), name)
    lost = Photo.objects.get(filename="lost.jpg")
    storage.remove_derived(lost.id)
    storage.original_path(lost.sha256).unlink()
    Job.objects.filter(photo__filename="taken.jpg").update(running=True, sent_at=timezone.now())
    job_queue.run(*Job.objects.values_list("id", flat=True))
    indexed = SemanticIndex.objects.values_list("photo__filename", flat=True)
    assert set(indexed) == {"good.jpg", "also good.jpg"}
    assert Job.objects.offline().get().photo == lost
    assert Job.objects.waiting().get().running


@pytest.mark.parametrize("running", [False, True])
def test_a_lost_job_is_sent_again(owner, sent, running):
    INDEX.request([bare_photo(owner).id])
    Job.objects.update(running=running, sent_at=timezone.now())
    job_queue.sweep()
    assert not sent
    Job.objects.update(sent_at=timezone.now() - timedelta(minutes=5))
    job_queue.sweep()
    assert sent == [Job.objects.get().id]


def test_a_photo_whose_original_is_gone_waits_alone_and_can_be_retried(api):
    upload(api, picture(1), "lost.jpg")
    upload(api, picture(2))
    lost = Photo.objects.get(filename="lost.jpg")
    storage.remove_derived(lost.id)
    storage.original_path(lost.sha256).unlink()
    run_jobs()
    assert status(api) == (0, 0)
    assert api.get("/api/v1/status").json()["offline"] == 1
    upload(api, picture(1))
    job_queue.retry(Job.objects.all())
    run_jobs()
    assert SemanticIndex.objects.count() == 2


def test_jobs_wait_for_the_model_without_failing(api, settings, tmp_path):
    settings.FEATURES, settings.MODELS_DIR = "siglip2", tmp_path
    upload(api, picture())
    for _ in range(job_queue.MAX_FAILURES + 1):
        run_jobs()
    assert status(api) == (1, 0)
