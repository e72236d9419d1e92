"""One sitting of a match: the driver, its players, the clock and the presenter, with no widgets."""

import asyncio

from moonhollow.match.clock import Clock
from moonhollow.match.live import InBackground, LiveMatch, TimeLimits
from moonhollow.match.models import Models
from moonhollow.match.night import Curtain
from moonhollow.match.seating import seat_players
from moonhollow.players.player import AsyncPlayer
from moonhollow.players.skills import Skills
from moonhollow.players.spec import PERSON, RANDOM, RECORDED
from moonhollow.records.entries import Marked
from moonhollow.records.recorder import Recorder
from moonhollow.rules.events import MatchEnded
from moonhollow.rules.seats import Seat
from moonhollow_desktop.context import Context, words_in
from moonhollow_desktop.table.model_desk import ModelDesk
from moonhollow_desktop.table.person import Person
from moonhollow_desktop.table.presenter import Presenter


class Session:
    def __init__(self, context: Context, recorder: Recorder) -> None:
        header, settings = recorder.header, context.settings
        self._recorder = recorder
        self.occupants = header.occupants
        self.person_seat = header.user_seat
        self.words = words_in(header.language)
        self.limits = TimeLimits(
            settings.nudge_seconds, settings.skip_seconds, settings.timed_turns
        )
        self.marks = {e.seat: e for e in recorder.entries if isinstance(e, Marked)}
        self.clock = Clock()
        self.person = Person()
        self.desk = ModelDesk(context, recorder, self.words)
        models = Models(recorder, self.desk, lambda: context.settings, context.executor)
        self.has_models = bool(models.seats)
        curtain = Curtain(recorder, self.clock, models.call_seconds)
        self.presenter = Presenter(recorder, self.words, self.clock, curtain, settings.pace)
        self.presenter.set_speed(settings.speed)
        players: dict[Seat, AsyncPlayer] = {
            seat: InBackground(player, context.executor)
            for seat, player in (seat_players(header) if recorder.game.pending else {}).items()
        }
        if header.user_seat:
            players[header.user_seat] = self.person
        self._match = LiveMatch(
            recorder,
            players,
            self.presenter,
            self.clock,
            self.limits,
            models,
            curtain,
            lambda: self.person.take_draft(),
        )

    async def run(self) -> MatchEnded:
        """Until the end of the match has been shown."""
        try:
            async with asyncio.TaskGroup() as group:
                match = group.create_task(self._match.run())
                group.create_task(self.presenter.run())
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        return match.result()

    @property
    def generation(self) -> int | None:
        """Of the opponents that learn, if they are all of one."""
        header = self._recorder.header
        learners = {each.player for each in header.occupants} - {PERSON, RANDOM, RECORDED}
        numbers = {header.skills.get(player, Skills()).generation for player in learners}
        return numbers.pop() if len(numbers) == 1 else None

    @property
    def may_self_destruct(self) -> bool:
        is_choosing = self.person.ask is not None and not self.person.ask.takes_speech
        at_a_break = self.presenter.is_up_to_date and not is_choosing
        return at_a_break and self._match.person_may_self_destruct

    def self_destruct(self) -> None:
        if self.may_self_destruct:
            self._match.self_destruct()
            self.presenter.advance()

    def mark(self, mark: Marked) -> None:
        self.marks[mark.seat] = mark
        self._recorder.note(mark)
