from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from frontend.views import app_page
from tessera.api import no_such_route, unexpected_error
from tessera.health import healthz

API_ROUTES = [
    "accounts.api.urls",
    "albums.api.urls",
    "albums.browsing.urls",
    "albums.importing.urls",
    "albums.links.urls",
    "albums.sharing.urls",
    "indexing.api",
    "retrieval.api.urls",
    "retrieval.icons.urls",
    "retrieval.moments.urls",
    "retrieval.saved.urls",
    "tessera.administration.urls",
    "tessera.exporting.api",
]

urlpatterns = [
    path("healthz", healthz),
    path("api/v1/schema", SpectacularJSONAPIView.as_view(), name="schema"),
    path("api/v1/docs", SpectacularSwaggerSplitView.as_view(url_name="schema")),
    *(path("api/v1/", include(routes)) for routes in API_ROUTES),
    re_path(r"^(?:api|static)/", no_such_route),
    re_path(r"", app_page),
]
handler500 = unexpected_error
