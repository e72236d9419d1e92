"""A speech to be heard, with as much of its table as is known, as a JSON object."""

from collections.abc import Mapping, Sequence
from typing import Self

from pydantic import Field, TypeAdapter

from moonhollow.records.jsonl import parse_line
from moonhollow.records.table_records import RecordedTable, Seat, Seats
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.speech import MAX_TEXT, Speech
from moonhollow.rules.views import View
from moonhollow.talk.hearing import Hearing, listen
from moonhollow.text.errors import InputError
from moonhollow.text.user_files import UserModel

MAX_BEFORE = 100
_NAMES = "Agatha, Kasim, Colette, Goran, Sigrid, Mei, Bram, Big Dave, Suki, Emil, Nora, Lucan"
DEFAULT_NAMES: Mapping[Seat, str] = dict(enumerate(_NAMES.split(", "), 1))


class EarlierSpeech(UserModel):
    seat: Seat
    text: str = Field(max_length=MAX_TEXT)


class SpeechToHear(RecordedTable):
    other_keys = ("acts", "tag")

    speaker: Seat
    text: str = Field(max_length=MAX_TEXT)
    pack: bool | None = None
    """Whether it is said in the wolves' night talk."""
    mates: Seats | None = None
    sheriff: Seat | None = None
    before: list[EarlierSpeech] | None = Field(None, max_length=MAX_BEFORE, fail_fast=True)
    names: dict[Seat, str] | None = Field(None, max_length=100)
    """These replace the default names of their seats."""

    def heard(self) -> Hearing:
        """The speeches before it are heard first, each at the table that the others left."""
        events: list[ev.Event] = [ev.MatchBegan(self.played_board()), ev.NightFell(1)]
        events += [ev.SheriffElected(self.sheriff)] if self.sheriff else []
        events += [] if self.pack else [ev.DayBroke(1)]
        for earlier in self.before or ():
            speech = Speech(earlier.text, self._listen(earlier.text, earlier.seat, events).stances)
            if self.pack:
                events.append(ev.WolfSpoke(self._wolves(), earlier.seat, 1, speech))
            else:
                events.append(ev.Spoke(earlier.seat, AskKind.SPEAK, speech))
        return self._listen(self.text, self.speaker, events)

    def on_its_board(self, line: int) -> Self:
        seats = self.played_board().seats
        named: dict[str, Sequence[Seat | None]] = {
            "speaker": [self.speaker],
            "mates": self.mates or [],
            "sheriff": [self.sheriff],
            "names": list(self.names or ()),
            "before": [earlier.seat for earlier in self.before or ()],
        }
        for field, given in named.items():
            for seat in given:
                if seat is not None and seat not in seats:
                    reason = InputError("position.seat", seat=seat, seats=len(seats))
                    raise InputError("errors.field", line=line, field=field, reason=reason)
        return self

    def _wolves(self) -> tuple[Seat, ...]:
        return tuple(sorted({self.speaker, *(self.mates or ())})) if self.pack else ()

    def _listen(self, text: str, speaker: Seat, events: list[ev.Event]) -> Hearing:
        board, given = self.played_board(), self.names or {}
        names = {s: n for s, n in DEFAULT_NAMES.items() if n not in given.values()} | given
        return listen(
            text,
            speaker,
            board,
            {seat: name for seat, name in names.items() if seat in board.seats},
            view=View(speaker, tuple(events)),
            among_wolves=bool(self.pack),
            pack=self._wolves(),
        )


_SPEECH = TypeAdapter(SpeechToHear)


def parse_speech(number: int, line: str) -> SpeechToHear:
    """Raises an `InputError` that names the line and the field."""
    return parse_line(_SPEECH, number, line).on_its_board(number)
