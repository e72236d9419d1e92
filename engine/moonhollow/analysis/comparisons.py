"""A decision compared with its alternatives by play-outs, on the same deals and luck."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from moonhollow.analysis.decisions import Decision, bare
from moonhollow.analysis.jobs import Job, Round
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.answers import Answer, Move, check_answer
from moonhollow.stats import Interval, Score, rate_interval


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
        def option(place: int, move: Move) -> MoveResult:
            pairs = [(won[place], won[0]) for won in rounds if won]
            score = Score(len(pairs), pairs.count((True, False)), pairs.count((False, True)))
            wins = sum(won for won, _ in pairs)
            chance = rate_interval(wins, len(pairs)) if pairs else Interval(0.5, 0.0, 1.0)
            return MoveResult(move, chance, score)

        made, *alternatives = (option(place, move) for place, move in enumerate(job.moves))
        return cls(job.decision, job.hindsight, made, tuple(alternatives))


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
    return Job(bare(record), decision, moves, range(rounds), seed, hindsight)
