"""Read-only text, written in coloured runs so that nothing in it is ever taken for markup."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QKeyEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from moonhollow.rules.boards import Board
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance
from moonhollow.showing.emblems import stance_colour
from moonhollow.talk.hearing import mentions
from moonhollow.talk.narration import Narrator
from moonhollow.text.typed import printable
from moonhollow_desktop import theme
from moonhollow_desktop.widgets.motion import Motion

_LONGEST_TYPING_MS = 2000


class Reader(QTextEdit):
    def __init__(self, name: str, pixels: float = 14) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setAccessibleName(name)
        self.setFont(theme.body_font(pixels))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.document().setDocumentMargin(0)

    def paragraph(
        self, gap: float = 8, text: str = "", colour: str = theme.INK, *, bold: bool = False
    ) -> None:
        """Begin a new one, `gap` below the last."""
        shape = QTextBlockFormat()
        shape.setLineHeight(112, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        if self.document().isEmpty():
            self._end().setBlockFormat(shape)
        else:
            shape.setTopMargin(gap)
            self._end().insertBlock(shape)
        self.write(text, colour, bold=bold)

    def rewind(self) -> None:
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def write(self, text: str, colour: str = theme.INK, *, bold: bool = False) -> None:
        look = QTextCharFormat()
        look.setForeground(QColor(colour))
        look.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
        self._end().insertText("\u2028".join(printable(text).split("\n")), look)

    def write_title(self, text: str, colour: str = theme.GOLD) -> None:
        self.paragraph(18)
        look = QTextCharFormat()
        look.setForeground(QColor(colour))
        look.setFont(theme.title_font(16))
        self._end().insertText(text, look)

    def write_speech(self, text: str, board: Board, names: Mapping[Seat, str]) -> None:
        """With the seats that it names picked out."""
        done = 0
        for mention in mentions(text, board, names):
            self.write(text[done : mention.start])
            self.write(text[mention.start : mention.end], theme.GOLD, bold=True)
            done = mention.end
        self.write(text[done:])

    def write_stances(self, stances: Iterable[Stance], narrator: Narrator) -> None:
        """On a line of their own."""
        for place, stance in enumerate(stances):
            self.write(" · " if place else "\n", theme.MUTED)
            unbroken = narrator.stance(stance).replace(" ", "\N{NO-BREAK SPACE}")
            self.write(unbroken, stance_colour(stance))

    def type_out(self) -> None:
        """Uncover the text letter by letter, well ahead of any reader."""
        length = self.document().characterCount() - 1

        def cover_the_rest(progress: float) -> None:
            cover = QTextEdit.ExtraSelection()
            cursor = self._end()
            cursor.setPosition(round(length * progress), QTextCursor.MoveMode.KeepAnchor)
            cover.cursor = cursor
            cover.format.setForeground(QColor(Qt.GlobalColor.transparent))
            self.setExtraSelections([cover])

        motion = Motion(self, eased=False)
        motion.valueChanged.connect(cover_the_rest)
        motion.glide(min(_LONGEST_TYPING_MS, 7 * len(self.toPlainText().encode())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Space and digits belong to the table, wherever the reader has clicked.
        if event.text().isprintable() and event.text():
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _end(self) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(self.document().characterCount() - 1)
        return cursor
