"""The editor's Pictures tab: all that a character has had, and cropping a new one."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QSlider, QWidget

from moonhollow.background import in_background
from moonhollow.characters import pictures
from moonhollow.characters.character import Character
from moonhollow.characters.pictures import Crop
from moonhollow.characters.roster import PICTURE_KINDS, PictureKind
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.art.portraits import framed_face, poster, poster_height
from moonhollow_desktop.gallery.page import GalleryPage
from moonhollow_desktop.widgets.basics import Button, Label, column, heading, hint, named, row
from moonhollow_desktop.widgets.containers import FlowLayout
from moonhollow_desktop.widgets.files import ask_to_open
from moonhollow_desktop.widgets.sheet import Sheet
from moonhollow_desktop.widgets.tiles import Tile

THUMB = 96
SIDE = 380
_RING = QRectF(30, 30, SIDE - 60, SIDE - 60)
_NUDGES: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-12, 0),
    Qt.Key.Key_Right: QPointF(12, 0),
    Qt.Key.Key_Up: QPointF(0, -12),
    Qt.Key.Key_Down: QPointF(0, 12),
}


class PicturePicker(QWidget):
    picked = Signal(str, object)
    """A kind of picture, and the picture or None for the drawing."""

    def __init__(self, page: GalleryPage, key: str, character: Character) -> None:
        super().__init__()
        words = page.words
        self._page, self._character = page, character
        self._tiles: dict[PictureKind, dict[bytes | None, Tile]] = {k: {} for k in PICTURE_KINDS}
        self._rows = {kind: FlowLayout() for kind in PICTURE_KINDS}
        bring = Button(words("gallery.own_picture"), lambda: ask_for_picture(page, self.bring))
        layout = column(row(bring, None), hint(words("gallery.own_picture_note")), spacing=10)
        for kind in PICTURE_KINDS:
            layout.addWidget(heading(words(f"gallery.kind.{kind}"), 15))
            layout.addLayout(self._rows[kind])
            self._add(kind, None)
            self._add(kind, getattr(character, kind))
        layout.addStretch(1)
        self.setLayout(layout)
        self.show_character(character)
        page.run(self._read(key))

    def show_character(self, character: Character) -> None:
        self._character = character
        for kind, tiles in self._tiles.items():
            self._draw(kind, None)
            for picture, tile in tiles.items():
                tile.setChecked(picture == getattr(character, kind))

    def bring(self, path: Path) -> None:
        self._page.run(self._frame(path))

    async def _read(self, key: str) -> None:
        roster = self._page.state.roster
        for kind in PICTURE_KINDS:
            for picture in await in_background(partial(roster.kept_pictures, key, kind)):
                self._add(kind, picture)
                await asyncio.sleep(0)

    async def _frame(self, path: Path) -> None:
        page, words = self._page, self._page.words
        image = await in_background(lambda: pictures.open_picture(path))

        async def use(crop: Crop) -> None:
            avatar = await in_background(lambda: pictures.as_avatar(image, crop))
            art = await in_background(lambda: pictures.as_art(image))
            self._add("avatar", avatar)
            self._add("art", art)
            self.picked.emit("art", None)
            self.picked.emit("avatar", avatar)

        shown = QImage(image.tobytes(), *image.size, QImage.Format.Format_RGBA8888).copy()
        cropper = Cropper(words, shown)
        body = column(
            row(None, cropper, None),
            row(Label(words("gallery.crop.zoom"), theme.MUTED), cropper.zoom),
            hint(words("gallery.crop.how")),
        )
        yes = Button(words("gallery.crop.yes"), lambda: page.run(use(cropper.crop)), "primary")
        buttons = [Button(words("app.cancel")), yes]
        Sheet(page.whole_screen, words("gallery.crop.title"), body, buttons).open(cropper)

    def _add(self, kind: PictureKind, picture: bytes | None) -> None:
        tiles, words = self._tiles[kind], self._page.words
        if picture in tiles:
            return
        key = "gallery.picture_number" if picture else "gallery.no_picture"
        name = words(key, kind=words(f"gallery.kind.{kind}"), number=len(tiles))
        height, radius = (THUMB, THUMB / 2) if kind == "avatar" else (poster_height(THUMB), 8)
        tiles[picture] = Tile(name, THUMB, height, partial(self.picked.emit, kind, picture), radius)
        tiles[picture].setCheckable(True)
        self._rows[kind].addWidget(tiles[picture])
        self._draw(kind, picture)

    def _draw(self, kind: PictureKind, picture: bytes | None) -> None:
        look, ratio = self._character.look, self._page.ratio
        self._tiles[kind][picture].show_picture(
            framed_face(look, picture, THUMB, ratio)
            if kind == "avatar"
            else poster(look, self._character.avatar, picture, THUMB, ratio)
        )


def ask_for_picture(page: GalleryPage, then: Callable[[Path], None]) -> None:
    kinds = [page.words("gallery.picture_files"), page.words("gallery.any_files")]
    ask_to_open(page, page.words("gallery.own_picture"), kinds, then)


class Cropper(QWidget):
    """A picture under a ring, moved by dragging or the arrow keys. The owner places `zoom`."""

    def __init__(self, words: Words, image: QImage) -> None:
        super().__init__()
        self._image = image
        self._grip = QPointF()
        # A face is usually above the middle of a tall photo.
        self.crop = Crop(y=0.4)
        self.zoom = named(QSlider(Qt.Orientation.Horizontal), words("gallery.crop.zoom"))
        self.zoom.setRange(100, 500)
        self.zoom.setSingleStep(10)
        self.zoom.valueChanged.connect(self._zoom_to)
        self.setAccessibleName(words("gallery.crop.title"))
        self.setFixedSize(SIDE, SIDE)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._shift(event.position() - self._grip)
        self._grip = event.position()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom.setValue(self.zoom.value() + event.angleDelta().y() // 8)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _NUDGES:
            self._shift(_NUDGES[event.key()])
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        outside = QPainterPath()
        outside.addRect(self.rect())
        outside.addEllipse(_RING)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(self.rect(), QColor(theme.RAISED))
            painter.drawImage(self._place(), self._image)
            painter.fillPath(outside, theme.tinted(theme.NIGHT, 0.7))
            painter.setPen(QPen(QColor(theme.GOLD), 3 if self.hasFocus() else 1.5))
            painter.drawEllipse(_RING)

    def _place(self) -> QRectF:
        """Where the whole picture lies, when the crop fills the ring."""
        width, height = self._image.width(), self._image.height()
        left, top, right, _ = self.crop.box(width, height)
        scale = _RING.width() / (right - left)
        return QRectF(_RING.topLeft() - QPointF(left, top) * scale, QSizeF(width, height) * scale)

    def _shift(self, by: QPointF) -> None:
        place = self._place()
        centre = _RING.center() - place.topLeft() - by
        self.crop = replace(self.crop, x=centre.x() / place.width(), y=centre.y() / place.height())
        self.update()

    def _zoom_to(self, percent: int) -> None:
        self.crop = replace(self.crop, zoom=percent / 100)
        self.update()
