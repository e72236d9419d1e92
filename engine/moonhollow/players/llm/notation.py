"""How stances, choices and other people's words are written for a model, and the reply's schema."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from moonhollow.rules.asks import OUT_OF_TURN, Ask, AskKind, Choice, seats_in
from moonhollow.rules.seats import MAX_SEATS
from moonhollow.rules.speech import MAX_REMARK

NONE = "none"
MAX_MOTIVE = 300
TEXT: Mapping[str, Any] = {"type": "string"}
STANCES: Mapping[str, Any] = {"type": "array", "items": TEXT}
_YES_OR_NO: Mapping[str, Any] = {"type": "boolean"}
# One past the most, so that a motive that was cut short is shown as such.
_BOUNDED_MOTIVE: Mapping[str, Any] = {**TEXT, "maxLength": MAX_MOTIVE + 1}
_BOUNDED_STANCES: Mapping[str, Any] = {
    **STANCES,
    "items": {**TEXT, "maxLength": len("because badge_if_good 16 none") + 1},
    "maxItems": MAX_SEATS,
}
# Well past the most, so that one that was cut short is always trimmed to whole sentences.
_BOUNDED_REMARK: Mapping[str, Any] = {**TEXT, "maxLength": MAX_REMARK + 100}

# Line breaks that JSON lets through, and the brackets that open a chat template's own tokens.
_UNSAFE = re.compile(r"[<\[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def quoted(value: str | int | Sequence[Any] | Mapping[Any, Any]) -> str:
    """JSON on one line, in which no text can close its quotes or start a line or a message."""
    if isinstance(value, str):
        text = json.dumps(value, ensure_ascii=False)
        return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{quoted(str(k))}: {quoted(v)}" for k, v in value.items()) + "}"
    if isinstance(value, Sequence):
        return "[" + ", ".join(map(quoted, value)) + "]"
    return json.dumps(value)


def choice_code(kind: AskKind, choice: Choice) -> str:
    if seats := seats_in(choice):
        return f"{'poison ' if kind is AskKind.POTION else ''}{'+'.join(map(str, seats))}"
    return NONE if choice is None else str(choice)


def choice_codes(ask: Ask) -> list[str]:
    """Passing comes last, since small models favour whatever comes first."""
    options = sorted(ask.options, key=lambda option: option is None)
    return [choice_code(ask.kind, option) for option in options]


def schema_for(ask: Ask, *, bounded: bool) -> dict[str, Any]:
    """A set speech is never bounded: half of one would be published as if it were whole."""
    motive, stances = (_BOUNDED_MOTIVE, _BOUNDED_STANCES) if bounded else (TEXT, STANCES)
    if not ask.takes_speech:
        return schema_of(motive=motive, choice={**TEXT, "enum": choice_codes(ask)})
    acts = {act.value: _YES_OR_NO for act in OUT_OF_TURN if act in ask.options}
    say = _BOUNDED_REMARK if bounded and ask.kind is AskKind.REMARK else TEXT
    return schema_of(motive=motive, say=say, stances=stances, **acts)


def schema_for_any_ask() -> dict[str, Any]:
    acts = {act.value: _YES_OR_NO for act in OUT_OF_TURN}
    return schema_of(motive=TEXT, choice=TEXT, say=TEXT, stances=STANCES, **acts)


def schema_of(**properties: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
