"""Puts a seat to what the speech leaves open: "our seer", "you", a first "he", a bare "why?"."""

from bisect import bisect_left
from collections.abc import Sequence

from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind, is_charge
from moonhollow.talk.addressing import REACTIONS
from moonhollow.talk.hearing.context import Context
from moonhollow.talk.hearing.network import REACH
from moonhollow.talk.hearing.reference import fitting
from moonhollow.talk.hearing.vocabulary import Kind
from moonhollow.talk.hearing.words import Referent, Word

_OF_WORDS = frozenset(
    {Kind.BELIEVE, Kind.SAY, Kind.FAKE, Kind.LYING, Kind.RIGHT, Kind.WRONG, Kind.SIDE, Kind.FOLLOW}
)
"""Said of someone, these mean the one who spoke: "I believe him", "she's lying"."""
_ECHOES = frozenset({"too", "also", "same", "yeah", "yes", "yep", "agreed", "也", "同", "确"})
_OTHER_ONE = frozenset({"other", "second", "另", "那"})
_DEEDS = (StanceKind.VOTE, StanceKind.ATTACK, StanceKind.REQUEST, StanceKind.WILL_CHECK)


class Pointing:
    def __init__(self, words: Sequence[Word], context: Context) -> None:
        self._words, self._context = words, context

    def seats(self, index: int, said: Stance) -> list[Seat]:
        """Those of whom something is said at this word, which may name nobody."""
        refers = self._words[index].refers or self._implied(self._words[index], said)
        return [seat for who in refers if (seat := self._seat(who, index, said))]

    def _implied(self, word: Word, said: Stance) -> tuple[Referent, ...]:
        if said.kind is StanceKind.POSE:
            return word.addressee or (self._context.speaker,)
        if said.kind is StanceKind.ASK:
            return word.addressee or word.topic or (Kind.YOU,)
        if said.kind in REACTIONS:
            return word.addressee or (Kind.YOU,)
        return word.topic or (Kind.HE,)

    def _seat(self, who: Referent, index: int, said: Stance) -> Seat | None:
        context = self._context
        if isinstance(who, int):
            return who
        if isinstance(who, Role):
            lead = self._words[max(index - 3, 0) : index + 1]
            is_doubted = any(Kind.FAKE in w.kinds or w.spelling in _OTHER_ONE for w in lead)
            return context.holder(who, is_doubted=is_doubted)
        if who is Kind.YOU:
            return context.partner
        return self._third_person(index, said) if who is Kind.HE else context.titled(who)

    def _third_person(self, index: int, said: Stance) -> Seat | None:
        """The latest speaker or seat spoken of that the pronoun fits."""
        context, word = self._context, self._words[index]
        unfit = {context.speaker, *word.addressee, *(context.pack or ())}
        # Whoever has just asked the speaker something is "you".
        unfit |= set(context.exchange.questioned.get(context.speaker, ())[-1:])
        unfit |= context.claims.dead if said.kind in _DEEDS else set()
        if said.kind is StanceKind.BECAUSE and word.person:
            # "He backed Kasim" is not said of Kasim.
            unfit |= {who for w in self._clause(word) if w.person is Kind.SEAT for who in w.refers}
        for spoke, about in zip(context.recent, context.spoken_of, strict=True):
            is_speaker = self._means_speaker(word, said, spoke.speech.stances)
            seats = [spoke.seat, *about] if is_speaker else [*about, spoke.seat]
            if fit := fitting(word, [seat for seat in seats if seat not in unfit], context.names):
                return fit[0]
        return None

    def _means_speaker(self, word: Word, said: Stance, before: Sequence[Stance]) -> bool:
        """Whether "he" is the one who made a speech, and not whom it was about."""
        if said.kind in REACTIONS:
            return True
        near = self._near(word)
        if any(each.refers in ((Kind.YOU,), (Kind.LAST,)) for each in near):
            return False
        kinds = {kind for each in self._clause(word) for kind in each.kinds}
        has_claimed = any(stance.kind is StanceKind.CLAIM for stance in before)
        is_echo = any(each.spelling in _ECHOES or Kind.AGREE in each.kinds for each in near)
        if said.kind in _DEEDS:
            is_disbelieved = any({Kind.FAKE, Kind.LYING} & {*each.kinds} for each in near)
            is_hostile = any(map(is_charge, before))
            return has_claimed and (is_disbelieved or not is_hostile) and not is_echo
        if has_claimed:
            return said.kind is StanceKind.READ or not is_echo or bool(kinds & _OF_WORDS)
        is_of_words = bool(kinds & _OF_WORDS) or any(w.spelling == "信" for w in self._clause(word))
        return is_of_words and not is_echo and said.kind is not StanceKind.READ

    def _clause(self, word: Word) -> list[Word]:
        return [each for each in self._near(word) if each.clause == word.clause]

    def _near(self, word: Word) -> Sequence[Word]:
        place = bisect_left(self._words, word.start, key=lambda each: each.start)
        return self._words[max(place - REACH, 0) : place + REACH]
