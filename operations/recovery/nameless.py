"""Stored files that neither the database nor the ledger names. Only their bytes say anything."""

import mimetypes

from accounts.models import User
from albums import storage
from albums.importing.ingest import Arrival, Arrived, Reception, take_in
from albums.media.sidecar_privacy import Privacy, privacy_in_sidecar
from albums.media.sidecars import MAX_SIDECAR_BYTES, read_sidecar
from albums.models import Photo
from albums.photos.annotations import refresh_search_text

_OPENING_BYTES = 64


def sidecars_among(hashes: set[str]) -> dict[str, bool]:
    """For each, whether it calls its photo locked or hidden. Which photo that is, is lost."""
    found = {}
    for sha256 in hashes:
        with storage.original_path(sha256).open("rb") as file:
            opening = file.read(_OPENING_BYTES)
            # Past a byte order mark, in any encoding. This spares reading the pictures.
            first = opening.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1]
            content = opening + file.read(MAX_SIDECAR_BYTES) if first in (b"{", b"<") else b""
        if content and (metadata := read_sidecar(content)):
            told = privacy_in_sidecar(".json" if first == b"{" else ".xmp", content, metadata)
            found[sha256] = bool(told and told & (Privacy.LOCKED | Privacy.HIDDEN_IN_TESSERA))
    return found


def add_nameless(owner: User, sha256: str, hidden: bool) -> None:
    arrival = Arrival(
        storage.Incoming.at(storage.original_path(sha256)), f"recovered-{sha256[:12]}"
    )
    _give_ending(take_in(owner, arrival, _Hiding() if hidden else None).photo)


class _Hiding(Reception):
    def record(self, arrived: Arrived, arrival: Arrival) -> None:
        Photo.objects.filter(id=arrived.photo.id).update(hidden=True)


def _give_ending(photo: Photo) -> None:
    for file in photo.files.exclude(name__contains="."):
        file.name += mimetypes.guess_extension(file.mime) or f".{file.mime.rpartition('/')[2]}"
        file.save(update_fields=["name"])
    photo.filename = photo.original.name
    photo.save(update_fields=["filename"])
    refresh_search_text(photo)
