import pickle
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from multiprocessing import get_context

import pytest

from moonhollow.analysis.comparisons import Comparison, comparison_job
from moonhollow.analysis.decisions import decisions, prefix, take, tells_for, view_at
from moonhollow.analysis.dilemmas import alternatives, dilemmas
from moonhollow.analysis.heuristics import AS_PLAYS, Heuristic
from moonhollow.analysis.jobs import JobRunner
from moonhollow.analysis.odds import Odds, turning_points
from moonhollow.analysis.resample import Resampler
from moonhollow.analysis.review import LEAST, QUICK, Effort, review
from moonhollow.analysis.wording import Wording
from moonhollow.background import Cancelled
from moonhollow.belief.posterior import Belief
from moonhollow.match.runner import play_match
from moonhollow.match.seating import cast_table, seat_players
from moonhollow.records.entries import Answered, MatchRecord, Source
from moonhollow.records.importing import Imported, import_file
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.records.recorder import Recorder
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer, check_answer
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import BOARDS, PARTY, Board, Role, Rules
from moonhollow.rules.game import Game, Setup
from moonhollow.rules.refusals import RuleError
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError
from tests.analysis.matches import wild_match

BRIEF = Effort(decisions=2, rounds=2, hindsight_rounds=1)
W, V, H = Role.WEREWOLF, Role.VILLAGER, Role.HUNTER
FOUR = Board("four", (W, H, V, V), PARTY)


@cache
def match(seed=1, board="classic9", player="bot"):
    setup = Setup(BOARDS[board], seed)
    header = cast_table(setup, Language.EN, dict.fromkeys(setup.board.seats, player))
    return play_match(header, seat_players(header, prose=False))


def scripted(setup, moves):
    """Every ask of a kind gets that kind's move, where it is legal, or else the harmless one."""
    same_cast = cast_table(Setup(setup.board), Language.EN, {})
    recorder = Recorder(replace(same_cast, setup=setup))
    while recorder.game.pending:
        ask = recorder.game.pending[0]
        move = moves.get(ask.kind)
        recorder.submit(ask, Answer(move if move in ask.options else ask.harmless))
    return recorder.record


def last_shot(deal, target, seed=0):
    """The hunter in seat 2 is attacked on the first night, with a shot that could have won."""
    moves = {AskKind.ATTACK: 2, AskKind.SHOOT: target, AskKind.VOTE: 3}
    record = scripted(Setup(FOUR, seed, deal), moves)
    return record, next(d for d in decisions(record) if d.kind is AskKind.SHOOT)


def compare(record, decision, others, rounds=100, *, hindsight=False):
    job = comparison_job(record, decision, others, rounds, hindsight=hindsight)
    return Comparison.of(job, job.play())


def outward(view):
    return [event for event in view.events if not isinstance(event, ev.Decided)]


def test_every_answer_is_a_decision_seen_as_its_seat_saw_it():
    record = match()
    answers = [entry for entry in record.entries if isinstance(entry, Answered)]
    found = decisions(record)
    assert [(d.seat, d.move) for d in found] == [(a.seat, a.move) for a in answers]
    for decision in found[::5]:
        game = Recorder.restore(prefix(record, decision.event)).game
        assert decision.ask in game.pending
        assert game.view(decision.seat) == view_at(record, decision)


@pytest.mark.parametrize("player", ["bot", "random"])
@pytest.mark.parametrize("board", ["classic9", "guard9", "party9"])
def test_an_imagined_match_looks_the_same_from_the_seat(board, player):
    record, deals = match(2, board, player), set()
    for decision in decisions(record)[::4]:
        view = view_at(record, decision)
        opening = Resampler(record.header, view, decision.ask).opening(luck=3)
        game = Game(opening.setup)
        for step in opening.steps:
            take(game, step)
        assert outward(game.view(decision.seat)) == outward(view)
        assert decision.ask in game.pending
        deals.add(opening.setup.roles)
    assert len(deals) > 3


