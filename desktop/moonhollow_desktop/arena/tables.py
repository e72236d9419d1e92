"""The Arena's page of tables, and what the window calls its players and boards."""

from collections.abc import Sequence
from functools import partial
from html import escape

from PySide6.QtWidgets import QTextBrowser

from moonhollow.arena.report import ArenaReport
from moonhollow.arena.tables import ReportTable, ReportTables
from moonhollow.players.spec import PlayerKind, parse_player
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.widgets.captions import board_label


def player_label(words: Words, player: str) -> str:
    spec = parse_player(player)
    if spec.generation is not None:
        return words("arena_screen.generation", number=spec.generation)
    if spec.is_built_in or spec.kind is PlayerKind.MOCK:
        return words(f"new_match.player.{spec.kind}")
    return spec.profile or player


def tables_of(report: ArenaReport, words: Words) -> ReportTables:
    board = report.run.contest.board
    label = board_label(words, board.name, len(board.roles))
    return ReportTables(report, words, partial(player_label, words), label)


_STYLE = f"""
h3 {{ color: {theme.GOLD}; margin: 14px 0 4px 6px; }}
table {{ border-collapse: collapse; }}
td, th {{ padding: 4px 6px; border-bottom: 1px solid {theme.LINE}; }}
th, p {{ color: {theme.MUTED}; font-weight: normal; }}
"""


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
