import json
from dataclasses import replace

import numpy as np
import pytest

from moonhollow.arena.calibration import GameScore, calibrate, summarise
from moonhollow.background import Cancelled
from moonhollow.belief import fitting
from moonhollow.belief.posterior import Belief, Tracker
from moonhollow.belief.priors import PRIORS
from moonhollow.belief.tells import Tells, heard_tells, people_tells
from moonhollow.belief.training_examples import examples_from
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import BOARDS, DEFAULT_BOARD, Role
from moonhollow.rules.events import BallotCounted
from moonhollow.rules.game import Game, Setup
from moonhollow.rules.speech import Speech, Stance, StanceKind
from moonhollow.rules.views import seen_from
from moonhollow.text.errors import InputError
from tests.belief.tables import babbled_log, dawn, exile, position


@pytest.fixture(autouse=True)
def short_fits(monkeypatch):
    monkeypatch.setattr(fitting, "STEPS", 30)


def wolves_claim_doctor(seed):
    game = Game(Setup(BOARDS["party7"], seed))
    while game.pending:
        ask = game.pending[0]
        if ask.kind is AskKind.SPEAK and game.setup.roles[ask.seat - 1] is Role.WEREWOLF:
            game.submit(ask, Answer(Speech("", (Stance(StanceKind.CLAIM, role=Role.DOCTOR),))))
        else:
            game.submit(ask, Answer(ask.options[-1]))
    return game.events


def test_the_slope_is_that_of_the_loss():
    lesson = examples_from(babbled_log(DEFAULT_BOARD, 6))[-1]
    weights, rng = np.array([*PRIORS.values()]) / 4, np.random.default_rng(0)
    _, slope = fitting.loss_and_slope(lesson, weights)
    for step in rng.normal(0, 1e-3, (4, len(weights))):
        ahead, behind = (fitting.loss_and_slope(lesson, weights + s)[0] for s in (step, -step))
        assert (ahead - behind) / 2 == pytest.approx(slope @ step, rel=0.01, abs=1e-5)


def test_fitting_learns_a_habit_and_leaves_the_unseen_alone():
    tells = fitting.fit_tells(
        [x for seed in range(30) for x in examples_from(wolves_claim_doctor(seed))]
    )
    unseen = [wolves_claim_doctor(seed) for seed in range(30, 50)]
    assert calibrate(unseen, tells).brier.value < calibrate(unseen, Tells.of({})).brier.value / 2
    assert tells.as_dict()["stood:seer>any"] == PRIORS["stood:seer>any"]


def test_a_seat_learns_from_the_view_that_it_is_advised_from():
    log = babbled_log(DEFAULT_BOARD, 6)
    cut = next(n for n, e in enumerate(log) if isinstance(e, BallotCounted))
    tells = people_tells()
    fields = examples_from(log)[0].fields.make(np.array([tells.as_dict()[n] for n in PRIORS]))
    trackers = [Tracker(tells).follow(seen_from(seat, log[:cut])) for seat in DEFAULT_BOARD.seats]
    alive = trackers[0].ledger.marks[trackers[0].step].alive
    for seat, own in zip(sorted(alive), fields[1:], strict=True):
        assert fields[0] + own == pytest.approx(trackers[seat - 1].advised().field, abs=1e-4)


def test_a_fit_stops_at_a_ceiling(monkeypatch):
    name = "claim_guard:wolf>any"
    examples = [x for seed in range(10) for x in examples_from(wolves_claim_doctor(seed))]
    assert fitting.fit_tells(examples).as_dict()[name] > 0.1
    monkeypatch.setattr(fitting, "CEILINGS", {name: 0.1})
    assert fitting.fit_tells(examples).as_dict()[name] <= 0.1


@pytest.mark.parametrize("tells", [people_tells, heard_tells])
@pytest.mark.parametrize("board", ["classic9", "guard9", "classic12", "party7"])
@pytest.mark.parametrize("before", [(), (dawn(), exile(None))])
def test_dying_alone_at_night_makes_nobody_likelier_to_be_a_wolf(tells, board, before):
    def chance(*events):
        return Belief.of(position(*events, board=board).view(), tells()).wolf[5]

    day = 2 if before else 1
    assert chance(*before, dawn(5, day=day), exile(None, day=day)) < chance(*before)


@pytest.mark.parametrize("name", ["own_vote:any>wolf", "own_trust:any>wolf", "died.first:wolf>any"])
def test_a_retired_tell_is_not_taken_for_a_misspelt_one(name):
    assert Tells.from_json(json.dumps({"version": 1, "weights": {name: 1}})) == Tells.of({})


def test_a_weight_file_survives_new_and_retired_tells():
    old = json.dumps({"version": 1, "weights": {"vote:wolf>wolf": -3, "retired:wolf>any": 1}})
    assert Tells.from_json(old).as_dict() == {**PRIORS, "vote:wolf>wolf": -3}
    assert Tells.from_json(people_tells().to_json()) == people_tells()


@pytest.mark.parametrize(
    "text", ["", '{"version": 2, "weights": {}}', '{"version": 1, "weights": {"a": NaN}}']
)
def test_a_bad_weight_file_is_refused(text):
    with pytest.raises(InputError, match="not Moonhollow tells"):
        Tells.from_json(text)


def test_the_figures_of_a_worked_example():
    # One vote: 0.8 for a wolf, and 0.2 for each of three good seats.
    bins = np.zeros((3, 10))
    bins[:, 8], bins[:, 2] = (1, 0.8, 1), (3, 0.6, 0)
    result = summarise([GameScore(np.array([1, 1, 1, 0, 1, 0.16]), bins)])
    assert result.brier.value == pytest.approx(0.04)
    assert result.skill.value == pytest.approx(1 - 0.04 / (0.25 * 0.75))
    assert result.calibration_error.value == pytest.approx(0.2)
    assert (result.top_suspect.value, result.own_ballots.value, result.lead.value) == (1, 0, 1)


def test_the_lead_leaves_out_those_who_cast_no_ballot():
    log = wolves_claim_doctor(0)
    silent = [
        replace(e, votes=tuple((seat, None) for seat, _ in e.votes))
        if isinstance(e, BallotCounted)
        else e
        for e in log
    ]
    cast, uncast = (calibrate([each], Tells.of({})) for each in (log, silent))
    assert cast.lead.value == pytest.approx(cast.top_suspect.value - cast.own_ballots.value)
    assert uncast.lead.value == 0 < uncast.top_suspect.value


def test_calibration_reports_progress_and_can_be_cancelled():
    done = []
    with pytest.raises(Cancelled):
        calibrate(
            map(wolves_claim_doctor, range(9)), people_tells(), done.append, lambda: 2 in done
        )
    assert done == [1, 2]
