"""What an agent is told: JSON made from its seat's view and ask, and from nothing else secret."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from moonhollow.match.seating import NO_SKILLS
from moonhollow.mcp.sitting import Sitting
from moonhollow.players.llm.news import speech_fields
from moonhollow.players.llm.notation import choice_codes
from moonhollow.players.spec import AGENT
from moonhollow.rules import events as ev
from moonhollow.rules.asks import Ask, AskKind
from moonhollow.rules.knowledge import Knowledge
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Words

Report: TypeAlias = dict[str, Any]


def report(sitting: Sitting, *, from_start: bool = False) -> Report:
    """How things stand, with the news since the last report."""
    words = Words(sitting.recorder.header.language)
    known = Knowledge.of(sitting.view.events)
    result = sitting.result
    from_start = from_start or not sitting.told
    fields: Report = {
        "status": "aborted" if sitting.is_aborted else "over" if result else "your_turn",
        "seat": sitting.seat,
        "role": known.roles[sitting.seat],
        "day": known.day,
        "alive": known.alive,
        "sheriff": known.sheriff,
    }
    if from_start:
        fields |= _briefing(sitting, known, words)
    fields["news"] = list(_news(sitting.take_news(from_start=from_start), words))
    if ask := sitting.ask:
        fields["ask"] = question(ask, words)
    if result:
        fields |= {"winner": result.winner, "roles": _by_seat(result.roles)}
    return fields


def question(ask: Ask, words: Words) -> Report:
    return {
        "turn": ask.number,
        "kind": ask.kind,
        "question": words(f"prompt.ask.{ask.topic}"),
        "takes_speech": ask.takes_speech,
        "choices": choice_codes(ask),
    }


def _briefing(sitting: Sitting, known: Knowledge, words: Words) -> Report:
    header, role = sitting.recorder.header, known.roles[sitting.seat]
    return {
        "names": _by_seat(header.names.values()),
        "power": words(f"roles.{role}.power"),
        "lessons": header.skills.get(AGENT, NO_SKILLS).lessons_for(role),
        "advice": words("mcp.how_to_play"),
    }


def _news(events: Iterable[ev.Event], words: Words) -> Iterator[Report]:
    """A player's words are never part of the referee's, who speaks of seats by number."""
    narrator = Narrator(words, {})
    for event in events:
        if isinstance(event, ev.Spoke | ev.WolfSpoke):
            kind = event.kind if isinstance(event, ev.Spoke) else AskKind.WOLF_TALK
            yield {"seat": event.seat, "kind": kind, **speech_fields(event.speech)}
        elif not isinstance(event, ev.Decided | ev.RoleCalled) and (line := narrator.tell(event)):
            yield {"referee": line}


def _by_seat(items: Iterable[object]) -> dict[str, object]:
    return {str(seat): item for seat, item in enumerate(items, 1)}
