"""Stances as a model lists them: which last, and which its words could have said.

Stances are public, and a model may list its true card or plan though it kept that quiet.
"""

import re
from collections.abc import Collection, Mapping

from moonhollow.rules.boards import Board
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import MAX_STANCES, PACK_STANCES, REPORTED_EFFECTS, Stance, StanceKind
from moonhollow.talk.addressing import REPLIES
from moonhollow.talk.check_plans import BADGE_BRANCHES
from moonhollow.talk.notation import stance_from
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.typed import folded

OPINIONS = frozenset({StanceKind.TRUST, StanceKind.SUSPECT, StanceKind.READ, StanceKind.VOTE})
"""These change from day to day."""
STORY = frozenset(
    {StanceKind.CLAIM, StanceKind.RETRACT_CLAIM, StanceKind.WILL_CHECK}
    | {*REPORTED_EFFECTS, *BADGE_BRANCHES, *PACK_STANCES}
)
"""These must be kept straight for the whole match."""
OF_THE_MOMENT = frozenset({StanceKind.ASK, StanceKind.BECAUSE, *REPLIES})
"""These belong to an exchange, and are no part of a position."""

_CHECK, _BADGE = r"check|look at|inspect|验|查|警徽", r"badge|sheriff|警"
_TAKING_BACK = r"back|retract|withdraw|lied|bluff|\bnot\b|n't|chang|收回|撤|退|不是|不投|改"
_CUES: Mapping[StanceKind | Effect | None, str] = {
    StanceKind.ASK: r"\?|tell|explain|answer|\bname\b|[吗呢谁哪]|什么|说说|解释|报一下|聊聊",
    StanceKind.ABSTAIN: r"abstain|nobody|no one|skip|not vot|n't vot|弃|不投|不出|压手",
    StanceKind.ELECT: rf"{_BADGE}|elect|vote|票",
    StanceKind.WILL_CHECK: _CHECK,
    StanceKind.RETRACT_CLAIM: _TAKING_BACK,
    StanceKind.RETRACT_VOTE: _TAKING_BACK,
    **dict.fromkeys(BADGE_BRANCHES, _BADGE),
    Effect.CHECK: _CHECK,
    Effect.HEAL: r"save|heal|antidote|救|解药|银水",
    Effect.POISON: r"poison|毒",
    Effect.PROTECT: r"protect|guard|守|保",
    Effect.SHOOT: r"shoot|shot|gun|take|枪|带",
}
"""A speech with none of these words has not made that kind of stance, or that request."""


def listed_stances(codes: object, board: Board, *, among_wolves: bool) -> tuple[Stance, ...]:
    """Those that make sense here, each once."""
    stances = (stance_from(code, board) for code in (codes if isinstance(codes, list) else [codes]))
    fitting = (s for s in stances if s and (among_wolves or s.kind not in PACK_STANCES))
    return tuple(dict.fromkeys(fitting))[:MAX_STANCES]


def may_have_been_said(
    stance: Stance, text: str, named: Collection[Seat], spoken_to: Collection[Seat]
) -> bool:
    """`spoken_to` are those whom a bare "you" may mean."""
    kind, text = stance.kind, folded(text)
    if kind is StanceKind.CLAIM:
        titles = (folded(Words(language)(f"roles.{stance.role}.name")) for language in Language)
        is_a_confession = stance.role is None or stance.role.is_wolf
        return not is_a_confession and any(title in text for title in titles)
    if kind in OPINIONS:  # It may be said of "him".
        return True
    meant = {*named, *(spoken_to if kind in OF_THE_MOMENT else ())}
    seats = filter(None, (stance.seat, stance.other, *stance.seats))
    return meant.issuperset(seats) and bool(re.search(_CUES.get(stance.effect or kind, ""), text))
