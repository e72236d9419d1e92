from collections import Counter
from dataclasses import replace

import pytest

from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import (
    BOARDS,
    LEAGUE,
    PARTY,
    Board,
    Role,
    SelfSave,
    board_named,
    party_board,
)
from moonhollow.rules.game import Setup
from moonhollow.rules.refusals import Rule, RuleError
from tests.rules.script import SEER, Script

SMALL = "werewolf werewolf seer witch villager villager"


def refusal(make, *args, **kwargs):
    with pytest.raises(RuleError) as refused:
        make(*args, **kwargs)
    return refused.value.rule


@pytest.mark.parametrize(
    ("name", "wolves", "powers", "villagers", "rules"),
    [
        ("classic9", 3, "seer witch hunter", 3, LEAGUE),
        ("guard9", 3, "seer witch guard", 3, LEAGUE),
        (
            "classic12",
            4,
            "seer witch hunter guard",
            4,
            replace(LEAGUE, witch_self_save=SelfSave.NEVER),
        ),
        ("village9", 2, "seer doctor", 5, PARTY),
        ("party6", 2, "seer doctor", 2, PARTY),
        ("party7", 2, "seer doctor", 3, PARTY),
        ("party8", 2, "seer doctor hunter", 3, PARTY),
        ("party9", 3, "seer doctor hunter witch", 2, PARTY),
        ("party10", 3, "seer doctor hunter witch", 3, PARTY),
        ("party11", 3, "seer doctor hunter witch", 4, PARTY),
        ("party12", 4, "seer doctor hunter witch", 4, PARTY),
    ],
)
def test_each_board_has_its_roles_and_its_table(name, wolves, powers, villagers, rules):
    roles = Counter(powers.split(), werewolf=wolves, villager=villagers)
    assert (Counter(BOARDS[name].roles), BOARDS[name].rules) == (roles, rules)


def test_classic9_is_the_default():
    assert Setup().board.name == "classic9"


def test_a_party_table_has_6_to_12_players():
    assert [len(party_board(size).roles) for size in range(6, 13)] == list(range(6, 13))
    assert refusal(party_board, 5) is refusal(party_board, 13) is Rule.PARTY_SIZE


@pytest.mark.parametrize(
    ("wolves", "villagers", "rules", "rule"),
    [
        (0, 5, LEAGUE, Rule.BOARD_DECIDED),
        (4, 0, LEAGUE, Rule.BOARD_DECIDED),
        (3, 3, PARTY, Rule.BOARD_DECIDED),
        (3, 2, replace(LEAGUE, wolves_win_by_outnumbering=True), Rule.BOARD_DECIDED),
        (1, 1, LEAGUE, Rule.BOARD_SIZE),
        (1, 16, LEAGUE, Rule.BOARD_SIZE),
        (-1, 5, LEAGUE, Rule.BOARD_SIZE),
        (1, 10**12, LEAGUE, Rule.BOARD_SIZE),
    ],
)
def test_a_custom_board_must_leave_a_game_to_play(wolves, villagers, rules, rule):
    assert refusal(Board.of, {Role.WEREWOLF: wolves, Role.VILLAGER: villagers}, rules) is rule


def test_a_deal_must_be_the_boards_roles():
    assert refusal(Setup, deal=BOARDS["guard9"].roles) is Rule.DEAL


def test_the_seed_deals_every_role_to_every_seat():
    deals = [Setup(seed=seed).roles for seed in range(100)]
    assert all(set(at_seat) == set(deals[0]) for at_seat in zip(*deals, strict=True))


@pytest.mark.parametrize(("rules", "is_league"), [(LEAGUE, True), (PARTY, False)])
class TestTheTwoTables:
    def test_only_the_league_has_a_sheriff(self, rules, is_league):
        script = Script(rules=rules)
        script.night()
        assert (script.kind is AskKind.RUN) == is_league

    def test_only_the_party_shows_roles_at_death(self, rules, is_league):
        script = Script(rules=rules)
        script.night(attack=SEER)
        script.exile(1)
        shown = [ev.RoleShown(SEER, Role.SEER), ev.RoleShown(1, Role.WEREWOLF)]
        assert script.all(ev.RoleShown) == ([] if is_league else shown)

    def test_only_the_league_has_last_words(self, rules, is_league):
        script = Script(rules=rules)
        script.exile(9)
        assert (script.kind is AskKind.LAST_WORDS) == is_league

    def test_only_the_league_has_self_destruct(self, rules, is_league):
        script = Script(rules=rules)
        ask = script.until(AskKind.SPEAK, 1)[1]
        assert (Act.SELF_DESTRUCT in ask.options) == bool(script.game.interrupts(2)) == is_league

    def test_only_the_partys_wolves_win_once_they_equal_the_rest(self, rules, is_league):
        script = Script(SMALL, rules)
        script.night(attack=3)
        script.exile(5)
        expected = None if is_league else (ev.Winner.WOLVES, ev.Ending.OUTNUMBERED)
        result = script.game.result
        assert (result and (result.winner, result.ending)) == expected

    def test_the_village_wins_when_no_wolf_is_left(self, rules, is_league):
        script = Script(SMALL, rules)
        script.night(potion=1)
        script.exile(2)
        result = script.game.result
        assert (result.winner, result.ending) == (ev.Winner.VILLAGE, ev.Ending.WOLVES_OUT)


