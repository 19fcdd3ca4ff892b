"""Earlier releases made previews and videos from whatever lay at an in-place file's path."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db import migrations

from albums import storage


def drop_doubtful_previews(apps: Any, editor: Any) -> None:
    """Those of a file that is not as it was imported. The thumbnail was made then, and stays."""
    alias = editor.connection.alias
    sources = apps.get_model("importing.Source").objects.using(alias)
    imported = set(sources.values_list("path", "sha256", "stamp"))
    files = apps.get_model("albums.MediaFile").objects.using(alias).exclude(source_path="")
    for photo_id, path, sha256 in files.values_list("photo", "source_path", "sha256").iterator():
        if (path, sha256, _stamp(path)) not in imported:
            for pattern in ("preview-*", "video-*"):
                storage.remove_derived(photo_id, pattern)


def _stamp(path: str) -> str:
    with suppress(OSError):
        status = Path(path).stat()
        return f"{status.st_size}:{status.st_mtime_ns}"
    return ""


class Migration(migrations.Migration):
    dependencies = [("importing", "0003_hide_locked_photos")]

    operations = [migrations.RunPython(drop_doubtful_previews, migrations.RunPython.noop)]
