"""The store's trials, evidence and changes in words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from moonhollow.learning.repertoire import default_tactics, retired
from moonhollow.learning.reports.figures import PlayChange, StrengthPoint, ValueChange, diff
from moonhollow.learning.store.evidence import Idea, Trial, TrialEvidence
from moonhollow.learning.store.generations import Generation
from moonhollow.learning.store.lessons import Lesson
from moonhollow.players.play_sentences import sentence, whence
from moonhollow.rules.seats import Side
from moonhollow.stats import Interval
from moonhollow.text.catalogue import Words
from moonhollow.text.typed import one_line

if TYPE_CHECKING:  # Looking at a store should not wait for all that plays matches.
    from moonhollow.learning.training.stages import TrainingStage
    from moonhollow.learning.training.trainer import TrainingReport

PLAYS_TOLD = 4


def describe_gain(gain: Interval, words: Words) -> str:
    return words("learning.gain", gain=100 * gain.value, low=100 * gain.low, high=100 * gain.high)


def describe_evidence(evidence: TrialEvidence, words: Words) -> str:
    gain = describe_gain(evidence.score.gain, words)
    return words("learning.evidence", gain=gain, pairs=evidence.score.pairs)


def describe_strength(point: StrengthPoint | None, words: Words) -> str:
    if point is None:
        return words("learning.unmeasured")
    rate = words("learning.rate", rate=point.rate.value, low=point.rate.low, high=point.rate.high)
    return words("learning.earlier_bot", figure=rate) if point.is_outdated else rate


def describe_trial(trial: Trial, words: Words) -> str:
    return words(
        "learning.trial" if trial.generation is None else "learning.trial_promoted",
        number=trial.evidence.trial,
        side=words(f"learning.side.{trial.side}"),
        subject=words(f"learning.subject.{trial.subject}"),
        outcome=words(f"learning.outcome.{trial.outcome}"),
        reason=words(f"learning.reason.{trial.reason}"),
        evidence=describe_evidence(trial.evidence, words),
        generation=trial.generation,
    )


def describe_stage(stage: "TrainingStage", words: Words) -> str:
    return words(f"learning.stage.{stage.step.kind}", side=words(f"learning.side.{stage.side}"))


def describe_training(report: "TrainingReport", words: Words) -> list[str]:
    """The trials that a run of training finished, and where it leaves the store."""
    trained = words("learning.cli.trained", games=report.games, generation=report.generation)
    lines = []
    for trial in report.trials:
        lines += [
            describe_trial(trial, words),
            *(f"  {x}" for x in describe_ideas(trial.ideas, words)),
        ]
    return [*lines, trained]


def describe_ideas(ideas: Iterable[Idea], words: Words, most: int = PLAYS_TOLD) -> list[str]:
    """Choices come before reads, of which there may be dozens."""
    plays = [(play, idea.side) for idea in ideas for play in idea.plays]
    plays.sort(key=lambda each: bool(each[0].tell))
    lines = [sentence(play, side, words) for play, side in plays[:most]]
    return lines + [words("story.more", count=len(plays) - most)] * (len(plays) > most)


def describe_play_change(change: PlayChange, words: Words) -> str:
    """Its sentence leans the way of the change."""
    told = sentence(change.play._replace(weight=change.after - change.before), change.side, words)
    return words("learning.play_change", play=told, before=change.before, after=change.after)


def describe_tactic(change: ValueChange, words: Words) -> str:
    if change.name in default_tactics():
        name = words(f"tactics.{change.name}.name")
    else:
        name = words("learning.retired_name", name=one_line(change.name))
    return words("learning.change", name=name, before=change.before, after=change.after)


def describe_status(lesson: Lesson, words: Words) -> str:
    """Where a lesson came from, and how far it can be trusted."""
    status = "disabled" if lesson.disabled else lesson.status
    parts = [words(f"learning.origin.{lesson.origin}"), words(f"learning.status.{status}")]
    if lesson.evidence:
        parts.append(describe_evidence(lesson.evidence, words))
    return words("learning.separator").join(parts)


def describe_policy(generation: Generation, side: Side, words: Words) -> Iterator[str]:
    """What a side has learned, grouped under the trials that it passed."""
    policy, lines = generation.policy(side), defaultdict(list)
    for change in diff(Generation(), generation).tactics:
        if change.side is side:
            lines[policy.tactics[change.name].evidence].append(describe_tactic(change, words))
    if policy.tells:
        lines[policy.tells.evidence].append(
            words("learning.cli.tells", count=len(policy.tells.value))
        )
    for learned in policy.ideas:
        lines[learned.evidence].append(
            words("learning.cli.credited", source=whence(learned.idea.credit, words))
        )
        for play in learned.idea.plays:
            told = words("learning.play", play=sentence(play, side, words), weight=play.weight)
            lines[learned.evidence].append(f"  {told}")
    for evidence in sorted(lines, key=lambda each: each.trial):
        figures = describe_evidence(evidence, words)
        yield words("learning.cli.backed", trial=evidence.trial, evidence=figures)
        yield from (f"  {line}" for line in lines[evidence])
    yield from describe_retired(generation, side, words)


def describe_retired(generation: Generation, side: Side, words: Words) -> list[str]:
    """A line on what the side learned that today's bot has no use for, if there is any."""
    unused = retired(generation.policy(side).playbook)
    values = [f"{one_line(n)} {x:.2f}" for n, x in [*unused.tactics.items(), *unused.tells.items()]]
    listed = words("learning.separator").join(values)
    return [words("learning.retired", values=listed)] if values else []


def describe_lesson(lesson: Lesson, words: Words) -> str:
    line = f"[{lesson.id}] {lesson.text_in(words.language)} ({describe_status(lesson, words)})"
    return " ".join(line.split())
