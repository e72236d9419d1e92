from dataclasses import replace
from datetime import datetime
from functools import cache
from pathlib import Path

import pytest

from benchmarks.journey import master, played_by
from moonhollow.analysis.performance import Performance
from moonhollow.analysis.timeline import Timeline
from moonhollow.journey import goals
from moonhollow.journey import set_up as setting_up
from moonhollow.journey.evening_played import EveningPlayed
from moonhollow.journey.evenings import EVENINGS, GUIDED, Journey, goals_met, stars_earned
from moonhollow.journey.moments import Situation
from moonhollow.journey.set_up import set_up
from moonhollow.match.seating import turn_for
from moonhollow.players.random_player import RandomPlayer
from moonhollow.players.skills import Level
from moonhollow.progress.ledger import choices_in
from moonhollow.puzzles.mistakes import mistakes_in
from moonhollow.records.entries import Answered, EveningStart, Source
from moonhollow.records.match_file import read_match, write_match
from moonhollow.records.recorder import Recorder
from moonhollow.records.summaries import Career, summarise
from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.speech import Speech, Stance, StanceKind
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError
from tests.analysis.matches import (
    HUNTER,
    OTHER_VILLAGER,
    OTHER_WOLF,
    SEER,
    VILLAGER,
    WITCH,
    WOLF,
    Story,
    duel_of_seers,
    last_vote,
    with_person,
)

IN_ORDER = list(EVENINGS.values())


@cache
def start(name, seed):
    return set_up(EVENINGS[name], seed)


def test_the_road_runs_from_six_novices_to_twelve_masters():
    tables = [(len(each.board.roles), each.level) for each in IN_ORDER]
    assert (len(tables), tables[0], tables[-1]) == (20, (6, Level.NOVICE), (12, Level.MASTER))
    levels = [list(Level).index(level) for _, level in tables]
    assert levels == sorted(levels)


@pytest.mark.parametrize("language", Language)
def test_every_evening_and_goal_has_its_words_and_no_goal_is_left_over(language):
    words = Words(language)
    for evening in IN_ORDER:
        assert all(evening.told(part, words) for part in ("title", "story", "advice", "passed"))
    used = {f"journey.goal.{goal.__name__}" for each in IN_ORDER for goal in each.goals}
    assert used == {key for key in words.entries("journey") if key.startswith("journey.goal.")}


@pytest.mark.parametrize("name", EVENINGS)
def test_an_evening_begins_as_it_says_and_is_a_sound_match(name, tmp_path):
    evening, record = EVENINGS[name], start(name, 0)
    write_match(tmp_path / "match.jsonl", record)
    recorder = Recorder.restore(read_match(tmp_path / "match.jsonl"))
    header, game = recorder.header, recorder.game
    me = header.user_seat
    assert (header.setup.roles[me - 1], header.levels) == (evening.role, (evening.level,))
    assert any(each.character == evening.host for each in header.occupants) is evening.host_plays
    answers = [each for each in record.entries if isinstance(each, Answered)]
    if evening.begins:
        [ask] = [ask for ask in game.pending if ask.seat == me]
        assert evening.begins(Situation(turn_for(game, ask)))
        assert header.evening == EveningStart(name, len(game.events))
        assert {each.source for each in answers if each.seat == me} == {Source.STAND_IN}
        assert any(isinstance(event, ev.Spoke) and event.speech.text for event in game.events)
    else:
        assert (header.evening, answers) == (EveningStart(name, 0), [])


@pytest.mark.parametrize("name", EVENINGS)
def test_an_evening_can_be_passed_and_does_not_pass_itself(name):
    def passes(player, seed):
        return goals_met(EVENINGS[name], played_by(player, start(name, seed)))[0]

    assert any(passes(master, seed) for seed in range(25))
    assert not all(passes(RandomPlayer, seed) for seed in range(25))


def test_nobody_loses_an_evening_to_the_first_night():
    for seed in range(25):
        record = played_by(RandomPlayer, start("speak_up", seed))
        first_dawn = next(event for event in record.events if isinstance(event, ev.Dawn))
        assert record.header.user_seat not in first_dawn.dead


def test_each_try_has_its_own_deal_and_a_namesake_of_the_host_can_play():
    assert len({start("speak_up", seed).header.setup.seed for seed in range(5)}) == 5
    header = set_up(EVENINGS["speak_up"], 0, Language.EN, "Bram").header
    assert [each.player for each in header.occupants if each.name == "Bram"] == ["person"]
    assert not header.seed_chosen


def test_a_moment_that_never_comes_is_given_up(monkeypatch):
    monkeypatch.setattr(setting_up, "MOST_DEALS", 5)
    with pytest.raises(InputError, match="No such position"):
        set_up(replace(GUIDED, begins=lambda now: False), 0)


def as_evening(record, seat, event=0):
    record = with_person(record, seat)
    return replace(record, header=replace(record.header, evening=EveningStart("any", event)))


