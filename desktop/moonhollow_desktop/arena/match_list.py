"""The Arena's list of a run's matches, any of which opens as a replay."""

from collections.abc import Awaitable, Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeySequence, QShortcut
from PySide6.QtWidgets import QHeaderView, QWidget

from moonhollow.arena.report import ArenaReport
from moonhollow.rules.events import Winner
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.arena.tables import player_label
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import ENTER_KEYS, column, hint, row
from moonhollow_desktop.widgets.controls import AsyncButton
from moonhollow_desktop.widgets.rows import ROOT, Index, Rows, row_table

_COLUMNS = {
    "match": "arena_screen.column.match",
    "deal": "arena_screen.column.deal",
    "village": "arena.side.village",
    "wolves": "arena.side.wolves",
    "winner": "arena_screen.column.winner",
    "days": "arena_screen.column.days",
}
_COLOURS = {Winner.VILLAGE: theme.GREEN, Winner.WOLVES: theme.RED}


class ArenaMatchList(QWidget):
    def __init__(self, context: Context, open_match: Callable[[int], Awaitable[None]]) -> None:
        super().__init__()
        words = context.words
        self._rows = _Rows(words)
        self.table = table = row_table(words("arena_screen.tab.matches"), self._rows, 2.2)
        header = table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for place, name in enumerate(_COLUMNS):
            if name in ("match", "deal", "days"):
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Fixed)
                header.resizeSection(place, round(4.2 * theme.body_font().pixelSize()))
        self.open = AsyncButton(
            context,
            words("arena_screen.open"),
            words("arena_screen.opening"),
            lambda: open_match(self.chosen),
        )
        foot = row(hint(words("arena_screen.open_hint")), self.open, grow=[1])
        self.setLayout(column(table, foot))
        table.doubleClicked.connect(self.open.click)
        for key in ENTER_KEYS:
            QShortcut(QKeySequence(key), table, self.open.click, Qt.ShortcutContext.WidgetShortcut)

    @property
    def chosen(self) -> int:
        return max(0, self.table.currentIndex().row())

    def present(self, report: ArenaReport) -> None:
        self._rows.follow(report)
        run = report.run
        shown = {"deal": bool(run.entrants)} | dict.fromkeys(
            ("village", "wolves"), not run.contest.seats
        )
        for place, name in enumerate(_COLUMNS):
            self.table.setColumnHidden(place, not shown.get(name, True))
        if not self.table.currentIndex().isValid():
            self.table.selectRow(0)


class _Rows(Rows):
    def __init__(self, words: Words) -> None:
        super().__init__([words(key) for key in _COLUMNS.values()])
        self._words = words
        self._report: ArenaReport | None = None
        self._sides: list[tuple[str, str]] = []

    def follow(self, report: ArenaReport) -> None:
        """More of the same run only adds rows, which leaves the selection where it is."""
        had, has = self.rowCount(), len(report.tally.listed_days)
        if not (self._report and self._report.run is report.run):
            self.beginResetModel()
            self._report = report
            self._sides = [(each.village, each.wolves) for each in report.run.contests]
            self.endResetModel()
        elif has > had:
            self.beginInsertRows(ROOT, had, has - 1)
            self._report = report
            self.endInsertRows()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self._report.tally.listed_days) if self._report and not parent.isValid() else 0

    def data(self, index: Index, role: int = 0) -> str | QColor | None:
        if not self._report:
            return None
        winner, days = self._report.tally.outcome(index.row())
        if role == Qt.ItemDataRole.ForegroundRole and list(_COLUMNS)[index.column()] == "winner":
            return QColor(_COLOURS.get(winner, theme.INK))
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        deal, pairing = divmod(index.row(), len(self._sides))
        sides = [player_label(self._words, player) for player in self._sides[pairing]]
        won = self._words("game.winner.draw" if winner is Winner.DRAW else f"arena.side.{winner}")
        cells = [index.row() + 1, deal + 1, *sides, won, days]
        return str(cells[index.column()])
