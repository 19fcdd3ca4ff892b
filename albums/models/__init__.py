from albums.models.album import Album, AlbumPhoto
from albums.models.annotations import Favourite, Keyword, Person, PersonTag
from albums.models.job import Job, Worker
from albums.models.photo import MediaFile, Photo

__all__ = [
    "Album",
    "AlbumPhoto",
    "Favourite",
    "Job",
    "Keyword",
    "MediaFile",
    "Person",
    "PersonTag",
    "Photo",
    "Worker",
]
