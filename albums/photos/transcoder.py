"""Long transcodes get a process of their own, outside the decoder pool."""

import multiprocessing
import os
from pathlib import Path

from pebble import ProcessExpired, ProcessPool

from albums.media.types import DecoderFailed
from albums.sandbox import exit_with_parent_process


def _start(niceness: int) -> None:
    exit_with_parent_process()
    os.nice(niceness)


def convert(source: Path, target: Path, rotation: int, embedded: bool = False) -> None:
    """With `embedded`, the source is a motion photo. Only the child process loads FFmpeg."""
    from albums.media.motion import extract_clip
    from albums.media.video import transcode

    clip = target.with_suffix(".clip")
    try:
        if embedded:
            clip.write_bytes(extract_clip(source))
        transcode(clip if embedded else source, target, rotation)
    finally:
        clip.unlink(missing_ok=True)


def convert_long(source: Path, target: Path, rotation: int, duration: float, niceness: int) -> None:
    context = multiprocessing.get_context("spawn")
    with ProcessPool(1, initializer=_start, initargs=[niceness], context=context) as pool:
        seconds = min(1800 + 120 * duration, 48 * 3600)
        try:
            pool.schedule(convert, [source, target, rotation], timeout=seconds).result()
        except (TimeoutError, ProcessExpired) as error:
            raise DecoderFailed("Converting the video crashed or took too long.") from error
