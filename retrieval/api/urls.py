from django.urls import path

from retrieval.api import events, search

urlpatterns = [
    path("search", search.SearchView.as_view()),
    path("search/suggestions", search.SuggestionsView.as_view()),
    path("search/names", search.SearchNamesView.as_view()),
    path("search/picture", search.PictureView.as_view()),
    path("search/warm-up", search.WarmUpView.as_view()),
    path("photos/<uuid:id>/layout", search.PhotoLayoutView.as_view()),
    path("photos/<uuid:id>/explanation", search.ExplanationView.as_view()),
    path("explore", events.ExploreView.as_view()),
    path("events", events.EventsView.as_view()),
    path("events/<uuid:event_id>", events.EventView.as_view()),
    path("events/<uuid:event_id>/restore", events.RestoreEventView.as_view()),
    path("events/<uuid:event_id>/labels", events.LabelsView.as_view()),
    path("events/<uuid:event_id>/questions", events.QuestionsView.as_view()),
    path("events/<uuid:event_id>/learned", events.LearnedView.as_view()),
]
