"""The Academy: a rail of pages, with training beneath them."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from moonhollow.learning.store.evidence import TrialOutcome
from moonhollow_desktop import theme
from moonhollow_desktop.academy.data_pages import FilesPage, HabitsPage
from moonhollow_desktop.academy.learning_controller import LearningController
from moonhollow_desktop.academy.lessons_page import LessonsPage
from moonhollow_desktop.academy.page import AcademyPage, AcademySession, StoreSnapshot
from moonhollow_desktop.academy.parts import describe_under_way
from moonhollow_desktop.academy.progress_pages import (
    GenerationsPage,
    StrengthPage,
    TrialsPage,
)
from moonhollow_desktop.academy.story_page import StoryPage
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import Button, Label, column, heading, hint, named, row
from moonhollow_desktop.widgets.containers import framed
from moonhollow_desktop.widgets.controls import ProgressCard
from moonhollow_desktop.widgets.emblems import emblem, set_icon
from moonhollow_desktop.widgets.fields import DropDown, exclusive, remember

PAGES: tuple[type[AcademyPage], ...] = (
    StoryPage,
    StrengthPage,
    TrialsPage,
    LessonsPage,
    GenerationsPage,
    HabitsPage,
    FilesPage,
)
LENGTHS = (2_000, 10_000, 30_000, 100_000)
"""In games."""


class AcademyScreen(Backdrop):
    replay_wanted = Signal(Path, int)
    """With a match file, and how many of its events had happened."""

    def __init__(self, context: Context, learning: LearningController) -> None:
        super().__init__(shade=0.6, dark_sky=True)
        self._words = words = context.words
        self._session = session = AcademySession(self, learning)
        session.read.connect(self._take)
        session.replay_wanted.connect(self.replay_wanted)
        session.page_wanted.connect(self.show_page)
        self._pages: dict[int, AcademyPage] = {}
        self._stack = QStackedWidget()
        self._title, self._lead = heading("", 22), hint()
        self.training = TrainingBar(session)
        top = column(self._title, self._lead, spacing=2)
        sheet = framed(column(top, self._stack, spacing=14), "card", 16)
        main = column(sheet, self.training, spacing=10, grow=[1])
        self.centre(row(self._rail(), main, spacing=10, grow=[0, 1]), 1240, 860)
        self.setAccessibleName(words("academy.title"))
        self._turn(0)
        session.refresh()

    @property
    def page(self) -> AcademyPage:
        return self._pages[self._tabs.checkedId()]

    @property
    def snapshot(self) -> StoreSnapshot | None:
        return self._session.snapshot

    def show_page(self, name: str) -> None:
        self._tabs.button([page.name for page in PAGES].index(name)).setChecked(True)

    def _rail(self) -> QWidget:
        words = self._words
        tabs = []
        for page in PAGES:
            name = words(f"academy.{page.name}.tab")
            tabs.append(tab := named(Button(f" {name}", kind="quiet", pixels=15), name))
            set_icon(tab, page.icon, theme.GOLD, 22)
            tab.setStyleSheet("QPushButton { text-align: left; padding: 8px 10px; }")
        self._tabs = exclusive(self, tabs, self._turn)
        crest = emblem(self, "book", theme.GOLD, 52)
        title = heading(words("academy.title"), 26, centred=True)
        self._standing = Label("", theme.MUTED, 13, centred=True)
        top = column(row(None, crest, None), title, self._standing, spacing=0)
        back = Button(words("app.back"), self.back.emit)
        return framed(column(top, column(*tabs, spacing=2), None, back, spacing=14), "card", 12)

    def _turn(self, place: int) -> None:
        """A page is built when it is first wanted."""
        if place not in self._pages:
            self._pages[place] = PAGES[place](self._session)
            self._stack.addWidget(self._pages[place])
        page = self._pages[place]
        self._title.setText(self._words(f"academy.{page.name}.title"))
        self._lead.setText(self._words(f"academy.{page.name}.lead"))
        self._stack.setCurrentWidget(page)
        page.redraw()

    def _take(self) -> None:
        number = self.snapshot and self.snapshot.current.number
        self._standing.setText(self._words("learning.cli.generation", number=number))
        self.page.redraw()


class TrainingBar(ProgressCard):
    """The foot of the Academy: the Train button, and whatever learning is going on."""

    def __init__(self, session: AcademySession) -> None:
        self._session, self._learning = session, session.learning
        self._words = words = session.words
        lengths = [(games, words("academy.train.games", games=games)) for games in LENGTHS]
        self.games = DropDown(words("academy.train.length"), lengths)
        self.games.choose(LENGTHS[1])
        remember(session.context, "training", {"games": self.games})
        self.button = Button("", self._start_or_stop, "primary")
        self.button.setMinimumWidth(110)
        super().__init__(words("academy.train.progress"), self.games, self.button, spacing=12)
        self._milestone = self._reached()
        self._learning.changed.connect(self._refresh)
        self._refresh()

    def _start_or_stop(self) -> None:
        if self._learning.is_training:
            self._learning.stop_training()
        else:
            self._learning.train(self.games.value)

    def _refresh(self) -> None:
        is_training = self._learning.is_training
        self.button.setText(self._words(f"academy.train.{'stop' if is_training else 'start'}"))
        self.games.setVisible(not is_training)
        self.tell(*self._state())
        if (reached := self._reached()) != self._milestone:
            self._milestone = reached
            self._session.refresh()

    def _state(self) -> tuple[str, str, float | None]:
        words, learning = self._words, self._learning
        if learning.training and learning.is_training:
            report, budget = learning.training.report, learning.training.games
            status = words("academy.train.running", games=report.games, budget=budget)
            doing = describe_under_way(report.stage, words) if report.stage else ""
            return status, doing or words("academy.train.waiting"), report.games / budget
        if job := learning.busy_with:
            return words("academy.train.learning"), job.describe(words), job.progress
        if (earned := learning.earned) and not earned.finished.done():
            key = "paused" if earned.report.is_paused else "training"
            doing = words(f"academy.job.{key}", games=earned.report.games)
            return words("academy.train.learning"), doing, earned.progress
        if learning.training:
            report = learning.training.report
            counts = {o.value: sum(t.outcome is o for t in report.trials) for o in TrialOutcome}
            status = words("academy.train.over", games=report.games)
            return status, words("academy.train.outcomes", **counts), None
        return words("academy.train.idle"), words("academy.train.idle_hint"), None

    def _reached(self) -> object:
        """It changes when the store has something new to show."""
        learning, job = self._learning, self._learning.busy_with
        reports = [run.report for run in (learning.training, learning.earned) if run]
        stages = [(len(r.trials), r.stage and (r.stage.side, r.stage.step.kind)) for r in reports]
        return stages, learning.is_training, job and (job.phase, len(job.remarks))
