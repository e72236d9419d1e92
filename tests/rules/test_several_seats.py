"""A choice that holds several seats, from the referee to each way of giving it."""

import pytest

from moonhollow import load, play
from moonhollow.cli.terminal.choices import read_choice
from moonhollow.match.seating import turn_for
from moonhollow.players.llm.calls import Unusable
from moonhollow.players.llm.choosing import choice_from
from moonhollow.players.llm.notation import choice_codes
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.refusals import Rule
from tests.rules.script import SEER, Script
from tests.rules.several_seats import let_the_seer_pick_two

NAMES = {1: "Ilse", 9: "Bram"}


@pytest.fixture
def script(monkeypatch):
    let_the_seer_pick_two(monkeypatch)
    return Script()


def test_every_pair_is_an_option_and_no_seat_is_one_alone(script):
    ask = script.until(AskKind.CHECK)[SEER]
    assert (ask.picks, ask.targets, ask.harmless, len(ask.options)) == (2, (), None, 1 + 55)
    assert SEER not in ask.pickable


def test_the_order_of_the_seats_makes_no_difference(script):
    script.night(check=(9, 1))
    assert [(each.target, each.is_wolf) for each in script.all(ev.Checked)] == [
        (1, True),
        (9, False),
    ]
    assert script.last(ev.Decided).choice == (1, 9)


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        (1, Rule.SEAT_COUNT),
        ((1, 1), Rule.SEAT_COUNT),
        ((1, 2, 3), Rule.SEAT_COUNT),
        ((), Rule.SEAT_COUNT),
        ((1, SEER), Rule.NOT_YOURSELF),
        ((1, 13), Rule.LIVING_TARGET),
        ((True, 2), Rule.NOT_AN_OPTION),
        ([1, 2], Rule.NOT_AN_OPTION),
    ],
)
def test_a_wrong_choice_is_refused_with_its_rule(move, rule, script):
    assert script.refusal(AskKind.CHECK, SEER, move) is rule


@pytest.mark.parametrize("typed", ["1 9", "9, 1", "１、９", "Ilse and Bram", "1号和9号", "1+9"])
def test_people_and_models_may_write_it_in_any_usual_way(typed, script):
    ask = script.until(AskKind.CHECK)[SEER]
    assert read_choice(typed, turn_for(script.game, ask), NAMES) == (1, 9)
    assert choice_from(typed, ask, NAMES, None) == (1, 9)


def test_a_model_is_offered_codes_that_read_back(script):
    ask = script.until(AskKind.CHECK)[SEER]
    assert {choice_from(code, ask, NAMES, None) for code in choice_codes(ask)} == set(ask.options)
    with pytest.raises(Unusable):
        choice_from("1 or 9", ask, NAMES, None)


@pytest.mark.parametrize("player", ["random", "bot", "mock"])
def test_it_is_played_and_stored(player, script, tmp_path):
    match = play("party6", seed=1, village=player, wolves=player)
    match.save(tmp_path / "match.jsonl")
    assert load(tmp_path / "match.jsonl").events == match.events
    assert any(isinstance(getattr(event, "choice", None), tuple) for event in match.events)
    assert match.fallbacks == 0
