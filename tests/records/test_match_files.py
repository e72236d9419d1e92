import json
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moonhollow.match.plan import MatchPlan
from moonhollow.match.runner import play_match
from moonhollow.match.seating import seat_players, turn_for
from moonhollow.records.entries import Answered
from moonhollow.records.library import Journal, Library
from moonhollow.records.match_file import as_lines, read_match, write_match
from moonhollow.records.recorder import Recorder
from moonhollow.records.transcript import as_document, as_markdown, as_text
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.boards import BOARDS
from moonhollow.rules.speech import Speech
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError


@pytest.fixture(scope="module")
def record():
    return play_match(MatchPlan(seed=5, language=Language.ZH, watch="god").header())


@pytest.fixture(scope="module")
def data(record):
    return as_lines([record.header, *record.entries])


def finish(journal):
    game, players = journal.recorder.game, seat_players(journal.recorder.header)
    while game.pending:
        ask = game.pending[0]
        journal.recorder.submit(ask, players[ask.seat].decide(turn_for(game, ask)))
    journal.close()


def saying(text):
    class Parrot:
        def decide(self, turn):
            return Answer(Speech(text) if turn.ask.takes_speech else turn.ask.harmless, text)

    header = MatchPlan(board=BOARDS["party6"], seed=1, watch="god").header()
    return play_match(header, dict.fromkeys(header.names, Parrot()))


@pytest.mark.parametrize(
    "mangle",
    [
        lambda data: data,
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: b"\n \n" + data.replace(b"\n", b"\n\n"),
        lambda data: data.rstrip(),
    ],
)
def test_a_match_file_reads_the_same_however_it_was_saved(mangle, record, data, tmp_path):
    (tmp_path / "m.jsonl").write_bytes(mangle(data))
    assert read_match(tmp_path / "m.jsonl") == record


def test_a_match_killed_at_any_byte_continues_to_the_same_end(record, data, tmp_path):
    path = tmp_path / "m.jsonl"
    start = data.index(b"\n")
    for cut in range(start, len(data), (len(data) - start) // 12):
        path.write_bytes(data[:cut])
        finish(Journal(path))
        assert path.read_bytes() == data


def test_each_answer_is_on_disk_at_once_and_a_kill_frees_the_match(record, tmp_path):
    script = f"""
import os, pathlib
from moonhollow.match.plan import MatchPlan
from moonhollow.records.library import Library
from moonhollow.rules.answers import Answer
recorder = Library(pathlib.Path({str(tmp_path)!r})).start(MatchPlan(seed=5).header()).recorder
for _ in range(20):
    ask = recorder.game.pending[0]
    recorder.submit(ask, Answer(ask.harmless))
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
    (path,) = Library(tmp_path).unfinished()
    assert sum(isinstance(entry, Answered) for entry in Journal(path).recorder.entries) == 20


def test_a_match_is_open_in_one_place_at_a_time(record, tmp_path):
    library = Library(tmp_path)
    journal = library.start(record.header)
    with pytest.raises(InputError, match="another copy"):
        Journal(journal.path)
    assert read_match(library.shelve(journal)).header == record.header
    assert library.unfinished() == []


@pytest.mark.parametrize(
    ("mangle", "message"),
    [
        (lambda data: b"\n", "is empty"),
        (lambda data: b'{"id": 1}', "not a Moonhollow match"),
        (lambda data: b"[" * 100_000, "not a Moonhollow match"),
        (lambda data: data.decode().encode("utf-16"), "not UTF-8"),
        (lambda data: data.decode().encode("gb18030"), "not UTF-8"),
        (lambda data: data.replace(b'"version": 7', b'"version": 8'), "newer Moonhollow"),
        (lambda data: data.replace(b'"version": 7', b'"version": "7"'), "field version"),
        (lambda data: data.replace(b'"night_fell"', b'"nightfall"'), "no type"),
        (lambda data: data.replace(b'"day": 1', b'"day": "one"'), r"Line \d+, field day"),
        (
            lambda data: data.replace(b'"day": 1}', b'"day": 1'),
            r"Line \d+ does not begin a valid JSON",
        ),
        (lambda data: data + b" " * 2**26, "larger than the limit"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_left_alone(mangle, message, data, tmp_path):
    path = tmp_path / "m.jsonl"
    path.write_bytes(mangle(data))
    with pytest.raises(InputError, match=message):
        Journal(path)
    assert path.read_bytes() == mangle(data)


def test_a_record_whose_events_do_not_follow_from_its_answers_is_refused(record):
    entries = [replace(e, day=7) if isinstance(e, ev.DayBroke) else e for e in record.entries]
    with pytest.raises(InputError, match=r"Event \d+ is not"):
        Recorder.restore(replace(record, entries=tuple(entries)))
    first = next(entry for entry in record.entries if isinstance(entry, Answered))
    with pytest.raises(InputError, match="Answer 2 is refused"):
        Recorder.restore(replace(record, entries=(first, first)))


@given(st.text(min_size=1))
def test_any_speech_survives_the_file(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "speech.jsonl"
    write_match(path, record := saying(text))
    assert read_match(path) == record


def test_a_speech_stays_text_in_transcripts():
    record = saying("<script>x</script> [a](b) {0}\n# Day 9\n== Night 9 ==\n1. *list*")
    markdown = as_markdown(record, "god", Words())
    assert r"\<script\>x\</script\> \[a\](b) {0}" in markdown
    assert "\n# Day 9" not in markdown
    assert "\n1. " not in markdown
    assert "\n== Night 9" not in as_text(record, "god", Words())


@pytest.mark.parametrize("write", [as_text, as_markdown])
def test_a_transcript_cannot_drive_the_terminal_that_shows_it(write):
    record = saying("a\x1bb\x07c\x9bd\N{RIGHT-TO-LEFT OVERRIDE}e")
    assert "abcde" in write(record, "god", Words())


def test_a_public_transcript_holds_no_secret(record):
    document = as_document(record, "public")
    assert not any("audience" in event for event in document["events"])
    assert "seed" not in json.dumps(document)
    motives = [e.motive for e in record.events if isinstance(e, ev.Decided) and e.motive]
    assert motives
    assert all(motive in as_text(record, "god", Words()) for motive in motives)
    assert not any(motive in as_text(record, "public", Words()) for motive in motives)
