"""What the Academy's pages share: a snapshot of the store, and the way to change it."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from moonhollow.learning.habits import HabitBook, describe_habit
from moonhollow.learning.reports.figures import curve
from moonhollow.learning.reports.story import story_of
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import MatchMoment
from moonhollow.learning.store.lessons import ranked
from moonhollow.learning.training.stages import training_in
from moonhollow.records.library import Library
from moonhollow.rules.boards import Role
from moonhollow.text.catalogue import Words
from moonhollow_desktop.academy.learning_controller import LearningController
from moonhollow_desktop.widgets.basics import Button, column, named
from moonhollow_desktop.widgets.containers import Scroller, framed
from moonhollow_desktop.widgets.emblems import empty_state
from moonhollow_desktop.widgets.sheet import Confirmation


class Noticed(NamedTuple):
    """A habit of the person's, with the matches that showed it."""

    text: str
    sources: list[MatchMoment]


class StoreSnapshot:
    """All that the Academy shows, read in one go away from the window's thread."""

    def __init__(self, words: Words, store: Store) -> None:
        self.current = store.current()
        self.generations = {each.number: each for each in [*store.generations(), self.current]}
        self.strengths = store.strengths.read()
        self.curve = curve(store)
        self.history = store.history.read()
        self.training = training_in(store).read()
        self.lessons = {role: ranked(store.lessons_for(role)) for role in Role}
        self.story = story_of(store, self.training.stage)
        book = HabitBook(store)
        self.noticed = [
            Noticed(describe_habit(habit, words), [*map(MatchMoment, book.matches_with(habit))])
            for habit in (book.habits() if book.is_on else ())
        ]
        sources = {s.match for each in self.lessons.values() for x in each for s in x.sources}
        sources.update(*(chapter.idea.matches for chapter in self.story))
        sources.update(source.match for each in self.noticed for source in each.sources)
        paths = Library(store.data_folder).folder.glob("*.jsonl")
        self.replays = {path.stem: path for path in paths if path.stem in sources}
        """The source matches that are still in the library."""
        self.habits = book.describe(words)
        self.habits_are_on, self.matches_remembered = book.is_on, book.matches
        self.models_write_lessons = store.asks_models.read()


T = TypeVar("T")


class AcademySession(QObject):
    """Reads and changes the store for one screen, and says when there is something new to show."""

    read = Signal()
    replay_wanted = Signal(Path, int)
    page_wanted = Signal(str)

    def __init__(self, screen: QWidget, learning: LearningController) -> None:
        super().__init__(screen)
        self.screen = screen
        self.learning = learning
        self.context = learning.context
        self.words = learning.context.words
        self.snapshot: StoreSnapshot | None = None

    def refresh(self) -> None:
        async def reread() -> None:
            self.snapshot = await self.learning.with_store(partial(StoreSnapshot, self.words))
            self.read.emit()

        self.context.spawn(reread(), owner=self)

    def refresh_after(self, work: asyncio.Future[T]) -> None:
        """However it ends. Whoever started it tells of a failure."""

        async def wait() -> None:
            await asyncio.gather(asyncio.shield(work), return_exceptions=True)
            self.refresh()

        self.context.spawn(wait(), owner=self)

    def do(
        self,
        work: Callable[[Store], T],
        then: Callable[[T], str] | None = None,
        *,
        alone: bool = False,
    ) -> None:
        """`then` words the result for the user. A failure is told even if the screen has gone.

        Work done `alone` waits for training to stop, which would write over what it did.
        """

        async def run() -> None:
            if alone:
                await learning.stop_all_training()
            result = await learning.with_store(work)
            if then:
                context.notice.emit(then(result))

        context, learning = self.context, self.learning
        self.refresh_after(context.spawn(run()))


class AcademyPage(QWidget):
    """One page. It is built when first wanted, and shown each new snapshot."""

    name: ClassVar[str]
    """Its table in the catalogue."""
    icon: ClassVar[str]

    def __init__(self, session: AcademySession) -> None:
        super().__init__()
        self.session = session
        self.words = session.words

    def redraw(self) -> None:
        if self.session.snapshot:
            self.present(self.session.snapshot)

    def present(self, snapshot: StoreSnapshot) -> None:
        """Show what the store holds, if the page depends on it."""

    def confirm(self, key: str, then: Callable[[], object], **values: object) -> None:
        Confirmation(self.session.screen, self.words, key, then, "danger", **values).open()


class ListPage(AcademyPage):
    """A page with a list that scrolls from the keyboard, and builds its rows a few at a time."""

    batch = 12

    def __init__(self, session: AcademySession) -> None:
        super().__init__(session)
        self.list = named(Scroller(), self.words(f"academy.{self.name}.title"))
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._limit = self.batch

    def show_rows(
        self, rows: Sequence[Callable[[], QWidget]], if_empty: str = "", icon: str = ""
    ) -> None:
        shown = [row() for row in rows[: self._limit]]
        shown = shown or [empty_state(self, icon or self.icon, if_empty)]
        if (rest := len(rows) - self._limit) > 0:
            shown.append(Button(self.words("academy.more", count=rest), self._show_more))
            shown[-1].setObjectName("more")
        had_focus = self._has_focus_in_list()
        self.list.refill(framed(column(*shown, None), margin=(0, 0, 4, 0)))
        if had_focus and not self._has_focus_in_list():
            self.list.setFocus()

    def start_over(self, *_: object) -> None:
        """Another list has been chosen, so it is drawn from its top."""
        self._limit = self.batch
        self.list.verticalScrollBar().setValue(0)
        self.redraw()

    def _show_more(self) -> None:
        self._limit += self.batch
        self.redraw()

    def _has_focus_in_list(self) -> bool:
        return self.list.isAncestorOf(self.window().focusWidget() or self.window())
