from django.urls import path

from retrieval.api import search

urlpatterns = [path("search", search.SearchView.as_view())]
