import os
import sys

from django.conf import settings
from django.core.management import BaseCommand


class Command(BaseCommand):
    help = "Run the whole test suite. Further arguments go to pytest."

    def run_from_argv(self, argv: list[str]) -> None:
        os.chdir(settings.CODE_DIR)
        os.execv(sys.executable, [sys.executable, "-m", "pytest", *argv[2:]])
