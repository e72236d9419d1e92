"""A decision compared with its alternatives, on the same deals and luck, and its grade."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from moonhollow.analysis.decisions import Decision, bare
from moonhollow.analysis.jobs import Job, Round
from moonhollow.analysis.odds import win_rate
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.answers import Answer, Move, check_answer
from moonhollow.stats import Interval, Score

LEAST_ROUNDS = 12
CLEAR_ERRORS = 2.6
"""A 99% interval. A match has some thirty comparisons, so at 95% luck would often be blamed."""


class Grade(StrEnum):
    """How a move stands beside its alternatives."""

    MISTAKE = auto()
    """An alternative was clearly better."""
    GOOD = auto()
    """None was, and one was clearly worse."""
    CLOSE = auto()
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class MoveResult:
    """How one move fared in the play-outs."""

    move: Move
    chance: Interval
    """That the deciding seat wins."""
    score: Score
    """Against the move that was made: `score.gain` is what this one would have added."""


@dataclass(frozen=True, slots=True)
class Comparison:
    """The move that was made at a decision, beside others that could have been."""

    decision: Decision
    hindsight: bool
    made: MoveResult
    alternatives: tuple[MoveResult, ...]

    @classmethod
    def of(cls, job: Job, rounds: Collection[Round]) -> "Comparison":
        assert job.decision is not None

        def option(place: int, move: Move) -> MoveResult:
            pairs = [(won[place], won[0]) for won in rounds if won]
            score = Score(len(pairs), pairs.count((True, False)), pairs.count((False, True)))
            return MoveResult(move, win_rate(sum(won for won, _ in pairs), len(pairs)), score)

        made, *alternatives = (option(place, move) for place, move in enumerate(job.moves))
        return cls(job.decision, job.hindsight, made, tuple(alternatives))

    @property
    def better(self) -> MoveResult | None:
        """The best alternative whose gain has a 95% interval above zero."""
        clear = [option for option in self.alternatives if option.score.gain.low > 0]
        return max(clear, key=lambda option: option.score.gain.value, default=None)

    @property
    def grade(self) -> Grade:
        if self.made.score.pairs < LEAST_ROUNDS:
            return Grade.UNKNOWN
        scores = (option.score for option in self.alternatives)
        gains = [s.gain.value for s in scores if abs(s.gain.value) > CLEAR_ERRORS * s.error]
        if not gains:
            return Grade.CLOSE
        return Grade.MISTAKE if max(gains) > 0 else Grade.GOOD


def comparison_job(
    record: MatchRecord,
    decision: Decision,
    alternatives: Sequence[Move],
    rounds: int,
    *,
    hindsight: bool,
    seed: int = 0,
) -> Job:
    """On what the seat knew or, with hindsight, the true deal. An illegal move is a `RuleError`."""
    for move in alternatives:
        check_answer(decision.ask, Answer(move), record.header.setup.board)
    moves = (decision.move, *alternatives)
    return Job(bare(record), decision.event, range(rounds), seed, decision, moves, hindsight)
