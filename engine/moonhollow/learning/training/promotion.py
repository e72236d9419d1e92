"""The end of a trial: it is recorded, and a candidate that passed becomes a generation."""

from dataclasses import replace

from moonhollow.learning.lessons.from_tactics import update_tactic_lessons
from moonhollow.learning.repertoire import retired, value_of, weights_of
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Evidence, Subject, Trial, TrialReason, latest_sources
from moonhollow.learning.store.generations import LearnedValue, SidePolicy
from moonhollow.learning.training.candidate import Candidate, GateTest
from moonhollow.learning.training.opponent_pool import Ground


def conclude(
    store: Store, ground: Ground, incumbent: int, tested: GateTest, reason: TrialReason
) -> None:
    """It takes several writes. If a kill parts them, calling it again makes the rest."""
    candidate, side = tested.candidate, ground.side
    with store.locked():
        history, latest = store.history.read(), store.current()
        if all(trial.evidence.seed != ground.seed for trial in history.trials):
            evidence = Evidence(history.count + 1, tested.score, ground.board.name, ground.seed)
            if reason is TrialReason.BETTER and latest.number == incumbent:
                latest = store.add_generation(
                    side, _taught(latest.policy(side), candidate, evidence)
                )
            trial = _trial(ground, incumbent, candidate, reason, evidence)
            if _rests_on(latest.policy(side), ground.seed):
                trial = replace(
                    trial, reason=TrialReason.BETTER, generation=latest.policy(side).since
                )
            store.add_trial(trial)
        update_tactic_lessons(store)
        store.hints.update(
            lambda hints: tuple(
                h for h in hints if h.side is not side or h.tactic not in candidate.tactics
            )
        )


def _taught(policy: SidePolicy, candidate: Candidate, evidence: Evidence) -> SidePolicy:
    tactics = dict(policy.tactics)
    for name, value in candidate.tactics.items():
        earlier = tactics[name].sources if name in tactics else ()
        sources = latest_sources(*earlier, *candidate.sources.get(name, ()))
        tactics[name] = LearnedValue(value, evidence, sources)
    if candidate.tells is None:
        return replace(policy, tactics=tactics)
    sources = candidate.sources.get(Subject.TELLS, ())
    tells = {**retired(policy.playbook).tells, **candidate.tells}
    return replace(policy, tactics=tactics, tells=LearnedValue(tells, evidence, sources))


def _rests_on(policy: SidePolicy, seed: int) -> bool:
    return any(
        each and each.evidence.seed == seed for each in (policy.tells, *policy.tactics.values())
    )


def _trial(
    ground: Ground, incumbent: int, candidate: Candidate, reason: TrialReason, evidence: Evidence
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
