"""A speech as the network is taught it.

An act does not say which word carries it. The network is asked only that some word for that person
does, and that no other word has any label.
"""

from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import accumulate

import numpy as np

from moonhollow.rules.boards import BOARDS, Role
from moonhollow.talk.hearing.labels import LABELS
from moonhollow.talk.hearing.reading import read
from moonhollow.talk.hearing.words import Card, features_of, meanings_of
from training.hearing.lines import COLUMNS, PACK, SPEAKER, Act

BOARD = BOARDS["classic12"]
_IMPLIED = {
    "vote": ("suspect",),
    "checked_wolf": ("suspect",),
    "checked_good": ("trust",),
    "saved": ("trust",),
    "read": ("trust",),
}
"""Whether the second is said outright as well as the first is often left unmarked."""
_SHORT = 18
"""In a line of no more words than this, suspicion that goes with a vote is marked."""
_REPORTERS = dict.fromkeys(["checked_good", "checked_wolf", "will_check"], Role.SEER)
_REPORTERS |= {"saved": Role.WITCH, "poisoned": Role.WITCH, "protected": Role.GUARD}


@dataclass
class Example:
    words: list
    features: list[list[str]]
    meanings: list[tuple[int, int]]
    weights: np.ndarray
    """By label: how much it counts against a word to have it, unless it is `excused`."""
    excused: list[tuple[list[int], list[int]]] = field(default_factory=list)
    wanted: list[tuple[list[int], list[int], float, dict]] = field(default_factory=list)
    """Words, of which one must have one of the labels; a weight; and where its pointers land."""

    @classmethod
    def of(cls, text, speaker, board, pack, speller):
        words = read(text, speaker, board, {}, pack, speller)
        weights = np.ones(len(LABELS), np.float32)
        return cls(words, features_of(words, speaker, pack), meanings_of(words), weights)

    def naming(self, who, span=None):
        span = range(len(self.words)) if span is None else span
        return [at for at in span if who in self.words[at].refers or who == self.words[at].person]

    def excuse(self, places, labels):
        self.excused.append((places, [COLUMNS[label] for label in labels]))

    def want(self, places, labels, weight=1.0, pointers=None):
        if places:
            self.excuse(places, labels)
            self.wanted.append((places, self.excused[-1][1], weight, pointers or {}))


def example_of(speech, speller):
    text = "".join(part for part, _ in speech.parts)
    example = Example.of(text, SPEAKER, BOARD, PACK if speech.is_night else None, speller)
    ends = list(accumulate(len(part) for part, _ in speech.parts))
    spans = [[] for _ in ends]
    for place, word in enumerate(example.words):
        spans[bisect_right(ends, word.start)].append(place)
    for span, (_, acts) in zip(spans, speech.parts, strict=True):
        for act in acts:
            _teach(example, act, span)
        if not any(act.label == "claim" for act in acts):
            for role in {_REPORTERS[act.label] for act in acts if act.label in _REPORTERS}:
                example.excuse(example.naming(role, span), ["claim"])
        if any(act.label in _REPORTERS for act in acts):
            example.excuse(span, [f"claim_{card}" for card in Card])
    return example


def _teach(example, act, span):
    words = example.words
    if act.label == "claim":
        places = [at for at in span if words[at].role is act.role]
        loose = f"claim_{Card.of(act.role)}"
        example.want(places, ["claim"]) if places else _teach(example, Act(loose), span)
        return
    # With no word for its person, as in a bare "why?", an act is carried by any plain word.
    places = example.naming(act.who, span) if act.who else []
    places = places or [at for at in span if not words[at].person] or span
    label, pointers = LABELS[COLUMNS[act.label]], {}
    if label.has_other and (others := example.naming(act.other, span) if act.other else []):
        pointers[False] = others
    elif label.has_other and not act.other:
        pointers[False] = []
    if label.has_role:
        pointers[True] = [at for at in span if act.role and words[at].role is act.role]
    example.want(places, [act.label], pointers=pointers)
    if act.label != "vote" or len(span) > _SHORT:
        example.excuse(places, _IMPLIED.get(act.label, ()))
