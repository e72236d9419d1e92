"""What the referee asks of a seat, and the choices that it offers."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TypeAlias

from moonhollow.rules.refusals import Rule
from moonhollow.rules.seats import Seat


class AskKind(StrEnum):
    WOLF_TALK = auto()
    ATTACK = auto()
    CHECK = auto()
    POTION = auto()
    """`Act.HEAL`, or the seat to poison."""
    GUARD = auto()
    TREAT = auto()
    """The doctor's protection."""
    SLEEP = auto()
    CHARM = auto()
    INSPECT = auto()
    BIND = auto()
    SHOOT = auto()
    TAKE = auto()
    """Whom a wolf who has self-destructed takes with him."""
    DUEL = auto()
    RUN = auto()
    CAMPAIGN = auto()
    WITHDRAW = auto()
    ELECT = auto()
    DIRECTION = auto()
    BADGE = auto()
    BID = auto()
    SPEAK = auto()
    CAMPAIGN_TIE = auto()
    """The second speech of a candidate tied for sheriff."""
    DEFEND = auto()
    """The second speech of a player tied for exile."""
    VOTE = auto()
    LAST_WORDS = auto()
    HAND = auto()
    """Whether the seat wants the open floor."""
    REMARK = auto()
    """A sentence or two on the open floor."""
    PACK_HAND = auto()
    """Whether a wolf has more to say tonight."""


SPEECH_KINDS = frozenset(
    {
        AskKind.WOLF_TALK,
        AskKind.CAMPAIGN,
        AskKind.CAMPAIGN_TIE,
        AskKind.SPEAK,
        AskKind.DEFEND,
        AskKind.LAST_WORDS,
        AskKind.REMARK,
    }
)
HAND_KINDS = frozenset({AskKind.HAND, AskKind.PACK_HAND})
"""Only programs are put these. For anyone else, `match` answers from what they have signalled."""


class Act(StrEnum):
    """The choices that are neither a seat nor a bid."""

    HEAL = auto()
    RUN = auto()
    WITHDRAW = auto()
    LEFT = auto()
    """Clockwise: seat numbers rise."""
    RIGHT = auto()
    SELF_DESTRUCT = auto()
    DUEL = auto()
    """Shows the card. Whom to fight is asked next."""
    RAISE_HAND = auto()
    CUT_IN = auto()
    """A raised hand that goes ahead of the others, except whoever was just addressed."""


OUT_OF_TURN = (Act.SELF_DESTRUCT, Act.DUEL, Act.WITHDRAW)
"""The acts that may come between speeches, or in place of one."""

Choice: TypeAlias = int | Act | tuple[Seat, ...] | None
"""A seat, a bid, an act, or several seats in rising order.

None passes, abstains, holds fire or tears up the badge.
"""

Barred: TypeAlias = tuple[tuple[Choice, Rule], ...]
"""Choices that a player might expect to have, with the rule against each."""


@dataclass(frozen=True, slots=True)
class Ask:
    seat: Seat
    number: int
    """Counts this seat's asks alone, so it says nothing of anyone else's."""
    kind: AskKind
    options: tuple[Choice, ...]
    """The legal choices, the harmless one first. A speech kind also takes any `Speech`."""
    barred: Barred = ()

    @property
    def harmless(self) -> Choice:
        return self.options[0]

    @property
    def takes_speech(self) -> bool:
        return self.kind in SPEECH_KINDS

    @property
    def targets(self) -> tuple[Seat, ...]:
        """The seats that are a whole answer on their own."""
        if self.kind is AskKind.BID:
            return ()
        return tuple([option for option in self.options if isinstance(option, int)])

    @property
    def picks(self) -> int:
        """How many seats an answer names, if it names any."""
        last = self.options[-1]
        return len(last) if isinstance(last, tuple) else 1

    @property
    def pickable(self) -> tuple[Seat, ...]:
        """The seats that an answer may name, alone or with others."""
        groups = (option for option in self.options if isinstance(option, tuple))
        return self.targets or tuple(sorted({seat for group in groups for seat in group}))

    @property
    def topic(self) -> str:
        """What to call the question: its kind, or what is left of the witch's."""
        if self.kind is not AskKind.POTION or (Act.HEAL in self.options and self.targets):
            return self.kind
        return "antidote" if Act.HEAL in self.options else "poison" if self.targets else "no_potion"

    def rule_against(self, choice: Choice) -> Rule | None:
        """The rule that forbids this choice, or None if it is legal."""
        # Exact types, since True == 1 and "heal" == Act.HEAL.
        if choice is None or type(choice) is int or type(choice) is Act:
            if choice in self.options:
                return None
            if isinstance(choice, int) and self.pickable:
                return self.rule_against_seat(choice) or Rule.SEAT_COUNT
            return dict(self.barred).get(choice, Rule.NOT_AN_OPTION)
        if type(choice) is not tuple or any(type(seat) is not int for seat in choice):
            return Rule.NOT_AN_OPTION
        if tuple(sorted(choice)) in self.options:
            return None
        if not self.pickable:
            return Rule.NOT_AN_OPTION
        return next(filter(None, map(self.rule_against_seat, choice)), Rule.SEAT_COUNT)

    def rule_against_seat(self, seat: Seat) -> Rule | None:
        """The rule that keeps this seat out of every answer, if there is one."""
        return None if seat in self.pickable else dict(self.barred).get(seat, Rule.LIVING_TARGET)


def rule_against_act(act: object) -> Rule:
    """The one to cite when an act out of turn is not open."""
    if act is Act.SELF_DESTRUCT:
        return Rule.SELF_DESTRUCT
    return Rule.DUEL if act is Act.DUEL else Rule.NOT_AN_OPTION


def seats_in(choice: object) -> tuple[Seat, ...]:
    """The seats that a choice names. It must not be a bid."""
    return choice if isinstance(choice, tuple) else (choice,) if isinstance(choice, int) else ()


def choice_of(seats: list[Seat]) -> Choice:
    """The choice that names just these seats."""
    return tuple(sorted(seats)) if len(seats) > 1 else seats[0] if seats else None
