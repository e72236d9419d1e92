"""Finished matches to fit tells to or to score them on: people's records, or bots' self-play."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from pathlib import Path
from typing import TypeAlias

from moonhollow.belief.tells import Tells, heard_tells, people_tells
from moonhollow.records.jsonl import numbered_objects
from moonhollow.records.playthrough import play_through
from moonhollow.records.table_records import (
    RecordedSpeech,
    TableRecord,
    from_annotations_or_text,
    heard_speech,
    parse_table_record,
)
from moonhollow.rules.boards import Board
from moonhollow.rules.events import Event
from moonhollow.rules.lots import derive
from moonhollow.rules.refusals import RuleError
from moonhollow.rules.speech import Speech
from moonhollow.rules.views import View
from moonhollow.text.errors import InputError

Log: TypeAlias = Sequence[Event]


class StanceSource(StrEnum):
    """Where a recorded speech's stances come from."""

    ANNOTATIONS = auto()
    """A speech that has none is heard from its text."""
    TEXT = auto()
    TEXT_EN = auto()

    def read(self, speech: RecordedSpeech, board: Board, view: View) -> Speech:
        if self is StanceSource.ANNOTATIONS:
            return from_annotations_or_text(speech, board, view)
        translation = speech.text_en if self is StanceSource.TEXT_EN else None
        return heard_speech(translation or speech.text, board, view)


class TableRecords:
    """The table records of some files, each with its line."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._records: list[tuple[Path, int, TableRecord]] = []
        for path in paths:
            try:
                for number, text in numbered_objects(path):
                    self._records.append((path, number, parse_table_record(number, text)))
            except InputError as cause:
                raise InputError("calibration.in_file", path=path, cause=cause) from None

    def __len__(self) -> int:
        return len(self._records)

    def logs(self, reading: StanceSource = StanceSource.ANNOTATIONS) -> Iterator[Log]:
        for path, number, record in self._records:
            try:
                yield play_through(record, reading.read).events
            except (InputError, RuleError) as cause:
                raise InputError(
                    "calibration.at_line", path=path, line=number, cause=cause
                ) from None

    def tells(self, reading: StanceSource = StanceSource.ANNOTATIONS) -> Tells:
        """The shipped tells that suit this reading of them."""
        events = (event for _, _, record in self._records for event in record.events)
        annotated = [event.is_annotated for event in events if isinstance(event, RecordedSpeech)]
        is_heard = reading is not StanceSource.ANNOTATIONS or 2 * sum(annotated) < len(annotated)
        return heard_tells() if is_heard else people_tells()


def self_play(board: Board, games: int, seed: int, purpose: str) -> Iterator[Log]:
    """Each purpose has seeds of its own, so scoring never meets the matches that fitting saw."""
    from moonhollow.arena.matches import Contest  # Records need none of the players.

    contest = Contest(board, seed=derive(seed, purpose))
    return (contest.play(number).events for number in range(games))