@pytest.mark.parametrize(
    ("seats", "ending"), [((5, 6), ev.Ending.VILLAGERS_OUT), ((3, 4), ev.Ending.POWERS_OUT)]
)
def test_league_wolves_win_when_all_villagers_or_all_power_roles_are_out(seats, ending):
    script = Script(SMALL)
    script.night(attack=seats[0])
    script.exile(seats[1])
    assert (script.game.result.winner, script.game.result.ending) == (ev.Winner.WOLVES, ending)


def test_the_match_goes_on_while_the_hunter_is_the_last_power_role():
    script = Script("werewolf seer witch hunter villager")
    script.night(attack=2)
    script.exile(3)
    assert script.game.result is None


@pytest.mark.parametrize("switch", [False, True])
def test_outnumbering_is_an_extra_way_to_win(switch):
    script = Script("werewolf " + SMALL, wolves_win_by_outnumbering=switch, sheriff=False)
    script.night(attack=4)
    assert script.game.result is None
    script.exile(6)
    assert (script.game.result is not None) == switch


def test_each_of_these_is_a_switch_of_its_own():
    script = Script(rules=PARTY, last_words=True)
    script.night(attack=9)
    assert script.kind is AskKind.LAST_WORDS
    assert script.all(ev.RoleShown)
    assert not script.all(ev.ElectionOpened)


@pytest.mark.parametrize("role", ["villager", "seer"])
def test_a_group_missing_from_the_board_does_not_count_as_out(role):
    script = Script(f"werewolf {role} {role}", sheriff=False)
    script.night(attack=2)
    assert script.game.result is None
    script.night(attack=3)
    assert script.game.result.winner is ev.Winner.WOLVES


def test_a_role_missing_from_the_board_is_not_called():
    script = Script("werewolf seer villager")
    script.night()
    assert [call.role for call in script.all(ev.RoleCalled)] == [Role.WEREWOLF, Role.SEER]


def test_two_seers_check_apart():
    script = Script("werewolf seer seer villager")
    script.answer(AskKind.CHECK, {2: 1, 3: 2})
    assert script.all(ev.Checked, seen_by=2) == [ev.Checked((2,), 2, 1, True)]
    assert script.all(ev.Checked, seen_by=3) == [ev.Checked((3,), 3, 2, False)]


def test_two_witches_have_their_own_potions():
    script = Script("werewolf witch witch villager villager villager")
    script.answer(AskKind.ATTACK, {1: 4})
    script.answer(AskKind.POTION, {2: Act.HEAL, 3: 5})
    script.answer(AskKind.ATTACK, {1: 4})
    asks = script.until(AskKind.POTION)
    assert script.dead == [5]
    assert (asks[2].options, asks[3].options) == ((None, 1, 3, 4, 6), (None, Act.HEAL))


def test_two_guards_have_their_own_last_ward():
    script = Script("werewolf guard guard villager")
    script.answer(AskKind.GUARD, {2: 4, 3: 1})
    asks = script.until(AskKind.GUARD)
    assert (asks[2].targets, asks[3].targets) == ((1, 2, 3), (2, 3, 4))


def test_a_hunter_shot_by_another_does_not_shoot():
    script = Script("werewolf hunter hunter seer villager")
    script.night(attack=2)
    script.answer(AskKind.SHOOT, {2: 3})
    script.finish()
    assert script.asked_to(AskKind.SHOOT) == [2]


def test_a_league_board_goes_by_its_chinese_name_too():
    assert board_named("预女猎白") is board_named("１２ 人标准局") is BOARDS["standard12"]
