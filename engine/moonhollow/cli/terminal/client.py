"""The terminal as a feed's client. The match has a thread of its own, so models never stall."""

from functools import partial
from math import inf
from queue import SimpleQueue

from anyio.from_thread import BlockingPortal, start_blocking_portal

from moonhollow.cli.output import say
from moonhollow.cli.terminal.prompt import MovedOn, Prompt
from moonhollow.match.assistant import ModelAssistant
from moonhollow.match.feed import Asked, Closed, FeedItem, Happened, Joined, OutOfTheMatch
from moonhollow.match.pacing import seconds_on_stage
from moonhollow.match.session import MatchSession
from moonhollow.players.player import Turn
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Settings
from moonhollow.records.transcript import plain_text
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import HAND_KINDS, Ask, AskKind
from moonhollow.rules.open_floor import Exchange, is_remark
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import View
from moonhollow.talk.addressing import addressed_by
from moonhollow.talk.narration import Narrator
from moonhollow.talk.owed import has_had_pack_turn
from moonhollow.text.catalogue import Words


def play_in_terminal(recorder: Recorder, seat: Seat, settings: Settings, *, copilot: bool) -> None:
    """To the end of the match, or until the prompt raises."""
    with start_blocking_portal() as portal:
        _TerminalSeat(recorder, seat, settings, portal, copilot).play()


class _TerminalSeat:
    """The feed holds each event until it has been printed, so that a hand goes up in time."""

    def __init__(
        self,
        recorder: Recorder,
        seat: Seat,
        settings: Settings,
        portal: BlockingPortal,
        copilot: bool,
    ) -> None:
        self._header = header = recorder.header
        self._seat, self._pace, self._portal = seat, settings.pace, portal
        self._items: SimpleQueue[FeedItem] = SimpleQueue()
        self._seen: list[ev.Event] = []
        narrator = _PointingNarrator if header.setup.board.rules.open_floor else Narrator
        self._narrator = narrator(Words(header.language), header.names)
        self._session = MatchSession(recorder)
        self._feed = self._session.open_feed(seat, self._items.put, settings.pace)
        self._feed.linger(True)
        hears = None
        if model := header.voice_model:
            hears = partial(portal.call, ModelAssistant(recorder, settings, model).hear)
        self._prompt = Prompt(
            header.setup.board,
            self._narrator,
            copilot=copilot,
            model_hears=hears,
            on_advice=partial(portal.call, self._feed.note_advice),
        )

    def play(self) -> None:
        playing = self._portal.start_task_soon(self._session.run)
        playing.add_done_callback(lambda _: self._items.put(Closed()))
        while not isinstance(item := self._items.get(), Closed):
            try:
                self._take(item)
            except MovedOn:
                self._portal.call(self._feed.move_on)
            if isinstance(item, OutOfTheMatch) or (
                isinstance(item, Happened) and item.takes_the_stage
            ):
                self._portal.call(self._feed.advance)
        playing.result()

    def _take(self, item: FeedItem) -> None:
        match item:
            case Joined(events=events):
                self._show(*events)
            case Happened(event=event):
                self._show(event)
                if self._may_cut_in_after(event):
                    self._offer_to_cut_in(event)
            case Asked(ask=ask):
                answer = Answer(self._prompt.ask(Turn(ask, self._view)))
                self._portal.call(self._answer, ask, answer)

    def _answer(self, ask: Ask, answer: Answer) -> None:
        if self._feed.awaits(ask):  # A model may have failed meanwhile.
            self._feed.answer(ask, answer)

    @property
    def _view(self) -> View:
        return View(self._seat, tuple(self._seen), self._header.is_among_bots)

    def _show(self, *events: ev.Event) -> None:
        self._seen.extend(events)
        for event in events:
            is_noise = isinstance(event, ev.Decided) and event.kind in HAND_KINDS
            if not is_noise and (text := plain_text(event, self._narrator)):
                say(text)

    def _may_cut_in_after(self, event: ev.Event) -> bool:
        """Whoever was just addressed is about to be asked anyway."""
        match event:
            case ev.FloorOpened(kind=AskKind.REMARK):
                is_open = True
            case ev.Spoke(kind=AskKind.REMARK):
                is_open = event.seat != self._seat
            case ev.WolfSpoke():
                is_open = event.seat != self._seat and has_had_pack_turn(self._seen, self._seat)
            case _:
                return False
        exchange = Exchange.of(self._seen)
        is_out = any(isinstance(each, ev.Departed) for each in self._seen)
        is_over_for_me = (
            is_out or self._feed.hand.has_moved_on or not exchange.remarks_left(self._seat)
        )
        return is_open and not is_over_for_me and self._seat not in exchange.just_addressed

    def _offer_to_cut_in(self, event: ev.Event) -> None:
        # The set speeches were printed all at once, so the floor opens when they have been read.
        is_opening = isinstance(event, ev.FloorOpened)
        seconds = inf if is_opening else seconds_on_stage(event, self._pace, self._seat, {})
        among_wolves = isinstance(event, ev.WolfSpoke)
        self._prompt.offer_to_cut_in(self._view, seconds, among_wolves=among_wolves)
        if self._prompt.has_hand_up:
            self._portal.call(self._feed.hand.put_up)


class _PointingNarrator(Narrator):
    """It shows at whom a remark is aimed."""

    def speaker(self, event: ev.Spoke | ev.WolfSpoke) -> str:
        if is_remark(event) and (seats := list(addressed_by(event))[:2]):
            return self.words(
                "terminal.floor.aimed", speaker=super().speaker(event), seats=self.seats(seats)
            )
        return super().speaker(event)
