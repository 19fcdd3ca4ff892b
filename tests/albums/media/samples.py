"""Small media files built for the tests."""

import io
import json
from fractions import Fraction

import av
import numpy as np
from PIL import Image
from PIL.ExifTags import IFD

from tests.shared import CAMERA_FILES

RED, GREEN, BLUE, GREY = (200, 30, 30), (30, 200, 30), (30, 30, 200), (128, 128, 128)
UPRIGHT = [RED, GREEN, BLUE, GREY]


def camera_files(*kinds):
    """Names with what is expected of them; none where the sample files are absent."""
    listing = CAMERA_FILES / "expected.json"
    entries = json.loads(listing.read_bytes()) if listing.exists() else {}
    return {name: entry for name, entry in entries.items() if entry["kind"] in kinds}


def quarters(size=(96, 64)):
    """A picture whose four corners differ, so that any turn or flip shows."""
    pixels = np.array(UPRIGHT, np.uint8).reshape(2, 2, 3)
    return Image.fromarray(pixels).resize(size, Image.Resampling.NEAREST)


def corners(image):
    width, height = image.size
    rgb = image.convert("RGB")
    return [rgb.getpixel((width * x // 4, height * y // 4)) for y in (1, 3) for x in (1, 3)]


def difference(first, second):
    return np.abs(np.asarray(first, float) - np.asarray(second, float)).mean()


def exif(main=None, shot=None, gps=None):
    tags = Image.Exif()
    tags.update(main or {})
    tags.update({key: ifd for key, ifd in ((IFD.Exif, shot), (IFD.GPSInfo, gps)) if ifd})
    return tags.tobytes()


def encoded(image, format="JPEG", **options):
    output = io.BytesIO()
    image.save(output, format, **options)
    return output.getvalue()


def xmp(body="", attributes=""):
    return f"""<x:xmpmeta xmlns:x="adobe:ns:meta/">
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/"
      xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:exif="http://ns.adobe.com/exif/1.0/"
      xmlns:tiff="http://ns.adobe.com/tiff/1.0/"
      xmlns:rs="http://www.metadataworkinggroup.com/schemas/regions/"
      xmlns:area="http://ns.adobe.com/xmp/sType/Area#" {attributes}>{body}</rdf:Description>
    </rdf:RDF></x:xmpmeta>"""


def video(format="mp4", codec="libx264", pictures=None, tags=None, pix_fmt="yuv420p", **settings):
    """A silent video at ten frames a second. `settings` are the encoder's attributes."""
    pictures = pictures or [quarters()] * 5
    output = io.BytesIO()
    with av.open(output, "w", format) as container:
        container.metadata.update(tags or {})
        stream = container.add_stream(codec, 10 if format != "mpeg" else 25)
        encoder = stream.codec_context
        encoder.width, encoder.height = pictures[0].size
        encoder.pix_fmt, encoder.gop_size, stream.time_base = pix_fmt, 1, Fraction(1, 1000)
        for name, value in settings.items():
            setattr(encoder, name, value)
        for picture in pictures:
            frame = av.VideoFrame.from_image(picture)
            container.mux(stream.encode(frame.reformat(format=pix_fmt, dst_color_range="MPEG")))
        container.mux(stream.encode(None))
    return output.getvalue()
