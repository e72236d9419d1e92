"""Training on real matches."""

import time
from dataclasses import replace

import numpy as np
import pytest

from moonhollow.belief.fitting import loss_and_slope
from moonhollow.belief.priors import PRIORS
from moonhollow.belief.training_examples import examples_from
from moonhollow.learning.repertoire import weights_of
from moonhollow.learning.store.evidence import MatchMoment
from moonhollow.learning.training import refit, trainer
from moonhollow.learning.training.candidate import play_vetting_match
from moonhollow.learning.training.opponent_pool import OpponentPool
from moonhollow.learning.training.stages import training_in
from moonhollow.learning.training.trainer import BackgroundTraining, train
from moonhollow.players.skills import Playbook
from moonhollow.records.match_file import write_match
from moonhollow.rules.boards import BOARDS, DEFAULT_BOARD
from moonhollow.rules.seats import Side
from moonhollow.workers import open_pool
from tests.learning.stock import TELL


def pool_for(store, side):
    return OpponentPool.of(store, store.current(), side, DEFAULT_BOARD, 0)


def test_each_side_plays_by_its_own_playbook(store):
    def claims(side, playbook):
        matches = [pool_for(store, side).match("test", n, Playbook()) for n in range(4)]
        return [play_vetting_match(match, playbook).wolf_claimed_seer for match in matches]

    shy = Playbook({"poses_as_seer": 0, "counters_seer": 0, "no_such_tactic": 1})
    assert not any(claims(Side.WOLVES, shy))
    assert any(claims(Side.VILLAGE, shy))


def test_learned_tells_change_how_a_side_plays(store):
    match = pool_for(store, Side.VILLAGE).match("test", 0)
    usual = match.play(Playbook()).events
    assert match.play(Playbook(tells={"no such tell": 5})).events == usual
    assert match.play(Playbook(tells={"suspect:any>wolf": -5})).events != usual


def test_studying_mends_a_wrong_tell_and_reads_real_matches(store, tmp_path, monkeypatch):
    monkeypatch.setattr(refit, "STEPS", 6)
    wrong = Playbook(tells={TELL: -2.0})
    pool = replace(pool_for(store, Side.VILLAGE), playbooks={Side.VILLAGE: wrong})
    write_match(tmp_path / "real.jsonl", pool.match("real", 0).play(wrong))
    (tmp_path / "broken.jsonl").write_text("{")
    step = refit.TellRefit(tuple(tmp_path / f"{n}.jsonl" for n in ("real", "broken", "gone")))
    while tasks := step.tasks(pool):
        for task in tasks:
            step = step.after(task())
    fitted = step.candidate(pool)
    unseen = [x for n in range(8) for x in examples_from(pool.match("new", n).play(wrong).events)]

    def loss(tells):
        weights = weights_of(tells)
        return sum(loss_and_slope(x, np.array([weights[n] for n in PRIORS]))[0] for x in unseen)

    assert loss(fitted.tells) < loss(wrong.tells)
    assert fitted.sources == {"tells": (MatchMoment("real"),)}


@pytest.mark.parametrize("board", ["guard9", "village9", "party6"])
def test_a_stage_is_finished_on_the_board_it_began_on(store, board):
    train(store, 2, board=BOARDS[board])
    stage = train(store, 2).stage
    assert (stage.board, stage.step.pairs) == (BOARDS[board], 2)


def test_a_training_can_be_cancelled_and_keeps_what_it_played(store, monkeypatch):
    # On a busy machine a polite worker may get no time at all.
    monkeypatch.setattr(trainer, "open_pool", lambda workers, polite: open_pool(2))
    training = BackgroundTraining(store, seconds=300)
    while not (training.report.games or training.finished.done()):
        time.sleep(0.02)
    training.cancel()
    report = training.finished.result(timeout=60)
    assert 0 < report.games == training_in(store).read().games


def test_a_training_ends_by_itself_when_its_time_is_up(store):
    assert BackgroundTraining(store, seconds=0.05).finished.result(timeout=60).generation == 0
