"""What an evening or a practice asks of the person, and the coach's verdict on a practice."""

from collections.abc import Sequence
from enum import StrEnum, auto
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from moonhollow.background import THINKING
from moonhollow.journey.evenings import evening_of
from moonhollow.progress.par import Compared
from moonhollow.progress.practice import topic_practised, verdict_on
from moonhollow.progress.scoring import Point
from moonhollow.progress.wording import my_choice
from moonhollow.records.entries import Answered, Source
from moonhollow.showing.captions import capitalised
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.table.client import TableClient
from moonhollow_desktop.table.sheets import SheetHolder
from moonhollow_desktop.widgets.basics import Button, ButtonKind, Part, column, hint, prose, row
from moonhollow_desktop.widgets.containers import note
from moonhollow_desktop.widgets.controls import Link
from moonhollow_desktop.widgets.judgements import par_chip, par_lines
from moonhollow_desktop.widgets.sheet import Sheet
from moonhollow_desktop.widgets.stars import goal_lines, numbered_title

WIDTH = 680


class WayOut(StrEnum):
    """Of a practice."""

    DONE = auto()
    ANSWER = auto()
    ANOTHER = auto()


class Brief(QWidget):
    """One line beside the table, which opens the rest."""

    practice_left = Signal(object)
    """With the `WayOut`."""

    def __init__(self, context: Context, client: TableClient, sheets: SheetHolder) -> None:
        super().__init__()
        self._context, self._client, self._sheets = context, client, sheets
        self._words = words = client.words
        self._evening, self._topic = evening_of(client.header), topic_practised(client.header)
        self._is_unplayed = not any(
            isinstance(e, Answered) and e.seat == client.seat and e.source is not Source.STAND_IN
            for e in client.record.entries
        )
        if evening := self._evening:
            self._title = numbered_title(evening, words)
            line = words("evenings.task", goal=words(f"journey.goal.{evening.goals[0].__name__}"))
        else:
            topic = words(f"progress.topic.{self._topic}.name") if self._topic else ""
            self._title = line = words("record.practice.title", topic=topic)
        self.link = Link(f"{line} ›", self.open, theme.GOLD, 13)
        self.setLayout(column(self.link))
        self.setContentsMargins(0, 8, 0, 0)
        client.released.connect(self._coach)

    @staticmethod
    def is_due(client: TableClient) -> bool:
        return bool(evening_of(client.header) or topic_practised(client.header))

    def begin(self) -> None:
        """Whoever sits down in the middle of a match is first told how things stand."""
        if self._is_unplayed and self._is_from_a_position:
            self.open()

    def open(self) -> None:
        words, shown = self._words, self._client.shown
        parts: list[Part] = []
        if self._is_from_a_position and shown.role:
            a_role = words(f"roles.{shown.role}.a_name")
            parts.append(prose(words("evenings.so_far", a_role=a_role, seat=shown.seat), pixels=15))
        if evening := self._evening:
            parts.append(note(prose(evening.told("advice", words))))
            parts.append(goal_lines(evening, [False] * len(evening.goals), words))
        else:
            parts.append(note(prose(words(f"progress.topic.{self._topic}.task"))))
            parts.append(hint(words("record.practice.unrated")))
        self._show(self._title, parts, [Button(words("evenings.go_on"), kind="primary")])

    @property
    def _is_from_a_position(self) -> bool:
        start = self._client.header.evening
        return start is not None and start.event > 0

    def _coach(self) -> None:
        """The match waits until the verdict is up."""
        if self._topic and self._is_unplayed:
            self._is_unplayed = False
            self._client.hold_stage("coach", True)
            work = partial(verdict_on, self._client.record)
            self._context.run_blocking(work, self._give_verdict, self, THINKING)

    def _give_verdict(self, verdict: Sequence[Compared]) -> None:
        words = self._words
        parts: list[Part] = []
        for each in [each for each in verdict if each.score.lead or self._is_the_task(each)][:3]:
            choice = prose(capitalised(my_choice(each, words)), bold=True)
            parts.append(
                note(row(par_chip(each, words), choice, grow=[0, 1]), *par_lines(each, words))
            )

        def leave(way: WayOut, kind: ButtonKind = "plain") -> Button:
            return Button(
                words(f"record.practice.{way}"), partial(self.practice_left.emit, way), kind
            )

        play_on = Button(words("record.practice.play_on"))
        buttons = [
            leave(WayOut.DONE),
            leave(WayOut.ANSWER),
            play_on,
            leave(WayOut.ANOTHER, "primary"),
        ]
        self._show(
            words("record.practice.verdict"),
            parts or [hint(words("record.practice.nothing"))],
            buttons,
        )
        self._client.hold_stage("coach", False)

    def _is_the_task(self, compared: Compared) -> bool:
        return compared.topic is self._topic and compared.point is not Point.CALL

    def _show(self, title: str, parts: Sequence[Part], buttons: list[Button]) -> None:
        body = column(*parts, spacing=10)
        self._sheets.open(Sheet(self._sheets.screen, title, body, buttons, WIDTH))
