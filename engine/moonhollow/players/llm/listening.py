"""Asking a model what a person's draft asserts. It is sent only what the listeners have heard."""

from collections.abc import Mapping

from moonhollow.players.llm.briefing import stance_forms
from moonhollow.players.llm.news import news
from moonhollow.players.llm.notation import quoted
from moonhollow.providers.chat import Message
from moonhollow.rules import events as ev
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import MAX_TEXT
from moonhollow.rules.views import View
from moonhollow.text.catalogue import Words

SPEECHES_BEFORE = 3
"""Enough to tell who "he" and "you" are."""


def hearing_messages(
    view: View, text: str, names: Mapping[Seat, str], words: Words, *, among_wolves: bool
) -> tuple[Message, ...]:
    channel = ev.WolfSpoke if among_wolves else ev.Spoke
    before = [event for event in view.events if isinstance(event, channel)][-SPEECHES_BEFORE:]
    speaker = words("game.seat.number", seat=view.seat)
    if among_wolves:
        speaker = words("narration.speaker.wolf_talk", seat=speaker)
    task = [
        words("prompt.hearing.task"),
        stance_forms(Knowledge.of(view.events).board, words),
        words("prompt.briefing.names", names=quoted(names)),
    ]
    lines = [
        *news(before, words),
        words("prompt.news.said", speaker=speaker, speech=quoted({"say": text[:MAX_TEXT]})),
        words("prompt.hearing.ask"),
    ]
    return Message("system", "\n\n".join(task)), Message("user", "\n".join(lines))
