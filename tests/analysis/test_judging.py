from dataclasses import replace

import pytest

from moonhollow.analysis import judging
from moonhollow.analysis.judging import Grade, decisions_by_move, judge, that_mattered
from moonhollow.analysis.odds import odds_of
from moonhollow.analysis.performance import Performance
from moonhollow.analysis.timeline import Timeline
from moonhollow.analysis.wording import Wording
from moonhollow.match.plan import MatchPlan
from moonhollow.match.runner import play_match
from moonhollow.records.entries import Answered, Source
from moonhollow.records.importing import import_file
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.rules.answers import Answer, check_answer
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import BOARDS, DEFAULT_BOARD, Role
from moonhollow.rules.seats import Side
from moonhollow.rules.speech import Speech, Stance, StanceKind
from moonhollow.text.catalogue import Language, Words
from tests.analysis.matches import (
    HUNTER,
    OTHER_VILLAGER,
    OTHER_WOLF,
    SEER,
    VILLAGER,
    WITCH,
    WOLF,
    Story,
    last_vote,
    wild_match,
)
from tests.rules.twins import Change, twins


def judged_in(record, seat=None):
    return judge(record, decisions_by_move(Timeline(record)), seat)


@pytest.mark.parametrize(
    ("wolf_calls", "reason"),
    [
        (True, "Seat 6 could not be a wolf, and seat 1 was one with a chance of 100%."),
        (False, "100%, and 1 other had called that vote; a vote for seat 6 splits it."),
    ],
)
def test_a_deciding_vote_that_spares_a_checked_wolf_is_a_mistake(wolf_calls, reason):
    record = last_vote(VILLAGER, wolf_calls=wolf_calls)
    vote = judged_in(record, SEER)[-1]
    assert (vote.grade, vote.other) == (Grade.MISTAKE, WOLF)
    wording = Wording(record, Words())
    told = wording.judgement(vote)
    assert told.startswith("Better was voting against seat 1")
    assert told.endswith(reason)
    assert "Villager" not in told
    assert "seat 6 was a Villager" in wording.hindsight(vote)


def test_an_abstention_is_judged_too():
    vote = judged_in(last_vote(None), SEER)[-1]
    assert (vote.grade, vote.other) == (Grade.MISTAKE, WOLF)


def test_the_only_sensible_move_earns_no_praise():
    record = last_vote(WOLF)
    assert all(each.decision.day < 3 for each in judged_in(record, SEER))


def test_a_gap_must_clear_both_the_values_error_and_the_luck_of_the_draw():
    vote, least = judged_in(last_vote(VILLAGER), SEER)[-1], judging.LEAST_GAP

    def grade(gain, luck):
        return replace(vote, chance=0.5, other_chance=0.5 + gain, luck=luck).grade

    assert [grade(gain * least, 0) for gain in (1.1, 0.9, -0.9, -1.1)] == [
        *(Grade.MISTAKE, Grade.CLOSE, Grade.CLOSE, Grade.GOOD)
    ]
    assert grade(1.1 * least, least / 2) is Grade.CLOSE


@pytest.mark.parametrize(("target", "was_lucky"), [(WOLF, True), (HUNTER, False)])
def test_a_blind_deciding_vote_is_named_as_a_close_call_and_never_graded(target, was_lucky):
    story = Story()
    story.night()
    votes = dict.fromkeys((WOLF, OTHER_WOLF, WITCH), HUNTER)
    votes |= dict.fromkeys((SEER, HUNTER, OTHER_VILLAGER), WOLF)
    story.until(AskKind.SPEAK)
    while story.kind is AskKind.SPEAK:
        seat = story.game.pending[0].seat
        stances = (Stance(StanceKind.VOTE, votes[seat]),) if seat in votes else ()
        story.step({seat: Speech("Listen.", stances)})
    story.answer(AskKind.VOTE, votes | {VILLAGER: target})
    [vote] = that_mattered(judged_in(story.record, VILLAGER))
    made, other = vote.as_dealt
    assert (vote.grade, made > other) == (Grade.CLOSE, was_lucky)
    assert "neither was clearly better" in Wording(story.record, Words()).judgement(vote)


def test_at_most_three_are_named_mistakes_first_and_in_the_order_of_play():
    vote = judged_in(last_vote(VILLAGER), SEER)[-1]
    gains = [0.2, -0.45, 0.01, -0.3, 0.25, -0.2]
    judged = [
        replace(vote, decision=replace(vote.decision, event=at), chance=0.5, other_chance=0.5 + by)
        for at, by in enumerate(gains)
    ]
    assert [each.decision.event for each in that_mattered(judged)] == [0, 1, 4]
    assert that_mattered(judged[2:3]) == []
    [told] = Wording(last_vote(VILLAGER), Words()).mattered(judged[2:3])
    assert told.startswith("No decision clearly mattered")


