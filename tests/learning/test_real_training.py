"""Training on real matches."""

import time

import pytest

from moonhollow.learning.training import trainer
from moonhollow.learning.training.candidate import Pair, play_pair
from moonhollow.learning.training.opponent_pool import Opponent, OpponentPool
from moonhollow.learning.training.stages import training_in
from moonhollow.learning.training.study import Findings, study_match
from moonhollow.learning.training.trainer import BackgroundTraining, Trainer, train
from moonhollow.players.plays import Play
from moonhollow.players.skills import Playbook
from moonhollow.rules.boards import BOARDS, DEFAULT_BOARD
from moonhollow.rules.seats import Side
from moonhollow.stats import Score
from moonhollow.talk.claims import Claims
from moonhollow.workers import open_pool
from tests.learning.stock import TELL, contents


def pool_for(store, side, board=DEFAULT_BOARD):
    return OpponentPool.of(store, store.current(), side, board, 0)


def test_each_side_plays_by_its_own_playbook(store):
    def poses(side, playbook):
        for match in (pool_for(store, side).match("test", n, [Opponent()]) for n in range(4)):
            seers = Claims(match.play(playbook).events).seers
            yield any(match.setup.roles[seat - 1].is_wolf for seat in seers)

    shy = Playbook({"poses_as_seer": 0, "counters_seer": 0, "no_such_tactic": 1})
    assert not any(poses(Side.WOLVES, shy))
    assert any(poses(Side.VILLAGE, shy))


def test_learned_tells_and_reads_change_how_a_side_plays(store):
    match = pool_for(store, Side.VILLAGE).match("test", 0)
    usual = match.play(Playbook()).events
    unknown = Play.read("winks:wolf>any", 3), Play("howl", "moon", ("full",), 3)
    assert match.play(Playbook(tells={"no such tell": 5}, plays=unknown)).events == usual
    assert match.play(Playbook(tells={"suspect:any>wolf": -5})).events != usual
    assert match.play(Playbook(plays=(Play.read("suspect:any>wolf", -3),))).events != usual


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("board", ["classic9", "party6"])
def test_every_member_of_the_pool_can_be_studied(store, side, board):
    pool = pool_for(store, side, BOARDS[board])
    for member in {(each.kind, each.script): each for each in pool.members}.values():
        match = pool.match("test", 0, [member])
        assert not match.play(Playbook()).fallbacks
        assert study_match(match, Playbook(), explores=True).seen.keys() == {side}


def test_a_pair_that_never_differs_costs_one_game_and_would_have_been_a_tie(store):
    candidate, costs = Playbook(plays=(Play("clear", "packmate", (), 2.5),)), set()
    for number in range(10):
        match = pool_for(store, Side.WOLVES).match("test", number)
        pair = play_pair(match, candidate, Playbook())
        costs.add(pair.games)
        if pair.games == 1:
            assert match.play(candidate).events == match.play(Playbook()).events
            assert pair == Pair(Score(1), match.opponent.is_stranger, 1)
    assert costs == {1, 2}


def findings(store, side, playbook, games):
    found = Findings()
    for number in range(games):
        match = pool_for(store, side).match("test", number, [Opponent()])
        found = found.plus(study_match(match, playbook, explores=True).seen[side])
    return found.plays(side, playbook.plays)


def test_search_mends_a_wrong_read(store):
    plays = findings(store, Side.VILLAGE, Playbook(plays=(Play.read(TELL, -2),)), 30)
    mended = [play.weight for play in plays if play.tell == TELL]
    assert min(mended, default=0) > 0


def test_search_finds_that_a_false_seer_should_clear_rather_than_frame(store):
    plays = findings(store, Side.WOLVES, Playbook(), 120)
    assert any(play.verb == "clear" and play.weight > 0 for play in plays)


def test_real_training_is_the_same_in_one_run_or_several(store, tmp_path):
    pieces = type(store)(tmp_path / "pieces")
    train(store, 6)
    for _ in range(3):
        train(pieces, 2)
    assert contents(pieces.folder) == contents(store.folder)


@pytest.mark.parametrize("board", ["guard9", "village9", "party6"])
def test_a_stage_is_finished_on_the_board_it_began_on(store, board):
    train(store, 2, board=BOARDS[board])
    stage = train(store, 2).stage
    assert (stage.board, stage.step.wins.games) == (BOARDS[board], 4)


def test_a_training_can_be_cancelled_and_keeps_what_it_played(store, monkeypatch):
    # On a busy machine a polite worker gets little time.
    monkeypatch.setattr(trainer, "open_pool", lambda workers, polite: open_pool(2))
    training = BackgroundTraining(store, games=5000)
    while not (training.report.games or training.finished.done()):
        time.sleep(0.02)
    training.cancel()
    report = training.finished.result(timeout=60)
    assert 0 < report.games == training_in(store).read().games


def test_a_training_ends_by_itself_when_its_time_is_up(store):
    assert Trainer(store, seconds=0.05).run().generation == 0
