"""The embedded broker: kombu's filesystem transport, with messages that appear whole."""

import time
import uuid
from pathlib import Path
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps


class Channel(filesystem.Channel):
    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        # kombu writes in place, and a worker that takes a half-written message crashes.
        partial = Path(self.data_folder_out) / f"{time.time_ns()}_{uuid.uuid4().hex}.partial"
        partial.write_text(dumps(payload))
        partial.rename(partial.with_suffix(f".{queue}.msg"))


class Transport(filesystem.Transport):
    Channel = Channel
