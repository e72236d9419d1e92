"""The one writer of a match: every answer goes through it to the rules and into the record."""

from collections.abc import Callable, Sequence

from moonhollow.records.entries import (
    Answered,
    Entry,
    Header,
    Interrupted,
    MatchRecord,
    ModelEntry,
    Note,
    Source,
)
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Act, Ask
from moonhollow.rules.events import Private, Public
from moonhollow.rules.game import Game
from moonhollow.rules.lots import Lots
from moonhollow.rules.refusals import Rule, RuleError
from moonhollow.rules.seats import Seat
from moonhollow.text.errors import InputError


class Recorder:
    def __init__(self, header: Header, lots: Lots | None = None) -> None:
        self.header = header
        self.game = Game(header.setup, lots, among_bots=header.is_among_bots)
        self._log = self.game.events
        self.entries: list[Entry] = list(self._log)
        self.on_append: Callable[[Sequence[Entry]], None] | None = None
        self._events_recorded = len(self.entries)

    @classmethod
    def restore(cls, record: MatchRecord) -> "Recorder":
        """Replay a record's answers, and refuse it unless they bring about its events.

        The record may lack the last few events, as after a kill in the middle of a write.
        """
        recorder = cls(record.header)
        answers = events = 0
        for entry in record.entries:
            if isinstance(entry, Public | Private):
                events += 1
                if recorder.game.events[events - 1 : events] != [entry]:
                    raise InputError("errors.event_differs", number=events)
            elif isinstance(entry, Answered | Interrupted):
                answers += 1
                try:
                    recorder._replay(entry)
                except RuleError as error:
                    raise InputError("errors.answer_refused", number=answers, rule=error) from None
            else:
                recorder.note(entry)
        return recorder

    @property
    def record(self) -> MatchRecord:
        return MatchRecord(self.header, tuple(self.entries))

    def submit(self, ask: Ask, answer: Answer, source: Source = Source.PLAYER) -> None:
        self.game.submit(ask, answer)
        self._append(Answered(ask.seat, ask.number, ask.kind, answer.move, answer.motive, source))

    def interrupt(self, seat: Seat, act: Act) -> None:
        self.game.interrupt(seat, act)
        self._append(Interrupted(seat, act))

    def note(self, note: Note | ModelEntry) -> None:
        self._append(note)

    def _append(self, entry: Entry) -> None:
        entries, start = self.entries, len(self.entries)
        entries.append(entry)
        entries += self._log[self._events_recorded :]
        self._events_recorded = len(self._log)
        if self.on_append:
            self.on_append(entries[start:])

    def _replay(self, entry: Answered | Interrupted) -> None:
        if isinstance(entry, Interrupted):
            self.interrupt(entry.seat, entry.act)
            return
        for ask in self.game.pending:
            if (ask.seat, ask.number, ask.kind) == (entry.seat, entry.number, entry.kind):
                self.submit(ask, Answer(entry.move, entry.motive), entry.source)
                return
        raise RuleError(Rule.NOT_ASKED)
