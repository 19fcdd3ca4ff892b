"""Made-up pictures and index rows."""

import io
from datetime import datetime
from uuid import uuid4

import numpy as np
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from albums.jobs import job_queue
from albums.models import Job, Photo
from indexing.row import GRID, IndexRow
from indexing.stored_rows import save_row
from indexing.vocabulary import PLANES


def picture(seed=0, size=(96, 64), format="JPEG", taken=None, orientation=None):
    """The bytes of a file whose content follows from the seed."""
    blocks = np.random.default_rng(seed).integers(0, 256, (8, 8, 3), dtype=np.uint8)
    exif = Image.Exif()
    if taken:
        exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = taken
    if orientation:
        exif[ExifTags.Base.Orientation] = orientation
    file = io.BytesIO()
    Image.fromarray(blocks).resize(size).save(file, format, exif=exif)
    return file.getvalue()


def upload(client, content, name="photo.jpg", **fields):
    body = {"file": SimpleUploadedFile(name, content), **fields}
    return client.post("/api/v1/photos", body, format="multipart")


def run_jobs():
    """Do here and now what a worker would do."""
    for job_id in Job.objects.waiting().values_list("id", flat=True):
        job_queue.run(job_id)


def bare_photo(owner, **fields):
    """A photo with no bytes, for tests of lists and searches."""
    defaults = {"sha256": uuid4().hex * 2, "filename": "photo.jpg", "kind": "photo"}
    defaults |= {"width": 3, "height": 2, "timeline_at": datetime(2020, 1, 1)}
    photo = Photo.objects.create(owner=owner, **defaults | fields)
    photo.files.create(role="original", sha256=photo.sha256, size=1, name=photo.filename)
    return photo


def indexed_photo(owner, shares, **fields):
    """`shares` maps planes to a value in 0..1, or to a (7, 7) array of them."""
    grid = np.zeros((len(PLANES), GRID, GRID), np.uint8)
    for plane, share in shares.items():
        grid[PLANES.index(plane)] = np.rint(np.multiply(share, 255))
    no_cells = np.zeros((GRID, GRID, 0), np.int8)
    photo = bare_photo(owner, **fields)
    save_row(photo, IndexRow(grid, np.full(4, 0.5, np.float16), no_cells, no_cells))
    return photo
