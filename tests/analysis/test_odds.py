from itertools import count, pairwise

import pytest

from moonhollow.analysis.odds import Odds, TurningPoint, chapter_of, odds_of, turning_points
from moonhollow.analysis.timeline import Timeline
from moonhollow.analysis.wording import Wording
from moonhollow.belief.tells import bot_tells
from moonhollow.lookahead.course import course_of
from moonhollow.match.runner import play_match
from moonhollow.match.seating import cast_table
from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import BOARDS
from moonhollow.rules.game import Setup
from moonhollow.text.catalogue import Language, Words
from tests.analysis.matches import (
    OTHER_WOLF,
    SEER,
    VILLAGER,
    WITCH,
    WOLF,
    Story,
    left_at,
    my_match,
)


def two_exiles():
    story = Story()
    story.night(attack=SEER)
    story.exile(WOLF)
    story.night(attack=WITCH)
    story.exile(OTHER_WOLF)
    return Timeline(story.record)


def shown_at(timeline, odds):
    return timeline.event(timeline.place_at(odds.event))


def test_the_odds_run_from_the_deal_to_the_result():
    timeline = two_exiles()
    first, *_, last = odds = odds_of(timeline)
    assert [each.event for each in odds] == sorted(each.event for each in odds)
    assert (timeline.place_at(first.event), timeline.place_at(last.event)) == (0, len(timeline) - 1)
    assert 0 < first.village < 1 == last.of(ev.Winner.VILLAGE)


def test_a_swing_stands_at_its_event_and_belongs_to_the_night_or_day_that_made_it():
    timeline = two_exiles()
    turns = {shown_at(timeline, b): TurningPoint(a, b) for a, b in pairwise(odds_of(timeline))}
    events = [ev.DayBroke(1), ev.Exiled(WOLF), ev.DayBroke(2), ev.Exiled(OTHER_WOLF)]
    chapters = [chapter_of(timeline, turns[event]) for event in events]
    assert chapters == [ev.NightFell(1), ev.DayBroke(1), ev.NightFell(2), ev.DayBroke(2)]
    assert turns[ev.Exiled(WOLF)].gainer is ev.Winner.VILLAGE


def test_a_small_swing_is_no_turning_point():
    [point] = turning_points([Odds(at, chance) for at, chance in enumerate([0.5, 0.6, 0.3])])
    assert (point.before.event, point.gainer) == (1, ev.Winner.WOLVES)


def test_a_match_that_keeps_its_secrets_has_no_odds():
    assert odds_of(Timeline(left_at(my_match(), 60))) == []


def test_a_self_destruct_in_the_election_is_valued_with_the_nights_dead():
    story = Story(sheriff=True, self_destruct=True)
    story.night(attack=VILLAGER)
    story.stand(WOLF, SEER)
    story.answer(AskKind.CAMPAIGN, {WOLF: Act.SELF_DESTRUCT})
    story.exile(OTHER_WOLF)
    timeline = Timeline(story.record)
    moments = course_of(timeline.events, story.record.header.setup.roles, bot_tells())
    [blast] = [each for each in moments if type(timeline.events[each.event]) is ev.SelfDestructed]
    is_alive = blast.inputs.marks[0, :, 0]
    assert {seat for seat in timeline.board.seats if not is_alive[seat - 1]} == {WOLF, VILLAGER}


@pytest.mark.parametrize(
    ("board", "side"), [("jester8", ev.Winner.JESTER), ("lovers10", ev.Winner.LOVERS)]
)
def test_a_third_side_has_odds_of_its_own_and_its_win_is_a_turning_point(board, side):
    players = dict.fromkeys(BOARDS[board].seats, "random")
    records = (
        play_match(cast_table(Setup(BOARDS[board], s), Language.EN, players)) for s in count()
    )
    record = next(each for each in records if each.result.winner is side)
    odds = odds_of(Timeline(record))
    assert 0.05 < odds[0].of(side) < 0.5
    assert odds[-1].of(side) == 1
    assert all(sum(map(each.of, each.sides)) == pytest.approx(1) for each in odds)
    [*_, last] = [point for point in turning_points(odds) if point.gainer is side]
    assert side in Wording(record, Words()).turning_point(last)
