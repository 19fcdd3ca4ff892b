"""Earlier releases kept Takeout's sidecars, but did not read `inLockedFolder` in them."""

from collections import defaultdict
from typing import Any

from django.db import migrations

from albums import storage
from albums.media.sidecar_names import keys_of_sidecar
from albums.media.sidecar_privacy import Privacy, privacy_in_sidecar, privacy_of
from albums.media.sidecars import read_sidecar


def hide_locked(apps: Any, editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(editor.connection.alias)

    told: dict[Any, Privacy] = defaultdict(lambda: Privacy.ORDINARY)
    unread = set()
    sidecars = rows("albums.MediaFile").filter(role="sidecar", name__iendswith=".json")
    for photo_id, sha256 in sidecars.values_list("photo", "sha256").iterator():
        try:
            if metadata := read_sidecar(storage.original_path(sha256).read_bytes()):
                told[photo_id] |= privacy_of(metadata) & (Privacy.LOCKED | Privacy.ARCHIVED)
        except OSError:
            unread.add(photo_id)
    for photo_id, reasons in told.items():
        if reasons:
            rows("importing.PutAway").create(photo_id=photo_id, reasons=int(reasons))
        if Privacy.LOCKED in reasons:
            rows("albums.Photo").filter(id=photo_id).update(hidden=True)
    # A sidecar that is lost may have said so too.
    held = apps.get_model("importing.Held")
    rows("importing.Held").bulk_create(held(photo_id=id, awaits_sidecar=True) for id in unread)
    rows("importing.Entry").filter(has_json=True).update(told=0)


def note_waiting_sidecars(apps: Any, editor: Any) -> None:
    """Their photos are in a part that has yet to be imported."""
    alias = editor.connection.alias
    entries = apps.get_model("importing.Entry").objects.using(alias).filter(content__isnull=False)
    note, notes = apps.get_model("importing.Note"), []
    for entry_id, name, content in entries.values_list("id", "name", "content").iterator():
        metadata = read_sidecar(bytes(content))
        if metadata and (told := privacy_in_sidecar(name, bytes(content), metadata)) is not None:
            notes += [note(entry_id=entry_id, key=k, privacy=told) for k in keys_of_sidecar(name)]
    note.objects.using(alias).bulk_create(notes)


class Migration(migrations.Migration):
    dependencies = [("importing", "0002_privacy")]

    operations = [
        migrations.RunPython(hide_locked, migrations.RunPython.noop),
        migrations.RunPython(note_waiting_sidecars, migrations.RunPython.noop),
    ]
