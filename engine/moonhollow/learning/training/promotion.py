"""The end of a trial: it is recorded, and a candidate that passed becomes a generation."""

from dataclasses import replace

from moonhollow.learning.repertoire import value_of
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Evidence, Reason, Subject, Trial, latest_sources
from moonhollow.learning.store.generations import Craft, Learned
from moonhollow.learning.tactic_lessons import put_into_words
from moonhollow.learning.training.candidate import Candidate, Testing, weights_of
from moonhollow.learning.training.hints import hints_in
from moonhollow.learning.training.opponent_pool import Ground


def conclude(store: Store, ground: Ground, incumbent: int, tested: Testing, reason: Reason) -> None:
    """It takes several writes. If a kill parts them, calling it again makes the rest."""
    candidate, side = tested.candidate, ground.side
    with store.locked():
        history, latest = store.history.read(), store.current()
        if all(trial.evidence.seed != ground.seed for trial in history.trials):
            evidence = Evidence(history.count + 1, tested.score, ground.board.name, ground.seed)
            if reason is Reason.BETTER and latest.number == incumbent:
                latest = store.add_generation(
                    side, _taught(latest.craft(side), candidate, evidence)
                )
            trial = _trial(ground, incumbent, candidate, reason, evidence)
            if _rests_on(latest.craft(side), ground.seed):
                trial = replace(trial, reason=Reason.BETTER, generation=latest.craft(side).since)
            store.add_trial(trial)
        put_into_words(store)
        hints_in(store).update(
            lambda hints: tuple(
                h for h in hints if h.side is not side or h.tactic not in candidate.tactics
            )
        )


def _taught(craft: Craft, candidate: Candidate, evidence: Evidence) -> Craft:
    tactics = dict(craft.tactics)
    for name, value in candidate.tactics.items():
        earlier = tactics[name].sources if name in tactics else ()
        sources = latest_sources(*earlier, *candidate.sources.get(name, ()))
        tactics[name] = Learned(value, evidence, sources)
    if candidate.tells is None:
        return replace(craft, tactics=tactics)
    sources = candidate.sources.get(Subject.TELLS, ())
    return replace(craft, tactics=tactics, tells=Learned(candidate.tells, evidence, sources))


def _rests_on(craft: Craft, seed: int) -> bool:
    return any(
        each and each.evidence.seed == seed for each in (craft.tells, *craft.tactics.values())
    )


def _trial(
    ground: Ground, incumbent: int, candidate: Candidate, reason: Reason, evidence: Evidence
) -> Trial:
    old = weights_of(ground.incumbent.tells)
    new = weights_of(candidate.applied_to(ground.incumbent).tells)
    return Trial(
        side=ground.side,
        subject=candidate.subject,
        reason=reason,
        evidence=evidence,
        incumbent=incumbent,
        tactics={n: (value_of(n, ground.incumbent), x) for n, x in candidate.tactics.items()},
        tells=sum(old[name] != new[name] for name in old),
        sources=latest_sources(*(each for some in candidate.sources.values() for each in some)),
    )
