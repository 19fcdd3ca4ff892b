"""Comments and likes. They belong to a photo, and are read by those who can see it.

Where relatives hold the same file, a reaction goes on every copy that its author sees, so that it
reaches all who show them the picture. A comment's rows have its author and time in common.
"""

from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from albums.models import Photo
from albums.sharing.models import Comment, Like
from albums.visibility import circle_of, family_of, visible_photos

MAX_COMMENTS = 1000


def _readable_about(user: User, photo: Photo) -> Q:
    """On any copy that the user can see. Only the owner still reads a former relative's words."""
    copies = visible_photos(user).filter(sha256=photo.sha256)
    return Q(photo__in=copies) & (Q(photo__owner=user) | Q(author__in=family_of(user)))


def _copies_to_react_on(user: User, photo: Photo) -> list[Photo]:
    """What is said of a hidden or trashed photo stays with it."""
    on_show = list(circle_of(user).every_copy().filter(sha256=photo.sha256).select_related("owner"))
    return on_show if photo in on_show else [photo]


def reactions_to(user: User, photo_id: UUID) -> dict[str, Any]:
    photo = get_object_or_404(visible_photos(user), id=photo_id)
    readable = _readable_about(user, photo)
    likes = Like.objects.filter(readable).select_related("author").order_by("at")
    rows = Comment.objects.filter(readable).select_related("author", "photo").order_by("at", "id")
    comments: dict[tuple[Any, ...], Comment] = {}
    for row in rows:
        if (row.author_id, row.at) not in comments or row.photo.owner_id == user.id:
            comments[row.author_id, row.at] = row
    copies = _copies_to_react_on(user, photo)
    return {
        "owner": photo.owner,
        "also_with": sorted(c.owner.username for c in copies if c.owner not in (user, photo.owner)),
        "likes": list(dict.fromkeys(like.author for like in likes)),
        "comments": [
            {
                "id": comment.id,
                "author": comment.author,
                "text": comment.text,
                "at": comment.at,
                "removable": user.id in (comment.author_id, comment.photo.owner_id),
            }
            for comment in comments.values()
        ],
    }


def add_comment(user: User, photo_id: UUID, text: str) -> None:
    photo = get_object_or_404(visible_photos(user), id=photo_id)
    copies = _copies_to_react_on(user, photo)
    if any(copy.comments.count() >= MAX_COMMENTS for copy in copies):
        raise ValidationError(f"This photo has {MAX_COMMENTS:,} comments, which is the limit.")
    said = {"author": user, "text": text, "at": timezone.now()}
    Comment.objects.bulk_create(Comment(photo=copy, **said) for copy in copies)


def delete_comment(user: User, comment_id: UUID) -> None:
    """One's own, from every copy; or anyone's, from one's own photo."""
    removable = Comment.objects.filter(Q(author=user) | Q(photo__owner=user))
    comment = get_object_or_404(removable, id=comment_id)
    removable.filter(author=comment.author_id, at=comment.at, text=comment.text).delete()


def set_like(user: User, photo_id: UUID, liked: bool) -> None:
    photo = get_object_or_404(visible_photos(user), id=photo_id)
    if liked:
        likes = [Like(photo=copy, author=user) for copy in _copies_to_react_on(user, photo)]
        Like.objects.bulk_create(likes, ignore_conflicts=True)
    else:
        user.likes.filter(photo__sha256=photo.sha256).delete()
