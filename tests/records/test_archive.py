import json
import os
from dataclasses import replace
from pathlib import Path
from random import Random
from shutil import copytree
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from moonhollow import archive
from moonhollow.archive import Imported, SkillsOutcome, export_archive, import_archive
from moonhollow.learning.backup import StoreExport, reset
from moonhollow.learning.habits import HabitBook
from moonhollow.learning.store import Store
from moonhollow.progress.file import Progress, ProgressFile
from moonhollow.puzzles.record import Attempt, PuzzleRecord, ladder_key
from moonhollow.rules.seats import Side
from moonhollow.text.errors import InputError

FORMATS = Path(__file__).parents[1] / "formats"
PRIVATE = (
    "settings.json",
    "keys.json",
    "errors.log",
    "drafts/table.json",
    "agents/open.json",
    "party/table.json",
    "matches/unfinished/begun.lock",
    "matches/index.json",
    "matches/.12-34.tmp",
    "matches/deleted/2026-01-01/gone.jsonl",
)
NOTHING = Imported(0, 0, (), has_new_progress=False, skills=SkillsOutcome.UNCHANGED)


def solved(rung):
    return Progress(puzzles=PuzzleRecord({ladder_key(rung): Attempt(is_solved=True)}))


def put(folder, name, content):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(content, "utf-8")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def altered(path, changes, compression=ZIP_DEFLATED):
    """A copy with these members changed, added, or for None left out."""
    copy = path.with_name("altered.zip")
    with ZipFile(path) as old, ZipFile(copy, "w", compression) as new:
        for name, data in ({name: old.read(name) for name in old.namelist()} | changes).items():
            if data is not None:
                new.writestr(name, data)
    return copy


@pytest.fixture
def old(tmp_path):
    """A data folder with something of every kind."""
    folder = copytree(FORMATS / "v1", tmp_path / "old")
    put(folder, "boards/board-0123456789abcdef.json", "{}")
    put(folder, "characters/ilse/avatar-0123456789abcdef.webp", "a picture")
    for name in PRIVATE:
        put(folder, name, "sk-secret")
    ProgressFile(folder).update(lambda _: solved(1))
    return folder


@pytest.fixture
def exported(old, tmp_path):
    assert export_archive(old, tmp_path / "我的.zip") == 4
    return tmp_path / "我的.zip"


def refusal(home, path):
    with pytest.raises(InputError) as refused:
        import_archive(home, path)
    assert not contents(home)
    assert path.name in str(refused.value)
    return refused.value.key


def test_everything_comes_across_to_an_empty_folder(old, exported, home):
    imported = import_archive(home, exported)
    assert imported == Imported(4, 6, (), has_new_progress=True, skills=SkillsOutcome.TAKEN)
    kinds = ("matches/", "characters/", "boards/", "advisor/")
    mine, theirs = (
        {name: data for name, data in contents(folder).items() if name.startswith(kinds)}
        for folder in (home, old)
    )
    assert mine == {name: data for name, data in theirs.items() if name not in PRIVATE}
    assert ProgressFile(home).read() == solved(1)
    here, there = Store(home), Store(old)
    assert here.current().number > 0
    assert StoreExport.of(here) == StoreExport.of(there)
    assert here.history.read() == there.history.read()
    assert here.reviewed() == there.reviewed() != ()
    assert HabitBook(here).habits() == HabitBook(there).habits()


def test_no_key_setting_token_lock_or_draft_goes_out_or_comes_in(exported, home):
    with ZipFile(exported) as file:
        assert not any(b"sk-secret" in file.read(name) for name in file.namelist())
        assert json.loads(file.read("moonhollow.json"))["format"] == "moonhollow-archive"
    import_archive(home, altered(exported, dict.fromkeys(PRIVATE, "sk-secret")))
    assert not any(b"sk-secret" in data for data in contents(home).values())


def test_a_second_import_changes_nothing(old, exported, home):
    import_archive(home, exported)
    for folder in (home, old):
        before = contents(folder)
        assert import_archive(folder, exported) == NOTHING
        assert contents(folder) == before


