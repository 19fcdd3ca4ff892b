from django.urls import path

from albums.sharing.api import albums

urlpatterns = [
    path("albums", albums.AlbumsView.as_view()),
]
