"""Whose fault it is when a file cannot be decoded: the file's, the machine's or the program's."""

import errno
import logging
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image

from albums.media.types import CUT_OFF, TOO_MANY_PIXELS, DecoderFailed, FileProblem, UnreadableMedia

logger = logging.getLogger(__name__)

# The machine's troubles, which are no verdict on the file and may pass.
_SYSTEM_ERRORS = {
    errno.ENOENT, errno.EACCES, errno.EIO, errno.ENOSPC, errno.EDQUOT, errno.EMFILE, errno.ENFILE,
    errno.EROFS, errno.ESTALE, errno.ENOTCONN, errno.ETIMEDOUT,
}  # fmt: skip
# What Pillow and its plug-ins raise on bytes that they reject.
PILLOW_REFUSALS = (OSError, SyntaxError, EOFError, ValueError, RuntimeError, struct.error)


def _is_the_machines(error: Exception) -> bool:
    return isinstance(error, MemoryError) or (
        isinstance(error, OSError) and error.errno in _SYSTEM_ERRORS
    )


@contextmanager
def reporting_damage(refusals: tuple[type[Exception], ...] = PILLOW_REFUSALS) -> Iterator[None]:
    """Blames the file. Where `refusals` are built-in classes, enclose only the decoder's call."""
    try:
        yield
    except Image.DecompressionBombError as error:
        raise UnreadableMedia(TOO_MANY_PIXELS) from error
    except refusals as error:
        if _is_the_machines(error):
            raise
        raise UnreadableMedia(CUT_OFF) from error


@contextmanager
def reporting_bugs() -> Iterator[None]:
    """Encloses all work on one file, so that an error of ours fails it alone and is logged."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:
        if isinstance(error, FileProblem) or _is_the_machines(error):
            raise
        logger.exception("Decoding a file failed unexpectedly")
        raise DecoderFailed(
            f"Tessera met an error of its own ({type(error).__name__}) while reading the file. "
            "Keep the file; the server's log has the details."
        ) from error
