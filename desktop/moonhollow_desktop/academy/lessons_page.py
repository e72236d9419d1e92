"""The Academy's page of each role's lessons, with a lesson's card and its editor."""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import partial
from pathlib import Path
from zlib import crc32

from moonhollow.learning.lessons.editing import add_lesson, delete_lesson, edit_lesson, set_disabled
from moonhollow.learning.lessons.text_checks import tidy
from moonhollow.learning.reports.wording import describe_evidence
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import MatchMoment
from moonhollow.learning.store.lessons import (
    MAX_LESSON_LENGTH,
    Lesson,
    LessonOrigin,
    LessonStatus,
    read_by_models,
)
from moonhollow.players.spec import BOT
from moonhollow.rules.boards import Role
from moonhollow.showing.captions import capitalised, role_options
from moonhollow.showing.emblems import ROLE_COLOURS
from moonhollow_desktop import theme
from moonhollow_desktop.academy.lesson_trial import TrialSheet
from moonhollow_desktop.academy.page import AcademySession, ListPage, StoreSnapshot
from moonhollow_desktop.widgets.basics import Button, Label, column, hint, literal, prose, row
from moonhollow_desktop.widgets.containers import FlowLayout, Panel
from moonhollow_desktop.widgets.controls import Chip, PopUp
from moonhollow_desktop.widgets.emblems import set_icon
from moonhollow_desktop.widgets.fields import TextBox, exclusive, keep_text, tick_box
from moonhollow_desktop.widgets.sheet import Confirmation, Sheet

_STATUS_COLOURS = {
    LessonStatus.UNTESTED: theme.BLUE,
    LessonStatus.PASSED: theme.GREEN,
    LessonStatus.REJECTED: theme.RED,
    LessonStatus.RETIRED: theme.MUTED,
}


class LessonsPage(ListPage):
    name = "lessons"
    icon = "book"

    def __init__(self, session: AcademySession) -> None:
        super().__init__(session)
        words = self.words
        self._has_presented = False
        self.roles = {r: Button(name, None, "quiet", pixels=13) for r, name in role_options(words)}
        for role, button in self.roles.items():
            set_icon(button, role, ROLE_COLOURS[role], 18)
        self._group = exclusive(self, list(self.roles.values()), self.start_over)
        self.models_write = tick_box(words("academy.lessons.models_write"))
        self.models_write.clicked.connect(
            lambda on: session.do(lambda store: store.asks_models.write(on))
        )
        add = Button(words("academy.lessons.add"), lambda: LessonEditor(session, self.role).open())
        roles = FlowLayout(*self.roles.values(), gap=2)
        self.setLayout(column(roles, self.list, row(self.models_write, None, add)))

    @property
    def role(self) -> Role:
        return list(Role)[self._group.checkedId()]

    def present(self, snapshot: StoreSnapshot) -> None:
        if not self._has_presented:
            self._has_presented = True
            self.roles[max(Role, key=lambda role: len(snapshot.lessons[role]))].setChecked(True)
        self.models_write.setChecked(snapshot.models_write_lessons)
        lessons = snapshot.lessons[self.role]
        read = read_by_models(lessons)
        cards = [partial(LessonCard, self.session, x, snapshot.replays, x in read) for x in lessons]
        empty = self.words("academy.lessons.empty", role=self.words(f"roles.{self.role}.name"))
        self.show_rows(cards, empty, icon=self.role)


