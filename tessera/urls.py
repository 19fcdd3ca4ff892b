from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from frontend.views import app_page
from tessera.error_replies import no_such_route, unexpected_error
from tessera.health import healthz

API_PACKAGES = ["accounts", "albums", "indexing", "retrieval", "operations"]

urlpatterns = [
    path("healthz", healthz),
    path("api/v1/schema", SpectacularJSONAPIView.as_view(), name="schema"),
    path("api/v1/docs", SpectacularSwaggerSplitView.as_view(url_name="schema")),
    *(path("api/v1/", include(f"{package}.api.urls")) for package in API_PACKAGES),
    re_path(r"^(?:api|static)/", no_such_route),
    re_path(r"", app_page),
]
handler500 = unexpected_error
