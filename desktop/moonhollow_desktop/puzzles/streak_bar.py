"""The streak, and which of this week's puzzles are solved."""

from datetime import date, datetime, timedelta
from functools import partial

from PySide6.QtWidgets import QLayout

from moonhollow.puzzles.record import PuzzleRecord, daily_key
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.widgets.basics import Label, named, row, set_tip
from moonhollow_desktop.widgets.containers import Panel, Slot
from moonhollow_desktop.widgets.controls import Chip
from moonhollow_desktop.widgets.emblems import emblem


class StreakBar(Panel):
    def __init__(self, words: Words) -> None:
        super().__init__()
        self._words = words
        self._week = Slot()
        self.length = Label(colour=theme.GOLD, bold=True)
        self.hold(row(self._week, emblem(self, "moon", theme.GOLD, 18), self.length))

    def follow(self, record: PuzzleRecord, now: datetime) -> None:
        self.length.say(self._words("puzzles.streak", days=record.today(now).streak))
        self._week.draw((now.date(), record.streak), partial(self._days, record, now.date()))

    def _days(self, record: PuzzleRecord, today: date) -> QLayout:
        """A solved day is filled in, and any other is an outline."""
        chips = []
        for place, name in enumerate(self._words.templates("puzzles.weekdays")):
            day = today + timedelta(days=place - today.weekday())
            is_solved = record.attempt(daily_key(day)).is_solved
            told = self._words("puzzles.day_solved" if is_solved else "puzzles.day_open", date=day)
            colour = theme.GOLD if is_solved else theme.INK if day == today else theme.FAINT
            chips.append(named(Chip(name, colour, pixels=11, is_offer=not is_solved), told))
            set_tip(chips[-1], told)
        return row(*chips, spacing=3)
