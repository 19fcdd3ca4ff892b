from django.urls import path

from albums.browsing.api import duplicates, edits, people, photos, places

urlpatterns = [
    path("photos/<uuid:id>", photos.PhotoView.as_view()),
    path("photos/<uuid:id>/restore", photos.RestoreView.as_view()),
    path("edits", edits.EditsView.as_view()),
    path("edits/<uuid:edit_id>/undo", edits.UndoView.as_view()),
    path("favourites", edits.FavouritesView.as_view()),
    path("people", people.PeopleView.as_view()),
    path("people/<uuid:person_id>", people.PersonView.as_view()),
    path("people/<uuid:person_id>/merge", people.PersonMergeView.as_view()),
    path("places", places.PlacesView.as_view()),
    path("towns", places.TownsView.as_view()),
    path("map", places.MapView.as_view()),
    path("duplicates", duplicates.DuplicatesView.as_view()),
    path("duplicates/merge", duplicates.DuplicatesMergeView.as_view()),
    path("duplicates/keep-all", duplicates.NotDuplicatesView.as_view()),
]
