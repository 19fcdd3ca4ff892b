from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save

from albums.signals import manifest_found, sidecar_attached


def _apply_exported_record(**sent: Any) -> None:
    # Events are too heavy to import at start-up.
    from tessera.exporting.record import apply_record

    apply_record(**sent)


def _apply_exported_manifest(**sent: Any) -> None:
    from tessera.exporting.manifest import apply_manifest

    apply_manifest(**sent)


class TesseraConfig(AppConfig):
    name = "tessera"

    def ready(self) -> None:
        import tessera.celery  # noqa: F401
        from tessera.safety import ledger

        sidecar_attached.connect(_apply_exported_record)
        post_save.connect(ledger.note_file, sender="albums.MediaFile")
        post_delete.connect(ledger.note_deletion, sender="albums.Photo")
        manifest_found.connect(_apply_exported_manifest)
