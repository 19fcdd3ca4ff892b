from django.urls import path

from albums.links import downloads, guest_api, owner_api

SHARED = "shared/<slug:token>"
SHARED_PHOTO = f"{SHARED}/photos/<uuid:id>"

urlpatterns = [
    path("links", owner_api.LinksView.as_view()),
    path("links/<uuid:link_id>", owner_api.LinkView.as_view()),
    path("albums/<uuid:album_id>/links", owner_api.AlbumLinksView.as_view()),
    path("albums/<uuid:album_id>/zip", downloads.AlbumZipView.as_view()),
    path("downloads", downloads.DownloadsView.as_view()),
    path("downloads/<uuid:download_id>", downloads.DownloadView.as_view()),
    path(SHARED, guest_api.SharedAlbumView.as_view()),
    path(f"{SHARED}/unlock", guest_api.UnlockView.as_view()),
    path(f"{SHARED}/photos", guest_api.SharedPhotosView.as_view()),
    path(f"{SHARED}/zip", guest_api.SharedZipView.as_view()),
    path(f"{SHARED_PHOTO}/thumbnail", guest_api.SharedThumbnailView.as_view()),
    path(f"{SHARED_PHOTO}/preview", guest_api.SharedPreviewView.as_view()),
    path(f"{SHARED_PHOTO}/video", guest_api.SharedVideoView.as_view()),
    path(f"{SHARED_PHOTO}/original", guest_api.SharedOriginalView.as_view()),
]
