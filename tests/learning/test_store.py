import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from pydantic import ValidationError

from moonhollow.learning.backup import export_store, import_store, reset, roll_back
from moonhollow.learning.equipping import equip, skills_for
from moonhollow.learning.store import Store
from moonhollow.learning.store import store as store_module
from moonhollow.learning.store.evidence import MAX_TRIALS, History, MatchMoment, TrialOutcome
from moonhollow.learning.store.lessons import (
    MAX_LESSONS,
    PROMPT_LESSONS,
    LessonOrigin,
    LessonStatus,
)
from moonhollow.match.plan import MatchPlan
from moonhollow.match.runner import play_match
from moonhollow.records.match_file import read_match, write_match
from moonhollow.records.recorder import Recorder
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Side
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError
from tests.learning.stock import TELL, contents, lesson, policy, trial

DAMAGE = [b"", b"\x00\xff\xfe", b'{"format": "moonh', b"[]", b'{"format": "other", "version": 1}']


def test_without_a_store_everyone_is_generation_0_and_nothing_is_written(store, home):
    assert skills_for(["bot", "bot@0", "llm", "random"], Language.EN, store) == {}
    assert [generation.number for generation in store.generations()] == [0]
    assert roll_back(store, 0).number == 0
    assert reset(store) is None
    assert not home.exists()


def test_a_generation_changes_one_side_and_keeps_the_other(stocked):
    latest = stocked.current()
    assert (latest.line, latest.wolves.since, latest.village.since) == ((0, 1, 2), 1, 2)
    assert latest.wolves == stocked.generation(1).wolves
    assert latest.wolves.tactics["attacks_self"].sources == (MatchMoment("match-1", 12),)


def test_bots_get_playbooks_and_other_players_lessons(stocked):
    skills = skills_for(["bot", "Bot@1", "llm", "random", "person"], Language.ZH, stocked)
    assert set(skills) == {"bot", "Bot@1", "llm"}
    assert skills["bot"].playbook_for(Role.WITCH).tells == {TELL: 1.25}
    assert skills["Bot@1"].playbook_for(Role.WITCH).tells == {}
    assert skills["Bot@1"].playbook_for(Role.WEREWOLF).tactics == {"attacks_self": 0.3}
    assert not skills["bot"].lessons
    assert not skills["llm"].playbooks
    assert "自刀" in skills["llm"].lessons_for(Role.WEREWOLF)[0]


def test_a_generation_that_does_not_exist_is_named(stocked):
    with pytest.raises(InputError, match="no generation 9"):
        skills_for(["bot@9"], Language.EN, stocked)


def test_a_prompt_gets_the_best_few_lessons_in_use(store):
    store.add_lessons(
        Role.SEER,
        [
            *(lesson(f"n{n}", f"plain {n}", helpful=n) for n in range(10)),
            lesson("off", "off", helpful=99, disabled=True),
            lesson("bad", "bad", helpful=99, status=LessonStatus.REJECTED),
            lesson("proven", "proven", status=LessonStatus.PASSED),
            lesson("mine", "mine", origin=LessonOrigin.USER),
        ],
    )
    lessons = skills_for(["llm"], Language.ZH, store)["llm"].lessons_for(Role.SEER)
    assert lessons[:3] == ("mine", "proven", "plain 9")
    assert len(lessons) == PROMPT_LESSONS


def test_a_match_plays_out_the_same_after_the_store_has_moved_on(stocked, tmp_path):
    path = tmp_path / "match.jsonl"
    write_match(path, play_match(equip(MatchPlan(seed=3, watch="god").header(), stocked)))
    reset(stocked)
    record = read_match(path)
    assert record.header.skills["bot"].generation == 2
    assert Recorder.restore(record).record == record
    assert play_match(record.header) == record


def test_numbers_are_not_used_again_after_a_rollback(stocked):
    before = contents(stocked.folder / "generations")
    roll_back(stocked, 1)
    assert stocked.add_generation(Side.WOLVES, policy(attacks_self=0.2)).line == (0, 1, 3)
    assert before.items() <= contents(stocked.folder / "generations").items()
    assert roll_back(stocked, 2) == stocked.current()


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_generation_gives_way_to_the_last_good_one_and_is_kept(stocked, damage):
    path = stocked.folder / "generations" / "2.json"
    path.write_bytes(damage)
    assert stocked.current().number == 1
    assert [str(path) in str(notice) for notice in stocked.take_notices()] == [True]
    with pytest.raises(InputError, match="damaged"):
        stocked.generation(2)
    assert stocked.add_generation(Side.VILLAGE, policy(strikes=0.1)).line == (0, 1, 3)
    assert path.read_bytes() == damage


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_document_is_read_from_its_spare_and_kept(stocked, damage):
    (stocked.folder / "lessons" / "seer.json").write_bytes(damage)
    assert stocked.lessons(Role.SEER) == (lesson(),)
    assert stocked.take_notices()
    stocked.add_lessons(Role.SEER, [lesson("b")])
    stocked.take_notices()
    assert len(stocked.lessons(Role.SEER)) == 2
    assert not stocked.take_notices()
    assert [p.read_bytes() for p in stocked.folder.glob("lessons/*damaged*")] == [damage]


