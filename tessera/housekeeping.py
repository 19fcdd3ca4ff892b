"""What a worker does beside its tasks: say that it lives, requeue lost work, fetch the model."""

import logging
import threading
import time

from django.db import close_old_connections

from albums.jobs import job_queue, workers
from albums.photos import offline
from albums.signals import sweeping
from common.child_processes import Child
from indexing import pipeline
from operations.library.snapshots import Rescue

logger = logging.getLogger(__name__)
MODEL_RETRY_SECONDS = 20
LOOK_FOR_FILES_SECONDS = 5
# Looking for a great many files takes at most one part in this many of a core's time.
REST_AFTER_LOOKING = 50


def watch_for_returning_files() -> None:
    """In a thread of its own, because a drive that hangs must not stop the heartbeat."""
    while True:
        began = time.thread_time()
        try:
            offline.resume_returned()
        except Exception:
            logger.exception("Looking for offline files failed and will be tried again")
        close_old_connections()
        time.sleep(max(LOOK_FOR_FILES_SECONDS, REST_AFTER_LOOKING * (time.thread_time() - began)))


class Housekeeping(threading.Thread):
    def __init__(self, worker_name: str) -> None:
        super().__init__(daemon=True)
        self._worker_name = worker_name
        self._preparation = Child("prepare_model")
        self._rescue = Rescue()
        self._model_tried = -float("inf")
        self._model_ready = self._looked_for_missing = False

    def run(self) -> None:
        threading.Thread(target=watch_for_returning_files, daemon=True).start()
        while True:
            try:
                self._round()
            except Exception:
                logger.exception("Housekeeping failed and will be tried again")
            close_old_connections()
            time.sleep(workers.HEARTBEAT_SECONDS)

    def sign_off(self) -> None:
        """Spare the next worker the wait that follows a crash."""
        workers.report_stopped(self._worker_name)
        job_queue.hand_back_running()

    def _round(self) -> None:
        self._rescue.save_if_deleted()
        workers.report_alive(self._worker_name)
        self._watch_model()
        if not self._looked_for_missing:
            pipeline.catch_up()
            self._looked_for_missing = True
        pipeline.advance_move()
        job_queue.sweep()
        sweeping.send(None)

    def _watch_model(self) -> None:
        was_ready, self._model_ready = self._model_ready, pipeline.model_is_ready()
        if self._model_ready:
            if not was_ready:
                job_queue.resend_waiting()
        elif self._preparation.running:
            self._model_tried = time.monotonic()
        elif time.monotonic() - self._model_tried > MODEL_RETRY_SECONDS:
            self._preparation.ensure_running()
