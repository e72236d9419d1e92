"""A decision beside its alternatives, each played out on the same deals and the same luck."""

from collections.abc import Sequence
from dataclasses import dataclass

from moonhollow.analysis.chances import Odds
from moonhollow.analysis.decisions import Decision, bare
from moonhollow.analysis.jobs import HERE, Job, Round, Runner
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.answers import Answer, Move, check_answer
from moonhollow.rules.events import Winner
from moonhollow.stats import Interval, Score


@dataclass(frozen=True, slots=True)
class Option:
    move: Move
    chance: Interval
    """That the deciding seat's side wins."""
    score: Score
    """Against the move that was made: `score.gain` is what this one would have added."""


@dataclass(frozen=True, slots=True)
class Comparison:
    decision: Decision
    hindsight: bool
    made: Option
    alternatives: tuple[Option, ...]

    @classmethod
    def of(cls, job: Job, rounds: Sequence[Round]) -> "Comparison":
        assert job.decision is not None
        side = job.decision.role.side

        def option(place: int, move: Move) -> Option:
            pairs = [(r[place] is Winner(side), r[0] is Winner(side)) for r in rounds]
            score = Score(len(pairs), pairs.count((True, False)), pairs.count((False, True)))
            return Option(move, Odds.of(r[place] for r in rounds).chance(side), score)

        made, *alternatives = (option(place, move) for place, move in enumerate(job.moves))
        return cls(job.decision, job.hindsight, made, tuple(alternatives))

    @property
    def better(self) -> Option | None:
        """The best alternative whose gain has a 95% interval above zero."""
        clear = [option for option in self.alternatives if option.score.gain.low > 0]
        return max(clear, key=lambda option: option.score.gain.value, default=None)


def comparison_job(
    record: MatchRecord,
    decision: Decision,
    alternatives: Sequence[Move],
    rounds: int,
    *,
    hindsight: bool,
    seed: int = 0,
) -> Job:
    """An illegal alternative raises `RuleError`."""
    for move in alternatives:
        check_answer(decision.ask, Answer(move), record.header.setup.board)
    moves = (decision.move, *alternatives)
    return Job(bare(record), decision.event, range(rounds), seed, decision, moves, hindsight)


def compare(
    record: MatchRecord,
    decision: Decision,
    alternatives: Sequence[Move],
    rounds: int = 100,
    *,
    hindsight: bool = False,
    seed: int = 0,
    runner: Runner = HERE,
) -> Comparison:
    """On what the seat knew then or, with hindsight, on the true deal."""
    job = comparison_job(record, decision, alternatives, rounds, hindsight=hindsight, seed=seed)
    return Comparison.of(job, runner.run([job])[0])
