"""Prose in the making: it refers to players as a speaker would, and minds its capitals.

A player is "I" or "you" if they speak or are spoken to. Anyone else is named, and is then "he" or
"she" for as long as nobody else could be meant.
"""

import re
from collections.abc import Mapping

from moonhollow.rules.seats import Seat
from moonhollow.talk.pronouns import pronoun_of
from moonhollow.text.catalogue import Language, Words

FORMS = ("he", "him", "his", "is", "has", "was")
"""How a template asks for a reference. The last three are the subject with that verb."""
STOPS = ".!?。！？"
_KEEPS_CAPITAL = re.compile(r"I\b")


def in_mid_sentence(words: str) -> str:
    return words if _KEEPS_CAPITAL.match(words) else words[:1].lower() + words[1:]


class Prose:
    def __init__(self, words: Words, names: Mapping[Seat, str], speaker: Seat | None) -> None:
        self.text = ""
        self.addressee: Seat | None = None
        self.last_called: Seat | None = None
        """The latest listener, even if the speaker has since turned to the whole table."""
        self._words = words
        self._names = names
        self._speaker = speaker
        self._sentence_start = 0
        self._in_mind: tuple[list[Seat], list[Seat]] = ([], [])
        """The third parties of the last sentence, and of this one."""

    @property
    def last_sentence(self) -> str:
        return self.text[self._sentence_start :]

    def write(self, fixed: str) -> None:
        """Words of our own, whose first letter takes the case that its place calls for."""
        for piece in re.findall(rf"[^{STOPS}]*[{STOPS}]+\s*|[^{STOPS}]+", fixed):
            if self._open_sentence():
                piece = piece.lstrip()
                piece = piece[:1].upper() + piece[1:]
            else:
                piece = in_mid_sentence(piece)
            self.text += piece

    def turn_to(self, listener: Seat | None) -> None:
        """A new listener is told afresh who is meant."""
        if listener not in (None, self.last_called):
            self.last_called, self._in_mind = listener, ([], [])
        self.addressee = listener

    def run_on(self, link: str) -> None:
        """Carry the last sentence on past its full stop."""
        self.text = self.text[:-1] + link

    def name(self, seat: Seat) -> None:
        """A Chinese table goes by seat numbers, an English one by names."""
        self._open_sentence()
        self.text += self.name_of(seat)
        if seat != self.addressee:
            self._in_mind[1].append(seat)

    def name_of(self, seat: Seat) -> str:
        if self._words.language is Language.ZH:
            return self._words("phrases.by_number", seat=seat)
        return self._names[seat]

    def refer(self, seat: Seat, form: str, title: str | None = None) -> None:
        """`form` is one of `FORMS`. A title stands for the name."""
        self._open_sentence()
        person = self._person(seat)
        wording = self._words.templates(f"phrases.refer.{person}")[FORMS.index(form)]
        if person != "named":
            self.write(wording)
        elif title and not self.has_in_mind(seat):
            self.write(wording.format(name=title))
        else:
            self.text += wording.format(name=self.name_of(seat))
        if person not in ("i", "you"):
            self._in_mind[1].append(seat)

    def has_in_mind(self, seat: Seat) -> bool:
        return any(seat in sentence for sentence in self._in_mind)

    def _person(self, seat: Seat) -> str:
        if seat in (self._speaker, self.addressee):
            return "i" if seat == self._speaker else "you"
        pronoun = pronoun_of(self._names.get(seat, ""))
        last, this = self._in_mind
        others = set(this if seat in this else last + this) - {seat}
        # 他 and 她 sound alike, so in Chinese anyone else might be meant.
        if self._words.language is not Language.ZH:
            others = {s for s in others if pronoun_of(self._names.get(s, "")) in (pronoun, None)}
        return pronoun if pronoun and self.has_in_mind(seat) and not others else "named"

    def _open_sentence(self) -> bool:
        """Whether what comes next begins a sentence."""
        said = self.text.rstrip()
        if said and said[-1] not in STOPS:
            return False
        if said and len(said) > self._sentence_start:
            self.text = said + self._words.templates("phrases.gap")[0]
            self._sentence_start, self._in_mind = len(self.text), (self._in_mind[1], [])
        return True
