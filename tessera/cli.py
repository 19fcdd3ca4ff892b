"""The `tessera` command, which is also what manage.py runs."""

import sys

from common.child_processes import end_with_parent
from tessera.startup import load_django


def main() -> None:
    end_with_parent()
    load_django()

    from django.core.management import execute_from_command_line

    execute_from_command_line(sys.argv if sys.argv[1:] else [*sys.argv, "serve"])
