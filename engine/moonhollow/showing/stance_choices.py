"""Menus whose every choice is some stances, and the menu that holds every stance there is."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeAlias

from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import (
    PACK_STANCES,
    REPORTED_EFFECTS,
    REQUESTS,
    Ground,
    Stance,
    StanceKind,
    Topic,
)
from moonhollow.showing.captions import role_options
from moonhollow.showing.shown import ShownSoFar
from moonhollow.talk.addressing import REPLIES
from moonhollow.talk.check_plans import BADGE_BRANCHES
from moonhollow.talk.roles import reporters_on

Kind = StanceKind

FOR_THE_LIVING = (*PACK_STANCES, Kind.VOTE, Kind.ELECT, Kind.WILL_CHECK, Kind.REQUEST, Kind.ASK)
"""These lapse when their seat is out."""

_GROUPS = {
    "report": tuple(REPORTED_EFFECTS),
    "opinion": (Kind.SUSPECT, Kind.TRUST, Kind.READ, Kind.AMONG),
    "call": (Kind.VOTE, Kind.ABSTAIN, Kind.ELECT),
    "plan": (Kind.WILL_CHECK, *BADGE_BRANCHES),
    "reply": REPLIES,
    "retract": (Kind.RETRACT_CLAIM, Kind.RETRACT_VOTE),
}
_FOR_THE_PACK = (Kind.ATTACK, Kind.POSE, Kind.VOTE, Kind.READ, Kind.AGREE, Kind.DISPUTE)
_OF_A_ROLE = (Ground.CLAIMED, Ground.UNOPPOSED, Ground.CLAIMED_FIRST, Ground.CLAIMED_LATE)
_OF_ONE_SEAT = (
    *(Ground.ABSTAINED, Ground.CHANGED_SIDE, Ground.CHANGED_CLAIM),
    *(Ground.SILENT, Ground.MISQUOTED),
)


class Option(NamedTuple):
    """A choice of stances, or a submenu. With neither, it is a caption."""

    label: str
    stances: tuple[Stance, ...] = ()
    more: "Options | None" = None


Options: TypeAlias = Callable[[], Iterable[Option]]


class StanceChoices:
    """Any stance that the board allows, chosen one part at a time."""

    def __init__(self, shown: ShownSoFar) -> None:
        self._shown = shown
        self._words = shown.words

    def everything(self, *, among_wolves: bool = False) -> Iterator[Option]:
        if among_wolves:
            yield from self.of_kinds(_FOR_THE_PACK)
            return
        yield from self.of_kinds([Kind.CLAIM])
        for name, kinds in _GROUPS.items():
            yield Option(self._words(f"saying.group.{name}"), more=partial(self.of_kinds, kinds))
        yield from self.of_kinds([Kind.ASK, Kind.REQUEST, Kind.BECAUSE])

    def of_kinds(self, kinds: Iterable[StanceKind]) -> Iterator[Option]:
        board = self._shown.board
        for kind in kinds:
            if kind not in REPORTED_EFFECTS or reporters_on(board, kind):
                yield self._option(self._words(f"saying.kind.{kind}"), Stance(kind))

    def completing(self, stance: Stance) -> Iterator[Option]:
        """The ways to fill in its next part, after the stance as it is if that will do."""
        if stance.fits(self._shown.board):
            yield Option(self._shown.narrator.stance(stance), (stance,))
        for label, fuller in self._fuller(stance):
            yield self._option(label, fuller)

    def _option(self, label: str, stance: Stance) -> Option:
        if stance.fits(self._shown.board) and not any(self._fuller(stance)):
            return Option(label, (stance,))
        return Option(label, more=partial(self.completing, stance))

    def _fuller(self, stance: Stance) -> Iterator[tuple[str, Stance]]:
        """The stance with one part more, in each way, and what to call that part."""
        words, board, kind = self._words, self._shown.board, stance.kind
        needed, optional = kind.parts
        if "topic" in needed and not stance.topic:
            yield from ((words(f"saying.topic.{t}"), replace(stance, topic=t)) for t in Topic)
        elif "effect" in needed and not stance.effect:
            for effect in filter(board.roles_that_can, REQUESTS):
                yield words(f"saying.effect.{effect}"), replace(stance, effect=effect)
        elif "ground" in needed and not stance.ground:
            yield from ((words(f"saying.ground.{g}"), replace(stance, ground=g)) for g in Ground)
        elif "seat" in (*needed, *optional) and not stance.seat:
            seats = self._shown.knowledge.alive if kind in FOR_THE_LIVING else board.seats
            yield from ((name, replace(stance, seat=seat)) for seat, name in self._named(seats))
        elif "seats" in needed:
            later = [seat for seat in board.seats if seat > max(stance.seats, default=0)]
            for seat, name in self._named(later if stance.seats else later[:-1]):
                yield name, replace(stance, seats=(*stance.seats, seat))
        elif "role" in needed or stance.ground in _OF_A_ROLE:
            for role, name in () if stance.role else role_options(words, board.roles):
                yield name, replace(stance, role=role)
        elif "other" in optional and not stance.other and _names_another(stance):
            others = [s for s in board.seats if s != stance.seat or kind in BADGE_BRANCHES]
            yield from ((name, replace(stance, other=seat)) for seat, name in self._named(others))

    def _named(self, seats: Sequence[Seat]) -> Iterator[tuple[Seat, str]]:
        return ((seat, self._shown.narrator.seat(seat)) for seat in seats)


def _names_another(stance: Stance) -> bool:
    return stance.topic in (None, Topic.SUSPECTS, Topic.WHY) and stance.ground not in _OF_ONE_SEAT
