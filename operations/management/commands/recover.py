import shlex
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from rich.progress import track

from accounts.models import User
from operations.library.opening import explaining
from operations.library.snapshots import taken_at
from operations.management.base import LibraryCommand
from operations.recovery.recovering import Recovered, recover

PAUSED = (
    "Sharing is paused, in case a photo was hidden or a share ended after that. Tell everyone to "
    "look through their photos, and then to share their library again, approve their photos in "
    "shared albums, and give their links a new last day."
)


class Command(LibraryCommand):
    help = "Bring back a lost or damaged database, from the library's snapshots and originals."
    fills_library = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--user", help="who gets the files whose owner is not on record")

    def handle(self, *, user: str | None, **options: Any) -> None:
        with explaining():
            report = recover(user, partial(track, description="Adding files"))
        self._tell(report)
        for problem in report.problems:
            self.stderr.write(problem)
        if report.nameless:
            raise CommandError(
                f"{report.nameless} files have no owner on record. If you have a backup, restore "
                f"it. Otherwise give them to someone: {settings.PROGRAM} recover --user NAME"
            )
        if report.problems:
            raise CommandError(
                f"{len(report.problems)} files could not be added. The library works without "
                "them; run this again when they are back."
            )
        self.stdout.write("Start Tessera. It indexes the photos again by itself.")

    def _tell(self, report: Recovered) -> None:
        say = self.stdout.write
        if report.snapshot:
            say(
                f"The database is back as it was on {taken_at(report.snapshot):%Y-%m-%d at %H:%M} "
                "UTC. Do again what was changed after that, such as hiding a photo, changing a "
                "password, or disabling a user."
            )
        if report.paused_sharing:
            say(PAUSED)
        say(f"{report.files} files were added from the originals.")
        if report.hidden:
            say(f"{report.hidden} photos that may be private or unapproved are under Hidden.")
        if count := report.nameless_sidecars:
            say(f"{count} sidecars are in lost+found/, because nothing tells whose they are.")
        for name in report.stopped_sharing:
            say(f"{name} no longer shares their whole library, until they have looked through it.")
        for user in User.objects.filter(username__in=report.new_users):
            command = f"{settings.PROGRAM} reset_password {shlex.quote(user.username)}"
            say(f"{user.username} needs a new password. For a link, run: {command}")
