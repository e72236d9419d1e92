"""An output replaces only an earlier output of its own kind that can be made again."""

import errno
import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from moonhollow.learning.store import Store
from moonhollow.match.plan import MatchPlan
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.records.settings import Settings, save_settings
from moonhollow.rules.seats import Side
from tests.arena.service import answer, profiles
from tests.cli.test_commands import party_record
from tests.learning.stock import policy
from tests.providers.loopback import Loopback, failure

PLAYED = Path(__file__).parents[1] / "formats/v1/matches/played.jsonl"
SIMULATE = ("simulate", "--players", 6, "--village", "random", "--wolves", "random")
ARENA = ("arena", *SIMULATE[1:], "--games", 2, "--workers", 1)
PAID = ("simulate", "--players", 6, "--village", "random", "--wolves", "llm@sharp", "--json")
WRITERS = {
    "a.jsonl": (*SIMULATE, "--transcript"),
    "a.json": (*SIMULATE, "--transcript"),
    "a.md": (*SIMULATE, "--transcript"),
    "figures.csv": (*ARENA, "--csv"),
    "figures.md": (*ARENA, "--markdown"),
    "store.json": ("skills", "export"),
    "curve.svg": ("skills", "curve"),
    "weights.json": ("fit", "--games", 1, "--players", 6, "--out"),
}


@pytest.fixture
def server():
    with Loopback(then=answer) as server:
        save_settings(Settings(profiles=profiles(server)))
        yield server


@pytest.mark.parametrize("name", WRITERS)
def test_someones_notes_are_left_alone_and_a_script_can_be_run_twice(name, moonhollow):
    path = Path(name)
    for notes in (
        b"my notes\n",
        b'{"my": "notes"}',
        b'["moonhollow-transcript"]',
        "笔记".encode("gbk"),
    ):
        path.write_bytes(notes)
        refused = moonhollow(*WRITERS[name], name)
        assert (refused.status, refused.out, path.read_bytes()) == (2, "", notes)
        assert "--force" in refused.err
    assert moonhollow(*WRITERS[name], name, "--force").status == 0
    assert path.read_bytes() != notes
    assert moonhollow(*WRITERS[name], name).status == 0


@pytest.mark.parametrize("name", ["a.md", "figures.md", "figures.csv"])
def test_an_output_that_was_written_in_cannot_be_made_again(name, moonhollow):
    moonhollow(*WRITERS[name], name)
    path = Path(name)
    path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert moonhollow(*WRITERS[name], name).status == 0
    path.write_bytes(path.read_bytes().replace(b"\n", b"\nI was robbed.\n", 1))
    assert moonhollow(*WRITERS[name], name).status == 2


def test_an_output_of_another_kind_is_left_alone(moonhollow):
    moonhollow(*WRITERS["a.md"], "a.md")
    moonhollow(*WRITERS["a.json"], "a.json")
    assert moonhollow(*ARENA, "--markdown", "a.md").status == 2
    assert moonhollow("skills", "export", "a.json").status == 2
    assert moonhollow(*ARENA, "--markdown", "b", "--csv", "./b").status == 2


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.md"])
def test_a_persons_match_is_replaced_only_from_that_match(name, moonhollow):
    for view in ("god", "public"):
        assert moonhollow("replay", PLAYED, "--view", view, "--transcript", name).status == 0
    assert moonhollow(*WRITERS[name], name).status == 2


def test_not_even_force_replaces_an_input_or_stored_data(moonhollow, home):
    Path("r.jsonl").write_text(json.dumps(party_record()))
    moonhollow(*SIMULATE, "--transcript", "m.jsonl")
    os.link("m.jsonl", "link.jsonl")
    save_settings(Settings())
    Store(home).add_generation(Side.WOLVES, policy(attacks_self=0.1))
    (home / "agents").mkdir()
    (home / "agents/a.checkpoint").write_text("a match in play")
    before = {path: path.read_bytes() for path in Path().rglob("*.json*")}
    for command in (
        ("fit", "--records", "r.jsonl", "--out", Path("r.jsonl").absolute()),
        ("replay", "m.jsonl", "--view", "public", "--transcript", "link.jsonl"),
        (*SIMULATE, "--transcript", home / "settings.json"),
        ("skills", "export", home / "skills/generations/1.json"),
        ("skills", "export", home / "agents/a.checkpoint"),
    ):
        assert "not even --force" in moonhollow(*command, "--force").err
    assert {path: path.read_bytes() for path in Path().rglob("*.json*")} == before


