"""The library folder's drive: whether it is there, and whether SQLite is safe on it."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import platformdirs
import psutil
from django.core.management import CommandError

# SQLite's log needs shared memory and true locks, which these cannot give.
NETWORK_FILE_SYSTEMS = {
    *("9p", "afpfs", "afs", "ceph", "cifs", "davfs", "glusterfs", "lustre", "nfs", "nfs4"),
    *("rclone", "s3fs", "smb3", "smbfs", "smbnetfs", "sshfs", "vboxsf", "vmhgfs-fuse", "webdav"),
}


def _drive_of(folder: Path) -> tuple[Path, str]:
    """The mount point and its kind of file system. A later mount covers an earlier one."""
    kinds = {Path(mount.mountpoint): mount.fstype for mount in psutil.disk_partitions(all=True)}
    point = next((path for path in (folder, *folder.parents) if path in kinds), Path("/"))
    return point, kinds.get(point, "").removeprefix("fuse.")


def refuse_network_drive(folder: Path) -> None:
    if (kind := _drive_of(folder)[1]) in NETWORK_FILE_SYSTEMS:
        raise CommandError(
            f"{folder} is on a network drive ({kind}), where an SQLite database can be corrupted. "
            "Move the folder to a local disk and set TESSERA_DATA, or use PostgreSQL. "
            "`backup` and `export` still work here."
        )


def _note_about(folder: Path) -> Path:
    """It lies outside the library, so that it is still there when the drive is not."""
    name = hashlib.sha256(os.fsencode(folder)).hexdigest()[:32]
    return platformdirs.user_state_path("tessera") / "drives" / name


def remember_drive(folder: Path) -> None:
    point, note = _drive_of(folder)[0], _note_about(folder)
    # A service may have no home folder to write to.
    with suppress(OSError):
        if point == Path("/"):
            note.unlink(missing_ok=True)
        else:
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_bytes(os.fsencode(point))


def refuse_absent_drive(folder: Path) -> None:
    """For a folder with no library in it, which is how an unmounted drive looks."""
    with suppress(OSError):
        point = Path(os.fsdecode(_note_about(folder).read_bytes()))
        if not _drive_of(folder)[0].is_relative_to(point):
            raise CommandError(
                f"The library in {folder} is on a drive that is not mounted at {point} now. "
                "Mount it. If the drive is lost, set TESSERA_DATA to a new folder and restore "
                "a backup there."
            )
