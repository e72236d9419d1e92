"""Trials, evidence and changes in words."""

from collections import defaultdict
from collections.abc import Iterator

from moonhollow.learning.reports.changes import Change, diff
from moonhollow.learning.reports.strength import Point
from moonhollow.learning.store.evidence import Evidence, Trial
from moonhollow.learning.store.generations import Generation
from moonhollow.learning.store.lessons import Lesson
from moonhollow.learning.training.stages import Stage
from moonhollow.learning.training.trainer import Report
from moonhollow.rules.seats import Side
from moonhollow.stats import Interval
from moonhollow.text.catalogue import Words


def tell_gain(gain: Interval, words: Words) -> str:
    return words("learning.gain", gain=100 * gain.value, low=100 * gain.low, high=100 * gain.high)


def tell_evidence(evidence: Evidence, words: Words) -> str:
    gain = tell_gain(evidence.score.gain, words)
    return words("learning.evidence", gain=gain, pairs=evidence.score.pairs)


def tell_strength(point: Point | None, words: Words) -> str:
    if point is None:
        return words("learning.unmeasured")
    return words("learning.rate", rate=point.rate.value, low=point.rate.low, high=point.rate.high)


def tell_trial(trial: Trial, words: Words) -> str:
    return words(
        "learning.trial" if trial.generation is None else "learning.trial_promoted",
        number=trial.evidence.trial,
        side=words(f"learning.side.{trial.side}"),
        subject=words(f"learning.subject.{trial.subject}"),
        outcome=words(f"learning.outcome.{trial.outcome}"),
        reason=words(f"learning.reason.{trial.reason}"),
        evidence=tell_evidence(trial.evidence, words),
        generation=trial.generation,
    )


def tell_stage(stage: Stage, words: Words) -> str:
    return words(f"learning.stage.{stage.drill.kind}", side=words(f"learning.side.{stage.side}"))


def tell_spell(report: Report, words: Words) -> list[str]:
    """The trials that a spell of training finished, and where it leaves the store."""
    trained = words("learning.cli.trained", games=report.games, generation=report.generation)
    return [*(tell_trial(trial, words) for trial in report.trials), trained]


def tell_tactic(change: Change, words: Words) -> str:
    name = words(f"tactics.{change.name}.name")
    return words("learning.change", name=name, before=change.before, after=change.after)


def tell_standing(lesson: Lesson, words: Words) -> str:
    """Where a lesson came from, and how far it can be trusted."""
    status = "disabled" if lesson.disabled else lesson.status
    parts = [words(f"learning.origin.{lesson.origin}"), words(f"learning.status.{status}")]
    if lesson.evidence:
        parts.append(tell_evidence(lesson.evidence, words))
    return words("learning.separator").join(parts)


def tell_craft(generation: Generation, side: Side, words: Words) -> Iterator[str]:
    """What a side has learned, grouped under the trials that it passed."""
    craft, lines = generation.craft(side), defaultdict(list)
    for change in diff(Generation(), generation).tactics:
        if change.side is side:
            lines[craft.tactics[change.name].evidence].append(tell_tactic(change, words))
    if craft.tells:
        lines[craft.tells.evidence].append(
            words("learning.cli.tells", count=len(craft.tells.value))
        )
    for evidence in sorted(lines, key=lambda each: each.trial):
        figures = tell_evidence(evidence, words)
        yield words("learning.cli.backed", trial=evidence.trial, evidence=figures)
        yield from (f"  {line}" for line in lines[evidence])


def tell_lesson(lesson: Lesson, words: Words) -> str:
    line = f"[{lesson.id}] {lesson.text_in(words.language)} ({tell_standing(lesson, words)})"
    return " ".join(line.split())
