"""Single pictures as people have them: rotated by EXIF, transparent, 16-bit, CMYK, HEIC or AVIF."""

import io
import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image, ImageOps

from companion.errors import N_, CompanionError, InputError, is_out_of_memory, reason_of
from companion.pictures import Picture

MOST_PHOTO_PIXELS = 100_000_000
MOST_FRAME_PIXELS = 4096 * 3072
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF")


def read_photo(path: Path) -> Picture:
    try:
        with path.open("rb") as file:
            return _decode(file, _formats_for(file), MOST_PHOTO_PIXELS)
    except OSError as error:
        raise InputError(N_("Can't open the file: {reason}. Check its name."), reason=reason_of(error)) from error


def decode_frame(jpeg: bytes) -> Picture:
    return _decode(io.BytesIO(jpeg), ("JPEG",), MOST_FRAME_PIXELS)


def _formats_for(file: BinaryIO) -> tuple[str, ...]:
    if file.read(8)[4:] != b"ftyp":
        return _FORMATS
    import pillow_heif

    pillow_heif.register_heif_opener()
    return ("AVIF", "HEIF")


def _decode(file: BinaryIO, formats: tuple[str, ...], most_pixels: int) -> Picture:
    too_large = InputError(N_("The picture is over {limit} megapixels. Scale it down."), limit=most_pixels // 10**6)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=formats) as image:
            if image.width * image.height > most_pixels:
                raise too_large
            ImageOps.exif_transpose(image, in_place=True)
            return _as_bgr(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except Exception as error:  # A damaged file can make a decoder raise almost anything.
        if isinstance(error, CompanionError) or is_out_of_memory(error):
            raise
        raise InputError(N_("This is not a picture, or it is damaged. Save it again as a JPEG.")) from error


def _as_bgr(image: Image.Image) -> Picture:
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        # Mid-grey, so that a cut-out card keeps its edge.
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    return cv2.cvtColor(np.asarray(image if image.mode == "RGB" else image.convert("RGB")), cv2.COLOR_RGB2BGR)
