from django.urls import path

from albums.importing import api, tus

urlpatterns = [
    path("photos", api.UploadView.as_view()),
    path("imports", api.ImportsView.as_view()),
    path("imports/held", api.HeldView.as_view()),
    path("imports/<uuid:import_id>", api.ImportView.as_view()),
    path("imports/<uuid:import_id>/files", api.ImportFilesView.as_view()),
    path("imports/<uuid:import_id>/bundles", api.ImportBundlesView.as_view()),
    path("imports/<uuid:import_id>/finish", api.FinishImportView.as_view()),
    path("imports/<uuid:import_id>/problems", api.ImportProblemsView.as_view()),
    path("imports/<uuid:import_id>/photos", api.ImportPhotosView.as_view()),
    path("uploads", tus.UploadsView.as_view()),
    path("uploads/<uuid:upload_id>", tus.UploadView.as_view()),
]
