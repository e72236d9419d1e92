"""What a speech does, in the notation, without what another of its acts implies."""

from collections.abc import Sequence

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
    return list(dict.fromkeys(stance_code(each) for each in stances if each not in implied))
