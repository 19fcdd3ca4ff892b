import os
import threading

from django.core.wsgi import get_wsgi_application

from albums.sandbox import exit_with_parent_process

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tessera.settings")
application = get_wsgi_application()


def _warm_up() -> None:
    """Load the routes and the search matrices before the first request asks for them."""
    from django.db import connection
    from django.urls import resolve

    from retrieval.matrices import current_matrices

    resolve("/healthz")
    current_matrices()
    connection.close()


exit_with_parent_process()
threading.Thread(target=_warm_up, daemon=True).start()
