import json

from moonhollow.records import importing
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.rules.events import Spoke
from moonhollow.rules.speech import Speech, Stance, StanceKind

VOTES = dict.fromkeys("12345", 1)
RECORD = {
    "id": "short",
    "board": {"werewolf": 1, "seer": 1, "villager": 4},
    "rules": {"sheriff": False, "self_vote": True},
    "roles": dict(enumerate(["werewolf", "seer", *["villager"] * 4], 1)),
    "winner": "village",
}


def imported(tmp_path, reply="Agreed, vote him."):
    events = [
        {"type": "night", "day": 1, "kill": 6, "check": 1},
        {"type": "dawn", "day": 1, "dead": [6]},
        {"type": "speech", "day": 1, "seat": 2, "text": "I'm the seer, 1 is a wolf."},
        {"type": "speech", "day": 1, "seat": 3, "text": reply},
        {"type": "ballot", "day": 1, "votes": VOTES, "exiled": 1},
    ]
    path = tmp_path / "games.jsonl"
    path.write_text(json.dumps(RECORD | {"events": events}), encoding="utf-8")
    (result,) = importing.import_file(path, Library(tmp_path))
    assert isinstance(result, importing.Imported), result
    return result.path


def test_an_imported_speech_is_heard_after_those_before_it(tmp_path):
    spoken = [e for e in read_match(imported(tmp_path)).events if isinstance(e, Spoke)]
    (reply,) = [each.speech for each in spoken if each.seat == 3]
    assert Stance(StanceKind.VOTE, 1) in reply.stances


def test_a_record_is_one_match_however_it_was_heard(tmp_path, monkeypatch):
    first = imported(tmp_path)
    monkeypatch.setattr(importing, "heard_speech", lambda text, *_: Speech(text))
    assert imported(tmp_path) == first
    assert imported(tmp_path, reply="No.") != first
