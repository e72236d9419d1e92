"""Memories: deeds as one of the two parties holds them, and how they are put into words.

A line is a plain statement of the deed, set in a phrase of the speaker's personality. Only the
statement says what happened, so any deed can be told in any voice and stay true.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from moonhollow.characters.deeds import Deed, DeedKind
from moonhollow.players.cast import CAST
from moonhollow.players.spec import GUEST, PERSON
from moonhollow.records.entries import Occupant
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Seat
from moonhollow.showing.captions import capitalised
from moonhollow.text.catalogue import Words
from moonhollow.text.typed import one_line

_KINDNESSES = {
    DeedKind.SAVED,
    DeedKind.BADGE,
    DeedKind.DEFENDED,
    DeedKind.GUARDED,
    DeedKind.CLEARED,
    DeedKind.ELECTED,
}


class Doer(StrEnum):
    """Who did it, in the mouth of the character who remembers."""

    YOU = auto()
    ME = auto()
    WE = auto()


class Feeling(StrEnum):
    GRUDGE = auto()
    THANKS = auto()
    GUILT = auto()
    """Or glee, in those who feel none."""
    FAVOUR = auto()
    BOND = auto()


class Memory(NamedTuple):
    kind: DeedKind
    doer: Doer
    day: int

    @classmethod
    def of(cls, deed: Deed, holder: Seat) -> "Memory":
        doer = Doer.WE if deed.kind.is_mutual else Doer.ME if deed.doer == holder else Doer.YOU
        return cls(deed.kind, doer, deed.day)

    @property
    def gist(self) -> tuple[DeedKind, Doer]:
        """What is the same when it happens again."""
        return self.kind, self.doer

    @property
    def feeling(self) -> Feeling:
        if self.doer is Doer.WE:
            return Feeling.GRUDGE if self.kind is DeedKind.RIVALS else Feeling.BOND
        if self.kind in _KINDNESSES:
            return Feeling.THANKS if self.doer is Doer.YOU else Feeling.FAVOUR
        return Feeling.GRUDGE if self.doer is Doer.YOU else Feeling.GUILT


def memories_of(deeds: Iterable[Deed], holder: Seat, other: Seat) -> tuple[Memory, ...]:
    """What passed between the two, in the order of the deeds."""
    pair = (holder, other), (other, holder)
    return tuple(Memory.of(deed, holder) for deed in deeds if (deed.doer, deed.target) in pair)


def is_in_character(occupant: Occupant) -> bool:
    """A person who wears a character's face still speaks for themselves."""
    return bool(occupant.personality) and occupant.player not in (PERSON, GUEST)


@dataclass(frozen=True, slots=True)
class CastLine:
    """Something that a character says outside the match. No player hears it."""

    seat: Seat
    to: Seat
    text: str
    memory: Memory | None = None
    """What it tells of, if it tells of a deed."""


@dataclass(frozen=True, slots=True)
class Voice:
    """One character's choice of words. At the next `turn` each phrase gives way to another."""

    speaker: Occupant
    words: Words
    turn: int

    def phrase(self, key: str, **values: object) -> str:
        return self._choose(key, derive(0, f"{self.speaker.character}/{key}")).format(**values)

    def statement(self, memory: Memory) -> str:
        """A clause, such as "you poisoned me"."""
        return self.phrase(_statement_key(memory), day=memory.day)

    def say(self, occasion: str, listener: Occupant, fact: str = "") -> str:
        key = f"cast_voices.{self.speaker.personality}.{occasion}"
        character = self.speaker.character or ""
        # The cast's two of one personality are neighbours, and so never begin on the same phrase.
        first = list(CAST).index(character) if character in CAST else derive(0, character)
        return self._choose(key, first).format(you=one_line(listener.name), fact=capitalised(fact))

    def _choose(self, key: str, first: int) -> str:
        templates = self.words.templates(key)
        return templates[(first + self.turn) % len(templates)]


def plainly(memory: Memory, words: Words) -> str:
    """As a sentence in nobody's voice."""
    clause = words(_statement_key(memory), day=memory.day)
    return words("memories.sentence", fact=capitalised(clause))


def _statement_key(memory: Memory) -> str:
    return f"memories.deed.{memory.kind}.{memory.doer}"
