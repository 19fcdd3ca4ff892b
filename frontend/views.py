from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe


@require_safe
@never_cache
@ensure_csrf_cookie
def app_page(request: HttpRequest) -> HttpResponse:
    """The browser app's shell, which holds no data; its router decides what an address shows."""
    return HttpResponse((settings.FRONTEND_DIST / "index.html").read_bytes())
