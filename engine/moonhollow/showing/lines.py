"""Ready-made lines: stances put into a player's own words, in the match's language."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Ground, Stance, StanceKind, Topic
from moonhollow.showing.captions import capitalised
from moonhollow.showing.shown import ShownSoFar
from moonhollow.talk.pronouns import pronoun_of


@dataclass(frozen=True, slots=True)
class Line:
    """Sentences with exactly what they assert, so that they need not be heard."""

    text: str
    stances: tuple[Stance, ...]


class Phrasebook:
    def __init__(self, shown: ShownSoFar, speaker: Seat) -> None:
        self._shown = shown
        self._words = shown.words
        self._speaker = speaker

    def line(self, stances: Sequence[Stance]) -> Line:
        """A sentence for each, with a pronoun where it goes on about the same seat."""
        sentences = map(self.sentence, stances, [None, *stances])
        return Line(self._words("lines.gap").join(sentences), tuple(stances))

    def sentence(self, stance: Stance, after: Stance | None = None) -> str:
        words, shown = self._words, self._shown
        # It varies as the match goes on, but stays what a menu has just shown.
        template = Random(f"{len(shown.claims.speeches)}/{stance}").choice(
            words.templates(self._key(stance, after))
        )
        role = stance.role
        text = template.format(
            seat=self._topic_of(stance, after),
            other=self._name(stance.other),
            seats=words.listing(map(self._name, stance.seats)),
            role=words(f"roles.{role}.name") if role else "",
            a_role=words(f"roles.{role}.a_name") if role else "",
            day=stance.day or shown.knowledge.day,
        )
        return capitalised(text)

    def _key(self, stance: Stance, after: Stance | None) -> str:
        """The wording that names the most of what the stance does."""
        parts = stance.kind, stance.topic, stance.effect, stance.ground
        key = ".".join(filter(None, ("lines", *parts)))
        variants = {
            "all": stance.kind is StanceKind.ASK and stance.seat is None,
            "self": stance.seat == self._speaker,
            "same": stance.other is not None and stance.other == stance.seat,
            "other": stance.other is not None,
            "seer": stance.other in self._shown.claims.seers,
            "plan": stance.ground is Ground.BROKE_WORD and stance.day is None,
            "later": after is not None and after.kind is stance.kind,
        }
        for variant, applies in variants.items():
            if applies and f"{key}_{variant}" in self._words.entries("lines"):
                key += f"_{variant}"
        return key

    def _topic_of(self, stance: Stance, after: Stance | None) -> str:
        """A reason has its seat for a subject, and any other sentence for an object."""
        seat, is_reason = stance.seat, stance.kind is StanceKind.BECAUSE
        if is_reason and seat == self._speaker:
            return self._words("lines.subject.me")
        if seat and seat != self._speaker and after and after.seat == seat:
            pronoun = pronoun_of(self._shown.names[seat])
            if is_reason and after.topic is Topic.WHY:
                return self._words("lines.subject.you")
            if pronoun and (is_reason or stance.kind is StanceKind.VOTE):
                return self._words(f"lines.{'subject' if is_reason else 'object'}.{pronoun}")
        return self._name(seat)

    def _name(self, seat: Seat | None) -> str:
        if seat is None:
            return ""
        if seat == self._speaker:
            return self._words("lines.object.me")
        name = self._shown.names[seat]
        by_name = name and self._words("lines.seats_go_by") == "name"
        return name if by_name else self._words("lines.number", seat=seat)
