"""The public record of an argument: citations, corrections, retractions and badge plans."""

import pytest

from moonhollow.belief.contradictions import contradictions
from moonhollow.belief.posterior import Belief
from moonhollow.belief.tells import bot_tells
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.ballots import tally
from moonhollow.rules.boards import DEFAULT_BOARD, Role
from moonhollow.talk.debate import Debate
from moonhollow.talk.notation import stance_code
from moonhollow.text.catalogue import Words
from tests.bot.table import stating


def said(seat, *codes, kind=AskKind.SPEAK):
    return ev.Spoke(seat, kind, stating(*codes))


def ballot(kind, votes):
    return ev.BallotCounted(kind, 1, tuple(votes.items()), tally(votes, None))


DAY_ONE = (
    *(ev.MatchBegan(DEFAULT_BOARD), ev.NightFell(1), ev.DayBroke(1)),
    said(1, "claim seer", "checked_good 2", "will_check 5"),
    said(4, "claim seer", "checked_wolf 6"),
    ballot(AskKind.ELECT, {2: 1, 3: 4, 7: 1}),
    *(ev.SheriffElected(1), ev.Dawn(())),
    said(7, "vote 9"),
    ballot(AskKind.VOTE, {2: 4, 3: 1, 7: 4, 8: None}),
    ev.Exiled(4),
)
DAY_TWO = (*DAY_ONE, ev.NightFell(2), ev.DayBroke(2), ev.Dawn(()))


@pytest.mark.parametrize(
    ("cited", "fact"),
    [
        ("voted 3 1", "voted 3 1 day 1"),
        ("voted 3 1 day 2", "voted 3 1 day 1"),
        ("voted 3 4", "elected 3 4 day 1"),
        ("voted 3 9", None),
        ("voted 8 4", None),
        ("abstained 8", "abstained 8 day 1"),
        ("broke_word 7", "broke_word 7 9 day 1"),
        ("changed_side 7", "broke_word 7 9 day 1"),
        ("broke_word 2", None),
        ("allied 2 7", "allied 2 7"),
        ("allied 2 3", None),
        ("cleared 2", "cleared 2 1"),
        ("named_wolf 6 1", None),
        ("claimed_late 4", "claimed_late 4 1 seer"),
        ("unopposed 1", None),
    ],
)
def test_a_citation_is_checked_against_the_log(cited, fact):
    (argument,) = Debate([*DAY_TWO, said(9, f"because {cited}")]).arguments
    assert (argument.fact and stance_code(argument.fact)) == (fact and f"because {fact}")


def test_an_impression_that_the_record_does_not_bear_out_is_not_called_false():
    assert Debate([*DAY_TWO, said(9, "because silent 7", "because backed 7 3")]).arguments == ()


def test_a_dispute_exposes_a_misquote_and_does_nothing_to_a_true_citation():
    talk = [said(9, "because voted 3 9"), said(8, "because voted 3 1")]
    assert [each.speaker for each in Debate([*DAY_TWO, *talk]).uncorrected()] == [9]
    debate = Debate([*DAY_TWO, *talk, said(3, "dispute 9", "dispute 8")])
    assert (debate.uncorrected(), list(debate.corrected)) == ([], [9])
    assert "because misquoted 9 day 2" in map(stance_code, debate.facts_about(9))


def test_a_promised_check_is_remembered():
    assert Debate([*DAY_TWO, said(1, "checked_good 5")]).broken_plans == {}
    log = [*DAY_TWO, said(1, "checked_good 8")]
    assert Debate(log).broken_plans == {1: 5}
    assert (
        contradictions(log)[-1].text(Words()) == "1 promised to check 5, and checked someone else."
    )


def test_a_claim_or_a_call_can_be_taken_back():
    debate = Debate([*DAY_TWO, said(1, "vote 3"), said(1, "retract claim", "retract vote")])
    assert (debate.seers, debate.checks[1], debate.calls[2]) == ([4], {}, {})
    assert 1 in debate.retracted
    assert contradictions([*DAY_TWO, said(1, "retract claim")])[-1].kind == "withdrew_claim"


PLAN = ("will_check 5", "badge_if_good 5 5", "badge_if_wolf 5 2")


@pytest.mark.parametrize(
    ("plan", "dead", "heir", "meaning"),
    [
        (PLAN, (1,), 5, "checked_good 5"),
        (PLAN, (1,), 2, "checked_wolf 5"),
        (PLAN, (1,), 7, None),
        (PLAN, (1, 5), 2, None),
        (("will_check 5", "will_check 8"), (1,), None, "checked_wolf 5"),
        (("will_check 5",), (1,), 5, "checked_good 5"),
        (("will_check 5",), (1,), 2, None),
    ],
)
def test_a_badge_tells_what_the_plan_said_it_would(plan, dead, heir, meaning):
    night = (ev.NightFell(2), ev.DayBroke(2), ev.Dawn(dead), ev.BadgePassed(1, heir))
    log = [*DAY_ONE[:-2], said(1, *plan), *DAY_ONE[-2:], *night]
    told = Debate(log).told_by_badge.get(1)
    assert (told and stance_code(told)) == meaning
    before, after = (Belief.public(events, bot_tells()).wolf[5] for events in (log[:-1], log))
    assert contradictions([*log, ev.RoleShown(5, Role.VILLAGER), ev.RoleShown(2, Role.WEREWOLF)])
    if meaning:
        assert after > before + 0.3 if meaning == "checked_wolf 5" else after < before / 2


def test_saying_it_again_on_the_open_floor_is_no_more_evidence():
    remark = said(9, "suspect 3", "vote 3", "among 7 8", kind=AskKind.REMARK)
    once, thrice = (Belief.public([*DAY_TWO, *[remark] * n], bot_tells()).wolf for n in (1, 3))
    assert once == thrice
