"""Headers that keep photos out of shared caches and other people's code out of the page."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]


def _content_security_policy(request: HttpRequest) -> str:
    tiles = urlsplit(settings.MAP_TILES.replace("{s}", "*"))
    tile_host = f" {tiles.scheme}://{tiles.netloc}" if tiles.netloc else ""
    # Swagger UI, which shows nobody's text, needs inline styles.
    styles = " 'unsafe-inline'" if request.path == "/api/v1/docs" else ""
    return (
        f"default-src 'self'; style-src 'self'{styles}; img-src 'self' data: blob:{tile_host}; "
        "media-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    )


def protective_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        request.get_host()  # Refuses a host that is not ours.
        response = get_response(request)
        response["Content-Security-Policy"] = _content_security_policy(request)
        response["Cross-Origin-Resource-Policy"] = "same-origin"
        response["X-Robots-Tag"] = "noindex"
        response.setdefault("Cache-Control", "private, no-store")
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return middleware
