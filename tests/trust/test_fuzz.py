"""A damaged file is used or refused with a message. It never raises anything else.

Set MOONHOLLOW_FUZZ to a number to run that many times as long.
"""

import json
import os
from collections import Counter
from random import Random

import pytest

from moonhollow.learning.backup import export_store
from moonhollow.learning.store import Store
from moonhollow.match.plan import MatchPlan
from moonhollow.match.runner import play_match
from moonhollow.records.index import list_matches
from moonhollow.records.library import Library
from moonhollow.records.match_file import as_lines
from moonhollow.records.settings import Settings, load_settings, settings_path
from moonhollow.rules.boards import BOARDS
from moonhollow.text.errors import InputError
from tests.belief.tables import TWO_SEERS, dawn, exile, line, night
from tests.learning.stock import stock
from tests.trust.mutations import mutated_lines

ROUNDS = 40 * int(os.environ.get("MOONHOLLOW_FUZZ", 1))
DEEP = b"[" * 100_000 + b"]" * 100_000 + b"\n"


def damaged(data, path):
    """Write one damaged copy after another."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for copy in (data, DEEP, *(mutated_lines(data, Random(seed)) for seed in range(ROUNDS))):
        path.write_bytes(copy)
        yield path


def assert_both_outcomes(statuses):
    counts = Counter(statuses)
    assert counts[0] > 1
    assert counts[1] + counts[2] > 1


def test_match_files(moonhollow, home):
    record = play_match(MatchPlan(board=BOARDS["party6"], seed=3, watch="god").header())
    library, statuses = Library(home), []
    data = as_lines([record.header, *record.entries])
    for path in damaged(data, library.folder / "match.jsonl"):
        statuses.append(moonhollow("replay", path, "--view", 2).status)
        statuses.append(moonhollow("replay", path, "--verify").status)
        assert len(list_matches(library)) == 1
    assert_both_outcomes(statuses)


def test_table_records(moonhollow, tmp_path):
    roles = dict(enumerate(["werewolf"] * 3 + ["seer", "witch", "hunter"] + ["villager"] * 3, 1))
    events = [
        night(kill=6, check=1, poison=2),
        dawn(2, 6),
        {"type": "shot", "day": 1, "seat": 6, "target": 3},
        {"type": "speech", "day": 1, "seat": 4, "text": "I am the seer", "claim": ["seer"]},
        exile(1, dict.fromkeys((4, 5, 7, 8, 9), 1) | {1: 4}),
    ]
    game = {"id": "g", "board": "classic9", "roles": roles, "events": events, "winner": "village"}
    files = damaged(json.dumps(game).encode(), tmp_path / "games.jsonl")
    assert_both_outcomes([moonhollow("import", path).status for path in files])


def test_positions(moonhollow, tmp_path):
    events = night(check=3, is_wolf=True), *TWO_SEERS, exile(3, {1: 3, 2: 3}), dawn(2, day=2)
    files = damaged(line(*events, role="seer").encode(), tmp_path / "positions.jsonl")
    assert_both_outcomes([moonhollow("advise", path).status for path in files])


def test_exported_stores(moonhollow, home, tmp_path):
    export_store(stock(Store(tmp_path / "theirs")), tmp_path / "good.json")
    statuses = []
    for path in damaged((tmp_path / "good.json").read_bytes(), tmp_path / "store.json"):
        statuses.append(moonhollow("skills", "import", path).status)
        assert moonhollow("skills", "show").status == 0
    assert_both_outcomes(statuses)
    assert {path.name for path in tmp_path.iterdir()} == {
        "good.json",
        "store.json",
        "theirs",
        "home",
    }


@pytest.mark.parametrize("name", ["generations/2", "lessons/seer", "trials", "strength", "line"])
def test_a_stores_own_files(name, moonhollow, home):
    path = stock(Store(home)).folder / f"{name}.json"
    for _ in damaged(path.read_bytes(), path):
        outcome = moonhollow("skills", "show")
        assert outcome.status == 0 or "newer" in outcome.err


def test_settings():
    profile = {"name": "Mine", "preset": "ollama", "model": "small"}
    data = Settings(name="Ada", tips_seen={"vote"}, profiles=[profile]).model_dump_json().encode()
    statuses = []
    for _ in damaged(data, settings_path()):
        try:
            statuses.append(0 if load_settings().data_path else 1)
        except InputError:
            statuses.append(2)
    assert_both_outcomes(statuses)
