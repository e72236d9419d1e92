"""What a model is sent when it only words a bot's speech.

It is made of the speech, the character and the public log. No view and no motive comes in, so the
model has no secret that it could let slip.
"""

import re
from collections.abc import Iterator, Sequence

from moonhollow.players.cast import CAST
from moonhollow.players.llm.calls import RequestInputs
from moonhollow.players.llm.notation import TEXT, quoted, schema_of
from moonhollow.players.player import Seating
from moonhollow.providers.chat import Message, Request
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import MAX_REMARK, Speech, Stance
from moonhollow.talk.addressing import main_stances
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Language, Words

LONGEST_QUOTE = 200
"""Of the last speech. A small model that is shown more retells that in place of its draft."""


def voice_request(seating: Seating, public: Sequence[ev.Event], draft: RequestInputs) -> Request:
    """Every seat shares the system message, so that a service can cache it."""
    assert draft.script
    words, public = Words(seating.language), public[: draft.seen]
    points = [_point(stance, seating, words) for stance in main_stances(draft.script)]
    last = last_speech(public)
    said = last and {_called(last.seat, seating, words): last.speech.text[:LONGEST_QUOTE]}
    lines = [
        *([words("model_voice.prompt.before", said=quoted(said))] if said else []),
        words("phrases.gap").join(_character(seating, words)),
        *[words("model_voice.prompt.points", points=quoted(points))] * bool(points),
        words("model_voice.prompt.draft", draft=quoted(draft.script.text)),
    ]
    messages = (
        Message("system", words("model_voice.prompt.task")),
        Message("user", "\n".join(lines)),
    )
    # One past the most, so that a server that enforces it stops a ramble, which is then refused.
    bound = (
        {"maxLength": longest_wording(draft.script, draft.ask.kind) + 1} if draft.bounded else {}
    )
    return Request(messages, schema_of(say={**TEXT, **bound}), draft.max_tokens, "voice")


def last_speech(public: Sequence[ev.Event]) -> ev.Spoke | None:
    """Today's."""
    for event in reversed(public):
        if isinstance(event, ev.DayBroke):
            break
        if isinstance(event, ev.Spoke) and event.speech.text:
            return event
    return None


def longest_wording(script: Speech, kind: AskKind) -> int:
    """In characters. A voice must not make the match much longer to read."""
    spare = 50 if len(script.text.encode()) < 2 * len(script.text) else 20
    most = len(script.text) * 5 // 4 + spare
    return min(most, MAX_REMARK) if kind is AskKind.REMARK else most


def _called(seat: Seat, seating: Seating, words: Words) -> str:
    """As the table talks: by name in English, and by number in Chinese."""
    is_by_name = words.language is Language.EN
    return seating.names[seat] if is_by_name else words("game.seat.number", seat=seat)


def _point(stance: Stance, seating: Seating, words: Words) -> str:
    chip = Narrator(words, {}).stance(stance)
    return re.sub(r"(\d+)号?", lambda seat: _called(int(seat[1]), seating, words), chip)


def _character(seating: Seating, words: Words) -> Iterator[str]:
    yield words(
        "model_voice.prompt.you", seat=seating.seat, name=quoted(seating.names[seating.seat])
    )
    yield words(f"model_voice.manner.{seating.personality}")
    if seating.character in CAST:
        yield words(
            "model_voice.prompt.trade", trade=words(f"cast.about.{seating.character}.trade")
        )
