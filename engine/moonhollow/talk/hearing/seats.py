"""Which numbers are seats: "player 3" and "vote three" are; "day 2" and "3 wolves" are not."""

import re

from moonhollow.rules.boards import Board
from moonhollow.rules.seats import MAX_SEATS
from moonhollow.talk.hearing.tokens import Token
from moonhollow.talk.hearing.vocabulary import BREAKS, TAKES_A_SEAT, Kind

NUMBERS = (Kind.DIGITS, Kind.NUMERAL)

_NOTHING = Token(Kind.STOP)
_BEFORE_A_NUMERAL = TAKES_A_SEAT | BREAKS | {Kind.THINK, Kind.AND, Kind.OR, Kind.IS, Kind.ROLE}
_AFTER_A_NUMERAL = BREAKS | {Kind.IS, Kind.AND, Kind.OR, Kind.OUT, Kind.GOLD, Kind.BLACK, Kind.HE}
_COUNTED = re.compile("(were)?wolves|votes|players|seats|[票狼民]|good (guys|people|players)")
"""Words that make a count of the number before them, and have a meaning of their own too."""


def find_seats(tokens: list[Token], board: Board) -> list[Token]:
    """Each seat becomes one token, with its label. Other numbers stay numbers."""
    found: list[Token] = []
    padded = [_NOTHING, *tokens, _NOTHING]
    for before, token, after in zip(padded, tokens, padded[2:], strict=False):
        if token.kind in NUMBERS and (seats := _seats(before, token, after, board)):
            found[len(found) - (seats[0].start < token.start) :] = seats
        elif token.kind is Kind.SEAT and token.seat not in board.seats:
            found.append(token._replace(kind=Kind.OTHER, seat=None))
        elif not (token.kind is Kind.SUFFIX and found and found[-1].end >= token.end):
            found.append(token)
    return found


def _seats(before: Token, token: Token, after: Token, board: Board) -> list[Token]:
    start = before.start if before.kind is Kind.LABEL else token.start
    end = after.end if after.kind is Kind.SUFFIX else token.end
    is_marked = (start, end) != (token.start, token.end)
    is_a_count = after.kind is Kind.UNIT and not token.text.isascii()  # 老玩家一句话
    if is_a_count or (after.kind is not Kind.SUFFIX and before.kind is Kind.ORDINAL):
        return []
    if not (is_marked or _stands_for_a_seat(before, token, after)):
        return []
    if token.number in board.seats:
        return [Token(Kind.SEAT, token.atoms, start, end, token.number)]
    if _is_run_of_seats(token, board) and not (before.text + after.text).isascii():
        places = enumerate(token.text, token.start)
        return [Token(Kind.SEAT, (digit,), at, at + 1, int(digit)) for at, digit in places]
    return []


def _stands_for_a_seat(before: Token, token: Token, after: Token) -> bool:
    is_plural = after.role and after.text.endswith("s") and not after.text.endswith("ss")
    if after.kind is Kind.UNIT or is_plural or _COUNTED.fullmatch(after.text):
        return False
    if token.kind is Kind.DIGITS:
        return True
    if token.number == 1 or not token.text.isascii():
        # These are everyday words too: "the one who", 一直, 十分.
        return before.kind in _BEFORE_A_NUMERAL and (
            after.kind in _AFTER_A_NUMERAL or after.text in ("吧", "please", "today")
        )
    return before.text not in ("the", "these", "those", "you", "other") and (
        after.kind is not Kind.OTHER or before.kind in TAKES_A_SEAT
    )


def _is_run_of_seats(token: Token, board: Board) -> bool:
    """Chinese players list seats with nothing between them: 狼坑357."""
    digits = token.text
    return (
        token.kind is Kind.DIGITS
        and token.number > MAX_SEATS
        and len(set(digits)) == len(digits)
        and all(int(digit) in board.seats for digit in digits)
    )
