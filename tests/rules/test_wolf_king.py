import pytest

from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import BOARDS, Board, Role
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.speech import Speech, Stance, StanceKind
from moonhollow.talk.claims import Claims
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Language, Words
from tests.rules.script import HUNTER, SEER, Script

ROLES = "werewolf werewolf wolf_king seer witch hunter guard doctor" + " villager" * 4
KING = 3


@pytest.fixture
def script():
    return Script(ROLES, sheriff=False)


def test_the_board():
    board = BOARDS["wolfking12"]
    assert board.rules == BOARDS["classic12"].rules
    deck = {"wolf": 3, "狼王": 1, "seer": 1, "witch": 1, "hunter": 1, "guard": 1, "villager": 4}
    assert board.roles == Board.of(deck).roles
    assert Board.of(["Wolf King", "seer", "villager"]).wolf_count == 1


def test_he_hunts_with_a_pack_that_knows_him_and_checks_as_a_wolf(script):
    script.night(attack=9, check=KING)
    assert script.asked_to(AskKind.ATTACK) == [1, 2, KING]
    assert Knowledge.of(script.game.view(1).events).roles[KING] is Role.WOLF_KING
    seer = Knowledge.of(script.game.view(SEER).events)
    assert (seer.wolves, KING in seer.roles) == ({KING}, False)


def exile(script):
    script.exile(KING)


def attack(script):
    script.night(attack=KING)


def hunters_shot(script):
    script.exile(HUNTER)
    script.answer(AskKind.SHOOT, {HUNTER: KING})


@pytest.mark.parametrize("death", [exile, attack, hunters_shot])
def test_he_shoots_when(death, script):
    death(script)
    script.answer(AskKind.SHOOT, {KING: 9})
    assert {KING, 9} <= set(script.dead)


def poison(script):
    script.night(potion=KING)


def attack_and_poison(script):
    script.night(attack=KING, potion=KING)


def self_destruct(script):
    script.answer(AskKind.SPEAK, {KING: Act.SELF_DESTRUCT})


@pytest.mark.parametrize("death", [poison, attack_and_poison, self_destruct])
def test_he_does_not_shoot_after(death, script):
    death(script)
    script.finish()
    assert (script.dead, script.asked_to(AskKind.SHOOT)) == ([KING], [])


def test_a_self_destruct_costs_the_shot_even_if_the_pack_had_attacked_him():
    script = Script(ROLES)
    script.night(attack=KING)
    script.stand(KING, SEER)
    script.answer(AskKind.CAMPAIGN, {KING: Act.SELF_DESTRUCT})
    script.finish()
    assert script.asked_to(AskKind.SHOOT) == []


def test_the_last_wolf_does_not_shoot():
    script = Script("wolf_king seer villager villager", sheriff=False)
    script.exile(1)
    assert (script.game.result.winner, script.game.result.winners) == ("village", (2, 3, 4))
    assert script.asked_to(AskKind.SHOOT) == []


def test_a_hunter_whom_he_shoots_shoots_back(script):
    script.exile(KING)
    script.answer(AskKind.SHOOT, {KING: HUNTER})
    script.answer(AskKind.SHOOT, {HUNTER: 1})
    assert script.dead == [1, KING, HUNTER]


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("shooter", [KING, HUNTER])
def test_a_shot_proves_neither_him_nor_the_hunter(shooter, language, script):
    script.exile(shooter)
    script.answer(AskKind.SHOOT, {shooter: 9})
    onlooker, words = Knowledge.of(script.game.view(12).events), Words(language)
    assert (list(onlooker.roles), onlooker.wolves) == ([12], set())
    told = Narrator(words, {}).tell(script.last(ev.Shot))
    assert not any(words(f"roles.{role}.name") in told for role in Role)


def test_he_wins_with_the_pack_though_dead():
    script = Script("werewolf wolf_king seer villager villager", sheriff=False)
    script.exile(2)
    script.answer(AskKind.SHOOT, {2: 3})
    assert script.game.result.winners == (1, 2)


def test_the_pack_is_told_which_of_them_he_is(script):
    told = [Narrator(Words(language), {}).tell(script.last(ev.PackMet)) for language in Language]
    assert told == [
        "The pack: seat 1, seat 2 and seat 3 (Wolf King).",
        "狼队：1号、2号和3号（狼王）。",
    ]


def test_a_false_seers_report_stands_no_longer_once_he_has_shot(script):
    check = Speech(
        "", (Stance(StanceKind.CLAIM, role=Role.SEER), Stance(StanceKind.CHECKED_WOLF, 10))
    )
    script.answer(AskKind.SPEAK, {KING: check})
    script.exile(KING)
    assert Claims(script.game.view(12).events).standing_reports(10)
    script.answer(AskKind.SHOOT, {KING: 9})
    assert not Claims(script.game.view(12).events).standing_reports(10)
