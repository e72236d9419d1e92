"""A seat's requests are one conversation, which only grows, so that services can cache it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from hashlib import sha256
from typing import Any

from moonhollow.players.llm.briefing import briefing
from moonhollow.players.llm.calls import Called, Flaw, RequestInputs
from moonhollow.players.llm.news import news, speech_fields, without_opinions
from moonhollow.players.llm.notation import (
    MAX_MOTIVE,
    choice_code,
    quoted,
    schema_for,
    schema_for_any_ask,
)
from moonhollow.players.llm.question import question, situation
from moonhollow.players.player import Seating
from moonhollow.providers.chat import Message, Request
from moonhollow.rules import events as ev
from moonhollow.rules.asks import OUT_OF_TURN
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.views import View
from moonhollow.text.catalogue import Words


def request_for(
    seating: Seating, view: View, earlier: Sequence[Called], draft: RequestInputs
) -> Request:
    """`earlier` holds this seat's calls before this one. The view may run past the draft's."""
    words = Words(seating.language)
    view = View(view.seat, view.events[: draft.seen])
    past = {call.draft.ask.number: call.draft for call in earlier}
    past.pop(draft.ask.number, None)
    flaws = dict.fromkeys(c.flaw for c in earlier if c.draft.ask.number == draft.ask.number)
    ending = [
        *_asking(view, draft, words),
        *(words(f"prompt.flaw.{flaw}") for flaw in flaws if flaw not in (None, Flaw.OVERFLOW)),
    ]
    messages = conversation(seating, view, past.values(), draft.summarised, ending)
    # Not the seating's luck itself, which would tell the service something of the seed.
    name = sha256(f"conversation/{seating.luck}".encode()).hexdigest()[:16]
    return Request(messages, _schema(draft), draft.max_tokens, name)


def conversation(
    seating: Seating,
    view: View,
    past: Iterable[RequestInputs],
    summarised: int,
    ending: Iterable[str],
) -> tuple[Message, ...]:
    """The briefing, each past question with the answer that counted, and the news since."""
    words, events = Words(seating.language), view.events
    known = Knowledge.of(events)
    messages = [Message("system", briefing(seating, known.board, known.roles[view.seat]))]
    old, told = (_end_of_day(events, day) for day in (max(0, summarised - 2), summarised))
    lines = [words("prompt.news.summarised", day=summarised)] if summarised else []
    lines += news([*map(without_opinions, events[:old]), *events[old:told]], words, in_brief=True)
    unread = dict(enumerate(events))
    for draft in past:
        if draft.seen >= told and (own := _outcome(draft, view)):
            lines += news(_take(unread, told, draft.seen), words)
            lines += _asking(View(view.seat, events[: draft.seen]), draft, words)
            messages.append(Message("user", "\n".join(lines)))
            messages.append(Message("assistant", _as_reply(draft, map(unread.pop, own))))
            lines, told = [], draft.seen
    lines += [*news(_take(unread, told, len(events)), words), *ending]
    return (*messages, Message("user", "\n".join(lines)))


def digest(request: Request) -> str:
    return sha256(json.dumps(asdict(request)).encode()).hexdigest()[:16]


def _asking(view: View, draft: RequestInputs, words: Words) -> list[str]:
    spare_keys = [words("prompt.reply.spare_keys")] if draft.one_schema else []
    asked = question(draft.ask, view, words)
    return ["", *situation(view, draft.read, words), *asked, *spare_keys]


def _end_of_day(events: Sequence[ev.Event], day: int) -> int:
    nights = [index for index, event in enumerate(events) if isinstance(event, ev.NightFell)]
    return [0, *nights[1:], len(events)][min(day, len(nights))]


def _take(unread: dict[int, ev.Event], start: int, end: int) -> Iterator[ev.Event]:
    return (unread[index] for index in range(start, end) if index in unread)


def _outcome(draft: RequestInputs, view: View) -> list[int]:
    """Where the view holds the seat's answer. Nowhere, if an act out of turn cut it short."""
    own: list[int] = []
    for index, event in enumerate(view.events[draft.seen :], draft.seen):
        if isinstance(event, ev.SelfDestructed | ev.Challenged | ev.SteppedDown):
            break
        if isinstance(event, ev.Decided | ev.Spoke | ev.WolfSpoke) and event.seat == view.seat:
            if own and isinstance(event, ev.Decided):  # It passed, which leaves no speech.
                break
            own.append(index)
            if len(own) > draft.ask.takes_speech:
                break
    return own


def _schema(draft: RequestInputs) -> dict[str, Any]:
    return (
        schema_for_any_ask() if draft.one_schema else schema_for(draft.ask, bounded=draft.bounded)
    )


def _as_reply(draft: RequestInputs, own: Iterable[ev.Event]) -> str:
    """What the seat did, whoever had to decide it, in just the schema that was demanded."""
    fields: dict[str, Any] = {"motive": "", "choice": "", "say": "", "stances": []}
    for event in own:
        if isinstance(event, ev.Decided):
            fields["motive"] = event.motive[:MAX_MOTIVE]
            fields |= {
                act.value: draft.ask.takes_speech and event.choice is act for act in OUT_OF_TURN
            }
            if not draft.ask.takes_speech:
                fields["choice"] = choice_code(event.kind, event.choice)
        elif isinstance(event, ev.Spoke | ev.WolfSpoke):
            fields |= speech_fields(event.speech)
    properties = _schema(draft)["properties"]
    fields["stances"] = fields["stances"][: properties.get("stances", {}).get("maxItems")]
    return quoted({key: fields.get(key, False) for key in properties})
