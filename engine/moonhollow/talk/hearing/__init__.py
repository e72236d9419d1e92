"""Hearing: free text in English or Chinese becomes stances.

`reading` makes words of the text, and the `network` labels them. With what the `context` knows, the
labels become `cues`, and `settling` makes one consistent position of those.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType

from moonhollow.rules.boards import Board
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import MAX_STANCES, MAX_TEXT, Stance, StanceKind, reports_of
from moonhollow.rules.views import View
from moonhollow.talk.hearing.context import Context
from moonhollow.talk.hearing.cues import Cue, find_cues
from moonhollow.talk.hearing.network import network
from moonhollow.talk.hearing.reading import read
from moonhollow.talk.hearing.replies import answers, echoes
from moonhollow.talk.hearing.seats import find_seats
from moonhollow.talk.hearing.settling import report_behind, settle
from moonhollow.talk.hearing.spelling import Speller
from moonhollow.talk.hearing.tokens import tokenise
from moonhollow.talk.hearing.vocabulary import Kind
from moonhollow.talk.hearing.words import Word
from moonhollow.talk.roles import CHECKS

__all__ = ["Hearing", "Mention", "hear", "listen", "mentions"]

MAX_UNSURE = 3

_NO_NAMES: Mapping[Seat, str] = MappingProxyType({})
_SURE = 0.7
"""A wrong reading is worse than none, which costs only a click on a chip."""
_SURE_IF_HARMLESS = 0.5
"""For a citation that the log bears out, and a victim who is not of the pack."""
_SURE_OF_A_FALSE_CITATION = 0.85
"""A false citation costs its speaker, so one that the log does not bear out must be plainer."""


@dataclass(frozen=True, slots=True)
class Mention:
    """`text[start:end]` names `seat`."""

    start: int
    end: int
    seat: Seat


@dataclass(frozen=True, slots=True)
class Hearing:
    stances: tuple[Stance, ...]
    unsure: tuple[Stance, ...] = ()
    """What may have been meant too. They are offered to the speaker, and never asserted."""


def listen(
    text: str,
    speaker: Seat,
    board: Board,
    names: Mapping[Seat, str] = _NO_NAMES,
    *,
    view: View | None = None,
    among_wolves: bool = False,
    pack: Collection[Seat] = (),
) -> Hearing:
    """What a speech asserts, in order of mention. Text past `MAX_TEXT` is no part of a speech.

    `view` is the match so far, of which only what the listeners know too is used. Among wolves,
    `pack` tells those who are spoken to from those who are spoken of.
    """
    context = Context(speaker, board, names, view, pack if among_wolves else None)
    stances, cues = _heard(text[:MAX_TEXT], context)
    return Hearing(stances, _unsure(cues, stances, context))


def hear(
    text: str,
    speaker: Seat,
    board: Board,
    names: Mapping[Seat, str] = _NO_NAMES,
    *,
    view: View | None = None,
    among_wolves: bool = False,
    pack: Collection[Seat] = (),
) -> tuple[Stance, ...]:
    """The stances that `listen` is sure of."""
    context = Context(speaker, board, names, view, pack if among_wolves else None)
    return _heard(text[:MAX_TEXT], context)[0]


def mentions(text: str, board: Board, names: Mapping[Seat, str] = _NO_NAMES) -> list[Mention]:
    """Where a speech names seats, by number or by name."""
    tokens = find_seats(tokenise(text[:MAX_TEXT], names), board)
    return [Mention(token.start, token.end, token.seat) for token in tokens if token.seat]


def _heard(text: str, context: Context) -> tuple[tuple[Stance, ...], list[Cue]]:
    words = _words(text, context)
    cues = find_cues(words, context)
    if context.owes_a_check and not any(c.stance.kind in CHECKS and c.chance > _SURE for c in cues):
        cues += _checks_of_a_seer(text, context)
    cues = _with_claim_in_doubt(cues, words, context)
    stances = settle([cue for cue in cues if _is_sure(cue, context)], context)
    stances += echoes(stances, words, context)
    stances += answers(stances, words, context)
    return tuple(stances[:MAX_STANCES]), cues


def _words(text: str, context: Context) -> list[Word]:
    return read(text, context.speaker, context.board, context.names, context.pack, _speller())


def _checks_of_a_seer(text: str, context: Context) -> list[Cue]:
    """A known seer's "3 is a wolf" is heard as it would be straight after the claim."""
    claim = (
        f"I am the {context.standing_claim}, "
        if text.isascii()
        else f"我是{context.standing_claim}，"
    )
    words = _words(claim + text[:200], context)
    added = len(_words(claim, context))
    checked = context.claims.checks[context.speaker]
    return [
        cue._replace(place=cue.place - added)
        for cue in find_cues(words, context)
        if cue.stance.kind in CHECKS and cue.stance.seat not in checked
    ]


def _with_claim_in_doubt(cues: list[Cue], words: list[Word], context: Context) -> list[Cue]:
    """A report changes the speaker's claim only if they say "I": it may be a dead seer's."""
    claim = context.standing_claim
    if claim is None or any(c.stance.kind is StanceKind.CLAIM and c.chance > _SURE for c in cues):
        return cues
    personal = {word.sentence for word in words if word.person is Kind.ME}
    return [
        cue._replace(chance=min(cue.chance, _SURE))
        if report_behind(cue.stance) not in (None, *reports_of(claim))
        and cue.word.sentence not in personal
        else cue
        for cue in cues
    ]


def _is_sure(cue: Cue, context: Context) -> bool:
    if cue.stance.kind is StanceKind.BECAUSE and cue.chance <= _SURE_OF_A_FALSE_CITATION:
        return cue.chance > _SURE_IF_HARMLESS and context.bears_out(cue.stance)
    if cue.stance.kind is StanceKind.ATTACK and cue.stance.seat not in (context.pack or ()):
        return cue.chance > _SURE_IF_HARMLESS
    return cue.chance > _SURE


def _unsure(cues: list[Cue], stances: tuple[Stance, ...], context: Context) -> tuple[Stance, ...]:
    """The likeliest of the rest that would add to the speech, and take nothing from it."""
    sure = [cue for cue in cues if _is_sure(cue, context)]
    rest = [cue for cue in cues if cue.stance not in stances and not _is_sure(cue, context)]
    rest.sort(key=lambda cue: -cue.chance)
    heard = set(settle(sure, context)) if rest else set()
    offered: list[Stance] = []
    for cue in rest[: MAX_UNSURE + 1]:
        alike = [each for each in rest if each.stance.kind is cue.stance.kind is StanceKind.AMONG]
        with_it = settle(sorted([*sure, cue, *alike], key=lambda cue: cue.place), context)
        if heard <= set(with_it):
            offered += [stance for stance in with_it if stance not in (*stances, *offered)]
    return tuple(offered[:MAX_UNSURE])


@cache
def _speller() -> Speller:
    words = (name.removeprefix("word:") for name in network().features if name.startswith("word:"))
    return Speller(words)
