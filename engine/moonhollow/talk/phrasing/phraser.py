"""Chooses the words for each line: in the speaker's voice, and never a sentence already heard."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from random import Random
from string import Formatter

from moonhollow.rules.boards import Board, Role
from moonhollow.rules.seats import Seat
from moonhollow.talk.phrasing.lines import Line
from moonhollow.text.catalogue import Language, Words

OWN_VOICE = 0.8
"""The head start of a speaker's own templates over the common ones. One earlier use costs 1."""


@dataclass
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
            sentences.append(next(s for s in self._wordings(line) if s not in self.heard))
            self.heard += sentences[-1]
        return self.words("phrases.gap").join(sentences)

    def wear(self, key: str) -> int:
        """How often an entry has been used at this table, in any of its common forms."""
        return sum(self.heard.count(_catchphrase(t)) for t in self.words.templates(key))

    def _wordings(self, line: Line) -> Iterator[str]:
        """Ever more ways to put it, the best first."""
        sentences = []
        for template in self._templates(line.key):
            sentences.append(self._fill(template, line))
            yield sentences[-1]
        while True:
            preface = self.rng.choice(self.words.templates("phrases.preface"))
            sentences.append(preface.format(sentence=sentences.pop(0)))
            yield sentences[-1]

    def _templates(self, key: str) -> list[str]:
        """The least worn first."""
        own_key = f"voices.{self.voice}.{key.removeprefix('speech.')}"
        own = self.words.templates(own_key) if own_key in self.words.entries("voices") else []
        place, speakers = self.lane
        common = self.words.templates(key)

        def staleness(template: str) -> float:
            uses = self.heard.count(_catchphrase(template))
            return uses + self.rng.random() - OWN_VOICE * (template in own)

        return sorted(own + (common[place::speakers] or common), key=staleness)

    def _fill(self, template: str, line: Line) -> str:
        values = {}
        if isinstance(line.who, tuple):
            values["who"] = self.words.listing(map(self._name, line.who))
        elif line.who is not None:
            values["who"] = self._name(line.who)
        if line.other is not None:
            values["other"] = self._name(line.other)
        if line.role is not None:
            values["role"] = self._role(line.role)
        if line.day is not None:
            age, day = min(self.today - line.day, 2), self._number(line.day)
            values["when"] = self.words.templates("phrases.day")[age].format(day=day)
            values["night"] = self.words.templates("phrases.night")[age].format(day=day)
        if line.why is not None:
            values["why"] = self._clause(template, values.get("who", ""), line.why)
        return template.format(**values)

    def _clause(self, sentence: str, subject: str, why: Line) -> str:
        clause = self._fill(self._templates(why.key)[0], why)
        # Chinese has no "who", so a clause set off from its subject has to name it again.
        # A pronoun would have to guess between 他 and 她.
        return subject + clause if "，{why}" in sentence else clause

    def _name(self, seat: Seat) -> str:
        """A Chinese table goes by seat numbers, an English one by names."""
        if self.words.language is Language.ZH:
            return self.words("phrases.by_number", seat=seat)
        return self.words("phrases.by_name", name=self.names[seat])

    def _number(self, number: int) -> str:
        spelled = self.words.templates("phrases.numbers")
        return spelled[number - 1] if number <= len(spelled) else str(number)

    def _role(self, role: Role) -> str:
        article = "the" if role.has_power and self.board.roles.count(role) == 1 else "a"
        return self.words(f"phrases.article.{article}", role=self.words(f"roles.{role}.spoken"))


@cache
def _catchphrase(template: str) -> str:
    """The longest stretch of fixed words, by which a template is recognised in what was said."""
    return max((literal for literal, *_ in Formatter().parse(template)), key=len)