def test_nothing_that_is_here_is_replaced(exported, home):
    mine = ("characters/choices.json", "matches/begun.jsonl", "matches/unfinished/played.jsonl")
    for name in mine:
        put(home, name, "mine")
    ProgressFile(home).update(lambda _: solved(2))
    store = Store(home)
    store.add_generation(Side.WOLVES, store.current().wolves)
    skills = contents(store.folder)

    imported = import_archive(home, exported)
    assert imported.differing == (
        "characters/choices.json",
        "matches/played.jsonl",
        "matches/unfinished/begun.jsonl",
    )
    assert [(home / name).read_text() for name in mine] == ["mine"] * 3
    assert (imported.matches, imported.skills) == (2, SkillsOutcome.KEPT)
    assert contents(store.folder) == skills
    assert ProgressFile(home).read() == solved(2).merged(solved(1)) != solved(2)

    reset(store)
    assert import_archive(home, exported) == replace(
        NOTHING, differing=imported.differing, skills=SkillsOutcome.TAKEN
    )


def test_habits_that_were_switched_off_stay_off(exported, home):
    HabitBook(Store(home)).switch(False)
    assert import_archive(home, exported).skills is SkillsOutcome.TAKEN
    assert not HabitBook(Store(home)).is_on


def test_a_file_keeps_its_time(old, home, tmp_path):
    os.utime(old / "matches/played.jsonl", (1_700_000_000,) * 2)
    export_archive(old, tmp_path / "data.zip")
    import_archive(home, tmp_path / "data.zip")
    assert (home / "matches/played.jsonl").stat().st_mtime == 1_700_000_000


def test_a_folder_that_was_never_used_can_be_exported(home, tmp_path):
    assert export_archive(tmp_path / "unused", tmp_path / "data.zip") == 0
    assert import_archive(home, tmp_path / "data.zip") == NOTHING
    assert ProgressFile(home).read() == Progress()


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"moonhollow.json": None}, "archive.not_one"),
        ({"moonhollow.json": "[]"}, "archive.not_one"),
        ({"moonhollow.json": '{"format": "other", "version": 1}'}, "archive.not_one"),
        ({"moonhollow.json": '{"format":"moonhollow-archive","version":2}'}, "errors.newer_format"),
        ({"progress.json": None}, "archive.damaged"),
        ({"progress.json": "{"}, "errors.unreadable_file"),
        (
            {"progress.json": '{"format": "moonhollow-progress", "version": 99, "content": {}}'},
            "errors.newer_format",
        ),
        ({"../outside.json": "x"}, "archive.leaves"),
        ({"matches/../../outside.jsonl": "x"}, "archive.leaves"),
        ({"matches/..\\..\\outside.jsonl": "x"}, "archive.leaves"),
        ({"/matches/a.jsonl": "x"}, "archive.leaves"),
        ({"matches/C:a.jsonl": "x"}, "archive.leaves"),
    ],
)
def test_a_wrong_archive_is_refused_whole(exported, home, changes, key):
    assert refusal(home, altered(exported, changes)) == key


def test_a_damaged_generation_does_not_keep_the_rest_out(exported, home):
    imported = import_archive(home, altered(exported, {"skills/generations/2.json": "{"}))
    assert imported.matches == 4
    assert [each.number for each in Store(home).generations()] == [0, 1]


def test_what_is_no_archive_is_refused(old, exported, home):
    assert refusal(home, old / "matches/played.jsonl") == "archive.not_one"
    assert refusal(home, altered(exported, {}, ZIP_BZIP2)) == "archive.not_one"


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_MEGABYTES", "MAX_FILE_MEGABYTES"])
def test_past_a_limit_nothing_is_imported_or_exported(old, exported, home, monkeypatch, limit):
    put(old, "matches/large.jsonl", " " * 2**21)
    export_archive(old, exported)
    before = exported.read_bytes()
    monkeypatch.setattr(archive, limit, 1)
    assert refusal(home, exported) == "archive.too_large"
    with pytest.raises(InputError):
        export_archive(old, exported)
    assert exported.read_bytes() == before
    assert not list(exported.parent.glob(".*"))


def test_a_damaged_archive_is_used_or_refused_whole(exported, tmp_path):
    sound, rng, refused = exported.read_bytes(), Random(1), 0
    for attempt in range(24):
        data = bytearray(sound)
        # Half the time in the list of contents, which comes last.
        data[rng.randrange(-2500 if attempt % 2 else -len(data), 0)] ^= 1 << rng.randrange(8)
        exported.write_bytes(data)
        try:
            import_archive(tmp_path / str(attempt), exported)
        except InputError:
            refused += 1
            assert not contents(tmp_path / str(attempt))
    assert refused > 12
