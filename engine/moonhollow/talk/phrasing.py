"""Chooses the words for each line: in the speaker's voice, and never a sentence already heard."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from random import Random
from string import Formatter
from typing import NamedTuple

from moonhollow.rules.boards import Board, Role
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Language, Words

OWN_VOICE = 0.85
"""How often a speaker tries their own templates before the common ones."""


class Line(NamedTuple):
    """A catalogue entry and the facts that fill it in: one sentence, or a clause within one."""

    key: str
    who: Seat | tuple[Seat, ...] | None = None
    other: Seat | None = None
    role: Role | None = None
    day: int | None = None
    """Fills `{when}` and `{night}`."""
    why: "Line | None" = None
    """A clause whose subject is `who`, such as "voted against Mei yesterday"."""


class _Template(NamedTuple):
    """One way to word a line."""

    text: str
    catchphrase: str
    """Its longest stretch of fixed words, by which it is recognised in what was said."""


@dataclass(slots=True)
class Phraser:
    """Words for one turn."""

    words: Words
    board: Board
    names: Mapping[Seat, str]
    voice: str
    """A table of `voices.toml`."""
    today: int
    rng: Random
    heard: str = ""
    """Everything said so far."""
    lane: tuple[int, int] = (0, 1)
    """This speaker's place among those who speak at once, and their number. They cannot hear
    each other, so each keeps to a share of the templates."""

    def say(self, lines: Iterable[Line]) -> str:
        sentences = []
        for line in lines:
            sentence = self._fill(self._least_worn(line.key), line)
            if sentence in self.heard:
                sentence = next(s for s in self._other_wordings(line) if s not in self.heard)
            sentences.append(sentence)
            self.heard += sentence
        return _templates(self.words.language, "phrases.gap")[0].text.join(sentences)

    def wear(self, key: str) -> int:
        """How often an entry has been used at this table, in any of its common forms."""
        return sum([self.heard.count(each) for _, each in _templates(self.words.language, key)])

    def _least_worn(self, key: str) -> str:
        own, common = _choices(self.words.language, key, self.voice, self.lane)
        for group in (own, common) if own and self.rng.random() < OWN_VOICE else (common, own):
            start = int(self.rng.random() * len(group))
            for template in group[start:] + group[:start]:
                if template.catchphrase not in self.heard:
                    return template.text
        wear = {text: self.heard.count(each) + self.rng.random() for text, each in own + common}
        return min(wear, key=wear.__getitem__)

    def _other_wordings(self, line: Line) -> Iterator[str]:
        """Every way to put it, and then the same behind ever more prefaces."""
        own, common = _choices(self.words.language, line.key, self.voice, self.lane)
        sentences = [self._fill(template.text, line) for template in own + common]
        yield from sentences
        while True:
            preface = self.rng.choice(self.words.templates("phrases.preface"))
            sentences.append(preface.format(sentence=sentences.pop(0)))
            yield sentences[-1]

    def _fill(self, template: str, line: Line) -> str:
        _, who, other, role, day, why = line
        values = {}
        if isinstance(who, tuple):
            values["who"] = self.words.listing(map(self._name, who))
        elif who is not None:
            values["who"] = self._name(who)
        if other is not None:
            values["other"] = self._name(other)
        if role is not None:
            is_unique = role.has_power and self.board.roles.count(role) == 1
            values["role"] = _spoken(self.words.language, role, is_unique)
        if day is not None:
            values |= _times(self.words.language, day, min(self.today - day, 2))
        if why is not None:
            clause = self._fill(self._least_worn(why.key), why)
            # Chinese has no "who", so a clause set off from its subject has to name it again.
            # A pronoun would have to guess between 他 and 她.
            values["why"] = values.get("who", "") + clause if "，{why}" in template else clause
        return template.format_map(values)

    def _name(self, seat: Seat) -> str:
        """A Chinese table goes by seat numbers, an English one by names."""
        if self.words.language is Language.ZH:
            return self.words("phrases.by_number", seat=seat)
        return self.names[seat]


@cache
def _templates(language: Language, key: str) -> tuple[_Template, ...]:
    return tuple(
        _Template(text, max((fixed for fixed, *_ in Formatter().parse(text)), key=len, default=""))
        for text in Words(language).templates(key)
    )


@cache
def _choices(
    language: Language, key: str, voice: str, lane: tuple[int, int]
) -> tuple[tuple[_Template, ...], tuple[_Template, ...]]:
    """A speaker's own templates for an entry, and their share of the common ones."""
    own_key = f"voices.{voice}.{key.removeprefix('speech.')}"
    own = _templates(language, own_key) if own_key in Words(language).entries("voices") else ()
    common = _templates(language, key)
    return own, common[lane[0] :: lane[1]] or common


@cache
def _spoken(language: Language, role: Role, is_unique: bool) -> str:
    words = Words(language)
    name = words(f"roles.{role}.spoken")
    article = "the" if is_unique else "an" if name.startswith(tuple("aeiou")) else "a"
    return words(f"phrases.article.{article}", role=name)


@cache
def _times(language: Language, day: int, age: int) -> dict[str, str]:
    words = Words(language)
    spelled = words.templates("phrases.numbers")
    number = spelled[day - 1] if day <= len(spelled) else day
    return {
        "when": words.templates("phrases.day")[age].format(day=number),
        "night": words.templates("phrases.night")[age].format(day=number),
    }
