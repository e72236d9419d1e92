"""How a speech is shown: whom it is aimed at, and which of its stances only qualify the rest."""

from enum import StrEnum, auto

from moonhollow.rules.events import Spoke, WolfSpoke
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech, Stance, StanceKind, is_charge
from moonhollow.talk.check_plans import BADGE_BRANCHES

REACTIONS = (StanceKind.AGREE, StanceKind.DISPUTE)
REPLIES = (StanceKind.ANSWER, *REACTIONS)
SECONDARY = (*REPLIES, *BADGE_BRANCHES, StanceKind.BECAUSE)


class Address(StrEnum):
    """What a speech does to a seat. Where it does several, the earliest here stands for them."""

    ASKED = auto()
    DISPUTED = auto()
    ACCUSED = auto()
    TARGETED = auto()
    ANSWERED = auto()
    AGREED = auto()
    DEFENDED = auto()


_ADDRESSES = {
    StanceKind.ASK: Address.ASKED,
    StanceKind.DISPUTE: Address.DISPUTED,
    StanceKind.ATTACK: Address.TARGETED,
    StanceKind.ANSWER: Address.ANSWERED,
    StanceKind.AGREE: Address.AGREED,
    StanceKind.TRUST: Address.DEFENDED,
    StanceKind.READ: Address.DEFENDED,
    StanceKind.CHECKED_GOOD: Address.DEFENDED,
}


def addressed_by(spoke: Spoke | WolfSpoke) -> dict[Seat, Address]:
    """The most pointed first."""
    found = [
        (address, stance.seat)
        for stance in spoke.speech.stances
        if stance.seat and stance.seat != spoke.seat and (address := _address_of(stance))
    ]
    addressed: dict[Seat, Address] = {}
    for address, seat in sorted(found, key=lambda pair: list(Address).index(pair[0])):
        addressed.setdefault(seat, address)
    return addressed


def main_stances(speech: Speech) -> list[Stance]:
    """Without the citations, replies and badge branches, unless there are no words to tell them."""
    has_words = bool(speech.text.strip())
    return [each for each in speech.stances if not (has_words and each.kind in SECONDARY)]


def _address_of(stance: Stance) -> Address | None:
    if is_charge(stance) and stance.kind is not StanceKind.DISPUTE:
        return Address.ACCUSED
    return _ADDRESSES.get(stance.kind)