class LessonCard(Panel):
    """A lesson, why it is believed, and what can be done with it."""

    def __init__(
        self, session: AcademySession, lesson: Lesson, replays: Mapping[str, Path], is_read: bool
    ) -> None:
        """`is_read` says that it is among the few that models get."""
        super().__init__()
        self._session, self._replays, self.lesson = session, replays, lesson
        self._words = words = session.words
        self._text = lesson.text_in(words.language)
        self._sources = [s for s in reversed(lesson.sources) if s.match in replays]
        chips = [Chip(words(f"learning.status.{lesson.status}"), _STATUS_COLOURS[lesson.status])]
        if is_read:
            chips.append(Chip(words("academy.lesson.read"), theme.GOLD))
        self.switch = tick_box(
            words("academy.lesson.on"), is_ticked=not lesson.disabled, name=f"{lesson.id}/on"
        )
        self.switch.setFont(theme.body_font(13))
        self.switch.setAccessibleDescription(self._text)
        self.switch.clicked.connect(self._switch)
        acts = [self._act("replay", self._replay)] if self._sources else []
        acts.append(self._act("edit", lambda: LessonEditor(session, lesson.role, lesson).open()))
        acts.append(self._act("test", lambda: TrialSheet(session, lesson).open()))
        if lesson.origin is LessonOrigin.USER:
            acts.append(self._act("delete", self._ask_to_delete))
        self._first_act = acts[0]
        layout = column(
            prose(self._text, theme.INK if lesson.is_active else theme.MUTED, 15),
            prose(self._standing(), theme.MUTED, 12),
            row(self.switch, *chips, None, row(*acts, spacing=0), spacing=6),
            spacing=4,
        )
        self.hold(layout, "tile", (14, 10, 8, 8))

    def _standing(self) -> str:
        words, lesson = self._words, self.lesson
        parts = [words(f"learning.origin.{lesson.origin}")]
        if evidence := lesson.evidence:
            key = f"academy.lesson.{'tried_by_bots' if evidence.player == BOT else 'tried'}"
            told = describe_evidence(evidence, words)
            parts.append(words(key, trial=evidence.trial, player=evidence.player, evidence=told))
        if lesson.helpful or lesson.harmful:
            votes = {"helpful": lesson.helpful, "harmful": lesson.harmful}
            parts.append(words("academy.lesson.votes", **votes))
        if lesson.sources and not self._sources:
            parts.append(words("academy.lesson.source_gone"))
        elif not lesson.sources and lesson.origin is LessonOrigin.TRAINING:
            parts.append(words("academy.lesson.source_trained"))
        return capitalised(" · ".join(parts))

    def _act(self, key: str, act: Callable[[], object]) -> Button:
        button = Button(self._words(f"academy.lesson.{key}"), act, "quiet", pixels=13)
        button.setObjectName(f"{self.lesson.id}/{key}")
        button.setAccessibleDescription(self._text)
        return button

    def _switch(self, on: bool) -> None:
        lesson = self.lesson
        self._session.do(lambda store: set_disabled(store, lesson.role, lesson.id, not on))

    def _replay(self) -> None:
        if len(self._sources) == 1:
            self._watch(self._sources[0])
            return
        menu = PopUp(self)
        for source in self._sources:
            menu.addAction(literal(_title(source.match)), partial(self._watch, source))
        menu.setActiveAction(menu.actions()[0])
        menu.open_above(self._first_act)

    def _watch(self, source: MatchMoment) -> None:
        self._session.replay_wanted.emit(self._replays[source.match], source.event or 0)

    def _ask_to_delete(self) -> None:
        session, lesson = self._session, self.lesson
        delete = partial(session.do, lambda store: delete_lesson(store, lesson.role, lesson.id))
        Confirmation(session.screen, self._words, "academy.delete", delete, text=self._text).open()


def _title(match: str) -> str:
    """A match played here is named after the moment that it began."""
    try:
        return f"{datetime.strptime(match[:15], '%Y%m%d-%H%M%S'):%Y-%m-%d %H:%M}"
    except ValueError:
        return match


class LessonEditor(Sheet):
    """Writes or rewords a lesson. The sheet stays until the words are safely stored."""

    holds_typing = True

    def __init__(self, session: AcademySession, role: Role, lesson: Lesson | None = None) -> None:
        words, key = session.words, f"academy.editor.{'edit' if lesson else 'add'}"
        title = words(f"{key}.title", role=words(f"roles.{role}.name"))
        name = crc32(lesson.id.encode()) if lesson else "new"  # An id may be no name for a file.
        stored = lesson.text_in(words.language) if lesson else ""
        self.box = box = TextBox(title, words("academy.editor.example"))
        box.setFixedHeight(150)
        self._kept = kept = keep_text(session.context, f"lesson-{role}-{name}", box, stored)
        self.problem, self._length = prose("", theme.RED, 13), Label("", theme.MUTED, 12)
        save = Button(words("app.save"), kind="primary")
        body = column(hint(words(f"{key}.hint")), box, row(self.problem, self._length, grow=[1]))
        # Cancel puts a stored lesson's words back. A new lesson's are kept for next time.
        cancel = Button(words("app.cancel"), (lambda: kept.keep(None)) if lesson else None)
        super().__init__(session.screen, title, body, [cancel, save], 620)
        self.first_focus = box
        self._session, self._role, self._lesson = session, role, lesson
        save.clicked.disconnect(self.dismiss)
        save.clicked.connect(lambda: session.context.spawn(self._save(), owner=self))
        box.textChanged.connect(self._count)
        self._count()

    def _count(self) -> None:
        length = len(tidy(self.box.toPlainText()))
        colour = theme.RED if length > MAX_LESSON_LENGTH else theme.MUTED
        self._length.say(f"{length} / {MAX_LESSON_LENGTH}", colour)
        self.problem.clear()

    async def _save(self) -> None:
        session, role, lesson = self._session, self._role, self._lesson
        text = self.box.toPlainText()

        def write(store: Store) -> Lesson:
            if lesson:
                return edit_lesson(store, role, lesson.id, text, session.words.language)
            return add_lesson(store, role, text, session.words.language)

        with self.problem.showing_errors(session.words):
            await session.learning.with_store(write)
            self._kept.keep(None)
            session.refresh()
            self.dismiss()
