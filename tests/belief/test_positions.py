import json

import pytest

from moonhollow.belief.posterior import Belief
from moonhollow.belief.tells import heard_tells, people_tells
from moonhollow.records.playthrough import play_through
from moonhollow.records.positions import FieldError, parse_position
from moonhollow.records.table_records import (
    RecordedDawn,
    from_annotations_or_text,
    parse_table_record,
)
from moonhollow.rules import events as ev
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.views import View, seen_from
from moonhollow.text.errors import InputError
from tests.belief.tables import dawn, exile, line, night, position, says


@pytest.mark.parametrize(
    ("text", "field"),
    [
        (line(seat=10), "seat"),
        (line(role="guard"), "role"),
        (line(role="wizard"), "role"),
        (line(board="chess"), "board"),
        (line(role="werewolf"), "pack"),
        (line(pack=[1, 2, 3]), "pack"),
        (line(dawn(0)), "events.0.dead"),
        (line(dawn(2), dawn(2, day=2)), "events.1.dead"),
        (line(dawn(), dawn()), "events.1.day"),
        (line(dawn(day=2), dawn()), "events.1.day"),
        (line(night(kill=3)), "events.0.kill"),
        (line(night(check=3), role="seer"), "events.0.is_wolf"),
        (line(night(kill=3, heal=4), role="witch"), "events.0.heal"),
        (line(dawn(2), exile(3, {2: 3})), "events.1.votes"),
        (line(says(2, ("vote", 13))), "events.0.stances.0"),
        (line({"type": "speech", "day": 1, "seat": 2, "urges": [13]}), "events.0.urges"),
        (line({"type": "shot", "day": 1, "seat": 2, "target": 3}), "events.0.seat"),
    ],
)
def test_a_malformed_position_names_its_line_and_field(text, field):
    with pytest.raises(InputError, match=f"^Line 7, field {field}:"):
        parse_position(7, text)


def test_events_can_be_added_and_undone():
    start = position(dawn(2))
    assert start.then(RecordedDawn(type="dawn", day=2, dead=[3])).undone() == start
    with pytest.raises(FieldError, match="Seat 2 is already out"):
        start.then(RecordedDawn(type="dawn", day=2, dead=[2]))


def test_the_sheriff_is_followed_and_counts_for_more():
    election = {"type": "election", "day": 1, "candidates": [2, 3], "votes": {4: 2}, "sheriff": 2}
    badge = {"type": "badge", "day": 1, "seat": 2, "heir": 5}
    known = Knowledge.of(position(election, exile(2, {2: 4, 3: 2}), badge).view().events)
    assert known.ballots[-1][1].tally == ((4, 1.5), (2, 1))
    assert known.sheriff == 5


@pytest.mark.parametrize("text", ["I am the seer. I checked 5, a wolf.", "我是预言家，5号查杀。"])
def test_a_speech_without_annotations_is_heard(text):
    heard = position({"type": "speech", "day": 1, "seat": 2, "text": text})
    given = position(says(2, "seer", ("checked_wolf", 5)))
    assert heard.tells() is heard_tells()
    assert given.tells() is people_tells()
    assert set(heard.view().events[-1].speech.stances) >= set(
        given.view().events[-1].speech.stances
    )


def test_a_position_gives_the_belief_that_the_real_rules_give(human_games):
    for text in (human_games / "makto-classic9.jsonl").read_text("utf-8").splitlines()[:5]:
        record, raw = parse_table_record(1, text), json.loads(text)
        log = play_through(record, from_annotations_or_text).events
        cut = max(i for i, e in enumerate(log) if isinstance(e, ev.BallotCounted) and e.round == 1)
        last = max(i for i, e in enumerate(raw["events"]) if e.get("round") == 1)
        events = [event for event in raw["events"][:last] if event["type"] != "night"]
        seat = next(s for s, _ in log[cut].votes if record.roles[s] == "villager")
        told = position(*events, seat=seat, rules=raw["rules"]).view()
        played = View(seat, seen_from(seat, log[:cut]))
        expected = Belief.of(played, people_tells()).wolf
        assert Belief.of(told, people_tells()).wolf == pytest.approx(expected, abs=1e-5)