def test_a_decision_is_judged_the_same_whatever_the_truth_was(monkeypatch):
    def verdicts(record, seat):
        return [(j.chance, j.other, j.other_chance, j.why) for j in judged_in(record, seat)]

    monkeypatch.setattr(judging, "LEAST_GAP", 0)
    pairs = list(twins(Change.ROLES, 4, board=DEFAULT_BOARD))
    assert any(verdicts(pair.first, pair.seat) for pair in pairs)
    for pair in pairs:
        assert verdicts(pair.first, pair.seat) == verdicts(pair.second, pair.seat)


def test_what_the_value_cannot_see_is_not_judged():
    story = Story(roles="werewolf werewolf seer witch guard villager villager")
    story.night(attack=WOLF, check=WOLF, guard=SEER, potion=Act.HEAL)
    assert {each.decision.kind for each in judged_in(story.record)} == {AskKind.POTION}


def test_a_timeout_is_nobodys_mistake():
    record = last_vote(VILLAGER)
    entries = [
        replace(e, source=Source.TIMEOUT) if isinstance(e, Answered) else e for e in record.entries
    ]
    assert judged_in(replace(record, entries=tuple(entries))) == []


def test_a_self_destruct_out_of_turn_is_weighed_against_staying():
    story = Story(self_destruct=True)
    story.night(attack=VILLAGER)
    story.until(AskKind.SPEAK, HUNTER)
    story.game.interrupt(WOLF, Act.SELF_DESTRUCT)
    blast = judged_in(story.record, WOLF)[-1]
    assert (blast.played.move, blast.other, blast.decision.day) == (Act.SELF_DESTRUCT, None, 1)
    assert blast.chance < blast.other_chance


@pytest.mark.parametrize("claims_later", [False, True])
def test_a_power_role_facing_exile_is_weighed_on_claiming_unless_it_still_does(claims_later):
    story = Story(talk_rounds=3)
    story.night()
    call = Speech("Out.", (Stance(StanceKind.VOTE, WITCH),))
    claim = Speech("Me.", (Stance(StanceKind.CLAIM, role=Role.WITCH),))
    story.until(AskKind.SPEAK)
    for turn in range(3 * 7):
        seat = story.game.pending[0].seat
        hers = claim if claims_later and turn >= 2 * 7 else Speech("Hm.")
        story.step({seat: hers if seat == WITCH else call})
    speeches = [j for j in judged_in(story.record, WITCH) if j.decision.kind is AskKind.SPEAK]
    assert speeches
    assert all(each.ranked[0].stances == claim.stances for each in speeches)
    assert all((each.decision.move == claim) == claims_later for each in speeches)


@pytest.mark.parametrize("language", Language)
def test_any_move_on_any_board_has_a_legal_rival_and_words(language, monkeypatch):
    monkeypatch.setattr(judging, "LEAST_GAP", 0)
    plans = (MatchPlan(board=BOARDS[name], seed=1, watch="god") for name in ("guard9", "party6"))
    for record in (*map(wild_match, range(6)), *(play_match(plan.header()) for plan in plans)):
        wording = Wording(record, Words(language))
        assert odds_of(Timeline(record))
        for each in judged_in(record):
            check_answer(each.decision.ask, Answer(each.other), record.header.setup.board)
            assert "None" not in wording.judgement(each) + wording.hindsight(each)


def test_a_performance_counts_what_the_moves_came_to():
    timeline = Timeline(last_vote(VILLAGER))
    seer, wolf = (Performance.of(timeline, seat) for seat in (SEER, WOLF))
    assert (seer.ballots, seer.checks, seer.blows) == ((1, 3), (1, 2), (0, 0))
    assert seer.clearest(Grade.MISTAKE).decision.day == 3
    assert len(wolf.suspicion) == 3
    assert len(Performance.of(timeline, OTHER_WOLF).suspicion) == 1
    wording = Wording(timeline.record, Words())
    assert next(wording.tallies(seer)) == "Your votes that fell on a wolf: 1 of 3."
    assert "A blind guess gives 29%" in next(wording.tallies(wolf))


@pytest.mark.parametrize("name", ["fanlang-classic9", "makto-guard9"])
def test_a_game_that_people_played_is_analysed(name, human_games, home):
    record = read_match(next(import_file(human_games / f"{name}.jsonl", Library(home))).path)
    *estimates, result = odds_of(Timeline(record))
    assert len(estimates) > 3
    assert result.of(Side(record.result.winner)) == 1
    assert judged_in(record)