def test_imagined_deals_follow_the_seats_belief():
    record = match()
    decision = next(d for d in decisions(record) if (d.kind, d.role) == (AskKind.VOTE, V))
    resampler = Resampler(record.header, view_at(record, decision), decision.ask)
    deals = [resampler.opening(luck).setup.roles for luck in range(150)]
    for seat, chance in Belief.of(view_at(record, decision), tells_for(record.header)).wolf.items():
        share = sum(deal[seat - 1] is W for deal in deals) / len(deals)
        assert share == pytest.approx(chance, abs=0.15)


def test_a_lucky_guess_wins_only_with_hindsight():
    record, shot = last_shot((W, H, V, V), target=1)
    truth = compare(record, shot, [3], 60, hindsight=True)
    assert (truth.made.chance.value, truth.alternatives[0].score.gain.value) == (1, -1)
    blind = compare(record, shot, [3], 60)
    assert blind.made.chance.low < 1 / 3 < blind.made.chance.high < 0.6
    assert blind.alternatives[0].score.gain.low < 0 < blind.alternatives[0].score.gain.high


def test_what_a_seat_could_not_know_changes_nothing_in_its_judgement():
    twins = [last_shot((W, H, V, V), 4, seed=1), last_shot((V, H, W, V), 4, seed=2)]
    one, other = (compare(record, shot, [1, None], 20) for record, shot in twins)
    assert one == other
    one, other = (compare(record, shot, [1], 20, hindsight=True) for record, shot in twins)
    assert one.alternatives[0].score.gain.low > 0 >= other.alternatives[0].score.gain.low


def test_luck_is_paired_so_the_same_move_never_differs():
    record = match()
    decision = next(d for d in decisions(record) if d.kind is AskKind.CHECK)
    for hindsight in (False, True):
        [same] = compare(record, decision, [decision.move], 6, hindsight=hindsight).alternatives
        assert (same.score.pairs, same.score.better, same.score.worse) == (6, 0, 0)


def test_the_pack_changes_its_attack_as_one():
    board = Board("last", (W, W, W, Role.SEER, V, V, V), Rules(sheriff=False))
    record = scripted(Setup(board, 0, board.roles), {AskKind.ATTACK: 5})
    attack = next(d for d in decisions(record) if d.kind is AskKind.ATTACK)
    for hindsight, least in ((True, 1), (False, 0.1)):
        [option] = compare(record, attack, [4], 8, hindsight=hindsight).alternatives
        assert option.chance.value >= least


def test_an_illegal_alternative_is_refused():
    record, shot = last_shot((W, H, V, V), target=1)
    with pytest.raises(RuleError):
        compare(record, shot, [Act.HEAL])


def test_workers_give_the_same_result_and_report_progress():
    record, told = match(), []
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        runner = JobRunner(pool, lambda done, total: told.append((done, total)))
        elsewhere = review(record, BRIEF, runner=runner)
    assert pickle.loads(pickle.dumps(elsewhere)) == review(record, BRIEF)
    assert told == [(1, 4), (2, 4), (3, 4), (4, 4)]


def test_cancelling_stops_after_the_unit_in_hand():
    told = []
    runner = JobRunner(None, lambda done, total: told.append(done), lambda: bool(told))
    with pytest.raises(Cancelled):
        review(match(), BRIEF, runner=runner)
    assert told == [1]


@pytest.mark.parametrize(("target", "heeded"), [(None, True), (3, False)])
def test_a_blind_shot_breaks_the_heuristic_and_holding_fire_heeds_it(target, heeded):
    record, shot = last_shot((W, H, V, V), target)
    [found] = [d for d in dilemmas(record) if d.decision == shot]
    assert (found.heuristic, found.heeded) == (Heuristic.HOLD_FIRE, heeded)


def test_a_silent_seer_is_shown_the_report_that_went_unsaid():
    setup = Setup(deal=BOARDS["classic9"].roles)
    record = scripted(setup, {AskKind.CHECK: 1})
    found = next(d for d in dilemmas(record) if d.heuristic is Heuristic.REPORT_CHECKS)
    told = Wording(record, Words()).move(found.decision.kind, found.alternative)
    assert (found.heeded, told) == (False, "claiming to be the Seer and naming seat 1 a wolf")


def test_a_timeout_is_not_judged():
    record = match()
    late = (
        replace(e, source=Source.TIMEOUT) if isinstance(e, Answered) else e for e in record.entries
    )
    assert dilemmas(record)
    assert not dilemmas(MatchRecord(record.header, tuple(late)))


