"""Whether a photo was put away where it came from, by its sidecar or its folder."""

import json
import re
from contextlib import suppress
from enum import IntFlag

from defusedxml.ElementTree import fromstring

from albums.media.sidecar_names import is_json
from albums.media.types import Metadata

RECORD_NAMESPACE = "urn:tessera:xmp:1"
MANIFEST_FORMAT = "urn:tessera:manifest:1"


class Privacy(IntFlag):
    """The values are stored."""

    ORDINARY = 0
    LOCKED = 1
    ARCHIVED = 2
    BINNED = 4
    HIDDEN_IN_TESSERA = 8
    # Only its folder's name says so, and an album may have such a name too.
    PRESUMED = 16
    # A guest had sent it, and its owner had not approved it when they exported it.
    UNAPPROVED = 32


HIDING = Privacy.LOCKED | Privacy.ARCHIVED | Privacy.HIDDEN_IN_TESSERA | Privacy.PRESUMED

_FOLDERS = {"locked folder": Privacy.LOCKED, "recently deleted": Privacy.BINNED}
# Takeout names its archive, bin and locked folder in the language of the account.
_PUT_AWAY_IN_TAKEOUT = {
    "archive", "archiv", "archives", "archivo", "archivio", "archief", "arquivo", "archiwum",
    "bin", "trash", "papierkorb", "corbeille", "papelera", "cestino", "prullenbak", "lixeira",
    "kosz", "gesperrter ordner", "dossier verrouillé", "carpeta bloqueada", "cartella bloccata",
    "vergrendelde map", "pasta trancada", "folder zablokowany", "recently deleted",
}  # fmt: skip
_TAKEOUT = re.compile(
    r"(?i)(^|/)(takeout[^/]*/[^/]*google[^/]*/[^/]+|google.(ph|f)oto[^/]*/[^/]+"
    r"|photos from \d{4})$"
)
# "iCloud Photos Part 1 of 3", "iCloud Fotos Teil 1 von 3". Its folders' names are always English.
_ICLOUD = re.compile(r"(?i)(^|/)icloud[^/\d]*\d+[^/\d]+\d[^/]*/photos$")


def privacy_of(metadata: Metadata) -> Privacy:
    return Privacy(
        Privacy.LOCKED * metadata.locked
        | Privacy.ARCHIVED * metadata.archived
        | Privacy.BINNED * metadata.trashed
    )


def privacy_in_sidecar(name: str, content: bytes, metadata: Metadata) -> Privacy | None:
    """None for an editor's XMP, which knows nothing of hiding."""
    return privacy_of(metadata) if is_json(name) else _privacy_in_record(content)


def _privacy_in_record(xmp: bytes) -> Privacy | None:
    with suppress(SyntaxError, ValueError, RecursionError, TypeError, KeyError):
        record = json.loads(fromstring(xmp).findtext(f".//{{{RECORD_NAMESPACE}}}Record"))
        return Privacy(
            Privacy.HIDDEN_IN_TESSERA * bool(record["hidden"])
            | Privacy.UNAPPROVED * bool(record.get("unapproved"))
        )
    return None


def privacy_of_folder(folder: str) -> Privacy | None:
    leaf = folder.rpartition("/")[2].lower()
    if leaf in _PUT_AWAY_IN_TAKEOUT and _TAKEOUT.search(folder):
        return Privacy.PRESUMED
    return _FOLDERS.get(leaf)


def is_from_icloud(folder: str) -> bool:
    return bool(_ICLOUD.search(folder))


def promises_sidecars(folder: str) -> bool:
    """Whether it is part of an export that describes each photo, perhaps in another part."""
    return bool(_TAKEOUT.search(folder)) or is_from_icloud(folder)
