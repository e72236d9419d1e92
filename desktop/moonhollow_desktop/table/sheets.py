"""The table's small questions: marking a seat, a move in doubt, and acting out of turn."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from moonhollow.records.entries import Marked
from moonhollow.rules.asks import Act
from moonhollow.rules.boards import Role
from moonhollow.showing.captions import role_options
from moonhollow.showing.question import interrupt_wording
from moonhollow.showing.shown import ShownSoFar
from moonhollow.text.catalogue import Words
from moonhollow_desktop.widgets.basics import Button, Label, column, named, prose
from moonhollow_desktop.widgets.containers import form
from moonhollow_desktop.widgets.fields import DropDown
from moonhollow_desktop.widgets.sheet import Sheet

MAX_NOTE = 200


class SheetHolder(QObject):
    """The one sheet that covers a screen, if any does."""

    changed = Signal()

    def __init__(self, screen: QWidget) -> None:
        super().__init__(screen)
        self.screen = screen
        self.sheet: Sheet | None = None

    def open(self, sheet: Sheet) -> None:
        if self.sheet:
            self.sheet.dismiss()
        self.sheet = sheet
        sheet.closed.connect(self._closed)
        sheet.open()
        self.changed.emit()

    def _closed(self) -> None:
        self.sheet = None
        self.changed.emit()


class MarkSheet(Sheet):
    holds_typing = True

    def __init__(
        self, screen: QWidget, shown: ShownSoFar, mark: Marked, save: Callable[[Marked], None]
    ) -> None:
        words = shown.words
        roles = [(None, words("table.mark.none")), *role_options(words, shown.board.roles)]
        guess = DropDown[Role | None](words("table.mark.guess"), roles)
        guess.choose(mark.guess)
        note = named(QLineEdit(mark.note, maxLength=MAX_NOTE), words("table.mark.note"))
        keep = Button(words("app.save"), kind="primary")
        keep.clicked.connect(lambda: save(Marked(mark.seat, guess.value, note.text().strip())))
        note.returnPressed.connect(keep.click)
        title = words("table.mark.title", seat=shown.narrator.seat(mark.seat))
        super().__init__(screen, title, form(guess, note), [Button(words("app.cancel")), keep])
        self.guess, self.note, self.first_focus = guess, note, guess


class DoubtSheet(Sheet):
    """Is this what you meant? Enter alone says no, since it is Enter that brought it up."""

    def __init__(
        self, screen: QWidget, words: Words, doubts: Sequence[str], confirm: Callable[[], None]
    ) -> None:
        yes = Button(words("table.doubt.yes"), confirm, "danger")
        buttons = [yes, Button(words("table.doubt.no"), kind="primary")]
        body = column(*(prose(doubt, pixels=15) for doubt in doubts))
        super().__init__(screen, words("table.doubt.title"), body, buttons, 520)
        self.yes = yes


def interrupt_sheet(
    screen: QWidget, shown: ShownSoFar, act: Act, confirm: Callable[[], None]
) -> Sheet:
    title, warning = interrupt_wording(act, shown)
    buttons = [Button(title, confirm, "danger"), Button(shown.words("app.cancel"))]
    return Sheet(screen, title, Label(warning, wrap=True), buttons)
