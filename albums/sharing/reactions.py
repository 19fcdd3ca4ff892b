"""Comments and likes. They belong to a photo, and are read by those who can see it."""

from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.shortcuts import get_object_or_404

from accounts.models import User
from albums.models import Photo
from albums.sharing.models import Comment, Like
from albums.visibility import family_of, visible_photos

MAX_COMMENTS = 1000


def _readable_about(user: User, photo: Photo) -> Q:
    """On any copy that the user can see. Only the owner still reads a former relative's words."""
    copies = visible_photos(user).filter(sha256=photo.sha256)
    return Q(photo__in=copies) & (Q(photo__owner=user) | Q(author__in=family_of(user)))


def reactions_to(user: User, photo_id: UUID) -> dict[str, Any]:
    photo = get_object_or_404(visible_photos(user), id=photo_id)
    readable = _readable_about(user, photo)
    likes = Like.objects.filter(readable).select_related("author").order_by("at")
    comments = Comment.objects.filter(readable).select_related("author", "photo").order_by("at")
    return {
        "owner": photo.owner,
        "likes": list(dict.fromkeys(like.author for like in likes)),
        "comments": [
            {
                "id": comment.id,
                "author": comment.author,
                "text": comment.text,
                "at": comment.at,
                "removable": user.id in (comment.author_id, comment.photo.owner_id),
            }
            for comment in comments
        ],
    }


def add_comment(user: User, photo_id: UUID, text: str) -> None:
    photo = get_object_or_404(visible_photos(user), id=photo_id)
    if photo.comments.count() >= MAX_COMMENTS:
        raise ValidationError(f"This photo has {MAX_COMMENTS:,} comments, which is the limit.")
    photo.comments.create(author=user, text=text)


def delete_comment(user: User, comment_id: UUID) -> None:
    """One's own, or any on one's own photo."""
    removable = Comment.objects.filter(Q(author=user) | Q(photo__owner=user))
    get_object_or_404(removable, id=comment_id).delete()


def set_like(user: User, photo_id: UUID, liked: bool) -> None:
    photo = get_object_or_404(visible_photos(user), id=photo_id)
    if liked:
        photo.likes.get_or_create(author=user)
    else:
        user.likes.filter(photo__sha256=photo.sha256).delete()
