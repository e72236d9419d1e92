from dataclasses import replace

import pytest

from moonhollow.analysis import inquiries
from moonhollow.analysis.chances import win_chances
from moonhollow.analysis.comparing import Comparison
from moonhollow.analysis.decisions import decisions
from moonhollow.analysis.inquiries import ChoiceInquiry, Depth, Grade, OddsInquiry, grade, place_of
from moonhollow.analysis.timeline import Reel
from moonhollow.records.importing import import_file
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.rules.seats import Side
from tests.analysis.matches import HUNTER, OTHER_WOLF, SEER, VILLAGER, WITCH, WOLF, Story
from tests.rules.twins import Change, twins


def depth(monkeypatch, rounds):
    monkeypatch.setattr(inquiries, "USUAL", Depth(odds=rounds, choices=rounds, unit=2))


def settled(inquiry, order=list):
    for index, unit in order(inquiry.waiting):
        inquiry.add(index, unit.play())
    inquiry.waiting.clear()
    assert inquiry.is_done
    return inquiry


def test_the_odds_are_the_reviews_in_whatever_order_they_come(monkeypatch):
    depth(monkeypatch, 3)
    story = Story()
    story.exile(WOLF)
    story.exile(OTHER_WOLF)
    inquiry = OddsInquiry(story.record)
    assert (inquiry.chances, inquiry.progress) == ([], 0)
    assert settled(inquiry, reversed).chances == win_chances(story.record, 3)
    inquiry.deepen()
    assert settled(inquiry).chances == win_chances(story.record, 6)


def test_each_estimate_stands_at_the_event_that_it_follows(monkeypatch):
    depth(monkeypatch, 1)
    story = Story()
    story.night(attack=SEER)
    story.exile(WOLF)
    story.exile(OTHER_WOLF)
    reel, chances = Reel(story.record), settled(OddsInquiry(story.record)).chances
    kinds = [type(reel.event(place_of(reel, chance))) for chance in chances]
    assert kinds == [ev.MatchBegan, ev.DayBroke, ev.Exiled, ev.DayBroke, ev.MatchEnded]


@pytest.mark.parametrize(("target", "expected"), [(WOLF, Grade.GOOD), (VILLAGER, Grade.MISTAKE)])
def test_a_seer_is_graded_on_voting_for_the_last_wolf(target, expected, monkeypatch):
    depth(monkeypatch, 20)
    story = Story()
    story.night(attack=WITCH, check=WOLF)
    story.exile(OTHER_WOLF)
    story.night(attack=HUNTER, check=VILLAGER)
    story.exile(7)
    story.night()
    story.answer(AskKind.VOTE, {SEER: target})
    inquiry = ChoiceInquiry.of_seat(story.record, SEER)
    [vote] = settled(ChoiceInquiry(inquiry.jobs[-1:])).comparisons
    assert (vote.decision.move, grade(vote)) == (target, expected)


@pytest.mark.parametrize(
    ("gained", "lost", "even", "expected"),
    [
        (6, 0, 0, Grade.UNKNOWN),
        (18, 7, 39, Grade.CLOSE),
        (20, 4, 40, Grade.MISTAKE),
        (4, 20, 40, Grade.GOOD),
        (0, 0, 64, Grade.CLOSE),
    ],
)
def test_a_few_rounds_or_a_run_of_luck_make_no_mistake(gained, lost, even, expected):
    story = Story()
    story.night(check=WOLF)
    [job] = ChoiceInquiry.of_seat(story.record, SEER).jobs
    won, failed = ev.Winner.VILLAGE, ev.Winner.WOLVES
    rounds = [(failed, won)] * gained + [(won, failed)] * lost + [(won, won)] * even
    assert grade(Comparison.of(replace(job, moves=job.moves[:2]), rounds)) is expected


def test_a_decision_is_judged_the_same_whatever_the_truth_was(monkeypatch):
    depth(monkeypatch, 2)

    def verdicts(record, seat):
        jobs = ChoiceInquiry.of_seat(record, seat).jobs[-2:]
        return [(c.made, c.alternatives) for c in settled(ChoiceInquiry(jobs)).comparisons]

    for pair in twins(Change.ROLES, 2, board=DEFAULT_BOARD):
        first = verdicts(pair.first, pair.seat)
        assert first == verdicts(pair.second, pair.seat)
        assert first


def test_what_if_runs_both_moves_500_times():
    story = Story()
    story.exile(WOLF)
    story.answer(AskKind.VOTE, {SEER: OTHER_WOLF, WITCH: OTHER_WOLF, OTHER_WOLF: VILLAGER})
    vote = next(d for d in reversed(decisions(story.record)) if d.seat == HUNTER)
    inquiry = ChoiceInquiry.what_if(story.record, vote, OTHER_WOLF, hindsight=True)
    [comparison] = settled(inquiry).comparisons
    for option in (comparison.made, *comparison.alternatives):
        assert (option.score.pairs, option.chance.value) == (500, 1)


@pytest.mark.parametrize("name", ["fanlang-classic9", "makto-guard9"])
def test_a_game_that_people_played_is_analysed(name, human_games, home, monkeypatch):
    depth(monkeypatch, 1)
    record = read_match(next(import_file(human_games / f"{name}.jsonl", Library(home))).path)
    *estimates, result = settled(OddsInquiry(record)).chances
    assert estimates
    assert result.of(Side(record.result.winner)).value == 1
    jobs = ChoiceInquiry.of_seat(record, 1).jobs[:2]
    assert [each.made.score.pairs for each in settled(ChoiceInquiry(jobs)).comparisons] == [1, 1]
