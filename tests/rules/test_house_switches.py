"""Each finer point on which tables differ, with its switch off and on."""

import pytest

from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.events import Ending, Winner
from tests.rules.script import HUNTER, SEER, Script

both_ways = pytest.mark.parametrize("is_on", [False, True])


@both_ways
def test_a_peaceful_first_night_has_a_check_and_no_attack(is_on):
    script = Script(peaceful_first_night=is_on)
    script.night(check=1)
    assert bool(script.asked_to(AskKind.ATTACK)) != is_on
    script.night(attack=9)
    script.until(AskKind.SPEAK)
    assert script.dead == [9]


def test_under_massacre_the_wolves_need_everyone():
    script = Script("werewolf seer villager villager", sheriff=False, wolves_win="massacre")
    for victim in (2, 3, 4):
        assert not script.game.result
        script.night(attack=victim)
    assert script.game.result.ending is Ending.ALL_OUT


def broken_off(**switches):
    script = Script(**switches)
    script.stand(SEER, 9, 10)
    script.game.interrupt(1, Act.SELF_DESTRUCT)
    script.until(AskKind.SPEAK)
    return script


@both_ways
def test_one_self_destruct_loses_the_badge(is_on):
    script = broken_off(self_destruct_loses_badge=is_on)
    assert bool(script.all(ev.ElectionPutOff)) != is_on
    assert (script.last(ev.BadgeLost).reason is ev.NoBadge.SELF_DESTRUCT) == is_on


@both_ways
def test_an_election_resumes_with_the_same_runners(is_on):
    script = broken_off(election_resumes=is_on)
    assert [e.candidates for e in script.all(ev.ElectionResumed)] == [(SEER, 9, 10)] * is_on
    assert script.asked_to(AskKind.RUN).count(SEER) == 2 - is_on


@both_ways
def test_a_runner_withdraws_at_any_moment(is_on):
    script = Script(withdraw_any_time=is_on)
    script.stand(SEER, 9)
    assert script.game.interrupts(9) == (Act.WITHDRAW,) * is_on
    assert script.game.interrupts(10) == ()
    if is_on:
        script.game.interrupt(9, Act.WITHDRAW)
        script.until(AskKind.SPEAK)
        assert script.last(ev.SheriffElected).seat == SEER


@both_ways
def test_one_who_withdrew_has_no_vote_even_after_a_tie(is_on):
    script = Script(withdrawn_never_vote=is_on)
    script.stand(SEER, 9, 10)
    script.answer(AskKind.WITHDRAW, {10: Act.WITHDRAW})
    script.answer(AskKind.ELECT, {11: SEER, 12: 9})
    assert (10 in script.until(AskKind.ELECT)) != is_on


@both_ways
def test_last_words_for_one_who_is_shot(is_on):
    script = Script(sheriff=False, last_words_when_shot=is_on)
    script.exile(HUNTER)
    script.answer(AskKind.SHOOT, {HUNTER: 9})
    script.night()
    assert script.asked_to(AskKind.LAST_WORDS) == [HUNTER] + [9] * is_on


@both_ways
def test_a_hunter_whose_death_ends_the_match_shoots_first(is_on):
    script = Script("werewolf hunter villager villager", sheriff=False, hunter_shoots_first=is_on)
    script.night(attack=2)
    if is_on:
        script.answer(AskKind.SHOOT, {2: 1})
    assert script.game.result.winner is (Winner.VILLAGE if is_on else Winner.WOLVES)


@both_ways
def test_a_shown_idiot_counts_as_out(is_on):
    script = Script("werewolf idiot villager villager", sheriff=False, idiot_counts_as_out=is_on)
    script.exile(2)
    assert [end.ending for end in script.all(ev.MatchEnded)] == [Ending.POWERS_OUT] * is_on
