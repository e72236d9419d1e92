"""What a speech does, in the notation, without what another of its acts implies.

A question is given without the seat that it is about.
"""

from collections.abc import Sequence
from dataclasses import replace

from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.talk.notation import stance_code

_IMPLIED = {
    StanceKind.VOTE: StanceKind.SUSPECT,
    StanceKind.CHECKED_WOLF: StanceKind.SUSPECT,
    StanceKind.CHECKED_GOOD: StanceKind.TRUST,
    StanceKind.SAVED: StanceKind.TRUST,
    StanceKind.READ: StanceKind.TRUST,
}


def acts_of(stances: Sequence[Stance]) -> list[str]:
    implied = {Stance(_IMPLIED[each.kind], each.seat) for each in stances if each.kind in _IMPLIED}
    kept = (each for each in stances if each not in implied)
    plain = (replace(each, other=None) if each.kind is StanceKind.ASK else each for each in kept)
    return list(dict.fromkeys(map(stance_code, plain)))
