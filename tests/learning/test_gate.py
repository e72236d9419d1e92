import numpy as np
import pytest

from moonhollow.learning.lessons.trial import try_lesson
from moonhollow.learning.store.evidence import Idea, TrialOutcome, TrialReason
from moonhollow.learning.store.lessons import LessonStatus
from moonhollow.learning.training.candidate import GateTest, Pair
from moonhollow.learning.training.gate import MAX_PAIRS, verdict
from moonhollow.learning.training.opponent_pool import ROUND
from moonhollow.players.bot import Bot
from moonhollow.players.plays import Play
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Side
from moonhollow.stats import Score
from moonhollow.text.errors import InputError
from tests.learning.stock import lesson

HARMFUL = "Always attack yourself."


def outcomes(gain, differing=0.3, trials=400):
    """The share of each outcome, for a candidate with this true gain."""
    chances = [(differing + gain) / 2, (differing - gain) / 2, 1 - differing]
    draws = np.random.default_rng(1).multinomial(ROUND, chances, (trials, MAX_PAIRS // ROUND))
    found = []
    for totals in draws.cumsum(axis=1).tolist():
        verdicts = (verdict(Score(sum(total), *total[:2])) for total in totals)
        found.append(next(filter(None, verdicts)).outcome)
    return {outcome: found.count(outcome) / trials for outcome in TrialOutcome}


def passes_on_strangers(gain, trials=60):
    """The share of candidates that pass, if they gain ten points against relatives."""
    rng, passed = np.random.default_rng(1), 0
    results = Score(1, 1, 0), Score(1, 0, 1), Score(1)
    for _ in range(trials):
        test = GateTest((Idea(Side.WOLVES, (Play("rally", weight=1),)),))
        while not (test.pairs % ROUND == 0 and test.verdict):
            is_strange = test.pairs % 2 == 1 or test.pairs > test.score.pairs
            edge, lot = gain if is_strange else 0.1, rng.random()
            result = results[int(lot > (0.3 + edge) / 2) + int(lot > 0.3)]
            test = test.after(Pair(result, is_strange, 2))
        passed += test.verdict is TrialReason.BETTER
    return passed / trials


def test_a_gain_against_relatives_alone_is_rejected():
    assert passes_on_strangers(0) < 0.15
    assert passes_on_strangers(0.06) > 0.85


@pytest.mark.parametrize("differing", [0.05, 0.3, 0.5])
def test_a_candidate_that_is_no_better_seldom_passes(differing):
    assert outcomes(0, differing)[TrialOutcome.ACCEPTED] <= 0.05


def test_a_real_gain_mostly_passes_and_a_loss_is_rejected():
    assert outcomes(0.05)[TrialOutcome.ACCEPTED] > 0.85
    assert outcomes(-0.05)[TrialOutcome.REJECTED] > 0.99


@pytest.mark.parametrize(
    ("score", "reason"),
    [
        (Score(), None),
        (Score(4, 4, 0), None),
        (Score(120, 0, 0), TrialReason.NO_BETTER),
        (Score(120, 5, 30), TrialReason.WORSE),
        (Score(120, 35, 8), TrialReason.BETTER),
        (Score(3000, 480, 420), TrialReason.OUT_OF_GAMES),
    ],
)
def test_verdicts(score, reason):
    assert verdict(score) is reason


class Obedient:
    """Plays as a bot, except where a lesson tells it otherwise."""

    def __init__(self, seating):
        self._bot = Bot(seating)
        self._lessons = seating.skills.lessons_for(Role.WEREWOLF)

    def decide(self, turn):
        if turn.ask.kind is AskKind.ATTACK and HARMFUL in self._lessons:
            return Answer(turn.ask.seat)
        return self._bot.decide(turn)


class Silent:
    def __init__(self, seating):
        pass

    def decide(self, turn):
        raise ConnectionError


@pytest.fixture
def planted(store):
    store.add_lessons(Role.WEREWOLF, [lesson(text=HARMFUL, role=Role.WEREWOLF)])
    return store.lessons(Role.WEREWOLF)[0]


def test_a_planted_harmful_lesson_is_rejected_in_real_matches(store, planted):
    trial = try_lesson(store, planted, f"{__name__}:Obedient", 200)
    assert trial.reason is TrialReason.WORSE
    assert store.history.read().trials == (trial,)
    (marked,) = store.lessons(Role.WEREWOLF)
    assert (marked.status, marked.evidence) == (LessonStatus.REJECTED, trial.evidence)


def test_a_budget_too_small_to_tell_leaves_a_lesson_untested(store, planted):
    trial = try_lesson(store, planted, "mock", 5)
    assert (trial.outcome, trial.evidence.score.pairs) == (TrialOutcome.UNDECIDED, 2)
    assert store.lessons(Role.WEREWOLF) == (planted,)


def test_a_player_that_cannot_answer_is_no_evidence(store, planted):
    with pytest.raises(InputError, match="failed to answer"):
        try_lesson(store, planted, f"{__name__}:Silent", 200)
    assert store.lessons(Role.WEREWOLF) == (planted,)
    assert not store.history.read().trials
