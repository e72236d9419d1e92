"""Hearing: free text in English or Chinese becomes stances.

Text is cut into `tokens`, the `seats` among them are found, and they are split into `clauses`.
`plans` and `assertion` keep the speaker's own word on what is so, the `grammar` finds cues in it,
and `settling` makes one consistent position of them.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from moonhollow.rules.boards import Board
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import MAX_STANCES, MAX_TEXT, Stance
from moonhollow.rules.views import View
from moonhollow.talk.hearing.assertion import asserted, unquoted
from moonhollow.talk.hearing.clauses import split_clauses
from moonhollow.talk.hearing.grammar import find_cues
from moonhollow.talk.hearing.plans import without_plans
from moonhollow.talk.hearing.seats import find_seats
from moonhollow.talk.hearing.settling import meant_attacks, settle
from moonhollow.talk.hearing.tokens import tokenise

__all__ = ["Hearing", "Mention", "hear", "listen", "mentions"]

_NO_NAMES: Mapping[Seat, str] = MappingProxyType({})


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
    return Hearing(hear(text, speaker, board, names, among_wolves=among_wolves, pack=pack))


def hear(
    text: str,
    speaker: Seat,
    board: Board,
    names: Mapping[Seat, str] = _NO_NAMES,
    *,
    among_wolves: bool = False,
    pack: Collection[Seat] = (),
    view: View | None = None,
) -> tuple[Stance, ...]:
    """What a speech asserts, in order of mention. Text past `MAX_TEXT` is no part of a speech.

    Among wolves, `pack` tells those who are spoken to from those who are spoken of.
    """
    tokens = unquoted(find_seats(tokenise(text[:MAX_TEXT], names), board))
    if among_wolves:
        clauses = list(asserted(split_clauses(tokens, speaker, pack), questions_propose=True))
        cues = find_cues(clauses, speaker, among_wolves=True)
        cues = meant_attacks(cues, {speaker, *pack}, by_name=bool(pack) or len(clauses) == 1)
    else:
        said = split_clauses(without_plans(tokens, speaker), speaker)
        cues = find_cues(asserted(said, questions_propose=False), speaker, among_wolves=False)
    return settle(cues, speaker, board)[:MAX_STANCES]


def mentions(text: str, board: Board, names: Mapping[Seat, str] = _NO_NAMES) -> list[Mention]:
    """Where a speech names seats, by number or by name."""
    tokens = find_seats(tokenise(text[:MAX_TEXT], names), board)
    return [Mention(token.start, token.end, seat) for token in tokens for seat in token.seats]
