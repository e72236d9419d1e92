from functools import partial
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage

from moonhollow.characters.looks import look_of
from moonhollow.players.cast import CAST, TRAVELLER
from moonhollow.rules.boards import Role
from moonhollow.showing.emblems import ROLE_COLOURS
from moonhollow_desktop.art.cards import role_card
from moonhollow_desktop.art.icons import app_icon, icon
from moonhollow_desktop.art.painting import glow
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.art.tabletop import round_table
from moonhollow_desktop.art.valley import scenery

ICONS = [
    *(role.value for role in Role),
    *("logo", "badge", "grave", "moon", "sun", "antidote", "poison", "vote", "speech", "blast"),
    *("eye", "hidden", "book", "hourglass", "hand", "quill", "compass", "cog", "scales"),
    *("play", "pause"),
]


def pixels(pixmap):
    image = pixmap.toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4).astype(int)


def least_difference(pixmaps):
    return min(np.abs(a - b).mean() for a, b in combinations(map(pixels, pixmaps), 2))


def luminance(colour):
    channels = np.array(QColor(colour).getRgbF()[:3])
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722)


@pytest.mark.parametrize("ratio", [1.25, 2.0])
@pytest.mark.parametrize(
    ("draw", "size"),
    [
        (partial(portrait, "ilse", 80), (80, 80)),
        (partial(portrait, "ilse", 80, out=True), (80, 80)),
        (partial(role_card, Role.SEER, "Seer", 100), (100, 140)),
        (partial(icon, "moon", "#ffffff", 40), (40, 40)),
        (partial(scenery, 400, 300, night=True), (400, 300)),
        (partial(round_table, 400, 200, night=False), (400, 200)),
        (partial(glow, "#d9b565", 60), (60, 60)),
    ],
)
def test_a_denser_screen_gets_the_same_picture_in_more_pixels(draw, size, ratio):
    dense = draw(ratio)
    assert dense.devicePixelRatio() == ratio
    assert dense.size().toTuple() == (size[0] * ratio, size[1] * ratio)

    def blocks(pixmap):
        values = pixels(pixmap)
        values = values * values[..., 3:] / 255
        return values.reshape(5, len(values) // 5, 5, -1, 4).mean(axis=(1, 3))

    assert np.abs(blocks(dense) - blocks(draw(1.0))).max() < 10


def test_everyone_is_distinct_when_small():
    everyone = [*CAST, TRAVELLER]
    assert len({look_of(name).hair for name in everyone}) == len(everyone)
    assert least_difference(portrait(name, 64, 1.0) for name in everyone) > 12


@pytest.mark.parametrize("name", [*CAST, TRAVELLER, "", "小明", "<svg>$cloth", "\ud800"])
def test_a_portrait_is_round_and_shows_the_face_above_the_clothes(name):
    picture = pixels(portrait(name, 100, 1.0))
    assert picture[3, 3, 3] == 0
    skin = (picture == QColor(look_of(name).skin).getRgb()).all(axis=2)
    assert skin[:82].sum() > 500
    assert not skin[85:].any()


def test_a_strangers_look_follows_from_their_name():
    assert look_of("Ada") == look_of("Ada")
    assert len({look_of(f"guest {number}") for number in range(20)}) == 20


def test_the_dead_are_grey_and_dim_and_leave_the_living_portrait_alone():
    dead, living = (pixels(portrait("bram", 64, 1.0, out=out))[16:48, 16:48, :3] for out in (1, 0))
    assert np.ptp(dead, axis=2).max() < 15 < np.ptp(living, axis=2).mean()
    assert dead.mean() < 0.7 * living.mean()


def test_every_card_is_distinct_without_its_title():
    assert least_difference(role_card(role, "", 70, 1.0) for role in [*Role, None]) > 4


@pytest.mark.parametrize("title", ["Seer", "预言家", "A title far too long for any card"])
def test_a_title_stays_inside_the_frame(title):
    titled, bare = (pixels(role_card(Role.SEER, text, 100, 1.0)) for text in (title, ""))
    rows, columns = np.nonzero((titled != bare).any(axis=2))
    assert 108 < rows.min() < rows.max() < 133
    assert 7 < columns.min() < columns.max() < 93


@pytest.mark.parametrize("role", Role)
def test_role_colours_read_as_text_on_a_panel(role):
    assert (luminance(ROLE_COLOURS[role]) + 0.05) / (luminance("#161a2c") + 0.05) >= 4.5


@pytest.mark.parametrize("name", ICONS)
def test_an_icon_is_a_shape_in_the_colour_asked_for(name):
    picture = pixels(icon(name, "#ff8000", 64, 1.0))
    solid = picture[picture[..., 3] == 255]
    assert 200 < len(solid) < 3200
    assert (solid == (255, 128, 0, 255)).all()


def test_an_unknown_icon_is_an_error():
    with pytest.raises(KeyError, match="dragon"):
        icon("dragon", "#ffffff", 16, 1.0)


def test_the_app_icon_comes_small_and_large():
    assert {16, 256} <= {size.width() for size in app_icon().availableSizes()}


@pytest.mark.parametrize("size", [(1024, 700), (300, 800), (1500, 300)])
def test_scenery_fills_any_shape_and_fades_into_the_window(size):
    day, night = (pixels(scenery(*size, 1.0, night=night)) for night in (False, True))
    for picture in (day, night):
        assert (picture[..., 3] == 255).all()
        assert np.abs(picture[-1] - QColor("#0f1220").getRgb()).max() <= 2
    assert night[: size[1] // 4, :, :3].mean() < day[: size[1] // 4, :, :3].mean() / 2


def test_a_widget_with_no_size_yet_can_still_be_painted():
    assert not scenery(0, 0, 1.0, night=False).isNull()
    assert not round_table(0, 0, 1.0, night=False).isNull()


def test_the_table_and_the_glow_stand_on_nothing():
    for pixmap in (round_table(400, 200, 1.0, night=True), glow("#ffffff", 200, 1.0)):
        opacity = pixels(pixmap)[..., 3]
        assert opacity[100, pixmap.width() // 2] > 245
        assert opacity[[0, 0, -1, -1], [0, -1, 0, -1]].max() == 0