@pytest.mark.parametrize("player", ["bot", "random"])
@pytest.mark.parametrize("board", ["classic9", "guard9", "village9"])
def test_alternatives_are_legal_and_have_words_in_both_languages(board, player):
    record = match(2, board, player)
    for decision in decisions(record):
        moves = alternatives(record, decision)
        assert decision.move not in moves
        assert moves or decision.ask.takes_speech or len(decision.ask.options) == 1
        for move in moves:
            check_answer(decision.ask, Answer(move), record.header.setup.board)
            english, chinese = (
                Wording(record, Words(x)).move(decision.kind, move) for x in Language
            )
            assert english.isascii()
            assert not chinese.isascii()


@pytest.mark.parametrize("language", Language)
def test_a_review_has_words_for_every_verdict_seat_and_turn(language):
    record = match()
    wording, reviewed = Wording(record, Words(language)), review(record, BRIEF)
    lines = list(wording.lines(reviewed))
    assert len(set(lines)) == 2 + 9
    start, end = Odds(0, 0.9), Odds(len(record.events), 0.1)
    turn = wording.turning_point(*turning_points([start, end]))
    assert "10%" in turn
    assert Words(language)("roles.werewolf.name") in turn


def test_a_dead_seats_suspects_come_from_its_frozen_view():
    record, _ = last_shot((V, H, V, W), target=None)
    twin, _ = last_shot((V, H, W, V), target=None)
    hunter, same = (review(each, Effort(0, 0, 0)).seats[1] for each in (record, twin))
    assert record.result != twin.result
    assert hunter.suspects == same.suspects


def test_every_heuristic_has_words_and_every_lever_a_tactic():
    assert {f"review.maxim.{maxim}" for maxim in Heuristic} <= Words().entries("review").keys()
    assert all(play.is_known for play in AS_PLAYS.values())


def test_an_unfinished_or_altered_match_is_refused():
    with pytest.raises(InputError, match="finished"):
        review(prefix(match(), 40))
    with pytest.raises(InputError, match=r"(?i)event|answer"):
        review(replace(match(), header=match(2).header))


def test_effort_shrinks_only_on_a_large_board():
    assert QUICK.on(BOARDS["party9"]) == QUICK
    assert LEAST.rounds < QUICK.on(BOARDS["classic12"]).rounds < QUICK.rounds
    assert QUICK.on(Board.of({W: 4, V: 12})) == LEAST
    assert BRIEF.on(BOARDS["classic12"]) == BRIEF


def test_any_legal_match_can_be_reviewed():
    records = [record for record in map(wild_match, range(14)) if len(record.header.names) < 10]
    assert len(records) > 4
    for record in records:
        reviewed = review(record, Effort(2, 1, 1))
        lines = list(Wording(record, Words()).lines(reviewed))
        assert len(lines) == len(reviewed.verdicts) + len(record.header.names)


def test_human_games_are_reviewed(human_games, home):
    for path in sorted(human_games.glob("*.jsonl")):
        game = next(each for each in import_file(path, Library(home)) if isinstance(each, Imported))
        verdicts = review(read_match(game.path), BRIEF).verdicts
        assert [verdict.regret.pairs for verdict in verdicts] == [2, 2]


@pytest.mark.parametrize("protector", [Role.GUARD, Role.DOCTOR])
@pytest.mark.parametrize("ward", [3, 4])
def test_a_turning_point_tells_of_the_protection_that_met_the_attack(protector, ward):
    deal = (W, protector, V, V, V, V)
    moves = {AskKind.ATTACK: 3, AskKind.GUARD: ward, AskKind.TREAT: ward}
    record = scripted(Setup(Board("six", deal, PARTY), 1, deal), moves)
    morning = next(at for at, event in enumerate(record.events) if isinstance(event, ev.Dawn))
    (point,) = turning_points([Odds(0, 0.1), Odds(morning, 0.9)])
    told = Wording(record, Words()).turning_point(point)
    assert (
        (f"; the {protector.title()} protected seat 3" in told)
        == ("protected" in told)
        == (ward == 3)
    )
