"""Households and shared albums, made as users make them."""

from functools import partial

from albums.albums.contents import published_photos
from albums.models import Album
from albums.sharing import households
from tests.conftest import client_of


def in_one_household(head, *others):
    for user in others:
        households.join(user, households.invite(head)[1])


def call(user, method, path, body=None, status=None):
    """One request as that user. It must succeed, or else answer with `status`."""
    reply = getattr(client_of(user), method)(f"/api/v1/{path}", body)
    assert reply.status_code == status if status else reply.status_code < 300, reply.content
    return reply.json() if reply.content else None


def act(user, method, path, body):
    """Makes a request to an album, and returns a function that undoes it."""
    reply = getattr(client_of(user), method)(f"/api/v1/albums/{path}", body)
    assert reply.status_code < 300, reply.content
    return partial(call, user, "post", f"albums/undo/{reply['Tessera-Undo']}")


def ids(*photos):
    return [str(photo.id) for photo in photos]


def found(user, **query):
    return [tile["id"] for tile in call(user, "post", "search", query)["results"]]


def new_album(user, *photos):
    return call(user, "post", "albums", {"name": "Summer", "photos": ids(*photos)})["id"]


def share(user, album_id, members=(), household=None):
    """`members` maps users to roles."""
    roles = [{"user": member.id, "role": role} for member, role in dict(members).items()]
    call(user, "put", f"albums/{album_id}/sharing", {"household": household, "members": roles})


def share_library(user, shared=True):
    call(user, "put", "household", {"shares_library": shared})


def shown(user, album_id, part="photos"):
    return [tile["id"] for tile in call(user, "get", f"albums/{album_id}/{part}")["results"]]


def published(album_id):
    return ids(*published_photos(Album.objects.get(id=album_id)))
