"""The Academy's page of the person's habits, where they can be wiped or turned off."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moonhollow.learning.habits import HabitBook
from moonhollow_desktop import theme
from moonhollow_desktop.academy.page import AcademyPage, AcademySession, StoreSnapshot
from moonhollow_desktop.academy.parts import LazyList, tile
from moonhollow_desktop.widgets.basics import Button, column, prose, row
from moonhollow_desktop.widgets.emblems import emblem, empty_state
from moonhollow_desktop.widgets.fields import tick_box
from moonhollow_desktop.widgets.sheet import Confirmation


class HabitsPage(AcademyPage):
    name = "habits"
    icon = "eye"

    def __init__(self, session: AcademySession) -> None:
        super().__init__(session)
        words = self.words
        self.switch = tick_box(words("academy.habits.switch"))
        self.switch.clicked.connect(
            lambda on: session.do(lambda store: HabitBook(store).switch(on))
        )
        self.wipe = Button(words("academy.habits.wipe"), self._ask_to_wipe, "danger")
        self._list = LazyList(words("academy.habits.title"), words)
        self.setLayout(column(self._list, row(self.switch, None, self.wipe)))

    def present(self, snapshot: StoreSnapshot) -> None:
        standing, *habits = snapshot.habits
        self.switch.setChecked(snapshot.habits_are_on)
        self.wipe.setEnabled(snapshot.matches_remembered > 0)
        if habits:
            self._list.hold([partial(prose, standing), *(partial(self._row, h) for h in habits)])
        else:
            self._list.hold([partial(empty_state, self, self.icon, standing)])

    def _row(self, habit: str) -> QWidget:
        return tile(row(emblem(self, "eye", theme.VIOLET, 30), prose(habit), spacing=14))

    def _ask_to_wipe(self) -> None:
        told = self.words("academy.habits.wiped")
        wipe = partial(self.session.do, lambda store: HabitBook(store).wipe(), lambda _: told)
        Confirmation(self.session.screen, self.words, "academy.wipe", wipe).open()
