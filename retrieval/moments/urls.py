from django.urls import path

from retrieval.moments import api

urlpatterns = [
    path("moments", api.MomentsView.as_view()),
    path("moments/summary", api.MomentView.as_view()),
    path("moments/photos", api.MomentPhotosView.as_view()),
    path("moments/on-this-day", api.OnThisDayView.as_view()),
]
