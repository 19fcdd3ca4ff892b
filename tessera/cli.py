"""The `tessera` command, which is also what manage.py runs."""

import gc
import os
import sys

from tessera.children import end_with_parent


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tessera.settings")
    # Work is spread over the cores a photo or a request at a time; BLAS threads only compete.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    end_with_parent()

    if not os.environ.get("DATABASE_URL"):
        # DRF loads PostgreSQL's fields if it can, and the driver with them: 15 MB a process.
        sys.modules["django.contrib.postgres.fields"] = None  # type: ignore[assignment]

    # What is imported stays for good, so the garbage collector need never look at it.
    gc.disable()
    import django
    from django.core.management import execute_from_command_line

    django.setup()
    gc.freeze()
    gc.enable()
    execute_from_command_line(sys.argv if sys.argv[1:] else [*sys.argv, "serve"])
