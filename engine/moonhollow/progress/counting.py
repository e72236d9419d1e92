"""Counting the person's matches towards their progress, whenever and wherever they were played."""

from collections.abc import Sequence
from pathlib import Path

from moonhollow.journey.evenings import evening_of, stars_earned
from moonhollow.progress.file import Progress
from moonhollow.progress.ledger import choices_in, counted
from moonhollow.progress.par import Compared
from moonhollow.records.entries import MatchRecord
from moonhollow.records.index import ListedMatch, list_matches
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match


def stars_from(record: MatchRecord) -> Progress:
    """Quick, unlike the rest of what a match comes to."""
    evening = evening_of(record.header)
    earned = stars_earned(evening, record) if evening else None
    return Progress(stars={evening.name: earned} if evening and earned else {})


def progress_from(
    record: MatchRecord, name: str, time: float, choices: Sequence[Compared]
) -> Progress:
    return Progress({name: counted(record, time, choices)}, stars_from(record).stars)


def progress_in_file(path: Path, time: float) -> Progress:
    record = read_match(path)
    return progress_from(record, path.stem, time, choices_in(record))


def uncounted(library: Library, progress: Progress) -> list[ListedMatch]:
    """The latest first. A match that was opened from a file may be someone else's."""
    return [
        match
        for match in list_matches(library)
        if match.was_played_out and not match.name.startswith("imported-")
        if match.name not in progress.matches
    ]
