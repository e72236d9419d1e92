"""The About sheet: the version, with a list of all that is borrowed and the licence of each."""

import re
from importlib.metadata import distribution, version

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from moonhollow_desktop import theme
from moonhollow_desktop.about.credits import (
    GAME,
    Credit,
    library_credits,
    listed_credits,
    of_library,
)
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import column, hint, named, row
from moonhollow_desktop.widgets.reader import Reader
from moonhollow_desktop.widgets.sheet import Sheet, reading_sheet

_LIST_STYLE = f"""
QListWidget {{ background: {theme.PANEL}; color: {theme.INK}; outline: none; padding: 4px;
    border: 1px solid {theme.LINE}; border-radius: 8px; }}
QListWidget:focus {{ border-color: {theme.GOLD}; }}
QListWidget::item {{ padding: 3px 6px; border-radius: 5px; }}
QListWidget::item:selected {{ background: {theme.GOLD}; color: {theme.NIGHT}; }}
"""
_WRAPPED_LINE = re.compile(r"(?<=[^\n]{50})(?<![-=*])\n[ \t]*(?=[\w\"(])(?!Copyright)")


def about_sheet(parent: QWidget, context: Context) -> Sheet:
    words, credits = context.words, CreditsPanel(context)
    credits.setMinimumHeight(min(520, parent.height() - 300))
    body = column(hint(words("about.notice")), credits, spacing=14)
    return reading_sheet(parent, words, words("about.title", version=version(GAME)), body, 900)


class CreditsPanel(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._words = words = context.words
        self._credits: list[Credit] = []
        self._page = Reader(words("about.licence"), 13)
        self._names = named(QListWidget(), words("about.credits"))
        self._names.setFont(theme.body_font())
        self._names.setStyleSheet(_LIST_STYLE)
        self._names.setFixedWidth(250)
        self._names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._names.currentRowChanged.connect(lambda place: self._show(self._credits[place]))
        self.setLayout(row(self._names, self._page, spacing=18))
        self._list([of_library(distribution(GAME)), *listed_credits()])
        self._names.setCurrentRow(0)
        context.run_blocking(library_credits, self._list, owner=self)

    def _list(self, credits: list[Credit]) -> None:
        self._credits += credits
        self._names.addItems([credit.name for credit in credits])

    def _show(self, credit: Credit) -> None:
        page = self._page
        page.clear()
        page.write_title(credit.name)
        facts = {"by": credit.by, "licence": credit.licence, "changes": credit.changes}
        for label, fact in facts.items():
            if fact:
                page.paragraph(4, self._words(f"about.{label}") + "  ", theme.MUTED)
                page.write(fact)
        for text in credit.texts():
            # Licences come wrapped at 80 columns, and would be ragged if wrapped again.
            for paragraph in re.split(r"\n\s*\n", "\n".join(text.splitlines())):
                page.paragraph(10, _WRAPPED_LINE.sub(" ", paragraph).strip(), theme.MUTED)
        page.rewind()
