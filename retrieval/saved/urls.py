from django.urls import path

from retrieval.saved import api

urlpatterns = [
    path("saved-searches", api.SaveSearchView.as_view()),
    path("albums/<uuid:album_id>/search", api.AlbumSearchView.as_view()),
    path("albums/<uuid:album_id>/search/state", api.AlbumSearchStateView.as_view()),
    path("dependents", api.DependentsView.as_view()),
]
