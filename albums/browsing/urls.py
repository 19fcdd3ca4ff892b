from django.urls import path

from albums.browsing import photos

urlpatterns = [
    path("photos/<uuid:id>", photos.PhotoView.as_view()),
    path("photos/<uuid:id>/restore", photos.RestoreView.as_view()),
]
