"""The puzzles screen: today's, the ladder and the person's own mistakes, and the record of them."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from enum import StrEnum, auto
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QWidget

from moonhollow.background import THINKING, in_background
from moonhollow.progress.file import QUEUE, Progress
from moonhollow.puzzles.mistakes import Mistake, recent_mistakes
from moonhollow.puzzles.record import Attempt, PuzzleRecord
from moonhollow.puzzles.sharing import result_to_share
from moonhollow.text.errors import InputError, explain
from moonhollow_desktop.context import Context, LatestTask
from moonhollow_desktop.puzzles.header import Header
from moonhollow_desktop.puzzles.offers import Offer, daily_offer, ladder_offer, mistake_offer
from moonhollow_desktop.puzzles.solving import Solving
from moonhollow_desktop.puzzles.stage import action
from moonhollow_desktop.puzzles.streak_bar import StreakBar
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import Button, column
from moonhollow_desktop.widgets.containers import card, empty
from moonhollow_desktop.widgets.emblems import empty_state
from moonhollow_desktop.widgets.fields import exclusive
from moonhollow_desktop.widgets.sheet import Confirmation


class Tab(StrEnum):
    DAILY = auto()
    LADDER = auto()
    MISTAKES = auto()


def local_now() -> datetime:
    return datetime.now().astimezone()


class PuzzleScreen(Backdrop):
    replay_wanted = Signal(object, int)
    """With the path of a mistake's match, and the count of events before the decision."""

    def __init__(
        self, context: Context, tab: Tab = Tab.DAILY, now: Callable[[], datetime] = local_now
    ) -> None:
        super().__init__(shade=0.5, dark_sky=True)
        self._context, self._now = context, now
        self._words = words = context.words
        self.record = PuzzleRecord()
        self.solving: Solving | None = None
        self._mistakes: list[Mistake] | None = None
        self._opening = LatestTask(context, self)
        self.tabs = {each: Button(words(f"puzzles.tab.{each}")) for each in Tab}
        tabs = list(Tab)
        exclusive(
            self, [*self.tabs.values()], lambda place: self._open(tabs[place]), tabs.index(tab)
        )
        self.streak = StreakBar(words)
        self._body = column()
        tools = (*self.tabs.values(), None, self.streak)
        top = self.title_bar(words, "puzzles.title", *tools, spacing=10)
        self.centre(column(top, self._body, spacing=6, grow=[0, 1]), 1640, 1040)
        self._open(tab)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self.solving and self.solving.take_key(event)):
            super().keyPressEvent(event)

    def _open(self, tab: Tab, place: int | None = None) -> None:
        """`place` is a rung, or the number of a mistake. None is the first that is still open."""
        self._show_message("hourglass", self._words("puzzles.making"))
        self._opening.start(self._load(tab, place))

    async def _load(self, tab: Tab, place: int | None) -> None:
        with self._context.reporting():  # Puzzles can be played even if nothing can be kept.
            stored = await in_background(self._context.progress.read, QUEUE)
            self.record = self.record.merged(stored.puzzles)
        now = self._now()
        self._keep(self.record.with_streak_kept(now.date(), now))
        if tab is Tab.DAILY:
            await self._show_daily()
        elif tab is Tab.LADDER:
            await self._show_rung(place or self.record.rung)
        else:
            await self._show_mistake(place)

    async def _show_daily(self) -> None:
        words = self._words
        offer = await in_background(partial(daily_offer, self._now().date(), words), THINKING)
        header = Header(words, words("puzzles.today"), lambda _: None)
        self._show_offer(offer, header, self._onward("to_ladder", self.tabs[Tab.LADDER].click))

    async def _show_rung(self, rung: int) -> None:
        words = self._words
        offer = await in_background(partial(ladder_offer, rung, words), THINKING)
        name = words("puzzles.rung", rung=rung)
        header = Header(words, name, lambda by: self._open(Tab.LADDER, rung + by))
        solving = self._show_offer(offer, header, self._onward("onward", header.on.click))

        def unlock(attempt: Attempt) -> None:
            header.allow(back=rung > 1, on=attempt.is_over)

        unlock(solving.attempt)
        solving.attempted.connect(unlock)

    async def _show_mistake(self, place: int | None) -> None:
        words = self._words
        if self._mistakes is None:
            self._mistakes = await in_background(partial(recent_mistakes, self._context.library))
        if not (mistakes := self._mistakes):
            self._show_message("book", words("puzzles.no_mistakes"))
            return
        is_over = [self.record.attempt(mistake.key).is_over for mistake in mistakes]
        number = place or (1 if all(is_over) else is_over.index(False) + 1)
        mistake, offer, problem = mistakes[number - 1], None, ""
        try:
            offer = await in_background(partial(mistake_offer, mistake, words), THINKING)
        except InputError as error:
            problem = explain(error, words)
        name = words("puzzles.mistake", number=number, count=len(mistakes))
        header = Header(words, name, lambda by: self._open(Tab.MISTAKES, number + by))
        header.allow(back=number > 1, on=number < len(mistakes))
        if offer is None:
            self._show_message("book", problem, header)
            return
        onward = self._onward("onward", header.on.click)
        onward.setEnabled(header.on.isEnabled())
        self._show_offer(offer, header, onward)
        replay = partial(self.replay_wanted.emit, mistake.path, mistake.moment)
        header.tell_origin(mistake, offer, replay)

    def _onward(self, key: str, go: Callable[[], object]) -> Button:
        return action(self._words, key, go, "primary")

    def _show_offer(self, offer: Offer, header: Header, onward: Button) -> Solving:
        header.describe(offer)
        solving = Solving(self._context, offer, self.record.attempt(offer.key), header, onward)
        solving.attempted.connect(partial(self._note, offer))
        solving.copy_wanted.connect(partial(self._copy, offer))
        solving.giving_up.connect(
            lambda: Confirmation(self, self._words, "puzzles.give_up", solving.reveal).open()
        )
        self._show(solving)
        self.solving = solving
        return solving

    def _show_message(self, icon: str, text: str, *above: QWidget) -> None:
        self._show(card(*above, None, empty_state(self, icon, text), None))

    def _show(self, body: QWidget) -> None:
        # Or the focus would pass from what is deleted to some button, which Enter would press.
        if not any(tab.hasFocus() for tab in self.tabs.values()):
            self.setFocus()
        self.solving = None
        empty(self._body)
        self._body.addWidget(body)
        body.show()

    def _note(self, offer: Offer, attempt: Attempt) -> None:
        record = self.record.with_attempt(offer.key, attempt)
        self._keep(record.with_streak_kept(offer.day, self._now()) if offer.day else record)

    def _keep(self, record: PuzzleRecord) -> None:
        if record != self.record:
            self.record = record
            save = partial(self._context.progress.add, Progress(puzzles=record))
            self._context.spawn(_to_the_end(in_background(save, QUEUE)))
        self.streak.follow(record, self._now())

    def _copy(self, offer: Offer) -> None:
        streak = self.record.today(self._now()).streak if offer.day else 0
        attempt, words = self.record.attempt(offer.key), self._words
        text = result_to_share(offer.shared_as, offer.puzzle.grade, attempt, streak, words)
        QGuiApplication.clipboard().setText(text)
        self._context.notice.emit(words("puzzles.stage.copied"))


async def _to_the_end(work: asyncio.Future[object]) -> None:
    """Closing the window cancels its tasks, which must not withdraw a save from its queue."""
    await asyncio.shield(work)
