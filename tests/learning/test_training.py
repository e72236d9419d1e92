"""Training's decisions, in a toy world where the right answers are known and a match is a draw."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from moonhollow.learning.backup import export_store, reset, roll_back
from moonhollow.learning.equipping import skills_for
from moonhollow.learning.hints import add_hints
from moonhollow.learning.privacy import forget_person, watch_person
from moonhollow.learning.repertoire import default_tactics, tactics_of
from moonhollow.learning.reports.exports import drift_csv, export_agent_skills
from moonhollow.learning.reports.story import Fate, story_of
from moonhollow.learning.store import Store
from moonhollow.learning.store import store as store_module
from moonhollow.learning.store.evidence import Idea, MatchMoment, TrialReason
from moonhollow.learning.store.lessons import LessonOrigin, LessonStatus
from moonhollow.learning.training import candidate, stages, study, trainer
from moonhollow.learning.training.choices import Effect
from moonhollow.learning.training.opponent_pool import (
    ROUND,
    Kind,
    OpponentPool,
    TrainingMatch,
    other,
)
from moonhollow.learning.training.stages import Standing, TrainingState, training_in
from moonhollow.learning.training.trainer import BackgroundTraining, Trainer, earn_training, train
from moonhollow.players.plays import Origin, Play
from moonhollow.records import documents
from moonhollow.rules.boards import DEFAULT_BOARD, Role
from moonhollow.rules.seats import Side
from moonhollow.stats import Score
from moonhollow.text.catalogue import Language, Words
from moonhollow.workers import open_pool
from tests.learning.stock import EVIDENCE, contents, lesson, policy

HUNT = Play("attack", "seer", (), 2.5)
RALLY = Play("rally", "", ("endgame",), 3)
TOLD = "As a wolf: attack a claimed seer."


class World:
    """Search can see only that hunting the seer pays."""

    def __init__(self):
        self.gains = {HUNT.deed: 0.25}
        self.gains_on_strangers = True
        self.seeds = []

    def edge(self, playbook):
        return sum(self.gains.get(play.deed, 0) for play in playbook.plays)

    def wins(self, match, playbook):
        self.seeds.append(match.setup.seed)
        edge = self.edge(playbook) * (self.gains_on_strangers or not match.opponent.is_stranger)
        return Random(match.setup.seed).random() < 0.5 + edge - self.edge(match.opponent.playbook)

    def pair(self, match, new, old):
        score = Score.of(self.wins(match, new), self.wins(match, old))
        return candidate.Pair(score, match.opponent.is_stranger, 2)

    def study(self, match, playbook, *, explores):
        effects = {Side.WOLVES: {"attack:seer:": Effect(0.1, 0.01, 0.25, 0.4, 0.4)}}
        sides = [match.side] if explores else list(Side)
        seen = {side: study.Seen(effects.get(side, {}), None) for side in sides}
        return study.Studied(self.wins(match, playbook), seen)


@pytest.fixture(autouse=True)
def world(monkeypatch):
    world = World()
    monkeypatch.setattr(TrainingMatch, "wins", lambda match, playbook: world.wins(match, playbook))
    monkeypatch.setattr(candidate, "play_pair", world.pair)
    monkeypatch.setattr(study, "study_match", world.study)
    monkeypatch.setattr(study, "STUDY_GAMES", ROUND)
    monkeypatch.setattr(study, "SEARCH_GAMES", 3 * ROUND)
    for module in (candidate, stages):
        monkeypatch.setattr(module, "STRENGTH_GAMES", 2 * ROUND)
    return world


def train_until(store, is_reached):
    trainer = Trainer(store, 20_000, on_progress=lambda now: is_reached(now) and trainer.cancel())
    return trainer.run()


def is_testing(report):
    return report.stage.step.kind == "testing"


def shown(play, *matches, origin=Origin.PERSON, **more):
    return Idea(Side.WOLVES, (play,), origin, tuple(MatchMoment(m, 9) for m in matches), 2, **more)


def test_a_play_that_wins_is_found_promoted_measured_and_taught_to_models(store, tmp_path):
    first = train(store, 2000).trials[0]
    assert (first.reason, first.generation, first.side) == (TrialReason.BETTER, 1, Side.WOLVES)
    [learned] = store.generation(1).wolves.ideas
    assert (learned.idea.plays, learned.evidence) == ((HUNT,), first.evidence)
    assert set(store.strengths.read()[Side.WOLVES]) >= {0, 1}
    skills = skills_for(["bot", "llm"], Language.EN, store)
    assert skills["bot"].playbook_for(Role.WOLF_KING).plays == (HUNT,)
    assert skills["llm"].lessons_for(Role.WOLF_KING) == (TOLD,)
    export_agent_skills(store, tmp_path, Words(Language.ZH))
    assert "刀跳预言家的人" in (tmp_path / "moonhollow-werewolf/SKILL.md").read_text("utf-8")
    header, *_, last = drift_csv(store).splitlines()
    assert (header.split(",")[-1], last.split(",")[-1]) == ("attack-seer", "2.5")
    roll_back(store, 0)
    assert not skills_for(["llm"], Language.EN, store)


@pytest.mark.parametrize("games", [1, 2, 61, 1500])
def test_training_keeps_within_its_games(store, world, games):
    report = train(store, games)
    assert games - 1 <= report.games == len(world.seeds) <= games


def test_a_seed_serves_one_pair_and_never_another_purpose(store, world):
    train_until(store, lambda report: report.generation == 1)
    chosen_on = list(world.seeds)
    assert max(map(chosen_on.count, chosen_on[::7])) == 2
    train(store, 12 * ROUND)
    assert not set(chosen_on) & set(world.seeds[len(chosen_on) :])


def test_neither_interruptions_nor_workers_change_the_result(tmp_path):
    whole, pieces = Store(tmp_path / "whole"), Store(tmp_path / "pieces")
    played = train(whole, 2000, seed=5).games
    with ThreadPoolExecutor(3) as executor:
        while played:
            played -= Trainer(pieces, min(played, 437)).run(executor, seed=5).games
    assert whole.current().number
    assert contents(pieces.folder) == contents(whole.folder)


def test_a_failure_at_any_write_of_a_promotion_loses_nothing(tmp_path, monkeypatch):
    whole = Store(tmp_path / "whole")
    train_until(whole, lambda report: is_testing(report) and report.stage.step.verdict)
    before, write = contents(whole.folder), documents.write_atomically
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
            patch.setattr(documents, "write_atomically", failing)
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


def test_a_play_that_wins_only_against_relatives_is_rejected(store, world):
    world.gains_on_strangers = False
    report = train_until(store, lambda report: report.trials)
    assert (report.trials[0].reason, report.generation) == (TrialReason.RELATIVES_ONLY, 0)


def test_a_gain_that_unbalances_the_game_is_kept_and_the_other_side_trains_next(store):
    train_until(store, lambda report: report.generation and report.stage.step.kind == "searching")
    training = training_in(store).read()
    assert (store.current().wolves.plays, training.standing.behind) == ((HUNT,), Side.VILLAGE)
    assert training.stage.side is Side.VILLAGE


@pytest.mark.parametrize(("turns", "side"), [(2, Side.VILLAGE), (3, Side.WOLVES)])
def test_the_side_that_is_ahead_waits_but_not_for_ever(store, turns, side):
    training = TrainingState(standing=Standing(0, 0.3, {}), searched=(Side.VILLAGE,) * turns)
    assert stages.begin(training, store, DEFAULT_BOARD, 0).stage.side is side


def test_a_trial_whose_incumbent_has_gone_is_recorded_as_undecided(store):
    train_until(store, is_testing)
    store.add_generation(Side.VILLAGE, policy(strikes=0.1))
    report = train(store, 1)
    assert [trial.reason for trial in report.trials] == [TrialReason.OVERTAKEN]
    assert not store.current().wolves.plays


def test_what_another_version_had_under_way_is_begun_again(store):
    train(store, 100)
    training_in(store).update(lambda training: replace(training, release="0.0.1"))
    assert train(store, 1).stage.step.wins.games == 1
    assert training_in(store).read().games == 101


def test_a_reset_during_training_is_not_undone(stocked):
    Trainer(stocked, 300, on_progress=lambda now: now.games == 50 and reset(stocked)).run()
    assert stocked.current().number == 0
    assert not stocked.strengths.read()


def test_two_trainers_take_turns(home, world):
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda _: train(Store(home), 200), range(2)))
    assert training_in(Store(home)).read().games == len(set(world.seeds)) == 400


def test_a_persons_play_is_tried_first_and_credited_to_every_match_that_showed_it(store, world):
    world.gains[RALLY.deed] = 0.2
    add_hints(store, [shown(RALLY, "first")])

    def fates():
        return [each.fate for each in story_of(store, training_in(store).read().stage)]

    assert fates() == [Fate.WAITING]
    train_until(store, is_testing)
    assert fates() == [Fate.ON_TRIAL]
    add_hints(store, [shown(RALLY, "first", "second")], instead_of=Origin.PERSON)
    train_until(store, lambda report: report.trials)
    [learned] = store.current().wolves.ideas
    assert (learned.idea.origin, learned.idea.matches) == (Origin.PERSON, {"first", "second"})
    assert store.current().wolves.playbook.credits[RALLY.name].match == "second"
    assert (fates(), store.hints.read()) == ([Fate.LEARNED], ())
    assert not add_hints(store, [shown(RALLY, "third", "fourth")])


def test_a_hint_that_failed_returns_only_when_more_matches_show_it(store):
    add_hints(store, [shown(RALLY, "a")])
    [trial] = train_until(store, lambda report: report.trials).trials
    assert (trial.reason, store.hints.read()) == (TrialReason.NO_BETTER, ())
    assert [each.fate for each in story_of(store, None)] == [Fate.DROPPED]
    for needed in ("bc", "defg"):
        news = [bool(add_hints(store, [shown(RALLY, match)])) for match in needed]
        assert news == [False] * (len(needed) - 1) + [True]
        train_until(store, lambda report: any(t.ideas[0].plays == (RALLY,) for t in report.trials))


def test_the_persons_ideas_that_did_not_pass_are_wiped_and_never_exported(store, tmp_path):
    def knows(data):
        return b"my-match" in data

    add_hints(store, [shown(RALLY, "my-match"), shown(Play("self_destruct", weight=3), "my-match")])
    train_until(store, lambda now: now.trials and is_testing(now) and now.stage.step.is_of_a_hint)
    export_store(store, tmp_path / "export.json")
    assert not knows((tmp_path / "export.json").read_bytes())
    watch_person(store, on=False)
    assert (training_in(store).read().stage, store.hints.read()) == (None, ())
    assert any(map(knows, contents(store.folder).values()))
    forget_person(store)
    assert not any(map(knows, contents(store.folder).values()))


def test_what_search_finds_is_credited_to_whoever_had_shown_it(store):
    train_until(store, lambda report: report.stage.step.kind == "searching")
    add_hints(store, [shown(HUNT._replace(situation=("duel",)), "mine")])
    train_until(store, lambda report: report.generation)
    [learned] = store.current().wolves.ideas
    assert (learned.idea.plays, learned.idea.matches) == ((HUNT,), {"mine"})


@pytest.mark.parametrize(("gain", "status"), [(0.2, "passed"), (0, "untested"), (-0.2, "rejected")])
def test_a_models_lesson_is_tested_on_bots(store, world, gain, status):
    world.gains[RALLY.deed] = gain
    store.add_lessons(
        Role.WEREWOLF, [lesson("mine", "Stampede late.", Role.WEREWOLF, LessonOrigin.MODEL)]
    )
    add_hints(store, [shown(RALLY, "a", origin=Origin.MODEL, lesson="mine")])
    [trial] = train_until(store, lambda report: report.trials).trials
    [marked] = [each for each in store.lessons(Role.WEREWOLF) if each.id == "mine"]
    assert (marked.status, marked.evidence) == (status, trial.evidence)


def test_the_pool_holds_relatives_strangers_and_an_exploiter_of_the_incumbent(store):
    train_until(store, lambda report: report.stage.step.kind == "searching")
    training = training_in(store).read()
    village = training.pool(replace(training.stage, side=Side.VILLAGE), store, store.current())
    assert {each.playbook.plays for each in village.members if each.kind is Kind.EXPLOITER} == {
        (HUNT,)
    }
    for play in (HUNT, RALLY):
        taught = store.current().wolves.taught([shown(play)], EVIDENCE)
        store.add_generation(Side.WOLVES, taught)
    for side in Side:
        members = OpponentPool.of(store, store.current(), side, DEFAULT_BOARD, 0).members
        assert {each.kind for each in members} == set(Kind)
        assert 2 * sum(each.is_stranger for each in members) == len(members)
        assert ROUND % len(members) == 0
        books = [each.playbook for each in members]
        assert all(each.policy(other(side)).playbook in books for each in store.generations())


def test_earned_games_wait_for_the_mains_and_outlast_a_stop(store, monkeypatch):
    power = {"battery": True}
    monkeypatch.setattr(trainer, "is_on_battery", lambda: power["battery"])
    monkeypatch.setattr(trainer, "open_pool", lambda workers, polite: open_pool(1))
    earn_training(store)
    assert BackgroundTraining(store, games=100).finished.result(60).games == 100
    training = BackgroundTraining(store)
    while not (training.report.is_paused or training.finished.done()):
        time.sleep(0.01)
    assert (training.report.games, training_in(store).read().owed) == (0, 900)
    power["battery"] = False
    assert training.finished.result(60).games >= 899
    assert BackgroundTraining(store).finished.result(60).games == 0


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


def test_what_search_finds_is_credited_to_whoever_shows_it_during_its_trial(store):
    train_until(store, is_testing)
    add_hints(store, [shown(HUNT._replace(situation=("duel",)), "mine")])
    train_until(store, lambda report: report.generation)
    [learned] = store.current().wolves.ideas
    assert (learned.idea.origin, learned.idea.matches) == (Origin.PERSON, {"mine"})


def test_every_other_search_of_the_wolves_is_mostly_against_scripts(store):
    turns = []

    def is_third_search(report):
        stage = report.stage
        if (stage.side, stage.step.kind) == (Side.WOLVES, "searching"):
            pool = training_in(store).read().pool(stage, store, store.current())
            scripts = sum(member.kind is Kind.SCRIPT for member in pool.members)
            turns.extend([scripts] * (turns[-1:] != [scripts]))
        return len(turns) == 3

    train_until(store, is_third_search)
    assert turns == [4, 16, 4]
