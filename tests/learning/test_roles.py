"""Learning asks a role for its properties, so any role takes part."""

import subprocess
import sys

import pytest
import yaml

from moonhollow.learning.equipping import skills_for
from moonhollow.learning.habits import Notes, Sighting, habits_for_bots
from moonhollow.learning.reports.exports import export_agent_skills
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Idea
from moonhollow.learning.training.lessons import update_training_lessons
from moonhollow.match.runner import play_match
from moonhollow.match.seating import cast_table, place_person, seating_for
from moonhollow.players.habits import NOTHING, Trait, habit_name
from moonhollow.players.plays import Play
from moonhollow.players.random_player import RandomPlayer
from moonhollow.players.spec import PERSON
from moonhollow.rules.boards import BOARDS, Role
from moonhollow.rules.game import Setup
from moonhollow.rules.seats import Side
from moonhollow.text.catalogue import Language, Words
from tests.learning.stock import EVIDENCE, lesson, policy

WOLF, KING = Role.WEREWOLF, Role.WOLF_KING


def test_a_wolf_king_reads_the_wolves_lessons_but_they_do_not_read_his(store):
    store.add_lessons(WOLF, [lesson("a", "Blend in.", WOLF), lesson("b", "Vote.", WOLF)])
    store.add_lessons(KING, [lesson("c", "Shoot the seer.", KING), lesson("d", "Vote.", KING)])
    store.add_lessons(Role.VILLAGER, [lesson("e", "Listen.", Role.VILLAGER)])
    skills = skills_for(["llm"], Language.EN, store)["llm"]
    assert skills.lessons_for(WOLF) == ("Blend in.", "Vote.")
    assert skills.lessons_for(KING) == ("Shoot the seer.", "Vote.", "Blend in.")
    assert skills.lessons_for(Role.SEER) == ()


def test_a_wolf_kings_agent_skill_has_a_valid_name_and_the_wolves_lessons(stocked, tmp_path):
    export_agent_skills(stocked, tmp_path, Words())
    _, front, body = (tmp_path / "moonhollow-wolf-king/SKILL.md").read_text("utf-8").split("---\n")
    assert yaml.safe_load(front)["name"] == "moonhollow-wolf-king"
    assert Words()("tactics.attacks_self.more") in body


def test_a_powers_tactic_is_a_lesson_for_each_village_role_that_has_the_power(store):
    store.add_generation(Side.VILLAGE, policy(guards_seer=0.1, strikes=0.1))
    update_training_lessons(store)
    assert all(store.lessons(role) for role in (Role.GUARD, Role.DOCTOR, Role.HUNTER))
    assert not any(store.lessons(role) for role in (KING, Role.SEER, Role.VILLAGER))


def test_a_play_is_a_lesson_for_each_role_that_can_make_it(store):
    plays = Play("protect", "seer", (), 2), Play("reveal", "", (), 2), Play("exile", "seer", (), -2)
    store.add_generation(Side.VILLAGE, policy().taught([Idea(Side.VILLAGE, plays)], EVIDENCE))
    update_training_lessons(store)
    roles = (Role.DOCTOR, Role.SEER, Role.VILLAGER, KING)
    assert [len(store.lessons_for(role)) for role in roles] == [3, 2, 1, 0]


def test_a_habit_is_noted_and_used_for_every_wolf_alike():
    setup, seat = place_person(Setup(BOARDS["wolfking12"], 1), None, KING)
    header = cast_table(setup, Language.EN, {seat: PERSON})
    players = {each: RandomPlayer(seating_for(header, each)) for each in setup.board.seats}
    assert Notes().with_match(play_match(header, players), "m").sightings[0].role is WOLF

    ran = tuple(Sighting(str(number), WOLF, {Trait.RACE: "ran"}) for number in range(6))
    habits = habits_for_bots(Notes(True, ran, {habit_name(Trait.RACE, NOTHING, WOLF): 99}), seat)
    assert habits.weights["race.ran:wolf_king"] == habits.weights["race.ran:werewolf"] > 1
    assert set(habits.streaks) == {f"race.ran:{role}" for role in Role if role.is_wolf}


def test_a_table_where_nobody_learns_never_reads_the_store(store, monkeypatch):
    monkeypatch.setattr(Store, "current", pytest.fail)
    assert skills_for(["random", "person"], Language.EN, store) == {}


def test_looking_at_the_store_imports_nothing_that_plays():
    script = "import sys, moonhollow.cli.skills; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"moonhollow.match.runner", "moonhollow.players.bot", "httpx"} & set(loaded)
