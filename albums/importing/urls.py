from django.urls import path

from albums.importing import upload

urlpatterns = [path("photos", upload.UploadView.as_view())]