def test_an_export_of_a_store_that_is_gone_is_left_alone(moonhollow, home):
    for _ in range(2):
        Store(home).add_generation(Side.WOLVES, policy(attacks_self=0.1))
        assert moonhollow("skills", "export", "store.json").status == 0
    moonhollow("skills", "reset")
    assert moonhollow("skills", "export", "store.json").status == 2


def test_one_edited_skill_stops_the_whole_export(moonhollow):
    export = ("skills", "export", "out", "--agent-skills")
    assert moonhollow(*export).status == moonhollow(*export).status == 0
    Path("out/moonhollow-werewolf/SKILL.md").unlink()
    Path("out/moonhollow-villager/SKILL.md").write_text("mine")
    assert moonhollow(*export).status == 2
    assert not Path("out/moonhollow-werewolf/SKILL.md").exists()


def test_a_curve_is_not_written_under_another_kinds_name(moonhollow):
    assert ".svg" in moonhollow("skills", "curve", "c.png").err
    assert not Path("c.png").exists()


@pytest.mark.parametrize("name", WRITERS)
def test_a_full_disk_leaves_the_old_file_whole_and_is_named(name, moonhollow, monkeypatch):
    def fsync(descriptor):
        if any(os.path.samestat(os.fstat(descriptor), p.stat()) for p in Path().glob(".*.tmp")):
            raise OSError(errno.ENOSPC, "No space left on device")

    Path(name).write_text("old")
    monkeypatch.setattr(os, "fsync", fsync)
    result = moonhollow(*WRITERS[name], name, "--force")
    assert (result.status, Path(name).read_text()) == (2, "old")
    assert f"{name}: No space left" in result.err
    assert not list(Path().glob("*.tmp"))


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_device_is_named(moonhollow):
    Path("a.md").symlink_to("/dev/full")
    assert "a.md: No space left" in moonhollow(*WRITERS["a.md"], "a.md").err


def test_a_killed_match_of_models_is_kept_and_no_answer_is_paid_for_twice(moonhollow, server, home):
    asked, killed = threading.Event(), threading.Event()

    def hang(seen):
        asked.set()
        killed.wait(60)
        return answer(seen)

    server.script.extend([answer, answer, hang])
    command = (*PAID, "--seed", 3, "--transcript", "s.md")
    with subprocess.Popen([sys.executable, "-m", "moonhollow", *map(str, command)]) as process:
        asked.wait(60)
        process.kill()
    killed.set()
    (kept,) = home.glob("matches/unfinished/*.jsonl")
    assert len(read_match(kept).calls) == 2

    assert moonhollow(*command).json["calls"] == len(server.requests) - 1
    assert read_match(home / "matches" / kept.name).result
    assert "--force" in moonhollow(*command).err


@pytest.mark.parametrize("name", ["s.md", "s.jsonl"])
def test_a_match_that_its_service_stopped_is_continued(name, moonhollow, server, home):
    broke = failure(402, "Insufficient balance")
    server.script.extend([broke, answer, broke])
    assert moonhollow(*PAID, "--transcript", name).status == 1
    assert not list(home.rglob("*.jsonl"))
    assert "--continue" in moonhollow(*PAID, "--transcript", name).err
    finished = moonhollow("simulate", "--continue", "--json", "--transcript", name).json
    assert finished["calls"] == len(server.requests) - 2
    assert moonhollow("simulate", "--continue").status == 2


def test_a_header_does_not_hide_a_paid_match_nor_does_a_later_one_of_bots(moonhollow, server, home):
    save_settings(Settings(profiles=(profiles(server)[0].changed(headers={"X-Title": "t"}),)))
    broke = failure(402, "Insufficient balance")
    server.script.extend([answer, broke, answer, broke])
    for _ in range(2):
        assert moonhollow(*PAID, "--seed", 3).status == 1
    (paid,) = Library(home).unfinished()
    Library(home).start(MatchPlan(watch="public").header()).close()
    assert moonhollow("simulate", "--continue").status == 0
    assert read_match(home / "matches" / paid.name).result


def test_an_agents_match_is_not_replaced(moonhollow):
    assert moonhollow(*SIMULATE, "--transcript", "a.jsonl").status == 0
    Path("a.jsonl").write_bytes(Path("a.jsonl").read_bytes().replace(b'"random"', b'"agent"', 1))
    assert "--force" in moonhollow(*SIMULATE, "--transcript", "a.jsonl").err


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/stdout")
def test_an_export_to_redirected_output_follows_the_report():
    command = [sys.executable, "-m", "moonhollow", *map(str, ARENA), "--csv", "/dev/stdout"]
    with Path("out.txt").open("wb") as file:
        subprocess.run(command, stdout=file, check=True)
    piped = subprocess.check_output(command)
    assert Path("out.txt").read_bytes().splitlines()[-3:] == piped.splitlines()[-3:]
