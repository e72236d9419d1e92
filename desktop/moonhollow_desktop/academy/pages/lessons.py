"""The Academy's page of each role's lessons."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon

from moonhollow.learning.store.lessons import PROMPT_LESSONS
from moonhollow.rules.boards import Role
from moonhollow_desktop import theme
from moonhollow_desktop.academy.lessons.card import LessonCard
from moonhollow_desktop.academy.lessons.editor import LessonEditor
from moonhollow_desktop.academy.page import AcademyPage, AcademySession, StoreSnapshot
from moonhollow_desktop.academy.parts import LazyList
from moonhollow_desktop.art.cards import ROLE_COLOURS
from moonhollow_desktop.art.icons import icon
from moonhollow_desktop.widgets.basics import Button, column, row
from moonhollow_desktop.widgets.emblems import vacancy
from moonhollow_desktop.widgets.fields import exclusive, tick_box
from moonhollow_desktop.widgets.flow_layout import FlowLayout


class LessonsPage(AcademyPage):
    name = "lessons"
    icon = "book"

    def __init__(self, session: AcademySession) -> None:
        super().__init__(session)
        words = self.words
        self._snapshot: StoreSnapshot | None = None
        self.roles = {role: Button("", kind="quiet") for role in Role}
        for role, button in self.roles.items():
            pixmap = icon(role, ROLE_COLOURS[role], 18, self.devicePixelRatioF())
            button.setIcon(QIcon(pixmap))
            button.setIconSize(QSize(18, 18))
            button.setFont(theme.body_font(13))
            button.setText(words(f"roles.{role}.name"))
        self._group = exclusive(self, list(self.roles.values()), self._turn)
        self._list = LazyList(words("academy.lessons.title"), words)
        self.models_write = tick_box(words("academy.lessons.models_write"))
        self.models_write.clicked.connect(
            lambda on: session.do(lambda store: store.asks_models.write(on))
        )
        add = Button(words("academy.lessons.add"), lambda: LessonEditor(session, self.role).open())
        roles = FlowLayout(*self.roles.values(), gap=2)
        self.setLayout(column(roles, self._list, row(self.models_write, None, add)))

    @property
    def role(self) -> Role:
        return list(Role)[self._group.checkedId()]

    def present(self, snapshot: StoreSnapshot) -> None:
        is_first, self._snapshot = self._snapshot is None, snapshot
        if is_first:
            self.roles[max(Role, key=lambda role: len(snapshot.lessons[role]))].setChecked(True)
        self.models_write.setChecked(snapshot.models_write_lessons)
        lessons = snapshot.lessons[self.role]
        read = [lesson for lesson in lessons if lesson.is_active][:PROMPT_LESSONS]
        cards = [partial(LessonCard, self.session, x, snapshot.replays, x in read) for x in lessons]
        empty = self.words("academy.lessons.empty", role=self.words(f"roles.{self.role}.name"))
        self._list.hold(cards or [partial(vacancy, self, self.role, empty)])

    def _turn(self) -> None:
        self._list.rewind()
        if self._snapshot:
            self.present(self._snapshot)
