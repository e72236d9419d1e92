"""The Academy: a rail of pages, with training beneath them."""

from pathlib import Path

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QStackedWidget, QWidget

from moonhollow_desktop import theme
from moonhollow_desktop.academy.learning_controller import LearningController
from moonhollow_desktop.academy.page import AcademyPage, AcademySession, StoreSnapshot
from moonhollow_desktop.academy.pages.files import FilesPage
from moonhollow_desktop.academy.pages.generations import GenerationsPage
from moonhollow_desktop.academy.pages.habits import HabitsPage
from moonhollow_desktop.academy.pages.lessons import LessonsPage
from moonhollow_desktop.academy.pages.strength import StrengthPage
from moonhollow_desktop.academy.pages.tactics import TacticsPage
from moonhollow_desktop.academy.pages.trials import TrialsPage
from moonhollow_desktop.academy.training_bar import TrainingBar
from moonhollow_desktop.art.icons import icon
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import Button, Label, column, framed, heading, hint, row
from moonhollow_desktop.widgets.emblems import emblem
from moonhollow_desktop.widgets.fields import exclusive

PAGES: tuple[type[AcademyPage], ...] = (
    StrengthPage,
    TacticsPage,
    TrialsPage,
    LessonsPage,
    GenerationsPage,
    HabitsPage,
    FilesPage,
)


class AcademyScreen(Backdrop):
    replay_wanted = Signal(Path, int)
    """With a match file, and how many of its events had happened."""

    def __init__(
        self, context: Context, learning: LearningController, page: str = "strength"
    ) -> None:
        super().__init__(shade=0.6, dark_sky=True)
        self._words = words = context.words
        self.snapshot: StoreSnapshot | None = None
        self._session = session = AcademySession(self, learning)
        session.read.connect(self._take)
        session.replay_wanted.connect(self.replay_wanted)
        self._pages: dict[int, AcademyPage] = {}
        self._stack = QStackedWidget()
        self._title, self._lead = heading("", 22), hint()
        self.training = TrainingBar(session)
        top = column(self._title, self._lead, spacing=2)
        sheet = framed(column(top, self._stack, spacing=14), "card", 16)
        main = column(sheet, self.training, spacing=10, grow=[1])
        self.centre(row(self._rail(), main, spacing=10, grow=[0, 1]), 1240, 860)
        self.setAccessibleName(words("academy.title"))
        self.show_page(page)
        self._turn()
        session.refresh()

    @property
    def page(self) -> AcademyPage:
        return self._pages[self._tabs.checkedId()]

    def show_page(self, name: str) -> None:
        self._tabs.button([page.name for page in PAGES].index(name)).setChecked(True)

    def _rail(self) -> QWidget:
        words = self._words
        tabs = [Button(f" {words(f'academy.{page.name}.tab')}", kind="quiet") for page in PAGES]
        for tab, page in zip(tabs, PAGES, strict=True):
            tab.setAccessibleName(tab.text().strip())
            tab.setFont(theme.body_font(15))
            tab.setIcon(QIcon(icon(page.icon, theme.GOLD, 22, self.devicePixelRatioF())))
            tab.setIconSize(QSize(22, 22))
            tab.setStyleSheet("QPushButton { text-align: left; padding: 8px 10px; }")
        self._tabs = exclusive(self, tabs, self._turn)
        crest = emblem(self, "book", theme.GOLD, 52)
        title = Label(words("academy.title"), theme.GOLD, theme.title_font(26), centred=True)
        self._standing = Label("", theme.MUTED, theme.body_font(13), centred=True)
        top = column(row(None, crest, None), title, self._standing, spacing=0)
        back = Button(words("app.back"), self.back.emit)
        return framed(column(top, column(*tabs, spacing=2), None, back, spacing=14), "card", 12)

    def _turn(self) -> None:
        """A page is built when it is first wanted."""
        place = self._tabs.checkedId()
        if place not in self._pages:
            self._pages[place] = PAGES[place](self._session)
            self._stack.addWidget(self._pages[place])
        page = self._pages[place]
        self._title.setText(self._words(f"academy.{page.name}.title"))
        self._lead.setText(self._words(f"academy.{page.name}.lead"))
        self._stack.setCurrentWidget(page)
        if self.snapshot:
            page.present(self.snapshot)

    def _take(self, snapshot: StoreSnapshot) -> None:
        if snapshot != self.snapshot:
            self.snapshot = snapshot
            number = snapshot.current.number
            self._standing.setText(self._words("learning.cli.generation", number=number))
        self.page.present(snapshot)
