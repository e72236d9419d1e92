"""Each seat's chance of being a wolf, with the evidence that moved it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QProgressBar, QWidget

from moonhollow.belief.reasons import Reason
from moonhollow.copilot.advice import SeatAdvice
from moonhollow.copilot.moves import percent
from moonhollow.rules.seats import Seat
from moonhollow.showing.captions import Face
from moonhollow.showing.emblems import chance_colour
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.widgets.basics import Label, column, hint, picture, restyle, row
from moonhollow_desktop.widgets.containers import Slot
from moonhollow_desktop.widgets.controls import Link
from moonhollow_desktop.widgets.idle_queue import IdleQueue

FACE = 34
REASONS_SHOWN = 5


class Suspects(QWidget):
    """A row for each seat. Rows are kept, as they are too slow to build at every event."""

    def __init__(
        self, narrator: Narrator, faces: Mapping[Seat, Face], reveal: Callable[[int], None]
    ) -> None:
        super().__init__()
        self._reveal = reveal
        self._narrator = narrator
        self._faces = faces
        self._rows: dict[Seat, _Row] = {}
        self._layout = column(spacing=9)
        self.setLayout(self._layout)
        IdleQueue(self, gap_ms=70).replace(partial(self._row, seat) for seat in faces)

    def follow(self, advice: SeatAdvice) -> None:
        words, chances = self._narrator.words, advice.shown
        is_wolf = advice.table is not None
        seats = [seat for seat in chances if is_wolf or seat != advice.seat]
        seats.sort(key=lambda seat: (seat != advice.seat, -chances[seat]))
        for place, seat in enumerate(seats):
            name = words("cast.name.you") if seat == advice.seat else self._narrator.seat(seat)
            self._row(seat).follow(name, chances[seat], advice.reasons[seat], is_first=place == 0)
            self._layout.insertWidget(place, self._rows[seat])
        for seat, each in self._rows.items():
            each.setVisible(seat in seats)
        links = (link for seat in seats for link in self._rows[seat].findChildren(Link))
        for link, following in pairwise(links):
            QWidget.setTabOrder(link, following)

    def _row(self, seat: Seat) -> "_Row":
        if seat not in self._rows:
            self._rows[seat] = new = _Row(self._faces[seat], self._narrator.words, self._reveal)
            new.hide()
            self._layout.addWidget(new)
            new.ensurePolished()
        return self._rows[seat]


class _Row(QWidget):
    """One seat's face and chance, which opens to show the reasons."""

    def __init__(self, face: Face, words: Words, reveal: Callable[[int], None]) -> None:
        super().__init__()
        self._words, self._reveal = words, reveal
        self._name = ""
        self._reasons: Sequence[Reason] = ()
        self._is_open = self._was_toggled = False
        self._link = Link("", self._toggle, theme.INK, 14)
        self._figure = Label(bold=True)
        self._bar = QProgressBar(textVisible=False)
        self._details = Slot()
        top = row(self._link, self._figure, grow=[1])
        likeness = picture(portrait(face.character, FACE, self.devicePixelRatioF()))
        figures = column(top, self._bar, self._details, spacing=3)
        self.setLayout(row(column(likeness, None), figures, spacing=9, grow=[0, 1]))

    def follow(
        self, name: str, chance: float, reasons: Sequence[Reason], *, is_first: bool
    ) -> None:
        self._name, self._reasons = name, reasons[:REASONS_SHOWN]
        if not self._was_toggled:
            self._is_open = is_first
        colour = chance_colour(chance)
        self._figure.say(percent(chance), colour)
        self._bar.setValue(round(chance * 100))
        self._bar.setAccessibleName(f"{name} {percent(chance)}")
        restyle(self._bar, f"QProgressBar::chunk {{ background: {colour}; }}")
        self._unfold()

    def _toggle(self) -> None:
        self._is_open, self._was_toggled = not self._is_open, True
        self._unfold()

    def _unfold(self) -> None:
        self._link.setText(f"{self._name}  {'−' if self._is_open else '+'}")
        self._details.setVisible(self._is_open)
        if self._is_open:
            self._details.draw(self._reasons, self._reason_rows)

    def _reason_rows(self) -> QLayout:
        if not self._reasons:
            return column(hint(self._words("advice.no_reasons")))
        grid = QGridLayout()
        grid.setSpacing(3)
        grid.setColumnStretch(1, 1)
        grid.setColumnMinimumWidth(0, 28)
        grid.addWidget(
            Label(self._words("advice.points_are"), theme.MUTED, 11, wrap=True), 0, 0, 1, 2
        )
        for line, reason in enumerate(self._reasons, 1):
            colour = theme.RED if reason.shift > 0 else theme.GREEN
            shift = Label(reason.points.replace("-", "−"), colour, 12, bold=True)
            grid.addWidget(shift, line, 0, Qt.AlignmentFlag.AlignTop)
            link = Link(reason.text(self._words), partial(self._reveal, reason.moment))
            grid.addWidget(link, line, 1)
        return grid
