"""A user's originals in dated folders, each with a sidecar."""

import filecmp
import shutil
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from django.db.models import QuerySet

from accounts.models import User
from albums.media.types import Offline
from albums.models import Photo
from albums.visibility import own_photos
from albums.zips import Files, FreeNames, at_hand, original_files
from tessera.exporting.record import NAMESPACE, record_of
from tessera.exporting.xmp import sidecar


def exported_photos(user: User) -> QuerySet[Photo]:
    photos = own_photos(user).filter(trashed_at=None).select_related("owner")
    return photos.order_by("added_at", "id")


def exported_files(photo: Photo) -> AbstractContextManager[Files]:
    day = photo.taken_local and photo.taken_local.date().isoformat()
    folder = f"{day[:4]}/{day}" if day else "No date"
    files: Files = {f"{folder}/{name}": path for name, path in original_files(photo).items()}
    place = photo.city, photo.region, photo.country
    return nullcontext(files | {f"{next(iter(files))}.xmp": sidecar(record_of(photo), place)})


def export_photo(photo: Photo, folder: Path, names: FreeNames) -> None:
    """Writing again refreshes the sidecars, and never replaces a different picture."""
    with exported_files(photo) as whole:
        wanted = at_hand(whole)
        files = names.claim(wanted)
        while any(_holds_another(folder / name, content) for name, content in files.items()):
            files = names.claim(wanted)
    for name, content in files.items():
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(".tessera-partial")
        if isinstance(content, bytes):
            partial.write_bytes(content)
        elif target.exists():
            continue
        else:
            shutil.copyfile(content, partial)
        partial.replace(target)
    if len(wanted) < len(whole):
        raise Offline("It was exported without its clip, which is offline or missing.")


def _holds_another(target: Path, content: Path | bytes) -> bool:
    if not target.exists():
        return False
    if isinstance(content, bytes):
        return NAMESPACE.encode() not in target.read_bytes()
    return not filecmp.cmp(target, content, shallow=False)
