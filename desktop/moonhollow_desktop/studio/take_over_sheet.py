"""The Take over sheet: choosing a seat and opponents, to fork a match from a moment."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from moonhollow.analysis.forks import ForkPoint
from moonhollow.learning.equipping import skills_for
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.seats import Seat
from moonhollow_desktop.context import Context
from moonhollow_desktop.studio.analysis import StudioAnalysis
from moonhollow_desktop.widgets.basics import Button, DropDown, Label, column, form, hint
from moonhollow_desktop.widgets.captions import shortened
from moonhollow_desktop.widgets.choices import generation_options, model_options
from moonhollow_desktop.widgets.sheet import Sheet

LONGEST_QUOTE = 160


class TakeOverSheet(Sheet):
    def __init__(
        self,
        screen: QWidget,
        context: Context,
        analysis: StudioAnalysis,
        point: ForkPoint,
        seat: Seat | None,
        play: Callable[[MatchRecord], None],
    ) -> None:
        words, narrator, timeline = analysis.words, analysis.narrator, analysis.timeline
        roles, living = timeline.roles, point.seats
        seats = [(s, f"{narrator.seat(s)} · {words(f'roles.{roles[s]}.name')}") for s in living]
        self.seat = DropDown(words("studio.take_over.seat"), seats)
        self.seat.choose(seat if seat and seat in living else living[0])
        self.opponents = DropDown[str | None](
            words("studio.take_over.against"),
            [
                (None, words("studio.take_over.as_then")),
                *generation_options(words, context.store),
                *model_options(words, context.settings),
            ],
        )

        def begin() -> None:
            learned = partial(skills_for, store=context.store)
            with context.reporting():
                play(point.fork(self.seat.value, self.opponents.value, learned))

        last = " ".join(narrator.tell(timeline.event(timeline.place_at(point.moment))).split())
        last = shortened(last, LONGEST_QUOTE)
        body = column(
            Label(words("studio.take_over.after", event=last), wrap=True),
            form(self.seat, self.opponents),
            hint(words("studio.take_over.promise")),
            spacing=12,
        )
        buttons = [
            Button(words("app.cancel")),
            Button(words("studio.take_over.go"), begin, "primary"),
        ]
        super().__init__(screen, words("studio.take_over.title"), body, buttons, 540)