@pytest.mark.parametrize(
    ("goal", "seats"),
    [
        (goals.win, {SEER, WITCH, HUNTER, VILLAGER, OTHER_VILLAGER}),
        (goals.survive, {WITCH, HUNTER, VILLAGER}),
        (goals.report_a_check, {SEER}),
        (goals.outlast_the_false_seer, {SEER, WOLF}),
        (goals.side_rightly_and_vote, {VILLAGER}),
        (goals.go_undercover, {VILLAGER}),
        (goals.accuse_and_vote_rightly, {SEER, VILLAGER}),
        (goals.accuse_and_win, {SEER, VILLAGER}),
        (goals.draw_no_vote, {SEER, WITCH, HUNTER, VILLAGER, OTHER_VILLAGER}),
        (goals.have_the_seer_exiled, set()),
        (goals.frame_and_win, set()),
        (goals.find_two_wolves, set()),
        (goals.accuse_and_exile_a_wolf, {SEER, VILLAGER}),
        (goals.clear_my_name, {SEER, VILLAGER}),
        (lambda played: played.fooled == {WITCH}, {WOLF}),
        (goals.pose_as_the_seer, set()),
        (goals.accuse_no_friend, set(range(1, 8)) - {WOLF}),
    ],
)
def test_a_goal_is_met_by_just_those_who_did_it(goal, seats):
    record = duel_of_seers()
    assert {seat for seat in range(1, 8) if goal(EveningPlayed(as_evening(record, seat)))} == seats


def test_what_the_stand_in_did_is_not_the_persons():
    record = last_vote(WOLF)
    last_day = [n for n, e in enumerate(record.events) if isinstance(e, ev.FloorOpened)][-1]
    assert not goals.vote_only_for_wolves(EveningPlayed(as_evening(record, SEER)))
    assert goals.vote_only_for_wolves(EveningPlayed(as_evening(record, SEER, last_day)))


def test_no_star_counts_without_the_task():
    record = as_evening(duel_of_seers(), SEER)
    assert stars_earned(GUIDED, record) == {"report_a_check", "win", "vote_only_for_wolves"}
    assert goals_met(GUIDED, silent := as_evening(duel_of_seers(), HUNTER))[1]
    assert stars_earned(GUIDED, silent) == set()


def passed(*numbers):
    return {IN_ORDER[n - 1].name: {IN_ORDER[n - 1].goals[0].__name__} for n in numbers}


@pytest.mark.parametrize(
    ("journey", "last_open", "next_number"),
    [
        (Journey({}), 2, 1),
        (Journey({}, is_veteran=True), 3, 2),
        (Journey(passed(1, 3)), 5, 4),
        (Journey(passed(*range(3, 21))), 20, 1),
        (Journey(passed(*range(3, 21)), is_veteran=True), 20, 2),
        (Journey(passed(*range(1, 21))), 20, None),
        (Journey({"of_a_later_version": {"win"}, "speak_up": {"a_retired_goal"}}), 2, 1),
    ],
)
def test_one_evening_may_be_left_for_later(journey, last_open, next_number):
    assert [each.number for each in IN_ORDER if journey.is_open(each)] == [*range(1, last_open + 1)]
    assert (journey.next and journey.next.number) == next_number


def test_words_count_only_if_they_came_before_the_ballot():
    story = Story()
    story.night(attack=OTHER_VILLAGER)
    story.exile(WOLF)
    story.night(attack=SEER)
    story.until(AskKind.SPEAK)
    while story.kind is AskKind.SPEAK:
        story.step({story.game.pending[0].seat: Speech("", (Stance(StanceKind.SUSPECT, WOLF),))})
    story.exile(OTHER_WOLF)
    played = EveningPlayed(as_evening(story.record, VILLAGER))
    assert goals.vote_only_for_wolves(played)
    assert not goals.accuse_and_exile_a_wolf(played)
    assert not goals.accuse_and_vote_rightly(played)


def test_the_powers_goals_go_by_what_came_of_them():
    story = Story()
    story.night(attack=SEER, potion=Act.HEAL, check=WOLF)
    story.exile(VILLAGER)
    story.night(attack=HUNTER, potion=WOLF, check=OTHER_WOLF)
    story.answer(AskKind.SHOOT, {HUNTER: OTHER_WOLF})
    powers = (
        goals.save_a_good_player,
        goals.win_with_the_poison,
        goals.shoot_a_wolf,
        goals.find_two_wolves,
    )
    met = {
        goal: [s for s in range(1, 8) if goal(EveningPlayed(as_evening(story.record, s)))]
        for goal in powers
    }
    assert list(met.values()) == [[WITCH], [WITCH], [HUNTER], [SEER]]


def test_nothing_that_the_stand_in_did_is_laid_at_the_persons_door():
    for seed in range(3):
        record = played_by(RandomPlayer, start("last_three", seed))
        sat_down, timeline = record.header.evening.event, Timeline(record)
        assert all(each.moment >= sat_down for each in mistakes_in(record, Path(), datetime.now()))
        assert Performance.of(timeline, record.header.user_seat).ballots.tries <= 2
        assert all(each.decision.event >= sat_down for each in choices_in(record))
        assert Career.of([summarise(record)]).matches == []
