"""The log: everything that has been shown so far, to read back."""

from bisect import bisect_right

from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent, QTextCursor
from PySide6.QtWidgets import QTextEdit

from moonhollow.rules import events as ev
from moonhollow.showing.captions import capitalised, replies_in
from moonhollow.showing.shown import ShownSoFar
from moonhollow.talk.addressing import main_stances
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.widgets.basics import Button
from moonhollow_desktop.widgets.reader import Reader


class LogPanel(Reader):
    def __init__(self, words: Words, *, follows: bool = True) -> None:
        super().__init__(words("table.tab.log"), 13)
        self._starts: list[int] = []
        """Where in the text each shown event begins."""
        self._follows = follows
        bar = self.verticalScrollBar()
        self.new_lines = Button(
            words("table.new_lines"), lambda: bar.setValue(bar.maximum()), "primary"
        )
        self.new_lines.setStyleSheet("QPushButton { padding: 3px 12px; }")
        self.new_lines.setParent(self)
        self.new_lines.hide()
        bar.valueChanged.connect(self._scrolled)
        bar.rangeChanged.connect(self._grew)

    def rewrite(self, shown: ShownSoFar) -> None:
        self.clear()
        self._starts.clear()
        self._follows = True
        self.new_lines.hide()
        self.follow(shown)

    def follow(self, shown: ShownSoFar) -> None:
        document = self.document()
        was_empty, length = document.isEmpty(), document.characterCount()
        edit = QTextCursor(document)
        edit.beginEditBlock()  # The text is laid out once at the end, instead of after every run.
        for event in shown.events[len(self._starts) :]:
            self._starts.append(0 if document.isEmpty() else document.characterCount())
            self._write_event(event, shown)
        edit.endEditBlock()
        if document.characterCount() > length and not (self._follows or was_empty):
            self.new_lines.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        size = self.new_lines.sizeHint()
        self.new_lines.resize(size)
        self.new_lines.move((self.width() - size.width()) // 2, self.height() - size.height() - 6)

    def reveal(self, moment: int) -> None:
        """Scroll to one of the shown events, and pick it out."""
        cursor = QTextCursor(self.document())
        start = self._starts[min(moment, len(self._starts) - 1)]
        cursor.setPosition(min(start, self.document().characterCount() - 1))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        mark = QTextEdit.ExtraSelection()
        mark.cursor = cursor
        mark.format.setBackground(theme.tinted(theme.GOLD, 0.2))
        self.setExtraSelections([mark])
        top = self.document().documentLayout().blockBoundingRect(cursor.block()).top()
        self.verticalScrollBar().setValue(round(top) - 24)

    def moment_under(self, point: QPoint) -> int:
        """The shown event whose words are there."""
        return max(0, bisect_right(self._starts, self.cursorForPosition(point).position()) - 1)

    def _write_event(self, event: ev.Event, shown: ShownSoFar) -> None:
        narrator = shown.narrator
        text = capitalised(narrator.tell(event))
        is_secret = isinstance(event, ev.Private)
        if not text or isinstance(event, ev.RoleCalled):
            return
        if isinstance(event, ev.NightFell | ev.DayBroke):
            self.write_title(text, theme.BLUE if isinstance(event, ev.NightFell) else theme.GOLD)
        elif isinstance(event, ev.Spoke | ev.WolfSpoke):
            colour = theme.RED if is_secret else theme.INK
            self.paragraph(10, narrator.speaker(event), colour, bold=True)
            replies = replies_in(event.speech, narrator)
            self.write(f"  {replies}\n" if replies else "\n", theme.MUTED)
            self.write_speech(narrator.speech(event), shown.board, shown.names)
            self.write_stances(main_stances(event.speech), narrator)
        else:
            self.paragraph(8, text, theme.VIOLET if is_secret else theme.MUTED)

    def _scrolled(self, value: int) -> None:
        self._follows = value >= self.verticalScrollBar().maximum() - 4
        if self._follows:
            self.new_lines.hide()

    def _grew(self, _: int, maximum: int) -> None:
        if self._follows:
            self.verticalScrollBar().setValue(maximum)
