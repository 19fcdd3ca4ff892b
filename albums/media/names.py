"""What a file's name says about it."""

from os import PathLike, fspath

_JUNK_FILES = {
    ".ds_store", ".directory", ".localized", ".nomedia", ".picasa.ini", "picasa.ini",
    "desktop.ini", "ehthumbs.db", "thumbs.db", "zbthumbnail.info", "icon\r",
}  # fmt: skip
_JUNK_FOLDERS = {
    "@eadir", "@recycle", "@recently-snapshot", ".@__thumb", "#recycle", "#snapshot",
    "$recycle.bin", "system volume information", "__macosx", ".appledouble", ".fseventsd",
    ".spotlight-v100", ".temporaryitems", ".trash", ".trashes", ".thumbnails", ".stversions",
    ".dtrash", ".git",
}  # fmt: skip
_JUNK_PREFIXES = ("._", ".trash-", ".trashed-", ".pending-")
# Apple's edit recipes, camcorders' thumbnails and indexes, Lightroom's preview folders.
_JUNK_SUFFIXES = (".aae", ".thm", ".lrv", ".cpi", ".bdm", ".mpl", ".lrdata")


def is_junk(relative_path: str | PathLike[str]) -> bool:
    """Whether a path is some system's housekeeping, and so neither a photo nor an error."""
    parts = fspath(relative_path).lower().replace("\\", "/").split("/")
    return parts[-1] in _JUNK_FILES or any(
        part in _JUNK_FOLDERS or part.startswith(_JUNK_PREFIXES) or part.endswith(_JUNK_SUFFIXES)
        for part in parts
    )
