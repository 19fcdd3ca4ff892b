"""Loading Django with no more in memory, and no more for the garbage collector, than it needs."""

import gc
import os
import sys


def load_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tessera.settings")
    # Work is spread over the cores a photo or a request at a time; BLAS threads only compete.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    if not os.environ.get("DATABASE_URL"):
        # DRF loads PostgreSQL's fields if it can, and the driver with them: 15 MB a process.
        sys.modules["django.contrib.postgres.fields"] = None  # type: ignore[assignment]

    # What is imported stays for good, so the garbage collector need never look at it.
    gc.disable()
    import django

    django.setup()
    gc.freeze()
    gc.enable()
