"""Jobs on something other than a photo. Albums stand in for icons and imports."""

from unittest.mock import Mock

import pytest
from django.utils import timezone

from albums.jobs import job_queue
from albums.models import Album, Job
from tests.conftest import client_of
from tests.pictures import run_jobs


@pytest.fixture
def messages(monkeypatch):
    sent = []
    monkeypatch.setattr(job_queue.run_job, "apply_async", lambda ids, queue: sent.append(ids))
    return sent


@pytest.fixture
def kind(monkeypatch, messages):
    monkeypatch.setattr(job_queue, "_kinds", {})
    kind = job_queue.SubjectJobKind(
        "bind", Mock(), 4, "slow", subjects=Album.objects.all, title=lambda album: album.name
    )
    job_queue.register(kind)
    return kind


def requested(kind, owner, name="Italy"):
    album = Album.objects.create(owner=owner, name=name)
    kind.request([album.id])
    return album


def lose_worker(these):
    these.waiting().update(running=True, sent_at=timezone.now() - 2 * job_queue.LOST_WITH_WORKER)


def test_a_failure_is_counted_and_shown_by_name_to_its_owner_alone(kind, api, relative, outsider):
    kind.work.side_effect = RuntimeError
    album = requested(kind, relative)
    for _ in range(job_queue.MAX_FAILURES + 2):
        run_jobs()
        kind.request_missing(Album.objects.all())
    assert kind.work.call_count == job_queue.MAX_FAILURES
    assert kind.error_of(album.id) == job_queue.UNEXPECTED
    clients = client_of(relative), api, client_of(outsider)
    shown = [client.get("/api/v1/queue").json()["failures"] for client in clients]
    assert [[f["filename"] for f in failures] for failures in shown] == [["Italy"], [None], []]

    kind.work.side_effect = None
    client_of(relative).post("/api/v1/queue/retry")
    run_jobs()
    assert not Job.objects.exists()


def test_work_can_give_up_at_once_and_its_failure_goes_with_its_subject(kind, owner):
    kind.work.side_effect = job_queue.GiveUp("Free some space.")
    album = requested(kind, owner)
    run_jobs()
    assert kind.error_of(album.id) == "Free some space."
    album.delete()
    job_queue.sweep()
    assert not Job.objects.exists()


def test_work_on_what_was_deleted_is_dropped(kind, owner):
    requested(kind, owner).delete()
    run_jobs()
    assert not Job.objects.exists() and not kind.work.called


@pytest.mark.parametrize("ending", [None, job_queue.GiveUp("No.")])
def test_a_request_during_a_run_gets_another_run_but_not_at_the_same_time(kind, owner, ending):
    def ask_again(album):
        kind.request([album.id])
        run_jobs()
        if ending:
            raise ending

    kind.work.side_effect = ask_again
    requested(kind, owner)
    run_jobs()
    assert kind.work.call_count == 1
    kind.work.side_effect = None
    run_jobs()
    assert kind.work.call_count == 2 and not Job.objects.exists()


def test_long_work_is_vouched_for_and_holds_up_nothing(kind, owner, messages):
    def last_for_hours(album):
        lose_worker(Job.objects.all())
        for name in "abc":
            requested(kind, owner, name)
        job_queue.sweep()

    kind.work.side_effect = last_for_hours
    requested(kind, owner)
    first = Job.objects.get().id
    job_queue.run(first)
    assert sorted(messages) == [[job.id] for job in Job.objects.order_by("id")]
    assert len(messages) == 3 and [first] not in messages


def test_work_that_keeps_killing_its_worker_fails_and_what_ran_beside_it_does_not(kind, owner):
    deadly, _, _ = [requested(kind, owner, name) for name in ("deadly", "a", "b")]
    for _ in range(20):
        job_queue.sweep()
        sent = Job.objects.filter(running=False, sent_at__isnull=False)
        if sent.filter(subject_id=deadly.id).exists():
            lose_worker(sent)
        else:
            job_queue.run(*sent.values_list("id", flat=True))
    assert kind.error_of(deadly.id) == job_queue.KILLS_ITS_WORKER
    assert sorted(call.args[0].name for call in kind.work.call_args_list) == ["a", "b"]


def test_work_that_gets_on_between_restarts_never_fails(kind, owner):
    album = requested(kind, owner)
    for _ in range(2 * job_queue.MAX_INTERRUPTIONS):
        kind.note_progress(album.id)
        lose_worker(Job.objects.all())
        job_queue.sweep()
    assert Job.objects.waiting().count() == 1
