"""Opening any picture, and cutting it to an avatar or to full art. Pillow is slow to import.

What comes out is encoded afresh, without metadata such as where a photo was taken.
"""

import struct
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageChops, ImageCms, ImageDraw, ImageOps, UnidentifiedImageError

from moonhollow.files import read_at_most
from moonhollow.text.errors import InputError

MAX_FILE_MB = 40
MAX_MEGAPIXELS = 80
SMALLEST = 32
SIZES = {"avatar": (512, 512), "art": (864, 1152)}
_WORKING = 2048
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")


@dataclass(frozen=True, slots=True)
class Crop:
    """A square: its centre, as shares of the width and height, and how far it is zoomed in."""

    x: float = 0.5
    y: float = 0.5
    zoom: float = 1.0

    def box(self, width: int, height: int) -> tuple[float, float, float, float]:
        """Left, top, right and bottom, moved inside the picture if need be."""
        side = min(width, height) / self.zoom
        left = min(max(self.x * width - side / 2, 0), width - side)
        top = min(max(self.y * height - side / 2, 0), height - side)
        return left, top, min(left + side, width), min(top + side, height)


def open_picture(path: Path) -> Image.Image:
    return decode(read_at_most(path, MAX_FILE_MB), path)


def decode(data: bytes, source: object) -> Image.Image:
    """Upright, in sRGB with transparency, and no larger than is needed."""
    too_large = InputError("characters.picture.too_large", path=source, limit=MAX_MEGAPIXELS)
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as opened:
            if opened.width * opened.height > MAX_MEGAPIXELS * 10**6:
                raise too_large
            opened.draft(None, (_WORKING, _WORKING))
            image = _in_colour(_upright(opened))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except UnidentifiedImageError:
        raise InputError("characters.picture.unknown", path=source) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error):
        raise InputError("characters.picture.damaged", path=source) from None
    image.thumbnail((_WORKING, _WORKING))
    if min(image.size) < SMALLEST:
        raise InputError("characters.picture.too_small", path=source, least=SMALLEST)
    image.info.clear()
    return image


def as_avatar(image: Image.Image, crop: Crop) -> bytes:
    size = SIZES["avatar"]
    avatar = image.resize(size, Image.Resampling.LANCZOS, crop.box(*image.size))
    mask = Image.new("L", (size[0] * 4, size[1] * 4))
    ImageDraw.Draw(mask).ellipse((0, 0, *mask.size), fill=255)
    avatar.putalpha(ImageChops.multiply(avatar.getchannel("A"), mask.reduce(4)))
    return as_webp(avatar)


def as_art(image: Image.Image) -> bytes:
    return as_webp(
        ImageOps.fit(image, SIZES["art"], Image.Resampling.LANCZOS, centering=(0.5, 0.3))
    )


def as_webp(image: Image.Image) -> bytes:
    return _encoded(image, "WEBP")


def as_upload(image: Image.Image) -> bytes:
    """A JPEG well inside what the vision model takes."""
    small = ImageOps.contain(image, (1024, 1024))
    flat = Image.alpha_composite(Image.new("RGBA", small.size, "white"), small)
    return _encoded(flat.convert("RGB"), "JPEG")


def check_stored(picture: bytes, kind: str, source: Path) -> None:
    """A picture in a character's file must be just what `as_avatar` or `as_art` makes."""
    with (
        suppress(OSError, ValueError, EOFError, Image.DecompressionBombError),
        Image.open(BytesIO(picture), formats=["WEBP"]) as image,
    ):
        if image.size == SIZES[kind]:
            image.load()
            return
    width, height = SIZES[kind]
    raise InputError("characters.bad_picture", path=source, field=kind, width=width, height=height)


def _upright(image: Image.Image) -> Image.Image:
    image.load()
    # Malformed EXIF raises almost anything, and the picture itself is still good. Pillow turns it
    # before it rewrites the EXIF, which is where most of these arise.
    with suppress(Exception):
        ImageOps.exif_transpose(image, in_place=True)
    return image


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        # Converting would turn all but the darkest greys white.
        image = image.convert("I").point(lambda value: value / 257)
    if (profile := image.info.get("icc_profile")) and image.mode in ("RGB", "RGBA", "CMYK"):
        mode = "RGBA" if image.mode == "RGBA" else "RGB"
        with suppress(ImageCms.PyCMSError):  # A bad profile costs only some accuracy.
            target = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, BytesIO(profile), target, outputMode=mode) or image
            )
    return image.convert("RGBA")


def _encoded(image: Image.Image, kind: str) -> bytes:
    buffer = BytesIO()
    image.save(buffer, kind, quality=88)
    return buffer.getvalue()
