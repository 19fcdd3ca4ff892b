from django.urls import path

from indexing.api import status

urlpatterns = [
    path("status", status.StatusView.as_view()),
    path("concepts", status.ConceptsView.as_view()),
]
