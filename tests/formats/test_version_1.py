"""`v1` is a data folder as version 1 stored it. Never write it again: migrate what reads it."""

import shutil
from pathlib import Path

import pytest

from moonhollow.characters.roster import Roster, load_choices
from moonhollow.learning.habits import HabitBook
from moonhollow.learning.store import Store
from moonhollow.learning.training.stages import training_in
from moonhollow.match.runner import play_on
from moonhollow.match.seating import seat_players
from moonhollow.records.advisor_games import AdvisorGames, read_game
from moonhollow.records.entries import Interrupted, Marked, Shown, Watching
from moonhollow.records.library import Journal, Library, starred
from moonhollow.records.match_file import read_match
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import load_settings
from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act
from moonhollow.rules.boards import Role
from tests.window.hands import Whimsical


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(Path(__file__).with_name("v1"), home)


def test_settings():
    settings = load_settings()
    assert (settings.language, settings.name, settings.pace) == ("zh", "阿月", "brisk")
    assert (settings.text_percent, settings.tips_seen, settings.spending_cap) == (
        110,
        {"vote"},
        2.5,
    )
    assert (settings.usual_profile.preset, settings.usual_profile.model) == ("ollama", "small")
    # Nobody chose these: they were the defaults.
    assert settings.model_extra == {"own_clock": True, "copilot": True}
    assert (settings.level, settings.always_advise) == ("club", False)


@pytest.mark.parametrize("name", ["played", "models"])
def test_a_finished_match_opens_whole_and_verifies(name, home, moonhollow):
    path = home / f"matches/{name}.jsonl"
    record = read_match(path)
    assert len(record.entries) == len(path.read_bytes().splitlines()) - 1
    assert record.result
    assert moonhollow("replay", path, "--verify", "--json").json["verified"]


def test_marks_and_stars(home):
    assert Marked(2, Role.WEREWOLF, "太安静") in read_match(home / "matches/played.jsonl").entries
    assert starred(Library(home)) == {"played"}


def test_an_unfinished_match_goes_on(home):
    (path,) = Library(home).unfinished()
    so_far, journal = read_match(path), Journal(path)
    play_on(journal.recorder, seat_players(so_far.header) | {so_far.header.user_seat: Whimsical()})
    journal.close()
    assert read_match(path).result
    assert read_match(path).entries[: len(so_far.entries)] == so_far.entries


def test_the_skill_store(home, moonhollow):
    store = Store(home)
    assert [generation.number for generation in store.generations()] == [0, 1, 2]
    assert store.current().number == 2
    assert "Check the quiet ones." in [each.text["en"] for each in store.lessons(Role.SEER)]
    assert store.reviewed() == ("played",)
    assert HabitBook(store).matches == 1
    assert training_in(store).read() != training_in(store).default
    for command in (["skills", "list"], ["skills", "show"], ["skills", "habits"]):
        outcome = moonhollow(*command)
        assert (outcome.status, outcome.err) == (0, "")
    assert moonhollow("evolve", "--games", 4, "--workers", 1, "--json").json["generation"] == 2
    assert not store.take_notices()
    assert not list(home.rglob("*damaged*"))


def test_characters(home):
    roster = Roster(home)
    everyone, problems = roster.everyone()
    (guest,) = load_choices(roster).guests
    assert not problems
    assert everyone[guest].name.en == "Marta"
    assert everyone[guest].avatar


def test_a_game_in_the_advisor(home):
    game = read_game(AdvisorGames(home).latest())
    assert game.names == {2: "Ada"}
    assert game.events[0].check == 3


def test_a_match_gains_what_version_1_took_for_granted_and_its_file_is_left_alone(home):
    path = home / "matches/interrupted.jsonl"
    before, record = path.read_bytes(), read_match(path)
    assert Recorder.restore(record).record == record
    assert {e.act for e in record.entries if isinstance(e, Interrupted)} == {Act.SELF_DESTRUCT}
    assert {e.role for e in record.events if isinstance(e, ev.Shot)} == {Role.HUNTER}
    notes = [e for e in record.entries if isinstance(e, Shown | Watching)]
    assert [note.seat for note in notes] == [record.header.user_seat] * 2
    result = record.result
    assert {result.roles[seat - 1].side for seat in result.winners} == {result.winner}
    assert path.read_bytes() == before


def test_importing_again_what_version_1_imported_keeps_one_copy(home):
    path = (home / "matches/interrupted.jsonl").rename(home / "matches/imported-0123.jsonl")
    assert Library(home).add(read_match(path)) == path