def test_with_no_record_of_the_one_in_force_the_newest_generation_plays(stocked):
    for path in stocked.folder.glob("line.*"):
        path.write_text("?")
    assert stocked.current().number == 2


def test_a_file_from_a_newer_version_is_refused_and_left_alone(stocked):
    path = stocked.folder / "lessons" / "seer.json"
    newer = json.dumps(json.loads(path.read_text("utf-8")) | {"version": 2})
    path.write_text(newer)
    with pytest.raises(InputError, match="newer"):
        stocked.add_lessons(Role.SEER, [lesson("b")])
    assert path.read_text() == newer


@pytest.mark.parametrize("bad", [lesson(text="x" * 401), lesson(sources=(MatchMoment("../up"),))])
def test_what_could_not_be_read_back_is_never_written(stocked, bad):
    before = contents(stocked.folder)
    with pytest.raises(ValidationError):
        stocked.add_lessons(Role.SEER, [bad])
    assert contents(stocked.folder) == before


def test_writers_at_once_lose_nothing(home):
    def write(name):
        store = Store(home)
        for number in range(8):
            store.mark_reviewed(f"{name}-{number}")
            store.add_generation(Side.WOLVES, policy(attacks_self=0.1))

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(write, "abc"))
    assert len(Store(home).reviewed()) == 24
    assert Store(home).current().line == tuple(range(25))


def test_a_kill_in_the_middle_of_writing_leaves_a_good_store_and_no_lock(stocked):
    script = """
import os, pathlib, sys
from moonhollow.learning.store import Store
from tests.learning.stock import Role, lesson
def die_half_way(descriptor):
    os.ftruncate(descriptor, os.fstat(descriptor).st_size // 2)
    os._exit(9)
os.fsync = die_half_way
Store(pathlib.Path(sys.argv[1])).add_lessons(Role.SEER, [lesson("b")])
"""
    command = [sys.executable, "-c", script, stocked.data_folder]
    assert subprocess.run(command, cwd=Path(__file__).parents[2]).returncode == 9
    stocked.add_lessons(Role.SEER, [lesson("c")])
    assert [each.id for each in stocked.lessons(Role.SEER)] == ["a", "c"]
    assert not stocked.take_notices()


def test_no_generation_is_ever_dropped(store, tmp_path):
    for number in range(1, 106):
        store.add_generation(Side.WOLVES, policy(attacks_self=0.1))
        if number == 101:
            roll_back(store, 50)
    export_store(store, tmp_path / "store.json")
    import_store(store, tmp_path / "store.json")
    assert [each.number for each in store.generations()] == list(range(106))
    assert store.current().line == (*range(51), 102, 103, 104, 105)


def test_a_missing_file_is_restored_from_its_spare(store):
    store.add_lessons(Role.SEER, [lesson("a")])
    (path := store.folder / "lessons/seer.json").unlink()
    assert [each.id for each in store.lessons(Role.SEER)] == ["a"]
    store.add_lessons(Role.SEER, [])
    assert path.read_bytes() == path.with_suffix(".spare").read_bytes()


def test_a_slip_in_an_edited_export_is_named(store, tmp_path):
    store.add_lessons(Role.SEER, [lesson("a")])
    export_store(store, path := tmp_path / "store.json")
    path.write_bytes(path.read_bytes().replace(b'"disabled"', b'"disable"'))
    with pytest.raises(InputError, match='no key "disable"'):
        import_store(store, path)


def test_the_history_forgets_old_trials_but_still_counts_them():
    history = History()
    for _ in range(10_000):
        history = history.with_trial(trial())
    assert len(history.trials) == MAX_TRIALS
    assert history.totals == {TrialOutcome.REJECTED: 10_000}
    assert history.trials[-1].evidence.trial == 10_000


def test_only_the_latest_reviewed_matches_are_remembered(store, monkeypatch):
    monkeypatch.setattr(store_module, "MAX_REVIEWED", 3)
    assert [store.mark_reviewed(name) for name in "abbcd"] == [True, True, False, True, True]
    assert store.reviewed() == ("b", "c", "d")


def test_the_worst_lessons_make_room_but_never_the_users(store):
    mine = lesson("mine", origin=LessonOrigin.USER, status=LessonStatus.REJECTED)
    many = [lesson(f"n{number}", helpful=number) for number in range(200)]
    store.add_lessons(Role.SEER, [mine, lesson("off", disabled=True), *many])
    kept = {each.id for each in store.lessons(Role.SEER)}
    assert len(kept) == MAX_LESSONS
    assert {"mine", "off", "n199"} <= kept
    with pytest.raises(InputError, match="Delete one"):
        store.add_lessons(Role.SEER, [replace(mine, id=f"m{n}") for n in range(MAX_LESSONS)])
