"""What a speech means by coming after another: "agreed" says it again, and a reply answers."""

from collections.abc import Sequence

from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.talk.hearing.context import Context
from moonhollow.talk.hearing.words import Word

_ECHOED = (
    (StanceKind.ATTACK, StanceKind.VOTE, StanceKind.ELECT, StanceKind.ABSTAIN),
    (StanceKind.SUSPECT, StanceKind.TRUST, StanceKind.READ, StanceKind.AMONG, StanceKind.REQUEST),
)
"""To agree is to join in a speech's calls or, if it made none, its opinions."""
_SECONDARY = (StanceKind.AGREE, StanceKind.DISPUTE, StanceKind.BECAUSE)
_MOST_ECHOED = 2
"""Whoever agrees with a speech of more points than this may not mean them all."""
_SHORTEST_ANSWER = 4
_LONGEST_ECHO = 16


def echoes(stances: Sequence[Stance], words: Sequence[Word], context: Context) -> list[Stance]:
    """What a short speech that only agrees with someone takes over from theirs."""
    agreed = [stance.seat for stance in stances if stance.kind is StanceKind.AGREE]
    is_bare = all(stance.kind in _SECONDARY for stance in stances) and len(words) <= _LONGEST_ECHO
    if not (is_bare and agreed and agreed[0]):
        return []
    said = [each for each in context.last_said_by(agreed[0]) if each.seat != context.speaker]
    for kinds in _ECHOED:
        if echoed := [stance for stance in said if stance.kind in kinds]:
            return echoed if len(echoed) <= _MOST_ECHOED else []
    return []


def answers(stances: Sequence[Stance], words: Sequence[Word], context: Context) -> list[Stance]:
    """Whoever was asked or accused answers by saying anything of substance, unless to others."""
    is_in_person = any(word.person for word in words)
    if not stances and (len(words) < _SHORTEST_ANSWER or not is_in_person):
        return []
    is_to_others = any(word.addressee for word in words)
    named = {who for word in words for who in word.refers}
    owed = (seat for seat in context.owed_an_answer if seat in named or not is_to_others)
    return [Stance(StanceKind.ANSWER, seat) for seat in owed]
