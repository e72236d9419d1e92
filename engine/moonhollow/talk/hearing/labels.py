"""What the network can say of a word. Most labels are said of the person whom it names."""

from typing import NamedTuple

from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.speech import REQUESTS, Ground, Stance, StanceKind, Topic
from moonhollow.talk.hearing.words import Card


class Label(NamedTuple):
    stance: Stance
    """With no seat or role filled in."""
    to_all: bool = False
    card: Card | None = None
    """The role of a claim that does not name it, such as "I have no powers"."""

    @property
    def name(self) -> str:
        stance = self.stance
        detail = stance.ground or stance.topic or stance.effect or self.card
        return "_".join(filter(None, [stance.kind, "all" if self.to_all else "", detail]))

    @property
    def has_other(self) -> bool:
        return "other" in self.stance.kind.parts[1] and self.stance.ground not in _OF_ONE_SEAT

    @property
    def has_role(self) -> bool:
        is_read = self.stance.kind in (StanceKind.READ, StanceKind.POSE)
        return is_read or self.stance.ground in _OF_A_CLAIM


_OF_A_CLAIM = (Ground.CLAIMED, Ground.UNOPPOSED, Ground.CLAIMED_FIRST, Ground.CLAIMED_LATE)
_OF_ONE_SEAT = (
    *(Ground.ABSTAINED, Ground.CHANGED_SIDE, Ground.CLAIMED, Ground.UNOPPOSED),
    *(Ground.CHANGED_CLAIM, Ground.SILENT, Ground.DODGED, Ground.MISQUOTED),
    *(Ground.RAN, Ground.WITHDREW, Ground.STAYED),
)
_HEARD_REQUESTS = [effect for effect in REQUESTS if effect is not Effect.DUEL]
"""A call for a duel sounds like one for a shot, and `cues` tells them apart."""
_DETAILED = (StanceKind.REQUEST, StanceKind.ASK, StanceKind.BECAUSE)

LABELS = (
    *(Label(Stance(kind)) for kind in StanceKind if kind not in (*_DETAILED, StanceKind.ANSWER)),
    *(Label(Stance(StanceKind.CLAIM), card=card) for card in Card),
    *(Label(Stance(StanceKind.REQUEST, effect=effect)) for effect in _HEARD_REQUESTS),
    *(Label(Stance(StanceKind.ASK, topic=t), to_all) for t in Topic for to_all in (False, True)),
    *(Label(Stance(StanceKind.BECAUSE, ground=ground)) for ground in Ground),
)
