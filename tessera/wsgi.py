import gc
import sys
import threading

from django.utils.module_loading import import_string

from albums.sandbox import exit_with_parent_process
from tessera.startup import load_django

load_django()
# By name, since it must not be imported before Django is loaded.
application = import_string("tessera.slow_clients.Application")()


def _warm_up() -> None:
    """Load the routes, the search matrices and the towns before the first request asks for them."""
    from django.db import connection
    from django.urls import resolve

    from albums.places.gazetteer import gazetteer
    from retrieval.memory.matrices import current_matrices

    resolve("/healthz")
    gc.freeze()
    current_matrices()
    connection.close()
    gazetteer()


# A search lets go of the GIL hundreds of times, and would wait 5 ms for an upload at each.
sys.setswitchinterval(0.0002)
exit_with_parent_process()
threading.Thread(target=_warm_up, daemon=True).start()
