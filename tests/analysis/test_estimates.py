from dataclasses import replace
from itertools import pairwise

import pytest

from moonhollow.analysis import estimates
from moonhollow.analysis.comparisons import Comparison, Grade
from moonhollow.analysis.decisions import decisions
from moonhollow.analysis.estimates import ChoiceEstimate, Depth, OddsEstimate
from moonhollow.analysis.odds import TurningPoint, chapter_of, place_of
from moonhollow.analysis.timeline import Timeline
from moonhollow.records.importing import import_file
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.rules.seats import Side
from tests.analysis.matches import (
    HUNTER,
    OTHER_WOLF,
    SEER,
    VILLAGER,
    WITCH,
    WOLF,
    Story,
    my_match,
    settled,
)
from tests.rules.twins import Change, twins


def depth(monkeypatch, rounds):
    monkeypatch.setattr(estimates, "USUAL", Depth(odds=rounds, choices=rounds, unit=2))


def test_the_odds_are_the_same_in_whatever_order_and_passes_they_come(monkeypatch):
    story = Story()
    story.exile(WOLF)
    story.exile(OTHER_WOLF)
    depth(monkeypatch, 6)
    at_once = settled(OddsEstimate.of_match(story.record)).odds
    depth(monkeypatch, 3)
    estimate = OddsEstimate.of_match(story.record)
    assert (estimate.odds, estimate.progress) == ([], 0)
    settled(estimate, reversed).deepen()
    assert settled(estimate).odds == at_once


def test_the_odds_run_from_the_first_ask_to_the_result(monkeypatch):
    depth(monkeypatch, 3)
    record = my_match()
    *estimates, final = settled(OddsEstimate.of_match(record)).odds
    assert estimates[0].event == decisions(record)[0].event
    assert [each.event for each in estimates] == sorted({each.event for each in estimates})
    assert all(e.of(Side.WOLVES).high - e.of(Side.WOLVES).low > 0.5 for e in estimates)
    assert final.of(Side(record.result.winner)) == (1, 1, 1)


def test_a_swing_belongs_to_the_night_or_day_whose_moves_made_it(monkeypatch):
    depth(monkeypatch, 1)
    story = Story()
    story.night(attack=SEER)
    story.exile(WOLF)
    story.night(attack=WITCH)
    story.exile(OTHER_WOLF)
    timeline, odds = Timeline(story.record), settled(OddsEstimate.of_match(story.record)).odds
    chapters = [chapter_of(timeline, TurningPoint(*pair)) for pair in pairwise(odds)]
    assert chapters == [ev.NightFell(1), ev.DayBroke(1), ev.NightFell(2), ev.DayBroke(2)]


def test_each_estimate_stands_at_the_event_that_it_follows(monkeypatch):
    depth(monkeypatch, 1)
    story = Story()
    story.night(attack=SEER)
    story.exile(WOLF)
    story.exile(OTHER_WOLF)
    timeline, chances = Timeline(story.record), settled(OddsEstimate.of_match(story.record)).odds
    kinds = [type(timeline.event(place_of(timeline, chance))) for chance in chances]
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
    estimate = ChoiceEstimate.of_seat(story.record, SEER)
    [vote] = settled(ChoiceEstimate(estimate.jobs[-1:])).comparisons
    assert (vote.decision.move, vote.grade) == (target, expected)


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
    [job] = ChoiceEstimate.of_seat(story.record, SEER).jobs
    won, failed = True, False
    rounds = [(failed, won)] * gained + [(won, failed)] * lost + [(won, won)] * even
    assert Comparison.of(replace(job, moves=job.moves[:2]), rounds).grade is expected


def test_a_decision_is_judged_the_same_whatever_the_truth_was(monkeypatch):
    depth(monkeypatch, 2)

    def verdicts(record, seat):
        jobs = ChoiceEstimate.of_seat(record, seat).jobs[-2:]
        return [(c.made, c.alternatives) for c in settled(ChoiceEstimate(jobs)).comparisons]

    for pair in twins(Change.ROLES, 2, board=DEFAULT_BOARD):
        first = verdicts(pair.first, pair.seat)
        assert first == verdicts(pair.second, pair.seat)
        assert first


def test_what_if_runs_both_moves_500_times():
    story = Story()
    story.exile(WOLF)
    story.answer(AskKind.VOTE, {SEER: OTHER_WOLF, WITCH: OTHER_WOLF, OTHER_WOLF: VILLAGER})
    vote = next(d for d in reversed(decisions(story.record)) if d.seat == HUNTER)
    estimate = ChoiceEstimate.what_if(story.record, vote, OTHER_WOLF, hindsight=True)
    [comparison] = settled(estimate).comparisons
    for option in (comparison.made, *comparison.alternatives):
        assert (option.score.pairs, option.chance.value) == (500, 1)


@pytest.mark.parametrize("name", ["fanlang-classic9", "makto-guard9"])
def test_a_game_that_people_played_is_analysed(name, human_games, home, monkeypatch):
    depth(monkeypatch, 1)
    record = read_match(next(import_file(human_games / f"{name}.jsonl", Library(home))).path)
    *estimates, result = settled(OddsEstimate.of_match(record)).odds
    assert estimates
    assert result.of(Side(record.result.winner)).value == 1
    jobs = ChoiceEstimate.of_seat(record, 1).jobs[:2]
    assert [each.made.score.pairs for each in settled(ChoiceEstimate(jobs)).comparisons] == [1, 1]
