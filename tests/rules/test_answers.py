"""What the referee does with answers: refusals, their order, and playing a match again."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.game import Game
from moonhollow.rules.refusals import Rule, RuleError
from moonhollow.rules.speech import MAX_STANCES, MAX_TEXT, Speech, Stance, StanceKind
from tests.rules.script import SEATS, Script
from tests.rules.wild import play_wildly, replay

TRUST = Stance(StanceKind.TRUST, 1)
NEVER_LEGAL = [-1, 17, 10**30, True, False, 1.0, "1", "heal", "left", b"1", [1], (1,), {}, TRUST]


def assert_refused(game, rule, action, *args):
    before = game.pending, list(game.events)
    with pytest.raises(RuleError) as refused:
        action(*args)
    assert rule in (None, refused.value.rule)
    assert (game.pending, list(game.events)) == before


@pytest.mark.parametrize("seed", range(12))
def test_an_illegal_or_wrong_typed_answer_is_refused_and_changes_nothing(seed):
    played, turns = play_wildly(seed)
    game = Game(played.setup)
    for turn in replay(game, turns):
        ask = turn.asks[-1]
        illegal = [move for move in [None, 0, *SEATS, *Act] if move not in ask.options]
        for move in [*illegal, *NEVER_LEGAL, *([] if ask.takes_speech else [Speech("1")])]:
            assert_refused(game, None, game.submit, ask, Answer(move))
        for answer in (None, ask.harmless, Answer(ask.harmless, motive=None)):
            assert_refused(game, Rule.NOT_AN_OPTION, game.submit, ask, answer)
    assert game.events == played.events


@pytest.mark.parametrize("seed", range(12))
def test_a_stale_answer_is_refused_and_changes_nothing(seed):
    played, turns = play_wildly(seed)
    game, past = Game(played.setup), []
    for turn in replay(game, turns):
        for ask in past[-24:]:
            assert_refused(game, Rule.NOT_ASKED, game.submit, ask, Answer(ask.harmless))
        past += turn.asks
    assert_refused(game, Rule.NOT_ASKED, game.submit, past[-1], Answer(past[-1].harmless))
    assert game.events == played.events


def test_a_doubled_answer_is_refused_and_the_first_stands():
    script = Script()
    ask = script.until(AskKind.VOTE)[1]
    script.game.submit(ask, Answer(9))
    assert_refused(script.game, Rule.NOT_ASKED, script.game.submit, ask, Answer(10))
    script.step()
    assert script.dead == [9]


def test_an_ask_that_the_referee_did_not_make_is_refused():
    script = Script()
    ask = script.until(AskKind.VOTE)[1]
    others = [replace(ask, options=(1,)), *(replace(ask, seat=s) for s in (2, True, 1.0, [1]))]
    for other in [*others, None, 1]:
        assert_refused(script.game, Rule.NOT_ASKED, script.game.submit, other, Answer(None))


@pytest.mark.parametrize("seat", [9, 0, 13, True, 1.0, "1", None])
def test_a_self_destruct_by_anything_but_a_wolfs_seat_is_refused(seat):
    script = Script()
    script.until(AskKind.SPEAK)
    assert_refused(script.game, Rule.SELF_DESTRUCT, script.game.interrupt, seat, Act.SELF_DESTRUCT)


@pytest.mark.parametrize(
    ("answer", "rule"),
    [
        (Answer(Speech("x" * (MAX_TEXT + 1))), Rule.TEXT_TOO_LONG),
        (Answer(None, "x" * (MAX_TEXT + 1)), Rule.TEXT_TOO_LONG),
        (Answer(Speech(None)), Rule.NOT_AN_OPTION),
        (Answer(Speech("half an emoji \ud83d")), Rule.NOT_AN_OPTION),
        (Answer(None, "half an emoji \ud83d"), Rule.NOT_AN_OPTION),
        (Answer(Speech("", [TRUST])), Rule.BAD_STANCE),
        (Answer(Speech("", ("trust 1",))), Rule.BAD_STANCE),
        (Answer(Speech("", (TRUST,) * (MAX_STANCES + 1))), Rule.BAD_STANCE),
        (Answer(Speech("", (Stance(StanceKind.TRUST, 4),))), Rule.BAD_STANCE),
        (Answer(Speech("", (Stance(StanceKind.TRUST),))), Rule.BAD_STANCE),
        (Answer(Speech("", (Stance("trust", 1),))), Rule.BAD_STANCE),
        (Answer(Speech("", (Stance(StanceKind.CLAIM, role=Role.GUARD),))), Rule.BAD_STANCE),
    ],
)
def test_a_malformed_speech_is_refused(answer, rule):
    script = Script("werewolf seer villager")
    ask = script.until(AskKind.SPEAK, 1)[1]
    assert_refused(script.game, rule, script.game.submit, ask, answer)


def test_a_speech_at_the_limits_is_heard_as_given_and_its_motive_stays_private():
    script = Script()
    speech = Speech("🐺" * MAX_TEXT, (TRUST,) * MAX_STANCES)
    script.answer(AskKind.SPEAK, {1: Answer(speech, "a bluff")})
    assert script.all(ev.Spoke, seen_by=9)[-1].speech == speech
    assert [s for s in SEATS if "a bluff" in repr(script.game.view(s))] == [1]


@pytest.mark.parametrize("seed", range(20))
def test_simultaneous_answers_in_any_order_give_the_same_log(seed):
    played, turns = play_wildly(seed)
    game, rng = Game(played.setup), Random(seed)
    for turn in replay(game, turns, arrange=lambda asks: rng.sample(asks, len(asks))):
        assert game.pending == turn.asks
    assert game.events == played.events


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_the_same_seed_and_answers_give_the_same_match_in_another_process(hash_seed):
    program = "from tests.rules.wild import *; print([play_wildly(s)[0].events for s in range(40)])"
    printed = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        text=True,
    )
    is_same = printed.strip() == str([play_wildly(seed)[0].events for seed in range(40)])
    assert is_same  # Named, since pytest would take minutes over the difference.
