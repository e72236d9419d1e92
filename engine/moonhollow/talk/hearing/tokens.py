"""Text becomes tokens: the longest known phrase at each place, in either language."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from opencc import OpenCC

from moonhollow.rules.boards import Role
from moonhollow.rules.night import PACK
from moonhollow.rules.seats import Seat
from moonhollow.talk.hearing.vocabulary import Kind, entries

_LETTERS = r"(?:[^\W\d_\u2e80-\U0010ffff]|[\u0300-\u036f])+"
# A word of an alphabet, a possessive, a number, or any single character such as a Chinese one.
_ATOM = re.compile(rf"{_LETTERS}(?:['`;](?!s\b){_LETTERS})?|'s\b|[0-9]+(?:\.[0-9]+%)?|[\S\n]")
_LOOK_ALIKES = dict.fromkeys("‘’ʼ´`′", "'") | {"\r": "\n", "…": ".", "妳": "你"}
_PRONOUNS = (Kind.ME, Kind.YOU, Kind.HE, Kind.WE)


class Token(NamedTuple):
    """A word or phrase of a speech, with its meaning and its place in the text."""

    kind: Kind
    atoms: tuple[str, ...] = ()
    """Its words or Chinese characters, in their plain spelling."""
    start: int = 0
    end: int = 0
    seat: Seat | None = None
    role: Role | None = None
    number: int = 0

    @property
    def text(self) -> str:
        return " ".join(self.atoms)


@dataclass(slots=True)
class _Phrases:
    """A trie of phrases, atom by atom."""

    meaning: tuple[Token, ...] = ()
    longer: dict[str, "_Phrases"] = field(default_factory=dict)

    @classmethod
    def of(cls, phrases: Iterable[tuple[str, tuple[Token, ...]]]) -> "_Phrases":
        root = cls()
        for phrase, meaning in phrases:
            node = root
            for atom in atoms_of(phrase):
                node = node.longer.setdefault(atom, cls())
            node.meaning = meaning
        return root

    def longest(self, atoms: list[str], start: int) -> tuple[int, tuple[Token, ...]]:
        """Where the longest phrase from `start` ends, and what it means."""
        node = self
        found: tuple[int, tuple[Token, ...]] = (start, ())
        for index in range(start, len(atoms)):
            if atoms[index] not in node.longer:
                break
            node = node.longer[atoms[index]]
            if node.meaning:
                found = index + 1, node.meaning
        return found


def atoms_of(text: str) -> list[str]:
    return [_spelling(span) for span in _ATOM.finditer(_fold(text))]


def tokenise(
    text: str, names: Mapping[Seat, str], respell: Callable[[list[str]], list[str]] = list
) -> list[Token]:
    """A phrase with several kinds of meaning gives a token for each, all in the same place."""
    spans = list(_ATOM.finditer(_fold(text)))
    atoms = respell([_spelling(span) for span in spans])
    vocabulary, people = _vocabulary(), _people(tuple(names.items()))
    tokens = []
    index = 0
    while index < len(atoms):
        start = spans[index].start()
        after, meaning = vocabulary.longest(atoms, index)
        after_name, person = people.longest(atoms, index)
        if person and (
            after_name > after
            or (after_name == after and _is_name(text, start, person[0], meaning[0]))
        ):
            after, meaning = after_name, person
        if not meaning:
            after, meaning = index + 1, (_unknown(atoms[index]),)
        spelled, end = tuple(atoms[index:after]), spans[after - 1].end()
        tokens += [Token(w.kind, spelled, start, end, w.seat, w.role, w.number) for w in meaning]
        index = after
    return tokens


def _is_name(text: str, start: int, person: Token, word: Token) -> bool:
    """A name that is also a word, such as Will, must be written as the name is."""
    if word.kind in _PRONOUNS:
        return False
    return word.kind is Kind.OTHER or text.startswith(person.text, start)


def _unknown(atom: str) -> Token:
    if atom.isascii() and atom.isdigit() and len(atom) <= 4:
        return Token(Kind.DIGITS, number=int(atom))
    if atom == "\n":
        return Token(Kind.STOP)
    if not atom:
        return Token(Kind.QUOTE)
    return Token(Kind.OTHER if atom[0].isalnum() else Kind.FILLER)


def _spelling(atom: re.Match[str]) -> str:
    """Apostrophes are dropped, misplaced and mistyped, so none counts."""
    text = unicodedata.normalize("NFC", atom[0])
    return text if text == ";" else text.replace("'", "").replace(";", "")


def _fold(text: str) -> str:
    """Lower case, half width and simplified, with every character still in its place."""
    return "".join(map(_fold_character, text))


@lru_cache(maxsize=8_192)
def _fold_character(character: str) -> str:
    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    plain = unicodedata.normalize("NFKC", character).lower()
    if "\u4e00" <= plain <= "\u9fff":
        plain = _simplifier().convert(plain)
    return plain if len(plain) == 1 else character


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")


@cache
def _vocabulary() -> _Phrases:
    return _Phrases.of((phrase, tuple(map(_word, meaning))) for phrase, meaning in entries())


def _word(name: str) -> Token:
    if name.isdigit():
        return Token(Kind.NUMERAL, number=int(name))
    if name in tuple(Role):
        role = Role(name)
        return Token(Kind.WOLF if role.is_wolf else Kind.ROLE, role=None if role is PACK else role)
    return Token(Kind(name))


@lru_cache(maxsize=16)
def _people(names: tuple[tuple[Seat, str], ...]) -> _Phrases:
    """A name that is a number, or that two seats share, would mislead, and is left out."""
    whole = {_fold(name) for _, name in names}
    # Big Dave answers to Dave.
    short = [(seat, name.split()[-1]) for seat, name in names if len(name.split()) > 1]
    called = [*names, *((s, name) for s, name in short if name[2:] and _fold(name) not in whole)]
    uses = Counter(_fold(name) for _, name in called)
    return _Phrases.of(
        (name, (Token(Kind.SEAT, (name,), seat=seat),))
        for seat, name in called
        if uses[_fold(name)] == 1 and not name.strip().strip("()").isdigit()
    )
