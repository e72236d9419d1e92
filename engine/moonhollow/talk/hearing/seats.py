"""Which numbers are seats: "player 3" and "vote three" are; "day 2" and "3 wolves" are not.

Seats that are listed together then become one token: "3, 5 and 7", 3、5、7.
"""

import re

from moonhollow.rules.boards import Board
from moonhollow.talk.hearing.tokens import Token
from moonhollow.talk.hearing.vocabulary import BREAKS, TAKES_A_SEAT, Kind

_NOTHING = Token(Kind.STOP)
_NUMBERS = (Kind.DIGITS, Kind.NUMERAL)
_BEFORE_A_NUMERAL = TAKES_A_SEAT | BREAKS | {Kind.THINK, Kind.AND, Kind.OR, Kind.IS, Kind.ROLE}
_AFTER_A_NUMERAL = BREAKS | {Kind.IS, Kind.AND, Kind.OR, Kind.OUT, Kind.GOLD, Kind.BLACK, Kind.HE}
_COUNTED = re.compile("(were)?wolves|votes|players|seats|[票狼民]|good (guys|people|players)")
"""Words that make a count of the number before them, and have a meaning of their own too."""


def find_seats(tokens: list[Token], board: Board) -> list[Token]:
    """Each seat becomes one token, with its label. Other numbers become ordinary words."""
    found: list[Token] = []
    padded = [_NOTHING, *tokens, _NOTHING]
    for before, token, after in zip(padded, tokens, padded[2:], strict=False):
        if token.kind in _NUMBERS:
            found += _number(before, token, after, board)
        elif token.kind is Kind.SEAT and token.seats[0] not in board.seats:
            found.append(Token(Kind.OTHER))
        elif token.kind is Kind.UNIT and before.kind is Kind.IS:
            continue  # 是个好人
        elif token.kind in (Kind.ORDINAL, Kind.UNIT):
            found.append(token._replace(kind=Kind.OTHER))
        elif token.kind not in (Kind.LABEL, Kind.SUFFIX):
            found.append(token)
    return found


def _number(before: Token, token: Token, after: Token, board: Board) -> list[Token]:
    start = before.start if before.kind is Kind.LABEL else token.start
    end = after.end if after.kind is Kind.SUFFIX else token.end
    is_marked = (start, end) != (token.start, token.end)
    is_a_count = after.kind is Kind.UNIT and not token.text.isascii()  # 老玩家一句话
    if is_a_count or (after.kind is not Kind.SUFFIX and before.kind is Kind.ORDINAL):
        return [token._replace(kind=Kind.OTHER)]
    if not (is_marked or _stands_for_a_seat(before, token, after)):
        # "Are the three wolves" says what "are wolves" does, but "vote 2 wolves" names nobody.
        return [token._replace(kind=Kind.FILLER if after.kind is Kind.WOLF else Kind.OTHER)]
    if token.number in board.seats:
        return [Token(Kind.SEAT, token.text, start, end, (token.number,))]
    if _is_run_of_seats(token, board) and not (before.text + after.text).isascii():
        return [
            Token(Kind.SEAT, digit, place, place + 1, (int(digit),))
            for place, digit in enumerate(token.text, token.start)
        ]
    return [token._replace(kind=Kind.OTHER)]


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
        and len(set(digits)) == len(digits) > 2
        and all(int(digit) in board.seats for digit in digits)
    )


_JOINTS = (Kind.AND, Kind.OR, Kind.FOLLOW, Kind.COMMA)
_PLURAL_VERBS = ("are", "aren't", "arent", "were", "seem", "look", "sound", "都是")


def join_lists(tokens: list[Token]) -> list[Token]:
    tokens = [_NOTHING, *tokens, _NOTHING]
    joined = []
    index = 1
    while index < len(tokens) - 1:
        token = tokens[index]
        if token.kind is Kind.SEAT:
            places = _list_from(tokens, index)
            seats = dict.fromkeys(tokens[place].seats[0] for place in places)
            token, index = token._replace(seats=tuple(seats)), places[-1]
        joined.append(token)
        index += 1
    return joined


def _list_from(tokens: list[Token], first: int) -> list[int]:
    """The places of the seats in the list that starts at `first`."""
    places = [first]
    index = first + 1
    while index - places[-1] <= 3:
        if tokens[index].kind is Kind.SEAT:
            places.append(index)
        elif tokens[index].kind not in _JOINTS:
            break
        index += 1
    if len(places) > 1 and _starts_a_clause(tokens, places):
        places.pop()
    return places


def _starts_a_clause(tokens: list[Token], places: list[int]) -> bool:
    """Whether the last seat is the subject of what follows: "I trust 3, 5 is a wolf"."""
    after = tokens[places[-1] + 1]
    if after.kind in BREAKS or after.text in _PLURAL_VERBS:
        return False
    joints = [token.kind for token in tokens[places[-2] + 1 : places[-1]]]
    is_object = tokens[places[0] - 1].kind in TAKES_A_SEAT - {Kind.BELIEVE}
    if Kind.COMMA in joints:
        return is_object or len(places) == 2
    return is_object and after.kind is Kind.IS and (not joints or after.text.isascii())
