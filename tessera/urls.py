from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from frontend.views import app_page
from tessera.api import no_such_route
from tessera.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("api/v1/schema", SpectacularJSONAPIView.as_view(), name="schema"),
    path("api/v1/docs", SpectacularSwaggerSplitView.as_view(url_name="schema")),
    path("api/v1/", include("accounts.api.urls")),
    path("api/v1/", include("albums.api.urls")),
    path("api/v1/", include("indexing.api")),
    path("api/v1/", include("retrieval.api.urls")),
    re_path(r"^(?:api|static)/", no_such_route),
    re_path(r"", app_page),
]
