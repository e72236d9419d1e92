from collections import Counter
from itertools import permutations
from statistics import mean

import numpy as np
import pytest

from moonhollow.arena.matches import Contest
from moonhollow.arena.report import ALL_SEATS, AVERAGE, fit_ratings, head_to_head
from moonhollow.arena.runs import Run
from moonhollow.arena.tally import Measure, SeatGroup, Tally
from moonhollow.records.recorder import Recorder
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import board_named, party_board
from moonhollow.rules.seats import Side
from moonhollow.stats import Sums, difference_interval, rate_interval
from tests.arena.playing import report_of

ENTRANTS = ("a", "b", "c")


def sums_of(hits, trials):
    x, n = np.array(hits), np.array(trials)
    return Sums(len(x), *(int(part.sum()) for part in (x, n, x * x, x * n, n * n)))


def league(rng, strengths, deals):
    """The board leans to the wolves, and some of the luck is the deal's, shared by its matches."""
    odds = np.array([a - b - 0.4 for a, b in permutations(strengths, 2)])
    shape = deals, len(odds)
    luck = np.where(rng.random(shape) < 0.5, rng.random((deals, 1)), rng.random(shape))
    rows = np.c_[2 * (luck < 1 / (1 + np.exp(-odds))), np.ones(deals, int)]
    return Tally(deals, products=(rows.T @ rows).tolist())


def test_the_interval_is_wilsons():
    assert rate_interval(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert rate_interval(0, 20)[1:] == pytest.approx((0, 0.1611), abs=1e-4)


def test_seats_that_win_together_count_as_one_match():
    figure = sums_of([6] * 30 + [0] * 20, [6] * 50).rate()
    assert figure == pytest.approx(rate_interval(30, 50))


def test_a_mean_has_students_interval_and_a_single_match_has_none():
    assert sums_of([2, 3, 4, 3], [1] * 4).mean() == pytest.approx((3, 1.701, 4.299), abs=1e-3)
    single = sums_of([2], [1]).mean()
    assert (single.value, single.is_bounded) == (2, False)


def test_a_difference_of_rates_has_newcombes_interval():
    found = difference_interval(rate_interval(56, 70), rate_interval(48, 80))
    assert found == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_intervals_of_rates_cover_the_truth_nineteen_times_in_twenty():
    rng = np.random.default_rng(1)

    def covers():
        ballots = rng.integers(3, 15, 40)
        figure = sums_of(rng.binomial(ballots, rng.beta(3, 2, 40)), ballots).rate()
        return figure.low <= 0.6 <= figure.high

    assert 0.92 < mean(covers() for _ in range(1000)) < 0.98


def test_intervals_of_ratings_cover_the_truth_nineteen_times_in_twenty():
    rng, strengths = np.random.default_rng(2), (0.7, 0, -0.7)
    truths = [AVERAGE + each * 400 / np.log(10) for each in strengths]
    covered = []
    for _ in range(300):
        rated = fit_ratings(ENTRANTS, league(rng, strengths, 40))
        assert mean(figure.value for figure in rated.values()) == pytest.approx(AVERAGE)
        covered += [
            rated[p].low <= truth <= rated[p].high
            for p, truth in zip(ENTRANTS, truths, strict=True)
        ]
    assert 0.92 < np.mean(covered) < 0.98


def test_a_perfect_record_is_first_but_neither_infinite_nor_certain():
    tally = league(np.random.default_rng(0), (-50, 50, 0), 3)
    rated, scores = fit_ratings(ENTRANTS, tally), head_to_head(ENTRANTS, tally)
    assert list(rated) == ["b", "c", "a"]
    assert AVERAGE < rated["b"].low < rated["b"].value < rated["b"].high < 2200
    assert (scores["b", "a"].value, scores["a", "b"].value) == (1, 0)
    assert scores["b", "a"].low < 0.5


@pytest.mark.parametrize(
    ("board", "seats"),
    [
        ("classic9", {}),
        ("classic9", {2: "bot"}),
        ("wolfking12", {}),
        ("werewolf=4,wolf_king=1,seer=1,witch=1,hunter=1,guard=1,villager=7", {16: "random"}),
    ],
)
def test_figures_agree_with_a_plain_count_of_the_same_matches(board, seats):
    contest = Contest(board_named(board), "random", "random", seed=3, seats=seats)
    hits, trials, days = Counter(), Counter(), []
    for record in map(contest.play, range(25)):
        result, alive = record.result, Recorder.restore(record).game._table.alive
        days.append(result.day)
        counted = [e for e in record.events if isinstance(e, ev.BallotCounted)]
        votes = [vote for e in counted if e.kind is AskKind.VOTE for vote in e.votes if vote[1]]
        for seat, role in enumerate(result.roles, 1):
            targets = [to for voter, to in votes if voter == seat and role.side is Side.VILLAGE]
            outcomes = {
                Measure.WIN_RATE: [seat in result.winners],
                Measure.SURVIVAL: [seat in alive],
                Measure.VOTE_ACCURACY: [result.roles[to - 1].is_wolf for to in targets],
            }
            player = seats.get(seat, "random")
            for group in (SeatGroup(role.side), SeatGroup(role=role), SeatGroup(player=player)):
                for measure, each in outcomes.items():
                    hits[group, measure] += sum(each)
                    trials[group, measure] += len(each)

    report = report_of(Run(contest, 25))
    assert report.days.value == pytest.approx(mean(days))
    assert [report.tally.outcome(match)[1] for match in range(25)] == days
    for key, count in trials.items():
        figure = report.figure(*key)
        assert (figure and figure.value) == (pytest.approx(hits[key] / count) if count else None)
    assert report.figure(ALL_SEATS, Measure.COST) is None


def test_a_leaderboard_plays_both_sides_of_the_same_deals():
    run = Run.leaderboard(Contest(party_board(7)), 8, ["random", "bot"])
    one, other = run.contests
    assert (one.village, one.wolves) == (other.wolves, other.village) == ("random", "bot")
    assert one.header(5).setup == other.header(5).setup != one.header(6).setup

    report = report_of(run)
    winners = [contest.play(deal).result.winner for deal in range(8) for contest in run.contests]
    assert [report.tally.outcome(match)[0] for match in range(16)] == winners
    share = (winners[::2].count("wolves") + winners[1::2].count("village")) / 16
    assert report.head_to_head["bot", "random"].value == share > 0.5
    assert report.figure(SeatGroup(player="bot"), Measure.WIN_RATE).value == share
    assert list(report.ratings) == ["bot", "random"]
