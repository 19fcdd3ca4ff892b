from django.urls import path

from retrieval.icons import api

urlpatterns = [
    path("icons", api.IconsView.as_view()),
    path("icons/<uuid:icon_id>", api.IconView.as_view()),
    path("icons/<uuid:icon_id>/restore", api.RestoreIconView.as_view()),
    path("icons/<uuid:icon_id>/examples", api.ExamplesView.as_view()),
    path("examples/<uuid:example_id>", api.ExampleView.as_view()),
    path("corrections", api.CorrectionsView.as_view()),
    path("discovery", api.DiscoveryView.as_view()),
    path("discovery/<uuid:pattern_id>/icon", api.NamePatternView.as_view()),
]
