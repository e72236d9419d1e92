"""Text becomes words that know whom they refer to. Training reads its lines the same way."""

from collections.abc import Collection, Mapping

from moonhollow.rules.boards import Board
from moonhollow.rules.seats import Seat
from moonhollow.talk.hearing.reference import resolve
from moonhollow.talk.hearing.seats import find_seats
from moonhollow.talk.hearing.spelling import Speller
from moonhollow.talk.hearing.tokens import tokenise
from moonhollow.talk.hearing.words import Word, words_of


def read(
    text: str,
    speaker: Seat,
    board: Board,
    names: Mapping[Seat, str],
    pack: Collection[Seat] | None,
    speller: Speller,
) -> list[Word]:
    tokens = tokenise(text.rstrip(), names, lambda atoms: speller.respell(atoms, names))
    words = words_of(find_seats([t for t in tokens if t.atoms != ("\ufeff",)], board), board)
    resolve(words, speaker, names, pack or ())
    return words
