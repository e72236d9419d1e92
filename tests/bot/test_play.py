"""How bots choose, at each level, and the blunders that they do not make."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from benchmarks.blunders import Watch
from moonhollow.belief.posterior import Belief
from moonhollow.belief.tells import bot_tells, people_tells
from moonhollow.match.seating import cast_table, seating_for
from moonhollow.players.bot import Bot
from moonhollow.players.bot.features import COURTESIES, FORESEEN, PRIORS, Decision
from moonhollow.players.bot.judgement import ABILITIES, Judgement, Option, shipped_schooling
from moonhollow.players.bot.tactics import BENDS, TACTICS
from moonhollow.players.skills import Level, Skills
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.game import Setup
from moonhollow.rules.seats import Side
from moonhollow.rules.speech import Ground, Stance, StanceKind
from moonhollow.talk.debate import Debate
from moonhollow.text.catalogue import Language
from tests.belief.tables import exile, position, says
from tests.bot.table import Table, all_speeches, playing, sample
from training.opponents import league, people
from training.opponents.__main__ import train
from training.opponents.worths import Experience

FEATURES = {name for table in (PRIORS, FORESEEN) for names in table.values() for name in names}


def chances(greed, *options):
    ability = ABILITIES[Level.CLUB]._replace(greed=greed, experience=0)
    judgement = Judgement(shipped_schooling(), ability, Side.WOLVES, {})
    return judgement.chances(Decision.ATTACK, [Option(n, each) for n, each in enumerate(options)])


def test_greed_runs_from_the_human_prior_to_the_best_move():
    customary, better = {"hunts_seer": 1, "stake": 0.4}, {"stake": 0.5}
    assert chances(0, customary, better)[0] > 0.6
    assert chances(1000, customary, better)[1] > 0.999


@pytest.mark.parametrize("level", Level)
def test_no_level_ever_makes_a_pick_far_behind_its_best(level):
    judgement = Judgement(shipped_schooling(), ABILITIES[level], Side.VILLAGE, {})
    options = [Option(1, {"suspicion": 0.95}), Option(2, {"suspicion": 0.05})]
    assert judgement.chances(Decision.SUSPECT, options) == [1, 0]


def test_every_weight_and_leaning_names_a_feature():
    schooling = shipped_schooling()
    for weights in (schooling.priors, *schooling.worths.values()):
        for decision, names in weights.items():
            assert names.keys() <= {*PRIORS[decision], *FORESEEN.get(decision, ())} - COURTESIES
    leanings = {name for each in ABILITIES.values() for name, _ in each.leanings}
    assert {*TACTICS, *leanings, *COURTESIES, *(n for b in BENDS.values() for n in b)} <= FEATURES


def test_a_novice_makes_less_of_the_log_than_a_club_player():
    votes = [p for table in sample()[:6] for p in table.plays if p.turn.ask.kind is AskKind.VOTE]

    def sureness(level):
        bots = ((Bot(replace(p.seating, skills=Skills(level=level))), p.turn) for p in votes)
        return np.mean([np.std([*bot.mind_at(turn).face.wolf.values()]) for bot, turn in bots])

    assert sureness(Level.NOVICE) < sureness(Level.CLUB)


def test_the_blunders_of_beginners_are_rare():
    times, chances = Counter(), Counter()
    for table in sample() + sample(Language.ZH):
        watch = Watch(table.setup)
        for figure, happened in (each for e in table.game.events for each in watch.see(e)):
            times[figure], chances[figure] = times[figure] + happened, chances[figure] + 1
    omits = "the seer's speech leaves out a living wolf that he checked"
    breaks = "a good player's ballot breaks their word"
    assert times[omits] == 0 < chances[omits]
    assert times[breaks] < 0.04 * chances[breaks]
    assert times["a false seer's badge goes to his own wolf"] == 0


def test_bots_speak_from_worlds():
    keys = Counter(".".join(line.key.split(".")[:2]) for p in all_speeches() for line in p.lines)
    assert all(keys[f"speech.{kind}"] > 10 for kind in ("pack", "world", "count", "request"))


def test_a_named_pack_is_no_larger_than_the_pack_and_spares_the_speakers_own_gold():
    for play in all_speeches():
        for line in (line for line in play.lines if line.key.startswith("speech.pack.")):
            cleared = Debate(play.turn.view.events).checks[play.seat]
            assert 0 < len(line.who) <= play.knowledge.board.wolf_count
            assert all(cleared.get(seat, True) for seat in (*line.who, line.other))
            assert line.other not in line.who


def test_a_wolf_plays_the_part_that_it_told_the_pack():
    sided = {True: [], False: []}
    for table in sample() + sample(Language.ZH):
        claims = Debate(table.game.events)
        for spoke in table.all(ev.WolfSpoke):
            for stance in spoke.speech.stances:
                is_a_part = stance.kind in (StanceKind.TRUST, StanceKind.SUSPECT)
                if is_a_part and stance.seat in spoke.audience and claims.sides[spoke.seat]:
                    backs = claims.sides[spoke.seat][0] == stance.seat
                    sided[stance.kind is StanceKind.TRUST].append(backs)
    assert np.mean(sided[True]) > np.mean(sided[False]) + 0.3


def test_a_wolf_who_said_it_would_self_destruct_does():
    no_poison, kept = {(seat, AskKind.POTION): None for seat in Setup().board.seats}, []
    no_exile = Stance(StanceKind.ABSTAIN)
    for seed in range(60):
        skills = playing(self_destructs=1)
        table = Table(Setup(seed=seed), script=no_poison, prose=False, skills=skills).play()
        planned = set()
        for event in table.game.events:
            if isinstance(event, ev.NightFell):
                planned.clear()
            elif isinstance(event, ev.WolfSpoke) and no_exile in event.speech.stances:
                planned.add(event.seat)
            elif isinstance(event, ev.Spoke | ev.SelfDestructed) and event.seat in planned:
                kept.append(isinstance(event, ev.SelfDestructed))
                planned.remove(event.seat)
    assert len(kept) > 3
    assert np.mean(kept) > 0.6, kept


def test_only_a_seer_stays_in_the_race_against_a_seer_that_it_could_believe():
    for table in sample():
        claims = Debate(table.game.events)
        for seat in claims.stayers:
            rivals = [seer for seer in claims.seers if seer in claims.runners]
            assert all(claims.checks[seer].get(seat) for seer in rivals)


def test_a_call_in_last_words_is_no_broken_promise():
    events = says(2, ("vote", 3)), exile(2, {2: 3, 4: 2, 5: 2}), says(2, ("vote", 4))
    facts = Debate(position(*events).view().events).facts_about(2)
    assert Ground.BROKE_WORD not in {fact.ground for fact in facts}


def test_a_person_among_bots_is_read_by_peoples_tells_and_is_no_more_suspect_for_it():
    mixed, shifts = bot_tells().with_people([5]), []
    weights = (tells.as_dict() for tells in (bot_tells().for_a_person(), people_tells()))
    assert len({each["vote:wolf>wolf"] for each in weights}) == 1
    for table in sample()[:28]:
        log = table.game.events
        log = log[: next(i for i, event in enumerate(log) if isinstance(event, ev.Exiled))]
        shifts.append(Belief.public(log, mixed).wolf[5] - Belief.public(log, bot_tells()).wolf[5])
    assert abs(np.mean(shifts)) < 0.06
    assert max(map(abs, shifts)) > 0.02


def test_training_repeats_from_its_seed(monkeypatch):
    monkeypatch.setattr("moonhollow.belief.fitting.STEPS", 2)
    monkeypatch.setattr(league, "BOARD_SHARES", {"classic9": 1})
    first, again, other = (next(train({}, 1, 18, seed, None)) for seed in (1, 1, 2))
    assert (first.worths, first.bot_tells) == (again.worths, again.bot_tells)
    assert (first.value.first == again.value.first).all()
    assert first.worths != other.worths


def test_the_prior_is_fitted_to_what_was_chosen():
    rng, options = Random(0), [Option(False, {}), Option(True, {"calls_vote": 1})]
    observed = [(Decision.CALL, (options, int(rng.random() < 0.9))) for _ in range(500)]
    assert people.fit_priors(observed)["call"]["calls_vote"] == pytest.approx(2.2, abs=0.4)


def test_a_worth_is_found_from_the_results_that_follow_a_choice():
    rng, experience, matches = Random(0), Experience(), []
    value = shipped_schooling().value
    inputs, names = np.zeros((2, len(value.first)), np.float32), league.NAMES[Decision.PART]
    for _ in range(20_000):
        hides = rng.random() < 0.5
        surprise = np.array([(hides - 0.5) * (name == "goes_undercover") for name in names])
        choice = league.Choice(Side.WOLVES, Decision.PART, 0, surprise)
        won = float(rng.random() < 0.55 - 0.1 * hides)
        matches.append(league.Played(won, inputs, [choice], (), False, False))
    experience.add_round(matches, value)
    worth = experience.worths(Side.WOLVES)["part"]["goes_undercover"]
    assert worth == pytest.approx(0.1, abs=0.025)


@pytest.mark.parametrize("player", ["bot@novice", "Bot@Master", "bot"])
def test_calibrate_scores_a_bots_reading(moonhollow, player):
    scored, copilots = (
        json.loads(moonhollow("calibrate", "--games", 3, "--json", *flags).out)
        for flags in (("--player", player), ())
    )
    assert (scored["method"], scored["votes"]) == ("player", copilots["votes"])
    assert scored["brier"] != copilots["brier"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--player", "random"), "takes a bot"),
        (("--player", "bot@7"), "generation 7"),
        (("--player", "bot", "--folds", 2), "only one of"),
    ],
)
def test_calibrate_refuses_a_player_that_it_cannot_score(moonhollow, flags, cause):
    done = moonhollow("calibrate", "--games", 2, *flags)
    assert done.status == 2
    assert cause in done.err


def test_a_levels_name_seats_that_level_with_nothing_learned():
    header = cast_table(Setup(), Language.EN, {1: "bot@novice", 2: "bot@master", 3: "bot@0"})
    assert [seating_for(header, seat).skills for seat in (1, 2, 3)] == [
        Skills(level=level) for level in (Level.NOVICE, Level.MASTER, Level.CLUB)
    ]
