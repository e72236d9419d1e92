import json
from dataclasses import replace
from hashlib import sha256
from random import Random

import pytest

from moonhollow.analysis import estimates, saved
from moonhollow.analysis.estimates import ChoiceEstimate, Depth, OddsEstimate
from moonhollow.analysis.saved import AnalysisFile
from moonhollow.records.entries import Marked
from moonhollow.records.library import Library, delete
from moonhollow.rules.seats import Side
from tests.analysis.matches import OTHER_WOLF, SEER, WOLF, Story, left_at, my_match, settled
from tests.trust.mutations import mutated


@pytest.fixture(autouse=True)
def shallow(monkeypatch):
    monkeypatch.setattr(estimates, "USUAL", Depth(odds=4, choices=2, unit=2))


@pytest.fixture(scope="module")
def record():
    story = Story()
    story.night(check=WOLF)
    story.exile(WOLF)
    story.exile(OTHER_WOLF)
    return story.record


@pytest.fixture
def library(home):
    return Library(home)


def resumed(record, played):
    both = OddsEstimate.of_match(record), ChoiceEstimate.of_seat(record, SEER)
    for estimate in both:
        estimate.resume(played)
    return both


@pytest.fixture
def file(record, library):
    file, played = AnalysisFile(library, library.add(record), record), {}
    for estimate in resumed(record, played):
        settled(estimate)
    file.write(played)
    return file


def test_a_finished_analysis_needs_no_more_play_outs(record, file):
    odds, choices = resumed(record, file.read())
    assert [(each.progress, len(each.waiting)) for each in (odds, choices)] == [(1, 0)] * 2
    assert odds.odds == settled(OddsEstimate.of_match(record)).odds
    assert choices.comparisons == settled(ChoiceEstimate.of_seat(record, SEER)).comparisons


def test_a_part_made_analysis_carries_on_to_the_same_answer(record, file):
    odds, _ = resumed(record, played := file.read())
    odds.deepen()
    index, unit = odds.waiting.pop()
    odds.add(index, unit, unit.play())
    file.write(played)
    again, _ = resumed(record, file.read())
    assert 0 < len(again.waiting) == len(odds.waiting)
    assert settled(again).odds == settled(odds).odds


def test_it_is_tied_to_the_play_and_to_the_bots(record, file, library, monkeypatch):
    path = library.add(record)
    noted = replace(record, entries=(*record.entries, Marked(1, None, "A note is not play.")))
    assert AnalysisFile(library, path, noted).read()
    assert not AnalysisFile(library, path, left_at(record, 60)).read()
    for name, later in (("VERSION", 2), ("version", lambda package: "99")):
        with monkeypatch.context() as patch:
            patch.setattr(saved, name, later)
            assert not file.read()


def test_a_damaged_file_counts_for_nothing(file):
    data = file.path.read_bytes()
    for damaged in (b"", data[:-9], data.replace(b"true,false", b"false,true", 1), b"\xff\n[" * 99):
        assert damaged != data
        file.path.write_bytes(damaged)
        assert file.read() == {}


def test_a_made_up_file_with_a_right_checksum_raises_nothing(record, file):
    label, body = map(json.loads, file.path.read_bytes().splitlines())
    for seed in range(60):
        made_up = json.dumps(mutated(body, Random(seed))).encode()
        label["sha256"] = sha256(made_up).hexdigest()
        file.path.write_bytes(json.dumps(label).encode() + b"\n" + made_up)
        odds, choices = resumed(record, file.read())
        assert all(0 <= each.of(Side.WOLVES).value <= 1 for each in odds.odds)
        assert len(choices.comparisons) == len(choices.jobs)


def test_it_goes_with_its_match_and_does_not_come_back(record, file, library):
    other = AnalysisFile(library, library.add(my_match()), my_match())
    other.write({})
    delete(library, library.add(record))
    file.write({})
    assert list(file.path.parent.iterdir()) == [other.path]


def test_none_is_kept_for_a_match_that_keeps_its_secrets(library):
    record = left_at(my_match(), 60)
    file = AnalysisFile(library, library.start_fork(record), record)
    file.write({})
    assert not file.path.exists()
