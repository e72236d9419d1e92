"""Mends what was mistyped or misheard: "warewolf", "brma", "player for", 于言家."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from moonhollow.rules.seats import Seat
from moonhollow.talk.hearing.dictionary import dictionary
from moonhollow.talk.hearing.tokens import atoms_of
from moonhollow.talk.hearing.vocabulary import entries, role_names

_TERMS = "金水 银水 查杀 查验 警徽 警长 悍跳 归票 弃票 投票 站边 解药 毒药 狼坑 好人 怀疑 身份 放逐"
"""With the roles' and players' names, these are heard by their sound."""
_DICTATED = {"won": "1", "to": "2", "too": "2", "tree": "3", "free": "3", "for": "4", "ate": "8"}
_BEFORE_A_NUMBER = ("player", "number", "seat")
_BEFORE_A_NAME = re.compile(
    "(vot|sav|exil|believ)(e|ed|ing)|(trust|suspect|check|kill|lynch|poison|protect|shoot)(ed)?"
)
_AFTER_A_NAME = frozenset(["is", "seems", "looks", "sounds", "you", "whats", "why", "who"])
_SOUNDS_ALIKE = str.maketrans("cqzv", "kksf", "aeiouyhw")
_LONGEST_WORD = 20


class Speller:
    """`familiar` is the words of table talk, the commonest first. They are taken as typed."""

    def __init__(self, familiar: Iterable[str]) -> None:
        of_the_game = [atom for phrase, _ in entries() for atom in atoms_of(phrase)]
        self._familiar = dict.fromkeys([*familiar, *of_the_game])
        self._english = [word for word in self._familiar if word.isascii() and word.isalpha()]
        self._nearest = lru_cache(maxsize=4_096)(self._find_nearest)

    def respell(self, atoms: list[str], names: Mapping[Seat, str]) -> list[str]:
        """Each atom stays in its place."""
        called = tuple(names.values())
        atoms, people = self._by_sound(atoms, called), _english_names(called)
        around = zip(["", *atoms], atoms, [*atoms[1:], ""], strict=False)
        return [self._mended(*each, people) for each in around]

    def _mended(self, before: str, word: str, after: str, people: Sequence[str]) -> str:
        if word in _DICTATED:
            is_a_seat = before in _BEFORE_A_NUMBER and (not after.isalpha() or after == "is")
            is_a_seat |= word in ("ate", "tree") and bool(_BEFORE_A_NAME.fullmatch(before))
            return _DICTATED[word] if is_a_seat else word
        if not (2 < len(word) < _LONGEST_WORD and word.isascii() and word.isalpha()):
            return word
        if word in people:
            return word
        if word in self._familiar:
            # "May is fine" is said of Mei.
            alike = [name for name in people if after == "is" and _is_homophone(word, name)]
            return alike[0] if len(alike) == 1 else word
        is_a_word = bool(dictionary().row_of(word))
        is_placed = bool(_BEFORE_A_NAME.fullmatch(before)) or after in _AFTER_A_NAME
        if name := _name_meant(word, people, is_likely=is_placed or not is_a_word):
            return name
        return word if is_a_word else self._nearest(word)

    def _find_nearest(self, word: str) -> str:
        plain = re.sub(r"(.)\1{2,}", r"\1", word)  # "sooo susss"
        slips = 1 if len(plain) < 7 else 2
        near = extract(plain, self._english, scorer=OSA.distance, score_cutoff=slips, limit=None)
        # A slip seldom takes the first letter, and most often swaps or drops others.
        ranked = [
            (distance, other[0] != plain[0], bool(set(plain) ^ set(other)), rank, other)
            for other, distance, rank in near
            if len(other) > 2
        ]
        return min(ranked)[-1] if ranked else word

    def _by_sound(self, atoms: list[str], names: tuple[str, ...]) -> list[str]:
        atoms, terms = list(atoms), _chinese_terms(names)
        sounds = [dictionary().sounds.get(atom, "") for atom in atoms]
        for start in range(len(atoms) - 1):
            for term, sound in terms.get((sounds[start], sounds[start + 1]), ()):
                end = start + len(term)
                if sounds[start:end] == sound and self._is_slip(atoms, start, term):
                    atoms[start:end] = term
        return atoms

    def _is_slip(self, atoms: list[str], start: int, term: str) -> bool:
        """Not in 一起票 or 3号人, where the character that differs belongs with its neighbour."""
        odd = [at for at, meant in enumerate(term, start) if atoms[at] != meant]
        if len(odd) == len(term) == 2 or any(atoms[at] == "号" for at in odd):
            return False
        pairs = [
            "".join(atoms[max(at + side, 0) : at + side + 2]) for at in odd for side in (-1, 0)
        ]
        return len(term) > 2 or not any(pair[1:] and pair in self._familiar for pair in pairs)


def _name_meant(word: str, people: Sequence[str], *, is_likely: bool) -> str | None:
    """The one name that it is short for, sounds like, or is a slip or two from."""

    def fits(name: str) -> bool:
        slips = OSA.distance(word, name)
        if word == name + "s" or (slips == 1 and len(name) > 4 and word[0] == name[0]):
            return True
        is_near = slips <= (1 if len(name) < 6 else 2) or _is_homophone(word, name)
        is_short = name.startswith((word, re.sub(r"(..)(y|ie)$", r"\1", word)))
        return is_likely and (is_near or is_short)

    meant = [name for name in people if fits(name)]
    return meant[0] if len(meant) == 1 else None


def _is_homophone(word: str, name: str) -> bool:
    return _sound_of(word) == _sound_of(name) and OSA.distance(word, name) <= len(word) * 2 / 3


@lru_cache(maxsize=4_096)
def _sound_of(word: str) -> str:
    consonants = re.sub(r"(.)\1+", r"\1", word.translate(_SOUNDS_ALIKE))
    return (word[0] if word[0] in "aeiouyhw" else "") + consonants


@lru_cache(maxsize=16)
def _english_names(names: tuple[str, ...]) -> list[str]:
    last_words = [atoms[-1] for atoms in map(atoms_of, names) if atoms]
    return [w for w in last_words if w[2:] and w.isascii() and w.isalpha() and w != "you"]


@lru_cache(maxsize=16)
def _chinese_terms(names: tuple[str, ...]) -> dict[tuple[str, str], list[tuple[str, list[str]]]]:
    """By the sounds of their first two characters."""
    terms: dict[tuple[str, str], list[tuple[str, list[str]]]] = {}
    for term, sound in [*_sounded(names), *_game_terms()]:
        terms.setdefault((sound[0], sound[1]), []).append((term, sound))
    return terms


@cache
def _game_terms() -> list[tuple[str, list[str]]]:
    return list(_sounded([*role_names(), *_TERMS.split()]))


def _sounded(terms: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
    sounds = dictionary().sounds
    for atoms in map(atoms_of, terms):
        if len(atoms) > 1 and all(atom in sounds for atom in atoms):
            yield "".join(atoms), [sounds[atom] for atom in atoms]
