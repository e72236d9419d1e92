"""Stances as short lines of text, such as `vote 3`: for `moonhollow hear`, models and agents.

Whatever only qualifies the rest of a speech begins with `because`: a citation, a reply, or a
branch of a badge plan. `docs/hearing.md` lists the forms.
"""

import re
from collections.abc import Mapping, Sequence

from moonhollow.rules.boards import Board, role_named
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Ground, Stance, StanceKind, Topic
from moonhollow.text.typed import folded

_HEADS: Mapping[StanceKind, str] = {
    **{kind: kind.value for kind in StanceKind},
    StanceKind.ABSTAIN: "vote none",
    StanceKind.RETRACT_CLAIM: "retract claim",
    StanceKind.RETRACT_VOTE: "retract vote",
    **{
        kind: f"because {kind}"
        for kind in (
            *(StanceKind.BADGE_IF_GOOD, StanceKind.BADGE_IF_WOLF),
            *(StanceKind.ANSWER, StanceKind.AGREE, StanceKind.DISPUTE),
        )
    },
}
_KINDS = {
    spelling.replace("_", " "): kind
    for kind, head in _HEADS.items()
    for spelling in (head, kind.value)
}
_HEAD = re.compile(rf"({'|'.join(sorted(_KINDS, key=len, reverse=True))})\b")
_DAY = re.compile(r"\bday ([0-9]{1,3})\b")
_FILLERS = frozenset({"seat", "all", "none"})
_SAVE = "save"
_LONGEST = 100


def stance_code(stance: Stance) -> str:
    kind = stance.kind
    parts: Sequence[object] = (stance.ground, stance.seat, stance.other, *stance.seats, stance.role)
    if kind is StanceKind.ASK:
        parts = (stance.seat or "all", stance.topic, stance.other)
    elif kind is StanceKind.REQUEST:
        parts = (_SAVE if stance.effect is Effect.HEAL else stance.effect, stance.seat)
    elif kind in (StanceKind.BADGE_IF_GOOD, StanceKind.BADGE_IF_WOLF):
        parts = (stance.seat, stance.other or "none")
    day = stance.day and f"day {stance.day}"
    return " ".join(str(part) for part in (_HEADS[kind], *parts, day) if part)


def stance_from(code: object, board: Board) -> Stance | None:
    """From a code, however it is spaced, or an object with its parts. None unless it fits."""
    if isinstance(code, dict):
        code = _code_from_parts(code)
    text = folded(str(code)).replace("号", " ")
    text = " ".join(re.findall(r"[0-9]+|[^\W0-9_]+", text)) if len(text) <= _LONGEST else ""
    if not (head := _HEAD.match(text)):
        return None
    day = _DAY.search(text)
    words = [word for word in _DAY.sub("", text[head.end() :]).split() if word not in _FILLERS]
    try:
        stance = _stance(
            _KINDS[head[1]], words, int(day[1]) if day else None, "all" in text.split()
        )
    except ValueError:
        return None
    return stance if stance.fits(board) else None


def _code_from_parts(parts: dict[object, object]) -> str:
    if parts.get("kind") == StanceKind.ASK and not parts.get("seat"):
        parts = parts | {"seat": "all"}
    keys = ("kind", "ground", "effect", "seat", "topic", "other", "seats", "role")
    day = f" day {parts['day']}" if parts.get("day") else ""
    return " ".join(str(parts[key]) for key in keys if parts.get(key)) + day


def _stance(kind: StanceKind, words: list[str], day: int | None, is_to_all: bool) -> Stance:
    """Raises `ValueError` for words that are no part of this kind."""
    seats = [int(word) for word in words if word.isdecimal()]
    name = "_".join(word for word in words if not word.isdecimal())
    if kind is StanceKind.AMONG and not name:
        return Stance(kind, seats=tuple(sorted(set(seats))))
    named: list[Seat | None] = [None, *seats] if is_to_all else [*seats]
    seat, other, *more = [*named, None, None]
    if any(more) or 0 in seats:
        raise ValueError(words)
    if kind is StanceKind.ASK:
        return Stance(kind, seat, other=other, topic=Topic(name))
    if kind is StanceKind.REQUEST:
        return Stance(
            kind, seat, other=other, effect=Effect.HEAL if name == _SAVE else Effect(name)
        )
    ground = None
    if kind is StanceKind.BECAUSE:
        ground = max((each for each in Ground if name.startswith(each)), key=len)
        name = name.removeprefix(ground).lstrip("_")
    return Stance(kind, seat, role_named(name) if name else None, other, ground=ground, day=day)
