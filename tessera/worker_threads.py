"""A worker's threads. They share one copy of the model, and ONNX Runtime releases the GIL."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from threading import Thread
from typing import Any

from celery.concurrency.base import apply_target
from celery.concurrency.thread import ApplyResult, TaskPool
from django.conf import settings

# The spare indexing thread keeps the cores busy while another waits for a commit.
THREADS = {"quick": 2, "index": settings.WORKER_THREADS + 1}
QUEUES = [*THREADS, "slow"]


class PoolPerQueue(TaskPool):
    """Each queue has threads of its own, so a long import or video holds up nothing else."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._executors = {queue: ThreadPoolExecutor(count) for queue, count in THREADS.items()}

    def on_apply(
        self, target: Any, args: Any, kwargs: Any, callback: Any, accept_callback: Any, **_: Any
    ) -> ApplyResult:
        request = args[2]
        queue = request["delivery_info"]["routing_key"]
        task = partial(apply_target, target, args, kwargs, callback, accept_callback)
        if queue in self._executors:
            return ApplyResult(self._executors[queue].submit(task))
        # Slow work waits for no other, and a worker that is told to stop does not wait for it.
        ended: Future[None] = Future()
        Thread(target=lambda: ended.set_result(task()), daemon=True).start()
        return ApplyResult(ended)

    def on_stop(self) -> None:
        for executor in self._executors.values():
            executor.shutdown(cancel_futures=True)
        super().on_stop()
