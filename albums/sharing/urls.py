from django.urls import path

from albums.sharing.api import albums, households, news, origins, reactions, roles, trash, undo

urlpatterns = [
    path("albums", albums.AlbumsView.as_view()),
    path("albums/<uuid:album_id>", albums.AlbumView.as_view()),
    path("albums/<uuid:album_id>/photos", albums.AlbumPhotosView.as_view()),
    path("albums/<uuid:album_id>/remove", albums.RemovePhotosView.as_view()),
    path("albums/<uuid:album_id>/remove/undo", albums.UndoRemovalView.as_view()),
    path("albums/<uuid:album_id>/move", albums.MovePhotosView.as_view()),
    path("albums/<uuid:album_id>/sharing", roles.AlbumSharingView.as_view()),
    path("albums/<uuid:album_id>/leave", roles.LeaveAlbumView.as_view()),
    path("albums/<uuid:album_id>/approvals", roles.ApprovalsView.as_view()),
    path("albums/undo/<uuid:act_id>", undo.UndoView.as_view()),
    path("guest-photos", origins.GuestPhotosView.as_view()),
    path("photos/<uuid:id>/origin", origins.OriginView.as_view()),
    path("copies", origins.CopiesView.as_view()),
    path("household", households.HouseholdView.as_view()),
    path("household/members/<uuid:member_id>", households.MemberView.as_view()),
    path("household/invitations", households.InvitationsView.as_view()),
    path("household/invitations/<uuid:invitation_id>", households.InvitationView.as_view()),
    path("invitation", households.OfferView.as_view()),
    path("invitation/accept", households.JoinView.as_view()),
    path("invitation/account", households.NewcomerView.as_view()),
    path("photos/<uuid:id>/comments", reactions.CommentsView.as_view()),
    path("photos/<uuid:id>/like", reactions.LikeView.as_view()),
    path("comments/<uuid:comment_id>", reactions.CommentView.as_view()),
    path("news", news.NewsView.as_view()),
    path("news/photos", news.NewPhotosView.as_view()),
    path("hidden", trash.HideView.as_view()),
    path("trash", trash.TrashView.as_view()),
    path("trash/delete", trash.DeleteForeverView.as_view()),
]
