import pytest

from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.refusals import Rule
from tests.rules.script import HUNTER, SEATS, SEER, Script


@pytest.fixture
def script():
    return Script()


def all_but(*seats):
    return [seat for seat in SEATS if seat not in seats]


def outcome(script):
    (event,) = script.all(ev.SheriffElected | ev.BadgeLost)
    return event.seat if isinstance(event, ev.SheriffElected) else event.reason


def test_the_election_is_on_day_one_before_the_nights_deaths_are_announced(script):
    script.night(attack=9)
    assert (script.kind, script.all(ev.Dawn)) == (AskKind.RUN, [])
    script.stand(SEER)
    assert script.all(ev.Dawn) == [ev.Dawn((9,))]
    script.finish()
    assert len(script.all(ev.ElectionOpened)) == 1


def test_the_nights_victims_still_run_speak_and_vote(script):
    script.night(attack=9, potion=10)
    script.stand(1, 9)
    script.answer(AskKind.ELECT, {10: 9})
    assert 9 in script.asked_to(AskKind.CAMPAIGN)
    assert outcome(script) == 9


def test_nobodys_view_yet_shows_who_died():
    def views(ward):
        script = Script()
        script.night(attack=9, guard=ward)
        script.stand(1, 9)
        asks = script.until(AskKind.ELECT)
        return asks, [script.game.view(seat) for seat in all_but(7)]

    assert views(ward=9) == views(ward=10)


def test_there_is_no_election_when_the_night_has_decided_the_match():
    script = Script("werewolf seer villager villager")
    script.night(attack=2)
    assert script.game.result
    assert not script.all(ev.ElectionOpened)


def test_all_declare_at_once_whether_they_run(script):
    assert tuple(script.until(AskKind.RUN)) == SEATS
    script.stand(2, 9)
    assert script.last(ev.CandidatesStood).candidates == (2, 9)


def test_candidates_speak_then_may_withdraw(script):
    script.stand(1, 4, 9)
    assert list(script.until(AskKind.WITHDRAW)) == [1, 4, 9]
    assert sorted(script.asked_to(AskKind.CAMPAIGN)) == [1, 4, 9]
    script.step({4: Act.WITHDRAW})
    assert script.refusal(AskKind.ELECT, 2, 4) is Rule.NOT_A_CANDIDATE


def test_only_those_who_never_ran_vote(script):
    script.stand(1, 4, 9)
    script.answer(AskKind.WITHDRAW, {4: Act.WITHDRAW})
    assert list(script.until(AskKind.ELECT)) == all_but(1, 4, 9)
    script.step({2: 1, 3: 9, 5: 9})
    assert outcome(script) == 9


def test_a_lone_candidate_wins_outright(script):
    script.stand(1, 4)
    script.answer(AskKind.WITHDRAW, {1: Act.WITHDRAW})
    assert outcome(script) == 4


def test_a_lone_runner_wins_without_a_speech(script):
    script.stand(4)
    assert (outcome(script), script.all(ev.Spoke)) == (4, [])


def test_there_is_no_badge_if_nobody_runs(script):
    script.stand()
    assert outcome(script) is ev.NoBadge.NOBODY_RAN


def test_there_is_no_badge_if_all_run(script):
    script.stand(*SEATS)
    assert outcome(script) is ev.NoBadge.ALL_RAN


def test_there_is_no_badge_if_all_withdraw(script):
    script.stand(1, 4)
    script.answer(AskKind.WITHDRAW, {1: Act.WITHDRAW, 4: Act.WITHDRAW})
    assert outcome(script) is ev.NoBadge.ALL_WITHDREW


def test_there_is_no_badge_if_all_abstain(script):
    script.stand(1, 4)
    script.answer(AskKind.ELECT)
    assert outcome(script) is ev.NoBadge.ALL_ABSTAINED


def test_on_a_tie_the_tied_speak_again_and_everyone_else_votes(script):
    script.stand(1, 4, 9, 10)
    script.answer(AskKind.WITHDRAW, {10: Act.WITHDRAW})
    script.answer(AskKind.ELECT, {2: 1, 3: 4})
    assert list(script.until(AskKind.ELECT)) == all_but(1, 4)
    assert script.asked_to(AskKind.CAMPAIGN_TIE) == [1, 4]
    assert script.refusal(AskKind.ELECT, 2, 9) is Rule.NOT_TIED
    script.step({2: 1, 9: 4, 10: 4})
    assert outcome(script) == 4


def test_a_second_tie_loses_the_badge(script):
    script.stand(1, 4)
    for _ in range(2):
        script.answer(AskKind.ELECT, {2: 1, 3: 4})
    assert outcome(script) is ev.NoBadge.TIED_TWICE


def test_the_sheriffs_exile_vote_counts_one_and_a_half(script):
    script.stand(SEER)
    script.answer(AskKind.VOTE, {SEER: 1, 1: 9, 2: 10, 3: 10})
    assert script.last(ev.BallotCounted).tally == ((10, 2), (1, 1.5), (9, 1))


@pytest.mark.parametrize("death", ["attack", "potion", "exile", "shot", "self-destruct"])
def test_on_any_death_the_sheriff_passes_the_badge(script, death):
    script.stand(1)
    script.until(AskKind.VOTE)
    if death == "exile":
        script.exile(1)
    elif death == "shot":
        script.exile(HUNTER)
        script.answer(AskKind.SHOOT, {HUNTER: 1})
    elif death == "self-destruct":
        script.game.interrupt(1, Act.SELF_DESTRUCT)
    else:
        script.night(**{death: 1})
    script.answer(AskKind.BADGE, {1: 9})
    script.answer(AskKind.VOTE, {9: 2})
    assert script.all(ev.BadgePassed) == [ev.BadgePassed(1, 9)]
    assert script.last(ev.BallotCounted).tally == ((2, 1.5),)


def test_the_badge_passes_after_last_words_and_any_shot_to_a_living_player(script):
    script.stand(HUNTER)
    script.exile(HUNTER)
    assert script.kind is AskKind.LAST_WORDS
    script.step()
    assert script.kind is AskKind.SHOOT
    script.step({HUNTER: 1})
    assert script.kind is AskKind.BADGE
    assert script.game.pending[0].options == (None, *all_but(1, HUNTER))


def test_the_sheriff_may_tear_the_badge_up(script):
    script.night(attack=SEER)
    script.stand(SEER)
    script.answer(AskKind.BADGE, {SEER: None})
    script.finish()
    assert script.all(ev.BadgePassed) == [ev.BadgePassed(SEER, None)]
    assert script.asked_to(AskKind.DIRECTION) == []
