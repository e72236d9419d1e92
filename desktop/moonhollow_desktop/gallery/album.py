"""Every picture that a character has had, to choose from, and a way to bring in another."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from moonhollow.background import in_background
from moonhollow.characters import pictures
from moonhollow.characters.character import Character
from moonhollow.characters.crop import Crop
from moonhollow.characters.roster import PICTURE_KINDS, PictureKind
from moonhollow_desktop import theme
from moonhollow_desktop.art.portraits import framed_face
from moonhollow_desktop.gallery.cropper import Cropper
from moonhollow_desktop.gallery.page import Page, caption
from moonhollow_desktop.gallery.posters import poster, poster_height
from moonhollow_desktop.gallery.tiles import Tile
from moonhollow_desktop.widgets.basics import Button, Label, column, hint, row
from moonhollow_desktop.widgets.files import ask_to_open
from moonhollow_desktop.widgets.flow_layout import FlowLayout
from moonhollow_desktop.widgets.sheet import Sheet

THUMB = 96


class Album(QWidget):
    picked = Signal(str, object)
    """A kind of picture, and the picture or None for the drawing."""

    def __init__(self, page: Page, key: str, character: Character) -> None:
        super().__init__()
        words = page.words
        self._page, self._character = page, character
        self._tiles: dict[PictureKind, dict[bytes | None, Tile]] = {k: {} for k in PICTURE_KINDS}
        self._rows = {kind: FlowLayout() for kind in PICTURE_KINDS}
        bring = Button(words("gallery.own_picture"), lambda: ask_for_picture(page, self.bring))
        layout = column(row(bring, None), hint(words("gallery.own_picture_note")), spacing=10)
        for kind in PICTURE_KINDS:
            layout.addWidget(caption(words(f"gallery.kind.{kind}")))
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
        roster = self._page.company.roster
        for kind in PICTURE_KINDS:
            for picture in await in_background(partial(roster.kept, key, kind)):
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
        buttons = [
            Button(words("app.cancel")),
            Button(words("gallery.crop.yes"), lambda: page.run(use(cropper.crop)), "primary"),
        ]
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


def ask_for_picture(page: Page, then: Callable[[Path], None]) -> None:
    kinds = [page.words("gallery.picture_files"), page.words("gallery.any_files")]
    ask_to_open(page, page.words("gallery.own_picture"), kinds, then)
