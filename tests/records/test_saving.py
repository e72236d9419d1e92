import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from pathlib import Path
from threading import Barrier

import pytest

from moonhollow.files import write_atomically
from moonhollow.match.plan import MatchPlan
from moonhollow.records.index import list_matches
from moonhollow.records.library import Library
from moonhollow.records.match_file import write_match
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Settings, load_settings, save_changes, settings_path


def test_saving_keeps_every_unreadable_settings_file(home):
    spoiled = [b'{"name": "Ada",', b'{"version": 99}']
    for data in spoiled:
        write_atomically(settings_path(), data)
        save_changes(Settings(sounds=False), ["sounds"])
        assert not load_settings().sounds
    kept = [home / "settings.unreadable.json", home / "settings.unreadable-2.json"]
    assert [path.read_bytes() for path in kept] == spoiled


def test_two_threads_can_replace_one_file_at_once(tmp_path, monkeypatch):
    both_drafted = Barrier(2, timeout=10)
    monkeypatch.setattr(os, "fsync", lambda _: both_drafted.wait())
    drafts = []
    monkeypatch.setattr(Path, "replace", lambda draft, _: drafts.append(draft.read_bytes()))
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(write_atomically, [tmp_path / "index.json"] * 2, [b"one", b"two"]))
    assert sorted(drafts) == [b"one", b"two"]


def test_the_new_file_is_on_the_disk_before_it_replaces_the_old(tmp_path, monkeypatch):
    path, synced = tmp_path / "a", []
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd), path.read_bytes())))
    write_atomically(path, b"newer")
    assert (synced[0][0].st_size, synced[0][1], path.read_bytes()) == (5, b"old", b"newer")


@pytest.mark.skipif(sys.platform == "win32", reason="it has neither these modes nor free links")
def test_a_save_goes_through_a_link_and_keeps_the_files_mode(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to(real)
    write_atomically(tmp_path / "link", b"new")
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new", 0o600)


def test_a_matchs_date_survives_a_copy_of_the_folder(home):
    library, record = Library(home), Recorder(MatchPlan(seed=1).header()).record
    write_match(library.folder / "20240301-120000-abcdef.jsonl", record)
    before = datetime.now().timestamp()
    with closing(library.start(record.header)) as journal:
        journal.path.rename(journal.path.with_stem("renamed"))
    library.add(record)
    for path in home.rglob("*.jsonl"):
        os.utime(path, (1e9, 1e9))
    *new, old = list_matches(library)
    assert [match.time >= before for match in new] == [True, True]
    assert datetime.fromtimestamp(old.time) == datetime(2024, 3, 1, 12)
