"""One character on the painting page: as they are now, and as just painted."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QLabel

from moonhollow.characters.character import Character
from moonhollow.characters.painter import Painting
from moonhollow.characters.roster import PictureKind
from moonhollow_desktop import theme
from moonhollow_desktop.art.portraits import framed_face
from moonhollow_desktop.gallery.page import GalleryPage
from moonhollow_desktop.gallery.posters import poster_height
from moonhollow_desktop.widgets.basics import Label, column, hint, named, row


class PortraitPreview(QFrame):
    def __init__(self, page: GalleryPage, key: str, width: int) -> None:
        super().__init__()
        words, name = page.words, page.state.name(key)
        self._page, self._width = page, width
        self.key = key
        self.before = page.state.characters[key]
        self.paintings: dict[PictureKind, Painting] = {}
        self.use = QCheckBox(words("gallery.painting.use"))
        self.use.setAccessibleDescription(name)
        self.use.setEnabled(False)
        self.status = hint()
        self._old = named(QLabel(), name)
        self._art = Label(words("gallery.kind.art"), theme.FAINT, wrap=True, centred=True)
        self._avatar = Label(words("gallery.kind.avatar"), theme.FAINT, wrap=True, centred=True)
        self._old.setFixedSize(width, poster_height(width))
        self._round = width * 3 // 4
        blanks = (
            (self._art, width, poster_height(width), 10),
            (self._avatar, self._round, self._round, self._round // 2),
        )
        for label, across, down, radius in blanks:
            label.setFixedSize(across, down)
            label.setStyleSheet(
                f"color: {theme.MUTED}; background: {theme.RAISED}; border-radius: {radius}px;"
            )
        arrow = Label("›", theme.GOLD, theme.body_font(26))
        layout = column(
            row(Label(name, font=theme.title_font(17)), None, self.use),
            row(self._old, arrow, self._art, self._avatar),
            self.status,
            spacing=6,
        )
        layout.setContentsMargins(14, 10, 14, 8)
        self.status.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.status.setMinimumHeight(2 * self.status.fontMetrics().lineSpacing())
        self.setProperty("kind", "card")
        self.setLayout(layout)
        self.setFixedWidth(2 * width + self._round + 70)

    @property
    def is_waiting(self) -> bool:
        """Whether it is ticked, and its paintings are not yet in use."""
        now = self._page.state.characters.get(self.key)
        return self.use.isChecked() and any(
            getattr(now, kind, None) != painting.picture
            for kind, painting in self.paintings.items()
        )

    def after(self) -> Character:
        return self.before.changed(**{kind: p.picture for kind, p in self.paintings.items()})

    def show_before(self) -> None:
        self._old.setPixmap(self._page.poster_of(self.before, self._width))

    def show_painting(self, kind: PictureKind, painting: Painting) -> None:
        page, words = self._page, self._page.words
        self.paintings[kind] = painting
        if kind == "art":
            self._art.setPixmap(page.poster_of(self.after(), self._width))
        else:
            look = self.before.look
            self._avatar.setPixmap(framed_face(look, painting.picture, self._round, page.ratio))
        doubts = [
            words(
                "gallery.painting.doubt",
                kind=words(f"gallery.kind.{each}"),
                flaws=words.listing(words(f"characters.flaw.{flaw}") for flaw in painted.flaws),
            )
            for each, painted in self.paintings.items()
            if painted.flaws
        ]
        self.use.setEnabled(True)
        self.use.setChecked(not doubts)
        self.report(" ".join(doubts) or words("gallery.painting.passed"), is_bad=bool(doubts))

    def report(self, text: str, *, is_bad: bool = False) -> None:
        self.status.setText(text)
        self.status.set_colour(theme.RED if is_bad else theme.MUTED)
