"""How a model writes one of its lessons as a play, so that bots can test it at no cost."""

import re

from moonhollow.players.plays import AIMED, MAX_CUES, VERBS, Cue, Play, Target, Verb
from moonhollow.rules.seats import Side
from moonhollow.text.catalogue import Words
from moonhollow.text.typed import folded

WEIGHT = 2.5

_PLAY = re.compile(r"(not )?(\w+)(?: (?!if\b)(\w+))?(?: if (\w+(?: \w+)*))?")


def notation_for(side: Side, words: Words) -> str:
    """The part of the request that lists this side's words."""
    verbs = [verb for verb in Verb if verb in VERBS[side]]
    return words(
        "review.reflect.plays",
        plain=", ".join(verb for verb in verbs if verb not in AIMED),
        aimed=", ".join(verb for verb in verbs if verb in AIMED),
        targets=", ".join(t for t in Target if Play(Verb.EXILE, t, (), 1).suits(side)),
        cues=", ".join(cue for cue in Cue if Play(Verb.EXILE, "", (cue,), 1).suits(side)),
        most=MAX_CUES,
    )


def parse_play(text: object, side: Side) -> Play | None:
    """From `[not] VERB [TARGET] [if CUE [CUE]]`. None unless it is a play for this side."""
    tokens = re.findall(r"\w+", folded(text)[:200]) if isinstance(text, str) else []
    if not (found := _PLAY.fullmatch(" ".join(token for token in tokens if token != "and"))):
        return None
    ban, verb, target, cues = found.groups("")
    play = Play(verb, target, tuple(sorted({*cues.split()})), -WEIGHT if ban else WEIGHT)
    return play if len(play.situation) <= MAX_CUES and play.suits(side) else None
