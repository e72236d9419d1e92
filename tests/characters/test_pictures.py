import struct
import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import ExifTags, Image, ImageCms

from moonhollow.characters import pictures
from moonhollow.characters.pictures import Crop, decode
from moonhollow.text.errors import InputError
from tests.characters.samples import BLUE, RED, is_near, opened, red_over_blue


def saved(image, kind, **options):
    buffer = BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def phone_photo(kind):
    """Stored on its side, with a note of which way is up and of where it was taken."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = "Secret Lane"
    return saved(red_over_blue().transpose(Image.Transpose.ROTATE_90), kind, exif=exif)


def png_claiming(width, height):
    data = bytearray(saved(red_over_blue(), "PNG"))
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
FORMS = {
    "rotated JPEG": phone_photo("JPEG"),
    "rotated WebP": phone_photo("WEBP"),
    "two-frame phone JPEG": saved(
        red_over_blue(), "MPO", save_all=True, append_images=[Image.new("RGB", (40, 40))]
    ),
    "CMYK": saved(red_over_blue().convert("CMYK"), "JPEG"),
    "palette": saved(red_over_blue().quantize(), "GIF"),
    "profile": saved(red_over_blue(), "PNG", icc_profile=SRGB),
    "bad profile": saved(red_over_blue(), "JPEG", icc_profile=b"nonsense"),
    **{kind: saved(red_over_blue(), kind) for kind in ("WEBP", "AVIF", "BMP", "TIFF")},
}


@pytest.mark.parametrize("form", FORMS)
def test_a_picture_opens_upright_and_in_colour_whatever_it_is_called(tmp_path, form):
    path = tmp_path / "我的 照片" / "头像.PNG"
    path.parent.mkdir()
    path.write_bytes(FORMS[form])
    image = pictures.open_picture(path)
    assert image.size == (120, 160)
    assert is_near(image.getpixel((60, 20)), (*RED, 255))
    assert is_near(image.getpixel((60, 140)), (*BLUE, 255))


def test_sixteen_bit_grey_stays_grey():
    image = pictures.decode(saved(Image.new("I;16", (40, 40), 0x8000), "PNG"), "scan")
    assert is_near(image.getpixel((5, 5)), (128, 128, 128))


def test_transparency_is_kept_in_an_avatar_and_white_in_an_upload():
    cut_out = red_over_blue((100, 100)).convert("RGBA")
    cut_out.paste((0, 0, 0, 0), (0, 0, 100, 50))
    image = pictures.decode(saved(cut_out, "PNG"), "cut-out")
    avatar = opened(pictures.as_avatar(image, Crop()))
    assert avatar.size == (512, 512)
    assert [avatar.getpixel(at)[3] for at in ((256, 100), (256, 400), (5, 505))] == [0, 255, 0]
    assert is_near(opened(pictures.as_upload(image)).getpixel((500, 100)), (255, 255, 255))


@pytest.mark.parametrize(("y", "colour"), [(-3, RED), (0.2, RED), (0.8, BLUE), (9, BLUE)])
def test_a_crop_stays_inside_the_picture(y, colour):
    avatar = opened(pictures.as_avatar(red_over_blue().convert("RGBA"), Crop(y=y, zoom=3)))
    assert all(is_near(avatar.getpixel((256, row)), (*colour, 255)) for row in (20, 490))


def test_nothing_that_comes_out_says_where_the_photo_was_taken():
    photo = phone_photo("JPEG")
    assert b"Secret Lane" in photo
    image = pictures.decode(photo, "photo")
    for data in (
        pictures.as_avatar(image, Crop()),
        pictures.as_art(image),
        pictures.as_upload(image),
    ):
        assert b"Secret Lane" not in data
        assert not Image.open(BytesIO(data)).getexif()


REFUSED = {
    "empty": (b"", "not a picture"),
    "text": (b"Dear diary", "not a picture"),
    "SVG": (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a picture"),
    "HEIC": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), "HEIC"),
    "cut short": (FORMS["CMYK"][:-200], "cut short"),
    "large": (png_claiming(9_000, 9_000), "80 million pixels"),
    "larger": (png_claiming(12_000, 12_000), "80 million pixels"),
    "absurd": (png_claiming(900_000, 900_000), "80 million pixels"),
    "tiny": (saved(Image.new("RGB", (8, 8)), "PNG"), "too small"),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("case", REFUSED)
def test_what_cannot_be_used_is_refused_with_the_cause(case):
    data, cause = REFUSED[case]
    with pytest.raises(InputError, match=cause):
        pictures.decode(data, "me.jpg")


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "film.jpg").open("wb") as file:
        file.truncate((pictures.MAX_FILE_MB + 1) * 2**20)
    with pytest.raises(InputError, match="40 MB"):
        pictures.open_picture(tmp_path / "film.jpg")


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_damaged_picture_opens_or_is_refused():
    rng, outcomes = Random(1), set()
    for whole in list(FORMS.values()) * 25:
        data = bytearray(whole)
        for _ in range(rng.randint(1, 4)):
            data[rng.randrange(min(len(data), 300))] = rng.randrange(256)
        try:
            outcomes.add(pictures.decode(bytes(data), "worn").mode)
        except InputError:
            outcomes.add("refused")
    assert outcomes == {"RGBA", "refused"}


def test_malformed_exif_spoils_no_picture():
    def entry(tag, kind, count, value):
        return struct.pack("<HHI4s", tag, kind, count, value)

    turned, resolution_as_text = entry(274, 3, 1, b"\x06"), entry(282, 2, 4, b"abc")
    exif = b"Exif\0\0II*\0\x08\0\0\0\x02\0" + turned + resolution_as_text + bytes(4)
    Image.new("RGB", (80, 40)).save(buffer := BytesIO(), "JPEG", exif=exif)
    assert decode(buffer.getvalue(), "photo.jpg").size == (40, 80)
