from django.urls import path

from albums.api import media, photos, timeline, upload

urlpatterns = [
    path("photos", upload.UploadView.as_view()),
    path("photos/<uuid:id>", photos.PhotoView.as_view()),
    path("photos/<uuid:id>/restore", photos.RestoreView.as_view()),
    path("photos/<uuid:id>/thumbnail", media.ThumbnailView.as_view()),
    path("photos/<uuid:id>/preview", media.PreviewView.as_view()),
    path("photos/<uuid:id>/original", media.OriginalView.as_view()),
    path("timeline", timeline.TimelineView.as_view()),
]
