"""The Arena's two pages of tables, its figures and its matches, and how they name players."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTextBrowser, QWidget

from moonhollow.arena.report import ArenaReport
from moonhollow.arena.tables import ReportTable, ReportTables
from moonhollow.players.spec import PlayerKind, parse_player
from moonhollow.rules.events import Winner
from moonhollow.showing.captions import board_label
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import ENTER_KEYS, column, hint, row
from moonhollow_desktop.widgets.choices import voice_label
from moonhollow_desktop.widgets.controls import AsyncButton
from moonhollow_desktop.widgets.rows import ROOT, Index, Rows, press_on, row_table

_STYLE = f"""
h3 {{ color: {theme.GOLD}; margin: 14px 0 4px 6px; }}
table {{ border-collapse: collapse; }}
td, th {{ padding: 4px 6px; border-bottom: 1px solid {theme.LINE}; }}
th, p {{ color: {theme.MUTED}; font-weight: normal; }}
"""
_COLUMNS = {
    "match": "arena_screen.column.match",
    "deal": "arena_screen.column.deal",
    "village": "arena.side.village",
    "wolves": "arena.side.wolves",
    "winner": "arena_screen.column.winner",
    "days": "arena_screen.column.days",
}
_COLOURS = {Winner.VILLAGE: theme.GREEN, Winner.WOLVES: theme.RED}


def player_label(words: Words, player: str) -> str:
    spec = parse_player(player)
    if spec.level:
        return words(f"new_match.level.{spec.level}.player")
    if spec.generation is not None:
        return words("arena_screen.generation", number=spec.generation)
    if spec.is_built_in or spec.kind is PlayerKind.MOCK:
        return words(f"new_match.player.{spec.kind}")
    if spec.kind is PlayerKind.VOICE and spec.profile:
        return voice_label(words, spec.profile)
    return spec.profile or player


def tables_of(report: ArenaReport, words: Words) -> ReportTables:
    board = report.run.contest.board
    label = board_label(words, board.name, len(board.roles))
    return ReportTables(report, words, partial(player_label, words), label)


class TablesView(QTextBrowser):
    """Every table of a report, on one page that can be selected and copied."""

    def __init__(self, words: Words) -> None:
        super().__init__()
        self._words = words
        self.setAccessibleName(words("arena_screen.tab.figures"))
        self.setTabChangesFocus(True)
        self.document().setDefaultStyleSheet(_STYLE)

    def present(self, report: ArenaReport) -> None:
        bars = (self.verticalScrollBar(), self.horizontalScrollBar())
        places = [bar.value() for bar in bars]
        tables = "".join(map(_as_html, tables_of(report, self._words).all()))
        self.setHtml(f"<p>{escape(self._words('arena.intervals'))}</p>{tables}")
        # Asking its size lays the whole page out, so that the reader's place is within reach.
        self.document().size()
        for bar, place in zip(bars, places, strict=True):
            bar.setValue(place)


def _as_html(table: ReportTable) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{tag} align=left>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    rows = [line("th", table.headings), *(line("td", row) for row in table.rows)]
    return f"<h3>{escape(table.title)}</h3><table width=99%>{''.join(rows)}</table>"


class ArenaMatchList(QWidget):
    """A run's matches, any of which opens as a replay."""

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
        labels = words("arena_screen.open"), words("arena_screen.opening")
        self.open = AsyncButton(context, *labels, lambda: open_match(self.chosen))
        foot = row(hint(words("arena_screen.open_hint")), self.open, grow=[1])
        self.setLayout(column(table, foot))
        table.doubleClicked.connect(self.open.click)
        press_on(table, ENTER_KEYS, self.open)

    @property
    def chosen(self) -> int:
        return max(0, self.table.currentIndex().row())

    def present(self, report: ArenaReport) -> None:
        self._rows.follow(report)
        has_sides = not report.run.contest.seats
        shown = {"deal": bool(report.run.entrants), "village": has_sides, "wolves": has_sides}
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
        won = self._words(f"arena.side.{winner}" if winner in _COLOURS else f"game.winner.{winner}")
        cells = [index.row() + 1, deal + 1, *sides, won, days]
        return str(cells[index.column()])
