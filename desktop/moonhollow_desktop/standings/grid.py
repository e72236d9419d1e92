"""The grid: a row a seat, with the seer that it sides with, its call, and each of its ballots."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from moonhollow.rules.asks import AskKind
from moonhollow.rules.events import BallotCounted
from moonhollow.rules.seats import Seat
from moonhollow.showing.captions import Face
from moonhollow.showing.shown import ShownSoFar
from moonhollow_desktop import theme
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.widgets.basics import ENTER_KEYS, as_tip

NONE = "–"


class Cell(NamedTuple):
    text: str
    colour: str = theme.INK
    is_bold: bool = False
    tip: str = ""


class Column(NamedTuple):
    title: str
    tip: str
    cells: Mapping[Seat, Cell]


class StandingsGrid(QTableWidget):
    seat_chosen = Signal(int)

    def __init__(self, shown: ShownSoFar, faces: Mapping[Seat, Face]) -> None:
        super().__init__(len(faces), 1)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.columns: list[Column] = []
        self._faces = faces
        self._drawn: object = None
        self.setAccessibleName(shown.words("standings.grid"))
        self.setFont(theme.body_font(12))
        self.setStyleSheet("QHeaderView::section { padding: 0 0 3px; }")
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabKeyNavigation(False)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self._row = round(self.font().pixelSize() * (1.65 if len(faces) > 12 else 1.95))
        self.setIconSize(QSize(self._row - 3, self._row - 3))
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self._row)
        header = self.horizontalHeader()
        header.setMinimumSectionSize(1)
        header.setSectionsClickable(False)
        header.setFont(theme.body_font(11))
        header.setFixedHeight(self._row + 2)
        # The last part is for a scroll bar, which a long match needs.
        self.setFixedHeight(self._row * (len(faces) + 1) + 2 + 11)
        self.cellClicked.connect(lambda line: self._choose(line))

    def follow(self, shown: ShownSoFar) -> None:
        self.columns = [*_stands(shown), *(_ballot(shown, *each) for each in shown.claims.ballots)]
        subject = self.columns, shown.claims.dead, shown.knowledge.sheriff
        if subject == self._drawn:
            return
        self._drawn, ratio = subject, self.devicePixelRatioF()
        self.clear()
        self.setColumnCount(1 + len(self.columns))
        self.setHorizontalHeaderItem(0, QTableWidgetItem(""))
        for seat, face in self._faces.items():
            is_out, is_sheriff = seat in shown.claims.dead, seat == shown.knowledge.sheriff
            colour = theme.MUTED if is_out else theme.GOLD if is_sheriff else theme.INK
            name = _item(Cell(shown.narrator.seat(seat), colour, is_sheriff))
            name.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
            name.setIcon(QIcon(portrait(face.character, self._row - 3, ratio, out=is_out)))
            font = name.font()
            font.setStrikeOut(is_out)
            name.setFont(font)
            self.setItem(seat - 1, 0, name)
        for place, column in enumerate(self.columns, 1):
            title = QTableWidgetItem(column.title)
            title.setToolTip(as_tip(column.tip))
            title.setData(Qt.ItemDataRole.AccessibleTextRole, column.tip)
            self.setHorizontalHeaderItem(place, title)
            for seat, cell in column.cells.items():
                self.setItem(seat - 1, place, _item(cell))
        self._fit_columns()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._choose(max(0, self.currentRow()))
        elif event.text().isprintable() and event.text():
            event.ignore()  # Space and digits belong to the table.
        else:
            super().keyPressEvent(event)

    def _choose(self, line: int) -> None:
        self.clearSelection()
        self.seat_chosen.emit(line + 1)

    def _fit_columns(self) -> None:
        """The names give way first, down to a portrait and a number."""
        em, room = self.font().pixelSize(), self.viewport().width()
        each = max(2.1 * em, min(3.4 * em, (room - 8 * em) / max(1, len(self.columns))))
        for place in range(len(self.columns)):
            self.setColumnWidth(place + 1, int(each))
        self.setColumnWidth(0, max(round(4.6 * em), room - int(each) * len(self.columns)))


def _item(cell: Cell) -> QTableWidgetItem:
    item = QTableWidgetItem(cell.text)
    item.setForeground(QColor(cell.colour))
    item.setFont(theme.body_font(12, bold=cell.is_bold))
    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
    item.setToolTip(as_tip(cell.tip or cell.text))
    return item


def _stands(shown: ShownSoFar) -> Iterator[Column]:
    claims, words, name = shown.claims, shown.words, shown.narrator.seat
    sides = {
        s: Cell(str(seer), theme.BLUE, tip=name(seer)) for s, seer in claims.sided_with.items()
    }
    yield Column(words("standings.side"), words("standings.side_tip"), sides)
    calls = {
        s: Cell(str(to), theme.RED, tip=name(to)) for s, to in claims.calls[claims.day].items()
    }
    calls |= dict.fromkeys(claims.abstainers, Cell(NONE, tip=words("table.abstained")))
    yield Column(words("standings.call"), words("standings.call_tip"), calls)


def _ballot(shown: ShownSoFar, day: int, ballot: BallotCounted) -> Column:
    """A vote for whoever led is bold, and one that went against the voter's own call is marked."""
    words, narrator, cells = shown.words, shown.narrator, {}
    is_first_exile = ballot.kind is AskKind.VOTE and ballot.round == 1
    for voter, target in ballot.votes:
        called = shown.claims.calls.get(day, {}).get(voter) if is_first_exile else None
        leads, tip = target in ballot.leaders, narrator.seat(target)
        cell = Cell(str(target or NONE), theme.GOLD if leads else theme.INK, leads, tip)
        if called not in (None, target):
            tip = words("standings.broke_call", seat=narrator.seat(called))
            cell = Cell(f"{cell.text}!", theme.RED, leads, tip)
        cells[voter] = cell
    title = words("standings.day", day=day) if is_first_exile else words("standings.revote")
    is_election = ballot.kind is AskKind.ELECT and ballot.round == 1
    tip = f"{words('narration.day', day=day)} · {narrator.tell(ballot)}"
    return Column(words("standings.election") if is_election else title, tip, cells)
