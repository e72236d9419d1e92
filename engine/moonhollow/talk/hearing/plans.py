"""Results that are only foreseen, as in a badge plan: 3号金水警徽给3，3号查杀我就撕警徽.

Such a branch has no "if" to mark it. It is known by what follows the result, and by whether the
speaker has said that the check is still to come.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from moonhollow.rules.seats import Seat
from moonhollow.talk.hearing.tokens import Token
from moonhollow.talk.hearing.vocabulary import BREAKS, SENTENCE_ENDS, Kind

_SLANG = {Kind.GOLD, Kind.BLACK}
_AGAINST = {Kind.BLACK, Kind.WOLF}
_RESULTS = _SLANG | {Kind.WOLF, Kind.GOOD}
_PHRASE_ENDS = BREAKS | _RESULTS | {Kind.LATER}
_CONSEQUENCES = {Kind.VOTE, Kind.GIVE, Kind.TEAR, Kind.BADGE, Kind.FOLLOW, Kind.POISON}
_LISTING = {Kind.SEAT, Kind.OTHER, Kind.FILLER, Kind.AND, Kind.OR, Kind.THEN, Kind.CHECK, Kind.IS}
_LIST_ENDS = frozenset(Kind) - _LISTING - BREAKS
_MEANS = ("means", "that means", "which means", "meaning", "说明", "代表", "意味着", "就是", "证明")
_WISHES = ("希望", "但愿")
_REACH = 12
"""How many tokens are read on either side of a word, which keeps reading linear."""


@dataclass(frozen=True, slots=True)
class _Branch:
    """A result with no word of the past, and what is to come of it: `tokens[start:end]`."""

    start: int
    end: int
    result: Kind
    seat: Seat | None
    names_seat: bool
    is_planned: bool
    """Its seat has been named as a check to come."""
    moves_badge: bool
    is_conditional: bool


def without_plans(tokens: list[Token], speaker: Seat) -> list[Token]:
    branches = list(_branches(tokens, speaker))
    is_a_fork = sum(branch.moves_badge for branch in branches) > 1
    outcomes = {(each.seat, each.result in _AGAINST) for each in branches if each.is_planned}
    kept: list[Token] = []
    start, follows_one = 0, False
    for branch in branches:
        is_check = branch.result in _SLANG or branch.moves_badge
        has_opposite = (branch.seat, branch.result not in _AGAINST) in outcomes
        follows_one = (
            branch.is_conditional
            or (branch.moves_badge and is_a_fork)
            or (branch.is_planned and (is_check or has_opposite))
            or (follows_one and is_check and not branch.names_seat)
        )
        if follows_one:
            kept += [*tokens[start : branch.start], Token(Kind.OTHER), Token(Kind.COMMA)]
            start = branch.end
    return kept + tokens[start:]


def _branches(tokens: list[Token], speaker: Seat) -> Iterator[_Branch]:
    planned: set[Seat] = set()
    named: int | None = None
    for index, token in enumerate(tokens):
        if token.kind is Kind.SEAT:
            named = index
        elif token.kind is Kind.CHECK:
            planned.update(_planned_at(tokens, index))
        elif token.kind in _RESULTS and not _is_reported(tokens, index, named):
            lead = _phrase_before(tokens, index)
            is_led = named is not None and index - named <= len(lead)
            seat = tokens[named].seats[0] if named is not None else None
            trailing = None if is_led else _seat_after(tokens, index)
            is_planned = (trailing or seat) in planned
            own, following = _sequel(tokens, index)
            reaches_on = (
                following
                and not _moves_badge(own, speaker)
                and (_moves_badge(following, speaker) or (is_planned and not own))
            )
            sequel = [*own, Token(Kind.COMMA), *following] if reaches_on else own
            end = index + 1 + len(sequel)
            moves_badge = _moves_badge(sequel, speaker)
            has_else = any(word.kind is Kind.IF for word in tokens[end : end + 2])
            tears_at_once = any(word.kind is Kind.TEAR for word in own)
            yield _Branch(
                named if is_led and named is not None else index,
                end,
                token.kind,
                trailing or seat,
                names_seat=is_led or trailing is not None,
                is_planned=is_planned,
                moves_badge=moves_badge,
                is_conditional=tears_at_once
                or _is_tied(sequel)
                or (moves_badge and has_else)
                or _is_foretold(tokens, index, speaker),
            )


def _planned_at(tokens: list[Token], check: int) -> list[Seat]:
    """The seats of "tonight I check 3, then 5" and 警徽流先3后5."""
    before = [token.kind for token in _phrase_before(tokens, check, BREAKS)]
    rest = _phrase_from(tokens, check + 1, SENTENCE_ENDS)
    listed = _phrase_from(rest, 0, _LIST_ENDS)
    stopped_by = rest[len(listed)].kind if len(listed) < len(rest) else Kind.STOP
    if stopped_by not in (Kind.STOP, Kind.LATER) and any(word.kind in BREAKS for word in listed):
        # The last phrase goes on to say something of its seat, so it is no part of the list.
        last_break = max(place for place, word in enumerate(listed) if word.kind in BREAKS)
        if any(word.seats for word in listed[:last_break]):
            listed = listed[:last_break]
    times = [kind for kind in before if kind in (Kind.PAST, Kind.LATER, Kind.WILL)]
    is_at_once_later = stopped_by is Kind.LATER and not any(w.kind in BREAKS for w in listed)
    is_to_come = times[-1] is not Kind.PAST if times else is_at_once_later
    return [seat for word in listed for seat in word.seats] if is_to_come else []


def _is_reported(tokens: list[Token], result: int, named: int | None) -> bool:
    """As in "my gold" and 昨晚验的3号，金水."""
    lead = _phrase_before(tokens, result)
    if named is not None and not any(word.seats for word in lead) and result - named < _REACH:
        lead = [*_phrase_before(tokens, named), *tokens[named:result]]
    kinds = [word.kind for word in lead]
    return Kind.PAST in kinds or kinds[-2:] == [Kind.ME, Kind.OF]


def _seat_after(tokens: list[Token], result: int) -> Seat | None:
    """The seat of 查杀5号 and 金水是5号."""
    words = [word for word in tokens[result + 1 : result + 3] if word.kind is not Kind.IS]
    return words[0].seats[0] if words and words[0].kind is Kind.SEAT else None


def _sequel(tokens: list[Token], result: int) -> tuple[list[Token], list[Token]]:
    """The rest of a result's phrase, and the phrase after its comma."""
    own = _phrase_from(tokens, result + 1, _PHRASE_ENDS)
    end = result + 1 + len(own)
    if end < len(tokens) and tokens[end].kind in _RESULTS:
        # Unpunctuated, the next branch's seat comes last.
        ends_in_subject = len(own) > 1 and own[-1].seats and own[-2].kind is not Kind.GIVE
        return own[:-1] if ends_in_subject else own, []
    goes_on = end < len(tokens) and tokens[end].kind in BREAKS - SENTENCE_ENDS
    return own, _phrase_from(tokens, end + 1, _PHRASE_ENDS) if goes_on else []


