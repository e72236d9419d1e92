"""Training's decisions, in a toy world where the right answers are known and a match is a draw."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from random import Random

import numpy as np
import pytest

from moonhollow.belief.priors import PRIORS
from moonhollow.learning.backup import reset, roll_back
from moonhollow.learning.repertoire import default_tactics, tactics_of, value_of
from moonhollow.learning.store import Store, files
from moonhollow.learning.store import store as store_module
from moonhollow.learning.store.evidence import Hint, MatchMoment, Subject, TrialReason
from moonhollow.learning.store.lessons import LessonOrigin, LessonStatus
from moonhollow.learning.training import candidate, refit, stages
from moonhollow.learning.training.opponent_pool import (
    ROUND,
    OpponentPool,
    TrainingMatch,
    pool_against,
)
from moonhollow.learning.training.spsa import SpsaSearch, TacticEffect
from moonhollow.learning.training.stages import training_in
from moonhollow.learning.training.trainer import Trainer, train
from moonhollow.players.skills import Playbook
from moonhollow.rules.boards import DEFAULT_BOARD, Role
from moonhollow.rules.seats import Side
from moonhollow.text.catalogue import Language, Words
from tests.learning.stock import contents, policy


class World:
    def __init__(self):
        self.effects = {"hunts_seer": 0.45}
        self.wolves_start_at = 0.35
        self.wolves_claim = True
        self.seeds = []

    def edge(self, playbook):
        return sum(
            x * (value_of(n, playbook) - default_tactics()[n]) for n, x in self.effects.items()
        )

    def wins(self, match, playbook):
        self.seeds.append(match.setup.seed)
        start = self.wolves_start_at if match.side is Side.WOLVES else 1 - self.wolves_start_at
        chance = start + self.edge(playbook) - self.edge(match.opponent)
        return Random(f"{match.setup.seed}/{sorted(playbook.tactics.items())}").random() < chance

    def mirror(self, match, playbook):
        return candidate.VettingResult(match.wins(playbook), self.wolves_claim)


@pytest.fixture(autouse=True)
def world(monkeypatch):
    world, nothing = World(), refit.RefitSlope(np.zeros(len(PRIORS)), None)
    monkeypatch.setattr(TrainingMatch, "wins", lambda match, playbook: world.wins(match, playbook))
    monkeypatch.setattr(TrainingMatch, "margin", TrainingMatch.wins)
    monkeypatch.setattr(candidate, "play_vetting_match", world.mirror)
    monkeypatch.setattr(refit, "_slope_of_match", lambda *_: nothing)
    monkeypatch.setattr(refit, "STEPS", 2)
    for module in (candidate, stages):
        monkeypatch.setattr(module, "STRENGTH_GAMES", 2 * ROUND)
    return world


def train_until(store, is_reached):
    trainer = Trainer(store, 20_000, on_progress=lambda now: is_reached(now) and trainer.cancel())
    return trainer.run()


def is_vetting(report):
    return report.stage.step.kind == "vetting"


def test_a_tactic_that_wins_is_found_promoted_measured_and_put_into_words(store, world):
    report = train(store, 3000)
    first, learned = report.trials[0], store.generation(1).wolves.tactics["hunts_seer"]
    assert (first.reason, first.generation, first.side) == (TrialReason.BETTER, 1, Side.WOLVES)
    assert learned.value > default_tactics()["hunts_seer"]
    assert learned.evidence == first.evidence
    assert set(store.strengths.read()[Side.WOLVES]) >= {0, 1}
    (lesson,) = [x for x in store.lessons(Role.WEREWOLF) if "hunts_seer" in x.id]
    assert (lesson.origin, lesson.status) == (LessonOrigin.TRAINING, LessonStatus.PASSED)
    assert lesson.text == {each: Words(each)("tactics.hunts_seer.more") for each in Language}


@pytest.mark.parametrize("games", [1, 2, 61, 1500])
def test_training_keeps_within_its_games(store, world, games):
    report = train(store, games)
    assert games - 1 <= report.games == len(world.seeds) <= games


def test_a_seed_serves_one_pair_and_never_another_purpose(store, world):
    train_until(store, lambda report: report.generation == 1)
    chosen_on = list(world.seeds)
    assert max(map(chosen_on.count, chosen_on[::7])) == 2
    train(store, 4 * ROUND)
    assert not set(chosen_on) & set(world.seeds[len(chosen_on) :])


def test_neither_interruptions_nor_workers_change_the_result(tmp_path):
    whole, pieces = Store(tmp_path / "whole"), Store(tmp_path / "pieces")
    played = train(whole, 3000, seed=5).games
    with ThreadPoolExecutor(3) as executor:
        while played:
            played -= Trainer(pieces, min(played, 437)).run(executor, seed=5).games
    assert whole.current().number
    assert contents(pieces.folder) == contents(whole.folder)


def test_a_failure_at_any_write_of_a_promotion_loses_nothing(tmp_path, monkeypatch):
    whole = Store(tmp_path / "whole")
    train_until(whole, lambda report: is_vetting(report) and report.stage.step.wins.games == 599)
    before, write = contents(whole.folder), files.write_atomically
    train(whole, 1)
    for allowed in count():
        store, writes = Store(tmp_path / str(allowed)), count()
        for name, data in before.items():
            write(store.folder / name, data)

        def failing(path, data, writes=writes, allowed=allowed):
            if next(writes) >= allowed:
                raise OSError
            write(path, data)

        with monkeypatch.context() as patch:
            patch.setattr(files, "write_atomically", failing)
            patch.setattr(store_module, "write_atomically", failing)
            try:
                train(store, 1)
                break
            except OSError:
                pass
        train(store, 1)
        assert store.current() == whole.generation(1), allowed
        assert store.history.read() == whole.history.read(), allowed
        assert store.lessons(Role.WEREWOLF) == whole.lessons(Role.WEREWOLF), allowed
    assert allowed > 6


def test_a_gain_that_makes_matches_one_sided_is_refused_and_tried_at_half(store, world):
    world.wolves_start_at = 0.6
    first, second = train_until(store, lambda report: len(report.trials) == 2).trials
    assert first.reason is TrialReason.LOPSIDED
    before, after = first.tactics["hunts_seer"]
    assert second.tactics["hunts_seer"][1] == pytest.approx((before + after) / 2, abs=0.01)
    assert second.evidence.seed != first.evidence.seed


def test_wolves_who_stop_claiming_seer_are_refused(store, world):
    world.wolves_claim = False
    report = train_until(store, lambda report: report.trials)
    assert (report.trials[0].reason, report.generation) == (TrialReason.DULL, 0)


def test_the_side_that_is_ahead_waits(store):
    training = stages.TrainingState(head_to_head={Side.WOLVES: 0.6, Side.VILLAGE: 0.4})
    assert stages.begin(training, store, DEFAULT_BOARD, 0).stage.side is Side.VILLAGE


def test_a_trial_whose_incumbent_has_gone_is_recorded_as_undecided(store):
    train_until(store, is_vetting)
    store.add_generation(Side.VILLAGE, policy(strikes=0.1))
    report = train(store, 1)
    assert [trial.reason for trial in report.trials] == [TrialReason.OVERTAKEN]
    assert not store.current().wolves.tactics


def test_a_reset_during_training_is_not_undone(stocked):
    Trainer(stocked, 300, on_progress=lambda now: now.games == 50 and reset(stocked)).run()
    assert stocked.current().number == 0
    assert not stocked.strengths.read()


def test_two_trainers_take_turns(home, world):
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda _: train(Store(home), 200), range(2)))
    assert training_in(Store(home)).read().games == 400
    assert len(set(world.seeds)) == 200


def test_hints_tip_a_close_call_and_become_its_sources(store):
    pool = OpponentPool.of(store, store.current(), Side.WOLVES, DEFAULT_BOARD, 0)
    hints = [
        Hint(Side.WOLVES, "hunts_trusted", True, MatchMoment(f"match-{n}", n)) for n in range(3)
    ]
    close, against = (SpsaSearch({"hunts_trusted": TacticEffect(400, lead)}) for lead in (10, -60))
    assert not close.candidate(pool).tactics
    tipped = close.candidate(pool, hints)
    assert tipped.tactics["hunts_trusted"] > default_tactics()["hunts_trusted"]
    assert tipped.sources["hunts_trusted"] == tuple(hint.source for hint in hints)
    overruled = against.candidate(pool, hints)
    assert overruled.tactics["hunts_trusted"] < default_tactics()["hunts_trusted"]
    assert not overruled.sources["hunts_trusted"]


def test_a_hint_is_used_once_and_its_match_is_kept_with_the_tactic(store):
    source = MatchMoment("match-1", 40)
    unused = Hint(Side.VILLAGE, "strikes", True, source)
    store.add_hints([Hint(Side.WOLVES, "hunts_seer", True, source), unused])
    report = train_until(store, lambda report: report.trials)
    assert (report.trials[0].subject, report.trials[0].sources) == (Subject.TACTICS, (source,))
    assert store.current().wolves.tactics["hunts_seer"].sources == (source,)
    assert store.hints.read() == (unused,)


def test_the_pool_holds_the_first_the_latest_those_between_and_other_styles(store):
    for value in (0.1, 0.2, 0.3):
        store.add_generation(Side.WOLVES, policy(attacks_self=value))
    pool = pool_against(Side.VILLAGE, store.generations())
    assert all(each.wolves.playbook in pool for each in store.generations())
    assert sum(len(playbook.tactics) > 1 for playbook in pool) == 4
    assert Playbook({"attacks_self": 0.3}) not in pool_against(Side.WOLVES, store.generations())


def test_lessons_follow_the_generation_in_force_but_stay_switched_off(stocked):
    stocked.update_lessons(
        Role.HUNTER, lambda lessons: [replace(x, disabled=True) for x in lessons]
    )
    for number, status in ((1, LessonStatus.RETIRED), (2, LessonStatus.PASSED)):
        roll_back(stocked, number)
        assert [(x.status, x.disabled) for x in stocked.lessons(Role.HUNTER)] == [(status, True)]


def test_every_tactic_belongs_to_a_side_and_has_its_words():
    assert {*tactics_of(Side.VILLAGE), *tactics_of(Side.WOLVES)} == set(default_tactics())
    keys = {
        f"tactics.{name}.{part}" for name in default_tactics() for part in ("name", "more", "less")
    }
    assert set(Words().entries("tactics")) == keys
