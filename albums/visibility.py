"""Who may see which photo. Every list, search, count and file goes through here.

You see your own photos. You see another's if they are an active member of your household, the
photo is neither hidden nor in the trash, and they either share their whole library or have
themselves granted the photo to an album in which you have a role. A whole library leaves out what
guests have sent and its owner has not approved. Nobody else sees a photo that an import holds back.

Each call first reads the household, so that the query it returns is as plain as the case allows.
That query is right only for that `Circle`, so a caller must not keep it beyond the request.
"""

from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from albums.models import Album, AlbumMember, AlbumPhoto, Held, Membership, Photo, Twin, Unapproved

ON_SHOW = Q(hidden=False, trashed_at=None)
APPROVED = ~Q(id__in=Unapproved.objects.values("photo"))
SETTLED = ~Q(id__in=Held.objects.values("photo"))

NO_SUCH_PHOTO = "There is no such photo. It may have been deleted, or be shared no longer."


@dataclass(frozen=True)
class Circle:
    """A user and the other active members of their household, as they are now."""

    user: User
    sharing_all: tuple[UUID, ...]
    sharing_albums: tuple[UUID, ...]

    @property
    def relatives(self) -> tuple[UUID, ...]:
        return self.sharing_all + self.sharing_albums

    def albums(self) -> QuerySet[Album]:
        return Album.objects.filter(self._has_role(""))

    def grants(self) -> QuerySet[AlbumPhoto]:
        # A join, because given a list of albums SQLite would try each of them for each photo.
        return AlbumPhoto.objects.filter(self._has_role("album__"), granted_at__isnull=False)

    def _has_role(self, album: str) -> Q:
        """`album` is the path to the album, in a lookup."""
        invitations = AlbumMember.objects.filter(user=self.user).values("album")
        open_to_user = ~Q((f"{album}household_role", "")) | Q((f"{album}id__in", invitations))
        shared = Q((f"{album}owner__in", self.relatives)) & open_to_user
        return Q((f"{album}owner", self.user)) | shared

    def listed(self) -> Q:
        """Holds for the photos on show to the user, with every copy of each."""
        reach = Q(owner=self.user)
        if self.sharing_all:
            reach |= Q(owner__in=self.sharing_all) & APPROVED & SETTLED
        if self.sharing_albums:
            granted = Exists(self.grants().filter(photo=OuterRef("pk")))
            reach |= Q(owner__in=self.sharing_albums) & Q(granted) & SETTLED
        return ON_SHOW & reach

    def once(self, photos: QuerySet[Photo]) -> QuerySet[Photo]:
        """Of a photo that several relatives hold, keep one copy: the user's own if it is there."""
        if not self.relatives:
            return photos
        before = Q(owner=self.user) | Q(owner__lt=OuterRef("owner"))
        better = photos.filter(before, sha256=OuterRef("sha256"))
        single = ~Q(id__in=Twin.objects.values("photo"))
        return photos.filter(Q(owner=self.user) | single | ~Exists(better))

    def visible(self) -> QuerySet[Photo]:
        return _queries(self)[0].all()

    def every_copy(self) -> QuerySet[Photo]:
        return _queries(self)[1].all()

    def one_copy(self) -> QuerySet[Photo]:
        return _queries(self)[2].all()


@lru_cache(maxsize=256)
def _queries(circle: Circle) -> tuple[QuerySet[Photo], ...]:
    """Building these takes longer than running them. Only their clones are ever run."""
    every_copy = Photo.objects.filter(circle.listed())
    visible = Photo.objects.filter(Q(owner=circle.user) | circle.listed())
    return visible, every_copy, circle.once(every_copy)


# A request asks several times, and the ORM takes far longer to write this than it takes to run.
_RELATIVES = """
    SELECT theirs.user_id, theirs.library_shared_at
    FROM sharing_membership mine
    JOIN sharing_membership theirs USING (household_id)
    JOIN accounts_user ON accounts_user.id = theirs.user_id
    WHERE mine.user_id = %s AND theirs.user_id <> mine.user_id AND accounts_user.is_active
    ORDER BY theirs.user_id
"""


def circle_of(user: User) -> Circle:
    others = list(Membership.objects.raw(_RELATIVES, [user.id.hex]))
    return Circle(
        user,
        sharing_all=tuple(other.user_id for other in others if other.shares_library),
        sharing_albums=tuple(other.user_id for other in others if not other.shares_library),
    )


def visible_photos(user: User) -> QuerySet[Photo]:
    """Every photo that the user may open, their own hidden and trashed ones included."""
    return circle_of(user).visible()


def listed_photos(user: User) -> QuerySet[Photo]:
    """What the timeline and searches show."""
    return circle_of(user).one_copy()


def own_photos(user: User) -> QuerySet[Photo]:
    """Every photo that the user may change."""
    return Photo.objects.filter(owner=user)


def visible_albums(user: User) -> QuerySet[Album]:
    """The albums in which the user has a role."""
    return circle_of(user).albums()


def family_of(user: User) -> QuerySet[User]:
    """The user and the others in their household, who may use what one of them has taught."""
    household = Membership.objects.filter(household__memberships=user.id, user__is_active=True)
    return User.objects.filter(Q(id=user.id) | Q(id__in=household.values("user")))