def _moves_badge(words: list[Token], speaker: Seat) -> bool:
    """To an heir, or to nobody. Asking for it is another matter."""
    kinds = {word.kind for word in words}
    has_heir = Kind.HE in kinds or any(word.seats not in ((), (speaker,)) for word in words)
    return Kind.TEAR in kinds or (Kind.BADGE in kinds and has_heir and Kind.VOTE not in kinds)


def _is_foretold(tokens: list[Token], result: int, speaker: Seat) -> bool:
    """What a move of the badge will mean, as in "badge to 3 means 3 is good", or what is hoped."""
    before = _phrase_before(tokens, result, SENTENCE_ENDS | _RESULTS)
    if any(w.text in _MEANS and _moves_badge(before[:at], speaker) for at, w in enumerate(before)):
        return True
    is_wished = any(word.text in _WISHES for word in _phrase_before(tokens, result))
    return is_wished and tokens[result].kind in _SLANG


def _is_tied(sequel: list[Token]) -> bool:
    """就 makes a condition of what comes just before it: 3号查杀就出3号."""
    words = [word for word in sequel if word.kind not in (Kind.ME, Kind.WE, Kind.COMMA)]
    words = words[1:] if words and words[0].kind is Kind.BADGE else words
    acts = [word.kind for word in words[1:] if word.kind not in (Kind.FILLER, Kind.WILL)]
    return bool(acts) and words[0].text == "就" and acts[0] in _CONSEQUENCES


def _phrase_before(
    tokens: list[Token], end: int, ends: frozenset[Kind] = _PHRASE_ENDS
) -> list[Token]:
    return _phrase_from(tokens[max(0, end - _REACH) : end][::-1], 0, ends)[::-1]


def _phrase_from(tokens: list[Token], start: int, ends: frozenset[Kind]) -> list[Token]:
    return list(takewhile(lambda token: token.kind not in ends, tokens[start : start + _REACH]))
