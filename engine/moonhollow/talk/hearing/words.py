"""Tokens become the words that the network reads: one for a seat or a role, else one an atom."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from itertools import groupby
from typing import TypeAlias

from moonhollow.rules.boards import Board, Role
from moonhollow.rules.night import PACK
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.talk.hearing.dictionary import dictionary
from moonhollow.talk.hearing.seats import NUMBERS
from moonhollow.talk.hearing.tokens import Token
from moonhollow.talk.hearing.vocabulary import BREAKS, SENTENCE_ENDS, Kind

Referent: TypeAlias = Seat | Role | Kind
"""Whom a word stands for. Only the table can put a seat to "the seer", or to a first "he"."""

PRONOUNS = (Kind.ME, Kind.YOU, Kind.HE, Kind.THEY)
TITLES = (Kind.SHERIFF, Kind.LAST, Kind.GOLD, Kind.BLACK, Kind.SILVER)
_ROLES = frozenset({Kind.ROLE, Kind.WOLF})
_WOLF = {True: "wolf", False: "狼人"}
"""By whether the speech is in English."""


class Card(StrEnum):
    """All that the network is told of a role, so that it can hear one that it never met."""

    WOLF = auto()
    PLAIN = auto()
    CHECK = auto()
    HEAL = auto()
    PROTECT = auto()
    SHOOT = auto()
    POWER = auto()

    @classmethod
    def of(cls, role: Role) -> "Card":
        if role.is_wolf or (role.is_good and not role.has_power):
            return cls.WOLF if role.is_wolf else cls.PLAIN
        known = (Effect.CHECK, Effect.HEAL, Effect.PROTECT, Effect.SHOOT)
        return next((cls(effect.value) for effect in known if role.can(effect)), cls.POWER)


@dataclass(slots=True)
class Word:
    spelling: str
    kinds: tuple[Kind, ...]
    """Those of the phrase that it is part of."""
    start: int
    opens_phrase: bool = True
    person: Kind | None = None
    """How it refers to someone, if it does: as a seat, a number, a role, a title or a pronoun."""
    refers: tuple[Referent, ...] = ()
    role: Role | None = None
    sentence: int = 0
    clause: int = 0
    addressee: tuple[Referent, ...] = ()
    """Who is being spoken to by name at this point."""
    topic: tuple[Referent, ...] = ()
    """Who is being spoken of at this point."""


def words_of(tokens: Sequence[Token], board: Board) -> list[Word]:
    """Pronouns do not refer to anyone yet."""
    words = []
    sentence = clause = 0
    for _, group in groupby(tokens, key=lambda token: token.start):
        phrase = list(group)
        for word in _words(phrase, board):
            word.sentence, word.clause = sentence, clause
            words.append(word)
        sentence += phrase[0].kind in SENTENCE_ENDS
        clause += phrase[0].kind in BREAKS
    return words


def _words(phrase: list[Token], board: Board) -> Iterator[Word]:
    first, kinds = phrase[0], tuple([token.kind for token in phrase])
    named = None if _ROLES.isdisjoint(kinds) else next(t for t in phrase if t.kind in _ROLES)
    if first.seat:
        yield Word("<seat>", kinds, first.start, True, Kind.SEAT, (first.seat,))
    elif named:
        role = named.role or PACK
        spelling = "".join(first.atoms)
        if role is not PACK:  # Any other kind of wolf reads as the plain one does.
            spelling = _WOLF[spelling.isascii()] if role.is_wolf else f"<{Card.of(role)}>"
        yield Word(spelling, kinds, first.start, True, Kind.ROLE, (role,), role)
    elif first.kind in NUMBERS:
        # It looks like a count, and the network has the last word. "One" is too common for that.
        spelling = str(first.number) if first.number <= 4 else "<number>"
        word = Word(spelling, (Kind.NUMERAL,), first.start)
        if first.number in board.seats and (first.number > 1 or first.kind is Kind.DIGITS):
            word.person, word.refers = Kind.NUMERAL, (first.number,)
        yield word
    else:
        person = _person_in(kinds)
        head, *rest = [atom.strip() or ("." if atom else '"') for atom in first.atoms]
        yield Word(head, kinds, first.start, True, person, (person,) if person else ())
        yield from (Word(atom, kinds, first.start, False) for atom in rest)


@cache
def _person_in(kinds: tuple[Kind, ...]) -> Kind | None:
    return next((kind for kind in kinds if kind in PRONOUNS or kind in TITLES), None)


@cache
def _kind_features(kinds: tuple[Kind, ...]) -> list[str]:
    return [f"kind:{kind}" for kind in kinds]


def features_of(
    words: Sequence[Word], speaker: Seat, pack: Collection[Seat] | None
) -> list[list[str]]:
    """What the network knows of each word, besides its meaning. `pack` is None by day."""
    sounds = dictionary().sounds
    named: list[Referent] = []
    features = []
    for word, following in zip(words, [*(word.spelling for word in words[1:]), ""], strict=False):
        own = [f"word:{word.spelling}", *_kind_features(word.kinds)]
        if word.spelling in sounds:
            own.append(f"sound:{sounds[word.spelling]}")
            own += [f"word:{word.spelling}{following}"] * (following in sounds)
        if not word.opens_phrase:
            own.append("mark:inside")
        if pack is not None:
            own.append("mark:night")
        if word.person:
            own += [f"mark:{mark}" for mark in _marks(word, speaker, pack or (), named)]
            if word.person is Kind.SEAT and word.refers[0] != speaker:
                named = [*named[-7:], word.refers[0]]
        features.append(own)
    return features


def _marks(
    word: Word, speaker: Seat, pack: Collection[Seat], named: list[Referent]
) -> Iterator[str]:
    who = word.refers[0]
    yield "person"
    if who == speaker:
        yield "self"
    elif isinstance(who, int):
        yield "same" if named[-1:] == [who] else "again" if who in named else "new"
        if who in pack:
            yield "packmate"
    if word.person is not Kind.YOU and word.addressee == word.refers:
        yield "addressed"


def meanings_of(words: Sequence[Word]) -> list[tuple[int, int]]:
    """Rows of the dictionary: each word's own, and that of the Chinese word that it is in."""
    spellings = [word.spelling for word in words]
    own = map(dictionary().row_of, spellings)
    return list(zip(own, dictionary().enclosing_rows(spellings), strict=True))
