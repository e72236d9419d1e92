"""Words for a speech: a template for each line, joined up, in the speaker's voice.

In a template, `[a|b]` is one of the two, and may be nested. `{who}` is a name, and `{who:he}` is
whatever a speaker would say there: see `referring`. `{why}` is a clause, from a line of its own.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from string import Formatter
from typing import Literal, NamedTuple

from moonhollow.rules.boards import Board, Role
from moonhollow.rules.seats import Seat
from moonhollow.talk.referring import STOPS, Prose, in_mid_sentence
from moonhollow.text.catalogue import Language, Words

OWN_VOICE = 0.35
"""How often a speaker prefers their personality's templates to the common ones."""
FLOURISH = 0.1
"""How often a character adds a saying of their own, where they have one that fits."""
TITLE = 0.4
RUN_ON = 0.7
LONG_SENTENCE = 85
"""In bytes of UTF-8. Nothing more is joined to one of this length."""
TELLING = 10
"""In bytes. Shorter phrases may come up any number of times."""
TRIES = 6

_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_SLOT = re.compile(r"\{[^{}]*\}")
_SENTENCE = re.compile(f"[^{STOPS}]+[{STOPS}]")
_FIRST_STOP = re.compile(f"[{STOPS}]")


class Line(NamedTuple):
    """A catalogue entry and the facts that fill it in: one sentence, or a clause within one."""

    key: str
    who: Seat | tuple[Seat, ...] | None = None
    other: Seat | None = None
    role: Role | None = None
    day: int | None = None
    """Fills `{when}` and `{night}`."""
    why: "Line | None" = None
    """A clause, such as "she voted for Mei yesterday". It is about `who`, unless it says."""
    also: "Line | None" = None
    """A second such clause."""
    to: Seat | None = None
    """Whom it is said to."""
    link: Literal["and", "so", "but"] | None = None
    """How it follows from the line before, with which it may then share a sentence."""
    number: int = 1
    """Fills `{count}`."""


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
    speaker: Seat | None = None
    character: str | None = None
    """A table of `flourishes.toml`."""
    heard: str = ""
    """Everything said so far, in lower case. Its turns of phrase are avoided."""
    facing: Seat | None = None
    """Who has only just spoken and is being answered, and so need not be called by name."""
    seer: Seat | None = None
    """Whom the whole table may call "our seer"."""

    def say(self, lines: Sequence[Line]) -> str:
        for _ in range(TRIES):
            text = self._speech(lines)
            if not any(sentence.lower() in self.heard for sentence in sentences(text)):
                break
        return text

    def _speech(self, lines: Sequence[Line]) -> str:
        prose, has_flourish = Prose(self.words, self.names, self.speaker), False
        for place, line in enumerate(lines, 1):
            template = self._addressed(self._template(line.key), line, prose)
            self._join(prose, line, template)
            self._fill(prose, template, line)
            runs_on = place < len(lines) and lines[place].link
            if not (has_flourish or runs_on) and (saying := self._flourish(line)):
                prose.write(saying)
                has_flourish = True
        return prose.text

    def _template(self, key: str) -> str:
        """With its choices made, so that the table has heard as little of it as may be."""
        own, common = _templates(self.words.language, key, self.voice)
        is_own = own and self.rng.random() < OWN_VOICE
        template = self._least_worn(own) if is_own else ""
        if not template or self._wear(template):
            template = self._least_worn(common)
        while choice := _CHOICE.search(template):
            picked = self._least_worn(choice[1].split("|"))
            template = template[: choice.start()] + picked + template[choice.end() :]
        return template

    def _least_worn(self, wordings: list[str]) -> str:
        return min(wordings, key=lambda wording: self._wear(wording) + self.rng.random())

    def _wear(self, wording: str) -> int:
        phrase = _telling_phrase(wording)
        return self.heard.count(phrase) if phrase else 0

    def _addressed(self, template: str, line: Line, prose: Prose) -> str:
        """With the listener's name, if it would not otherwise be plain who is meant."""
        is_plain = line.to in (None, prose.last_called) or "{to}" in template
        if not prose.text and line.to == self.facing:
            is_plain |= self.rng.random() < 0.5
        prose.turn_to(line.to)
        if is_plain:
            return template
        before, *after = self.words.templates("phrases.vocative")
        stop = _FIRST_STOP.search(template)
        is_short = (
            stop and stop.start() < 45 and not re.search("{why}|[,;]|: ", template[: stop.end()])
        )
        if after and stop and is_short and self.rng.random() < 0.5:
            return template[: stop.start()] + after[0] + template[stop.start() :]
        return before + in_mid_sentence(template)

    def _join(self, prose: Prose, line: Line, template: str) -> None:
        if not (line.link and prose.text) or re.search("{to}|[?？]", template):
            return
        link = self.rng.choice(self.words.templates(f"phrases.link.{line.link}"))
        so_far, word = prose.last_sentence, link.strip(",， ")
        is_clumsy = bool(word) and any(
            re.search(rf"\b{word}\b", s, re.I) for s in (so_far, template)
        )
        is_clumsy |= len(re.findall("[,:;]", so_far + _SLOT.sub("", template))) > 1
        is_open = so_far[-1] in ".。" and len(so_far.encode()) < LONG_SENTENCE
        if is_open and not is_clumsy and self.rng.random() < RUN_ON:
            prose.run_on(link)
        elif not re.search("[,:，]", _SLOT.sub("", template)):
            prose.write(self.rng.choice(self.words.templates(f"phrases.opener.{line.link}")))

    def _flourish(self, line: Line) -> str | None:
        family = re.split("[._]", line.key.removeprefix("speech."))[0]
        key = f"flourishes.{self.character}.{family}"
        if key not in self.words.entries("flourishes") or self.rng.random() > FLOURISH:
            return None
        catchphrase = self.words(f"cast.about.{self.character}.catchphrase")
        saying = self.rng.choice(self.words.templates(key)).format(catchphrase=catchphrase)
        return None if saying.lower() in self.heard else saying

    def _fill(self, prose: Prose, template: str, line: Line) -> None:
        for fixed, slot, form, _ in Formatter().parse(template):
            prose.write(fixed)
            if slot == "why":
                self._fill_clauses(prose, line)
            elif slot == "role" and line.role:
                is_unique = line.role.has_power and self.board.roles.count(line.role) == 1
                prose.write(_spoken(self.words.language, line.role, is_unique))
            elif slot in ("when", "night") and line.day:
                prose.write(_time(self.words.language, slot, line.day, self.today - line.day))
            elif slot == "count":
                prose.write(self.words.templates("phrases.counts")[line.number - 1])
            elif slot:
                self._refer(prose, getattr(line, slot), form, may_title=slot == "other")

    def _fill_clauses(self, prose: Prose, line: Line) -> None:
        for clause in filter(None, (line.why, line.also)):
            if clause is line.also:
                prose.write(self.rng.choice(self.words.templates("phrases.link.also")))
            self._fill(
                prose, self._template(clause.key), clause._replace(who=clause.who or line.who)
            )

    def _refer(
        self, prose: Prose, who: Seat | tuple[Seat, ...], form: str | None, *, may_title: bool
    ) -> None:
        if isinstance(who, tuple):
            for place, seat in enumerate(who, 1):
                prose.name(seat)
                if place < len(who):
                    prose.write(self.words.templates("phrases.list")[place == len(who) - 1])
        elif not form:
            prose.name(who)
        elif may_title and who == self.seer and self.rng.random() < TITLE:
            prose.refer(who, form, self.words("phrases.our_seer"))
        else:
            prose.refer(who, form)


def sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE.findall(text)]


@cache
def _telling_phrase(wording: str) -> str:
    """Its longest stretch of fixed words, if that is long enough to be recognised."""
    phrase = max(_SLOT.split(_CHOICE.sub("{}", wording)), key=len).strip(STOPS + " ,:，").lower()
    return phrase if len(phrase.encode()) >= TELLING else ""


@cache
def _templates(language: Language, key: str, voice: str) -> tuple[list[str], list[str]]:
    """A personality's own templates for an entry, and the common ones."""
    words, own_key = Words(language), f"voices.{voice}.{key.removeprefix('speech.')}"
    own = words.templates(own_key) if own_key in words.entries("voices") else []
    return own, words.templates(key)


@cache
def _spoken(language: Language, role: Role, is_unique: bool) -> str:
    words = Words(language)
    name = words(f"roles.{role}.spoken")
    if name[0].isupper():  # Cupid.
        return name
    article = "the" if is_unique else "an" if name.startswith(tuple("aeiou")) else "a"
    return words(f"phrases.article.{article}", role=name)


@cache
def _time(language: Language, slot: str, day: int, age: int) -> str:
    words = Words(language)
    spelled = words.templates("phrases.numbers")
    number = spelled[day - 1] if day <= len(spelled) else day
    forms = words.templates("phrases.day" if slot == "when" else "phrases.night")
    return forms[min(age, 2)].format(day=number)
