"""Replays: every match, and the ways to bring in more."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent

from moonhollow.background import THINKING, in_background
from moonhollow.records.importing import Refused, holds_table_records, import_file
from moonhollow.records.index import growing_lists
from moonhollow.records.library import copy_into_library
from moonhollow.text.errors import InputError, explain
from moonhollow_desktop.context import Context, LatestTask
from moonhollow_desktop.replays.library_page import LibraryPage
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import Button, column
from moonhollow_desktop.widgets.containers import card
from moonhollow_desktop.widgets.controls import Meter
from moonhollow_desktop.widgets.files import ask_to_open


class ReplaysScreen(Backdrop):
    opened = Signal(object)
    resumed = Signal(object)

    def __init__(self, context: Context) -> None:
        super().__init__(shade=0.6, dark_sky=True)
        self._context, self._library = context, context.library
        self._words = words = context.words
        self._listing = LatestTask(context, self)
        self.library_page = LibraryPage(context)
        self.busy = Meter(words("replays.reading"))
        self.busy.setFixedWidth(120)
        open_file = Button(words("replays.open_file"), self._ask_for_file)
        top = self.title_bar(words, "replays.title", None, self.busy, open_file)
        self.centre(column(top, card(self.library_page, margin=14), spacing=10), 1240, 900)
        self.setAcceptDrops(True)
        self.setFocusProxy(self.library_page.table)

        self.library_page.opened.connect(self.opened)
        self.library_page.resumed.connect(self.resumed)
        self.library_page.changed.connect(self._list)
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

        self._listing.start(list_all())
