"""Which commands learn, and which leave the store alone."""

import io
import sys
import time

import pytest

from moonhollow.cli import learning
from moonhollow.learning.habits import HabitBook
from moonhollow.learning.training import study, trainer
from moonhollow.learning.training.stages import training_in
from moonhollow.records.match_file import read_match
from moonhollow.text.catalogue import Words
from moonhollow.workers import open_pool
from tests.learning.matches import BRIEF
from tests.learning.stock import contents


@pytest.fixture(autouse=True)
def in_a_hurry(monkeypatch):
    monkeypatch.setattr(learning, "QUICK", BRIEF)
    monkeypatch.setattr(learning, "SECONDS_AFTER_A_MATCH", 0.3)


@pytest.fixture
def passing(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n" * 500))


@pytest.mark.parametrize("command", ["simulate", "arena --games 2 --workers 1"])
def test_other_matches_leave_the_store_as_it_was(moonhollow, stocked, command):
    before = contents(stocked.folder)
    assert moonhollow(*command.split(), "--seed", 1).status == 0
    assert contents(stocked.folder) == before


def test_simulate_learns_on_request_and_keeps_the_match(moonhollow, store, home):
    plain = moonhollow("simulate", "--seed", 1, "--json")
    taught = moonhollow("simulate", "--seed", 1, "--json", "--learn")
    (match,) = store.reviewed()
    assert taught.json == plain.json
    assert read_match(home / "matches" / f"{match}.jsonl").result.winner == plain.json["winner"]
    assert f"Games played: {training_in(store).read().games}." in taught.err
    assert "already learned" in moonhollow("simulate", "--seed", 1, "--learn").out


@pytest.mark.parametrize(("seed", "noted"), [((), 1), (("--seed", 3), 0)])
def test_play_is_reviewed_and_only_an_unchosen_seed_shows_habits(
    moonhollow, store, home, passing, seed, noted
):
    assert moonhollow("play", "--players", 6, *seed).status == 0
    assert store.reviewed() == tuple(path.stem for path in home.glob("matches/*.jsonl")) != ()
    assert HabitBook(store).matches == noted


def test_a_match_that_is_left_teaches_nothing(moonhollow, store, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("quit\n"))
    assert moonhollow("play").status == 0
    assert not store.folder.exists()


def test_the_last_matchs_training_runs_behind_the_next(store, monkeypatch, capsys):
    # On a busy machine a polite worker may get no time at all.
    monkeypatch.setattr(trainer, "open_pool", lambda workers, polite: open_pool(1))
    monkeypatch.setattr(trainer, "SAVE_EVERY", 1)
    monkeypatch.setattr(study, "rest_of_round", lambda done: range(done, done + 1))
    store.mark_reviewed("last")
    monkeypatch.setattr(trainer, "is_on_battery", lambda: False)
    trainer.earn_training(store)
    deadline = time.monotonic() + 30
    with learning.training_meanwhile(store, Words()):
        while not training_in(store).read().games and time.monotonic() < deadline:
            time.sleep(0.02)
    games = training_in(store).read().games
    assert games > 0
    assert f"Games played: {games}." in capsys.readouterr().out
