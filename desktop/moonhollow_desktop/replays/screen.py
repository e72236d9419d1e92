"""Replays: every match, my own record, and the ways to bring in more."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from moonhollow.background import THINKING, in_background
from moonhollow.records.importing import Refused, holds_table_records, import_file
from moonhollow.records.index import growing_lists
from moonhollow.records.library import copy_into_library
from moonhollow.records.summaries import RECENT, Career, Rate
from moonhollow.rules.boards import Role
from moonhollow.showing.emblems import ROLE_COLOURS
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError, explain
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context, LatestTask
from moonhollow_desktop.replays.library_page import LibraryPage
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import Button, Label, column, heading, hint, row
from moonhollow_desktop.widgets.chart import Axis, Chart, Point, Series
from moonhollow_desktop.widgets.containers import Scroller, card, framed, grid, tabs
from moonhollow_desktop.widgets.controls import Meter
from moonhollow_desktop.widgets.files import ask_to_open

_MOST_POINTS = 100


class ReplaysScreen(Backdrop):
    opened = Signal(object)
    resumed = Signal(object)

    def __init__(self, context: Context) -> None:
        super().__init__(shade=0.6, dark_sky=True)
        self._context, self._library = context, context.library
        self._words = words = context.words
        self._listing = LatestTask(context, self)
        self.library_page = LibraryPage(context)
        self.career = Scroller()
        self.busy = Meter(words("replays.reading"))
        self.busy.setFixedWidth(120)
        pages = {"matches": self.library_page, "career.title": self.career}
        self.tabs = tabs(words, "replays.title", "replays.", pages)
        open_file = Button(words("replays.open_file"), self._ask_for_file)
        top = self.title_bar(words, "replays.title", None, self.busy, open_file)
        self.centre(column(top, card(self.tabs, margin=14), spacing=10), 1240, 900)
        self.setAcceptDrops(True)
        self.setFocusProxy(self.library_page.table)

        self.library_page.opened.connect(self.opened)
        self.library_page.resumed.connect(self.resumed)
        self.library_page.changed.connect(self._list)
        self.tabs.currentChanged.connect(self._draw_career)
        self._list()

    def take(self, paths: Sequence[Path]) -> None:
        """Match files or table records. A single match is opened at once."""

        async def take_all() -> None:
            self.busy.spin()
            for path in paths:
                with self._context.reporting():
                    match = await self._take(path)
                    if match and len(paths) == 1:
                        self.opened.emit(match)
            self._list()

        self._context.spawn(take_all(), owner=self)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.take([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def _ask_for_file(self) -> None:
        title, kinds = self._words("replays.open_file"), ["JSON (*.jsonl *.json)", "*"]
        ask_to_open(self, title, kinds, lambda path: self.take([path]))

    async def _take(self, path: Path) -> Path | None:
        words = self._words
        try:
            return await in_background(lambda: copy_into_library(self._library, path), THINKING)
        except InputError:
            if not await in_background(lambda: holds_table_records(path), THINKING):
                raise
        importing, results = import_file(path, self._library), []
        while result := await in_background(lambda: next(importing, None), THINKING):
            results.append(result)
        refused = [result for result in results if isinstance(result, Refused)]
        news = [words("replays.imported", count=len(results) - len(refused), total=len(results))]
        news += [
            words("cli.refused", id=r.id or r.line, error=explain(r.error, words)) for r in refused
        ]
        self._context.notice.emit("\n".join(news[:3]))
        return None

    def _list(self) -> None:
        async def list_all() -> None:
            self.busy.spin()
            lists = growing_lists(self._library)
            with self._context.reporting():
                while matches := await in_background(lambda: next(lists, None), THINKING):
                    self.library_page.show_matches(matches)
            self.library_page.show_matches(self.library_page.list.matches)
            self.busy.hide()
            self._draw_career()

        self._listing.start(list_all())

    def _draw_career(self) -> None:
        if self.tabs.currentWidget() is self.career:
            summaries = (m.summary for m in reversed(self.library_page.list.matches) if m.summary)
            self.career.refill(career_page(Career.of(summaries), self._words))


def career_page(career: Career, words: Words) -> QWidget:
    """The My record tab: wins by role, votes and marks, and how they have moved."""

    def say(key: str, **values: object) -> str:
        return words(f"replays.career.{key}", **values)

    def rates(*lines: tuple[str, str, Rate]) -> QGridLayout:
        cells = []
        for name, colour, rate in lines:
            share = Label(f"{rate.hits / rate.tries:.0%}" if rate.tries else "—", bold=True)
            count = Label(say("out_of", **rate._asdict()), theme.MUTED)
            cells.append((Label(name, colour, wrap=True), share, count))
        return grid(cells, grow=[1])

    if not career.matches:
        return framed(column(None, hint(say("empty"), centred=True), None))
    by_role = [(words(f"roles.{r}.name"), ROLE_COLOURS[r], career.wins(r)) for r in Role]
    figures = column(
        heading(say("wins")),
        rates((say("overall"), theme.INK, career.wins()), *(r for r in by_role if r[2].tries)),
        heading(say("judgement")),
        rates(
            (say("votes"), theme.INK, career.votes),
            (say("my_marks"), theme.INK, career.my_marks),
            (say("copilots_marks"), theme.INK, career.copilots_marks),
        ),
        hint(say("method")),
        None,
        spacing=10,
    )
    total = max(2, len(career.matches))
    ticks = sorted({1 + round((total - 1) * step / 4) for step in range(5)})
    recent = Axis(say("recent", count=RECENT), (0, 0.5, 1))
    chart, dots = Chart(Axis(say("matches"), ticks, "{:.0f}"), recent), total < 40
    wins = Series(say("wins"), theme.GOLD, _over_time(career, Career.wins), dots=dots)
    votes = Series(say("votes"), theme.BLUE, _over_time(career, lambda c: c.votes), True, dots)
    chart.plot([wins, votes])
    return framed(row(figures, chart, spacing=28, grow=[2, 3]), margin=6)


def _over_time(career: Career, measure: Callable[[Career], Rate]) -> list[Point]:
    total = len(career.matches)
    counts = reversed(range(total, 0, -(1 + total // _MOST_POINTS)))
    rates = ((count, measure(career.recent_at(count))) for count in counts)
    return [Point(count, rate.hits / rate.tries) for count, rate in rates if rate.tries]
