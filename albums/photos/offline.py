"""Work that waits for a file goes on when the file returns."""

from itertools import islice

from albums.jobs import job_queue
from albums.models import Job, MediaFile
from albums.photos import renditions

_AT_ONCE = 500


def resume_returned() -> None:
    awaited = Job.objects.offline().values("photo")
    originals = list(MediaFile.objects.filter(role=MediaFile.Role.ORIGINAL, photo__in=awaited))
    returned = (file.photo_id for file in originals if not renditions.is_offline(file))
    while batch := list(islice(returned, _AT_ONCE)):
        job_queue.retry(Job.objects.offline().filter(photo__in=batch))
