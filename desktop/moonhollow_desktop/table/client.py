"""The window as a feed's client: it runs the match, and turns the feed's items into signals."""

from PySide6.QtCore import QObject, Signal

from moonhollow.background import THINKING
from moonhollow.match import feed as fed
from moonhollow.match.clock import TimeLimits
from moonhollow.match.models import Models
from moonhollow.match.session import MatchSession
from moonhollow.players.skills import Skills
from moonhollow.players.spec import PERSON, RANDOM, RECORDED
from moonhollow.records.entries import Marked, MatchRecord
from moonhollow.records.recorder import Recorder
from moonhollow.rules.answers import Answer, Move
from moonhollow.rules.asks import HAND_KINDS, Ask
from moonhollow.rules.events import Decided, MatchEnded
from moonhollow.showing.shown import ShownSoFar
from moonhollow_desktop.context import Context, words_in
from moonhollow_desktop.table.agents import AgentSeats
from moonhollow_desktop.table.models import TableModels
from moonhollow_desktop.widgets.choices import levels_label


class TableClient(QObject):
    added = Signal(object)
    """An event has joined `shown`, other than a hand on the open floor."""
    staged = Signal(object)
    """An event has the stage, until its time is up or the feed is advanced."""
    waiting_changed = Signal(bool)
    viewpoint_changed = Signal()
    went_out = Signal()
    asked = Signal(object)
    reminded = Signal()
    time_up = Signal()
    released = Signal()

    shown: ShownSoFar

    def __init__(self, context: Context, recorder: Recorder, name: str) -> None:
        """`name` is the match's, in the library."""
        super().__init__()
        settings = context.settings
        self._recorder = recorder
        self._holds: set[str] = set()
        self.header = header = recorder.header
        self.seat = header.user_seat
        self.words = words_in(header.language)
        self.marks = {e.seat: e for e in recorder.entries if isinstance(e, Marked)}
        self.models = TableModels(context, recorder, self.words)
        self.limits = TimeLimits(
            settings.nudge_seconds, settings.skip_seconds, settings.timed_turns
        )
        models = Models(recorder, self.models, lambda: context.settings, THINKING)
        self._session = MatchSession(recorder, limits=self.limits, models=models, queue=THINKING)
        self.clock = self._session.clock
        self.agents = AgentSeats(context, self._session, name)
        self.has_slow_seats = bool(models.seats or models.voices.seats or self.agents.tokens)
        self.feed = self._session.open_feed(self.seat, self._take, settings.pace)
        self.feed.set_speed(settings.speed)

    async def run(self) -> MatchEnded:
        """Until the end of the match has been shown."""
        async with self.agents.open():
            return await self._session.run()

    @property
    def record(self) -> MatchRecord:
        """It holds every secret, so only what has been shown may be taken from it."""
        return self._recorder.record

    @property
    def generation(self) -> int | None:
        """Of the opponents that learn, if they are all of one."""
        header, unlearning = self.header, {PERSON, RANDOM, RECORDED}
        learners = {o.player for o in header.occupants if not o.spec.level} - unlearning
        numbers = {header.skills.get(player, Skills()).generation for player in learners}
        return numbers.pop() if len(numbers) == 1 else None

    def opponents(self, *, with_generation: bool) -> str:
        words, levels = self.words, self.header.levels
        parts = [levels_label(words, levels)] if levels else []
        if with_generation and self.generation is not None:
            parts.append(words("table.generation", number=self.generation))
        return words("table.opponents", who=" · ".join(parts)) if parts else ""

    def answer(self, ask: Ask | None, move: Move) -> None:
        """A second click on the same question does nothing."""
        if ask and self.feed.awaits(ask):
            self.feed.answer(ask, Answer(move))

    def hold_stage(self, reason: str, holds: bool) -> None:
        """Keep what is on the stage there past its time, until no reason is left."""
        self._holds = self._holds | {reason} if holds else self._holds - {reason}
        self.feed.linger(bool(self._holds))

    def mark(self, mark: Marked) -> None:
        self.marks[mark.seat] = mark
        self._recorder.note(mark)

    def _take(self, item: fed.FeedItem) -> None:
        match item:
            case fed.Joined(viewpoint=viewpoint, events=events):
                header = self.header
                self.shown = ShownSoFar(
                    header.setup.board,
                    header.names,
                    self.words,
                    viewpoint,
                    events,
                    among_bots=header.is_among_bots,
                )
                self.viewpoint_changed.emit()
            case fed.Happened(event=event):
                self.shown.offer(event)
                if not (isinstance(event, Decided) and event.kind in HAND_KINDS):
                    self.added.emit(event)
                if item.takes_the_stage:
                    self.staged.emit(event)
            case fed.Asked(ask=ask):
                self.asked.emit(ask)
            case fed.Waiting(is_waiting=is_waiting):
                self.waiting_changed.emit(is_waiting)
            case fed.OutOfTheMatch():
                self.went_out.emit()
            case fed.Reminded():
                self.reminded.emit()
            case fed.TimeUp():
                self.time_up.emit()
            case fed.Released():
                self.released.emit()
