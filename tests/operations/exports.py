"""Exporting a user's library in either way, and importing the files again."""

import io
import zipfile
from contextlib import suppress

from django.core.management import CommandError

from albums.importing.paths import import_paths
from operations.management.commands.export import Command
from tests.conftest import client_of
from tests.takeout import write


def run_export(user, folder):
    Command().handle(folder=folder, user=user.username)


def in_folder(user, folder):
    with suppress(CommandError):
        run_export(user, folder)
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def in_zip(user, _folder):
    archive = zipfile.ZipFile(io.BytesIO(client_of(user).get("/api/v1/export").getvalue()))
    return {name: archive.read(name) for name in archive.namelist()}


WAYS = [in_folder, in_zip]


def imported(user, folder, files):
    """Returns the reasons for which any of the files were not taken."""
    write(folder, files)
    entries = import_paths(user, [folder]).entries.filter(state__in=["skipped", "failed"])
    return dict(entries.values_list("name", "reason"))
