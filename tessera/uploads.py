"""How Django receives the files of a form."""

from django.core.files.uploadhandler import TemporaryFileUploadHandler


class UploadHandler(TemporaryFileUploadHandler):
    # Each read from the web server wakes another thread, so a photo should take only a few.
    chunk_size = 2**18
