from django.urls import path

from albums.api import media, timeline

urlpatterns = [
    path("photos/<uuid:id>/thumbnail", media.ThumbnailView.as_view()),
    path("photos/<uuid:id>/preview", media.PreviewView.as_view()),
    path("photos/<uuid:id>/original", media.OriginalView.as_view()),
    path("photos/<uuid:id>/video", media.VideoView.as_view()),
    path("photos/<uuid:id>/files", media.FilesView.as_view()),
    path("photos/<uuid:id>/files/<int:file_id>", media.FileView.as_view()),
    path("timeline", timeline.TimelineView.as_view()),
]
