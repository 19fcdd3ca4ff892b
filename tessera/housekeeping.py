"""What a worker does beside its tasks: say that it lives, requeue lost work, fetch the model."""

import logging
import threading
import time

from django.core.management import call_command
from django.db import close_old_connections, connection

from albums import jobs, storage, workers
from albums.signals import hourly
from indexing import pipeline
from tessera.children import Child

logger = logging.getLogger(__name__)
MODEL_RETRY_SECONDS = 20


class Housekeeping(threading.Thread):
    def __init__(self, worker_name: str) -> None:
        super().__init__(daemon=True)
        self._worker_name = worker_name
        self._preparation = Child("prepare_model")
        self._model_tried = self._last_hourly = -float("inf")
        self._model_ready = False

    def run(self) -> None:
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
        jobs.hand_back_running()

    def _round(self) -> None:
        workers.report_alive(self._worker_name)
        self._watch_model()
        jobs.sweep()
        if time.monotonic() - self._last_hourly > 3600:
            self._last_hourly = time.monotonic()
            threading.Thread(target=_hourly_chores, daemon=True).start()

    def _watch_model(self) -> None:
        was_ready, self._model_ready = self._model_ready, pipeline.model_is_ready()
        if self._model_ready:
            if not was_ready:
                jobs.resend_waiting()
        elif self._preparation.running:
            self._model_tried = time.monotonic()
        elif time.monotonic() - self._model_tried > MODEL_RETRY_SECONDS:
            self._preparation.ensure_running()


def _hourly_chores() -> None:
    """On a thread of their own, since a long chore must not silence the heartbeat."""
    storage.remove_abandoned_incoming()
    call_command("clearsessions")
    pipeline.request_missing_indexes()
    hourly.send_robust(None)
    connection.close()
