"""Who "you", "he" and "they" are, as far as the speech itself tells."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from moonhollow.rules.seats import Seat
from moonhollow.talk.hearing.vocabulary import BREAKS, SENTENCE_ENDS, TAKES_A_SEAT, Kind
from moonhollow.talk.hearing.words import Referent, Word
from moonhollow.talk.pronouns import Pronoun, pronoun_of

_GENDERS = dict.fromkeys(["he", "him", "his", "hes", "hed", "hell", "himself"], Pronoun.HE)
_GENDERS |= dict.fromkeys(["she", "her", "shes", "shed", "herself", "她"], Pronoun.SHE)
_NAMING = (Kind.SEAT, Kind.ROLE, Kind.SHERIFF)
JOINTS = frozenset({Kind.AND, Kind.OR, Kind.COMMA, Kind.FOLLOW})
_OPENERS = BREAKS | {Kind.FILLER, Kind.AND, Kind.THEN, Kind.PLEASE, Kind.ASK, Kind.NOT}
_AFTER_A_CALL = frozenset({Kind.COMMA, Kind.COLON, Kind.QUESTION, Kind.PLEASE, Kind.WHO})
_REPORTING = frozenset({Kind.SAY, Kind.THINK, Kind.CHECK, Kind.GIVE})
_RECENT = 6


def gender_of(word: Word) -> Pronoun | None:
    return _GENDERS.get(word.spelling)


def fitting(word: Word, seats: Sequence[Seat], names: Mapping[Seat, str]) -> list[Seat]:
    """Those whom a pronoun could mean. "She" is said only of someone known to be one, if any is."""
    if not (gender := gender_of(word)):
        return list(seats)
    known = {seat: pronoun_of(names.get(seat, "")) for seat in seats}
    if gender is Pronoun.SHE and gender in known.values():
        return [seat for seat in seats if known[seat] is gender]
    return [seat for seat in seats if known[seat] in (gender, None)]


def resolve(
    words: list[Word], speaker: Seat, names: Mapping[Seat, str], listeners: Collection[Seat]
) -> None:
    """`listeners` are those in a private talk, who are "you" there and never "he"."""
    _mark_addressees(words, speaker)
    recent: list[Seat] = []
    group: tuple[Referent, ...] = ()
    for _, each in groupby(enumerate(words), key=lambda pair: pair[1].clause):
        here: list[Seat] = []
        for index, word in each:
            if word.person is Kind.ME:
                word.refers = (speaker,)
            elif word.person is Kind.YOU:
                word.refers = word.addressee or word.refers
            elif word.person is Kind.THEY and len(group) > 1:
                word.refers = group
            elif word.person in (Kind.HE, Kind.THEY):
                known = _antecedents(words, index, here, recent)
                word.refers = tuple(fitting(word, known, names)[:1]) or (Kind.HE,)
                here += [seat for seat in word.refers if isinstance(seat, int)]
            elif word.person is Kind.SEAT and isinstance(seat := word.refers[0], int):
                if seat != speaker and seat not in listeners and not _is_called(words, index):
                    here.append(seat)
                group = (*group, seat) if _continues_list(words, index) else (seat,)
            word.topic = tuple(here[:1] or recent[:1])
        recent = list(dict.fromkeys([*here, *recent]))[:_RECENT]


def _antecedents(words: list[Word], index: int, here: list[Seat], recent: list[Seat]) -> list[Seat]:
    """The likeliest first: the subject of a clause, unless it is the doer in "3 voted for him"."""
    if not here:
        return recent
    between: list[Word] = []
    for word in reversed(words[max(index - 4, 0) : index]):
        if word.person in (Kind.SEAT, Kind.HE):
            is_object = bool(between) and not TAKES_A_SEAT.isdisjoint(between[0].kinds)
            if is_object and len(between) < 3 and all(not each.person for each in between):
                return [seat for seat in (*recent, *here) if (seat,) != word.refers] or here
            break
        between.append(word)
    # Dictation has no clauses, so there the seat named last is the better guess.
    return [*here[::-1], *recent]


def _continues_list(words: list[Word], index: int) -> bool:
    for word in reversed(words[max(index - 3, 0) : index]):
        if word.person is Kind.SEAT:
            return True
        if word.kinds[0] not in JOINTS:
            break
    return False


def _is_called(words: list[Word], index: int) -> bool:
    """As in "Mei, if he's good", where Mei is not he. In "5, he's a wolf" she is."""
    word = words[index]
    is_taken_up = any(each.person is Kind.HE for each in words[index + 1 : index + 3])
    return word.addressee == word.refers and not is_taken_up


def _mark_addressees(words: list[Word], speaker: Seat) -> None:
    """A call holds for up to two more sentences. One at the end of a sentence covers it."""
    addressee: tuple[Referent, ...] = ()
    since = 0
    for index, word in enumerate(words):
        if word.sentence > since + 2:
            addressee = ()
        if word.person in _NAMING and word.refers != (speaker,) and not _is_wolf(word):
            before = words[index - 1] if index else None
            after = words[index + 1] if index + 1 < len(words) else None
            if _closes_with_call(words, index, before, after):
                addressee, since = word.refers, word.sentence
                for earlier in words[max(index - 30, 0) : index]:
                    if earlier.sentence == word.sentence:
                        earlier.addressee = addressee
            elif after and _opens_with_call(words, index, before, after):
                addressee, since = word.refers, word.sentence
        word.addressee = addressee


def _is_wolf(word: Word) -> bool:
    return bool(word.role and word.role.is_wolf)


def _opens_with_call(words: list[Word], index: int, before: Word | None, after: Word) -> bool:
    """As in "Bram, why", "sorry Mei, but", 请问3号 and 3号你."""
    if before and Kind.ASK in before.kinds and Kind.WHY not in after.kinds:
        return True
    if after.person is Kind.YOU or (Kind.WHY in after.kinds and after.spelling.isascii()):
        is_object = before and not (TAKES_A_SEAT | _REPORTING).isdisjoint(before.kinds)
        return not is_object and (words[index].person is Kind.SEAT or _opens_clause(words, index))
    is_listed = _continues_list(words, index) or (
        index + 2 < len(words) and words[index + 2].person is Kind.SEAT
    )
    is_a_call = after.kinds[0] in _AFTER_A_CALL and not is_listed
    return is_a_call and _opens_clause(words, index)


def _opens_clause(words: list[Word], index: int) -> bool:
    clause = words[index].clause
    lead = [word for word in words[max(index - 4, 0) : index] if word.clause == clause]
    return all(word.kinds[0] in _OPENERS for word in lead)


def _closes_with_call(
    words: list[Word], index: int, before: Word | None, after: Word | None
) -> bool:
    """As in "who did you check, Bram?"."""
    is_last = after is None or after.kinds[0] in SENTENCE_ENDS
    if not (before and is_last and before.kinds[0] is Kind.COMMA) or _continues_list(words, index):
        return False
    said = [word for word in words[max(index - 30, 0) : index] if word.sentence == before.sentence]
    return any(word.person is Kind.YOU for word in said) and not before.addressee
