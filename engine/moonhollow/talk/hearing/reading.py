"""Text becomes words that know whom they refer to. Training reads its lines the same way."""

from collections.abc import Collection, Mapping

from moonhollow.rules.boards import Board
from moonhollow.rules.seats import Seat
from moonhollow.talk.hearing.reference import resolve
from moonhollow.talk.hearing.seats import find_seats
from moonhollow.talk.hearing.spelling import Speller
from moonhollow.talk.hearing.tokens import Token, tokenise
from moonhollow.talk.hearing.vocabulary import Kind
from moonhollow.talk.hearing.words import Card, Word, words_of

_PUT = (("put",), ("send",), ("sent",))


def read(
    text: str,
    speaker: Seat,
    board: Board,
    names: Mapping[Seat, str],
    pack: Collection[Seat] | None,
    speller: Speller,
) -> list[Word]:
    tokens = tokenise(text.rstrip(), names, lambda atoms: speller.respell(atoms, names))
    tokens = [_at_this_table(token, board) for token in tokens if token.atoms != ("\ufeff",)]
    words = words_of(find_seats(_with_sleep_as_a_verb(tokens), board), board)
    resolve(words, speaker, names, pack or ())
    return words


def _at_this_table(token: Token, board: Board) -> Token:
    """Where there is no such card, "idiot" and "clown" are everyday words."""
    role = token.role
    is_everyday = role and role not in board.roles and Card.of(role) is Card.POWER
    return token._replace(kind=Kind.OTHER, role=None) if is_everyday else token


def _with_sleep_as_a_verb(tokens: list[Token]) -> list[Token]:
    """The network knows "protect 5", but not a verb that is split, as "put 5 to sleep" is."""
    read: list[Token] = []
    for token in tokens:
        is_tail = token.atoms == ("to", "sleep")
        heads = [i for i in range(len(read))[-4:] if read[i].atoms[-1:] in _PUT] if is_tail else []
        if not heads:
            read.append(token)
            continue
        head = heads[-1]
        is_past = head > 0 and read[head - 1].atoms == ("i",)
        verb = read[head]._replace(atoms=("protected" if is_past else "protect",))
        kinds = [Kind.PAST] * is_past + [Kind.PROTECT]
        read[head : head + 1] = [verb._replace(kind=kind) for kind in kinds]
    return read
