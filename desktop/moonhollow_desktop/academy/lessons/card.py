"""A lesson's card in the Academy: its words, why it is believed, and its buttons."""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFrame, QMenu

from moonhollow.learning.lessons.editing import delete_lesson, set_disabled
from moonhollow.learning.reports.wording import describe_evidence
from moonhollow.learning.store.evidence import Source
from moonhollow.learning.store.lessons import Lesson, LessonOrigin, LessonStatus
from moonhollow.players.spec import BOT
from moonhollow_desktop import theme
from moonhollow_desktop.academy.lessons.editor import LessonEditor
from moonhollow_desktop.academy.lessons.trial_sheet import TrialSheet
from moonhollow_desktop.academy.page import AcademySession
from moonhollow_desktop.widgets.basics import Button, column, literal, pop_up, prose, row
from moonhollow_desktop.widgets.captions import capitalised
from moonhollow_desktop.widgets.chips import Chip
from moonhollow_desktop.widgets.fields import tick_box
from moonhollow_desktop.widgets.sheet import Confirmation

_STATUS_COLOURS = {
    LessonStatus.UNTESTED: theme.BLUE,
    LessonStatus.PASSED: theme.GREEN,
    LessonStatus.REJECTED: theme.RED,
    LessonStatus.RETIRED: theme.MUTED,
}


class LessonCard(QFrame):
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
        layout.setContentsMargins(14, 10, 8, 8)
        self.setLayout(layout)
        self.setProperty("kind", "tile")

    def _standing(self) -> str:
        words, lesson = self._words, self.lesson
        parts = [words(f"learning.origin.{lesson.origin}")]
        if evidence := lesson.evidence:
            key = (
                "academy.lesson.tried_by_bots" if evidence.player == BOT else "academy.lesson.tried"
            )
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
        button = Button(self._words(f"academy.lesson.{key}"), act, "quiet")
        button.setObjectName(f"{self.lesson.id}/{key}")
        button.setFont(theme.body_font(13))
        button.setAccessibleDescription(self._text)
        return button

    def _switch(self, on: bool) -> None:
        lesson = self.lesson
        self._session.do(lambda store: set_disabled(store, lesson.role, lesson.id, not on))

    def _replay(self) -> None:
        if len(self._sources) == 1:
            self._watch(self._sources[0])
            return
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        for source in self._sources:
            menu.addAction(literal(_title(source.match)), partial(self._watch, source))
        menu.setActiveAction(menu.actions()[0])
        pop_up(menu, self._first_act)

    def _watch(self, source: Source) -> None:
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
