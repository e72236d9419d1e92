"""`archive-1.zip` is an export as version 0.9 wrote it. Never write it again."""

from datetime import datetime
from pathlib import Path

from moonhollow.analysis.guesses import scored_guesses
from moonhollow.archive import import_archive
from moonhollow.journey.evenings import Journey, evening_of
from moonhollow.progress.file import ProgressFile
from moonhollow.progress.rating import Ratings
from moonhollow.records.entries import Advised
from moonhollow.records.match_file import read_match
from moonhollow.records.recorder import Recorder


def test_every_star_the_rating_the_streak_and_an_evening_come_back(home):
    assert import_archive(home, Path(__file__).with_name("archive-1.zip")).matches == 1
    progress = ProgressFile(home).read()
    assert Journey(progress.stars).all_stars == [True] * 60
    assert Ratings.of(progress.matches).overall
    assert progress.puzzles.today(datetime(2027, 1, 1, 12)) == (True, 1)
    record = read_match(home / "matches" / "evening.jsonl")
    assert Recorder.restore(record).record == record
    assert evening_of(record.header).name == "last_shot"
    assert Advised in map(type, record.entries)
    assert scored_guesses(record, record.result)
