from albums.models.access import AlbumMember, GuestFile, Household, Membership, Twin, Unapproved
from albums.models.album import Album, AlbumPhoto
from albums.models.annotations import Favourite, Keyword, Person, PersonTag
from albums.models.imported import Held, Reading
from albums.models.job import Job, Worker
from albums.models.photo import MediaFile, Photo

__all__ = [
    "Album",
    "AlbumMember",
    "AlbumPhoto",
    "Favourite",
    "GuestFile",
    "Held",
    "Household",
    "Job",
    "Keyword",
    "MediaFile",
    "Membership",
    "Person",
    "PersonTag",
    "Photo",
    "Reading",
    "Twin",
    "Unapproved",
    "Worker",
]
