"""A table in the house style, of which one row is chosen at a time."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QTableView

from moonhollow_desktop import theme

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()


class Rows(QAbstractTableModel):
    """A table model with column titles. A subclass gives `rowCount` and `data`."""

    def __init__(self, titles: Sequence[str]) -> None:
        super().__init__()
        self._titles = titles

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        is_title = role == Qt.ItemDataRole.DisplayRole and orientation is Qt.Orientation.Horizontal
        return self._titles[section] if is_title else None


def row_table(name: str, rows: Rows, row_ems: float) -> QTableView:
    table = QTableView(showGrid=False, wordWrap=False)
    table.setAccessibleName(name)
    table.setModel(rows)
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    table.setTabKeyNavigation(False)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(round(row_ems * theme.body_font().pixelSize()))
    table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    table.horizontalHeader().setHighlightSections(False)
    return table


def press_on(table: QTableView, keys: Iterable[Qt.Key], button: QAbstractButton) -> None:
    """These keys press the button, while the table has the focus."""
    for key in keys:
        QShortcut(QKeySequence(key), table, button.click, Qt.ShortcutContext.WidgetShortcut)
