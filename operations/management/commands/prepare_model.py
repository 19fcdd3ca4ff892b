import time
from typing import Any

from django.conf import settings

from indexing.models import ModelStatus
from indexing.siglip2.prepare import ModelUnavailable, prepare
from operations.management.base import LibraryCommand

REMEDIES = (
    "Photos can still be added and browsed, and indexing resumes by itself when the model can be "
    "fetched. Connect the server to the internet, point TESSERA_MODEL_SOURCE at a folder that "
    "holds google/siglip2-base-patch16-224, or set TESSERA_FEATURES=classic, which needs no model."
)


class Command(LibraryCommand):
    help = "Download and prepare the model now. A worker does this by itself when it is missing."
    creates_library = True

    def handle(self, **options: Any) -> None:
        self._status = ModelStatus.objects.get_or_create(id=1)[0]
        self._reported = 0.0
        source = settings.MODEL_SOURCE if settings.MODEL_SOURCE.is_dir() else None
        try:
            prepare(settings.MODELS_DIR, self._report, source)
        except (ModelUnavailable, OSError) as error:
            message = f"{str(error).rstrip('.')}. {REMEDIES}"
            if message != self._status.message:
                self.stderr.write(message)
            self._save("unavailable", message=message)
            raise SystemExit(1) from error
        self._save("ready")
        self.stdout.write("The model is ready.")

    def _report(self, stage: str, done: int, total: int) -> None:
        if stage == self._status.state and time.monotonic() - self._reported < 2:
            return
        self._reported = time.monotonic()
        self._save(stage, done, total)
        self.stdout.write(f"{stage.capitalize()} the model: {done / max(total, 1):.0%}")
        self.stdout.flush()

    def _save(self, state: str, done: int = 0, total: int = 0, message: str = "") -> None:
        self._status = ModelStatus(id=1, state=state, done=done, total=total, message=message)
        self._status.save()
