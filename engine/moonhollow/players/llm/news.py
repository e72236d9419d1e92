"""Events as a model reads them. The referee speaks of seats by number, and never by name."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from moonhollow.players.llm.notation import choice_code, quoted
from moonhollow.players.llm.stances import OF_THE_MOMENT, STORY
from moonhollow.rules import events as ev
from moonhollow.rules.asks import HAND_KINDS, SPEECH_KINDS, AskKind
from moonhollow.rules.speech import Speech, StanceKind
from moonhollow.talk.narration import Narrator
from moonhollow.talk.notation import stance_code
from moonhollow.text.catalogue import Words

_TOLD_BY_WHAT_FOLLOWS = SPEECH_KINDS | {AskKind.VOTE, AskKind.ELECT, AskKind.BID, AskKind.ATTACK}
_UNTOLD = _TOLD_BY_WHAT_FOLLOWS | HAND_KINDS


def news(events: Iterable[ev.Event], words: Words, *, in_brief: bool = False) -> Iterator[str]:
    """A line or more an event. In brief, a speech is its stances alone."""
    narrator = Narrator(words, {})
    for event in events:
        match event:
            # A night's calls are the same every night, so a seat may be asked before its own.
            case ev.MatchBegan() | ev.RoleCalled():
                continue
            case ev.FloorOpened() if in_brief:
                continue
            case ev.Spoke() | ev.WolfSpoke():
                fields = speech_fields(_to_the_point(event.speech, in_brief=in_brief))
                if not in_brief or fields["stances"]:
                    said = quoted({"stances": fields["stances"]} if in_brief else fields)
                    yield words("prompt.news.said", speaker=narrator.speaker(event), speech=said)
            case ev.Decided():
                if not in_brief and event.kind not in _UNTOLD:
                    choice = quoted(choice_code(event.kind, event.choice))
                    yield words("prompt.news.chose", kind=event.kind, choice=choice)
            case _ if line := narrator.tell(event):
                yield line


def without_opinions(event: ev.Event) -> ev.Event:
    """Of an old speech, what still matters is the role and the reports that it gave."""
    if not isinstance(event, ev.Spoke | ev.WolfSpoke):
        return event
    story = tuple(s for s in event.speech.stances if s.kind in STORY)
    return replace(event, speech=Speech(stances=story))


def _to_the_point(speech: Speech, *, in_brief: bool) -> Speech:
    """Its words already give its reasons and replies. A summary has no use for its questions."""
    if not (in_brief or speech.text):
        return speech
    left_out = OF_THE_MOMENT if in_brief else OF_THE_MOMENT - {StanceKind.ASK}
    return replace(speech, stances=tuple(s for s in speech.stances if s.kind not in left_out))


def speech_fields(speech: Speech) -> dict[str, object]:
    return {"say": speech.text, "stances": [stance_code(stance) for stance in speech.stances]}
