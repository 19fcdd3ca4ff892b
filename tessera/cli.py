"""The `tessera` command, which is also what manage.py runs."""

import os
import sys

from tessera.children import end_with_parent


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tessera.settings")
    # Work is spread over the cores a photo or a request at a time; BLAS threads only compete.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    end_with_parent()

    from django.core.management import execute_from_command_line

    execute_from_command_line(sys.argv if sys.argv[1:] else [*sys.argv, "serve"])
