"""The network's labels become cues: stances with their seats and roles, each with its chance."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from moonhollow.rules.boards import Role
from moonhollow.rules.night import PACK
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Ground, Stance, StanceKind, Topic
from moonhollow.talk.hearing.context import Context
from moonhollow.talk.hearing.labels import Label
from moonhollow.talk.hearing.network import REACH, Floats, network
from moonhollow.talk.hearing.pointing import Pointing
from moonhollow.talk.hearing.reference import JOINTS
from moonhollow.talk.hearing.vocabulary import Kind
from moonhollow.talk.hearing.words import PRONOUNS, Card, Word, features_of, meanings_of
from moonhollow.talk.roles import cards_of, is_seer

PLAUSIBLE = 0.2
"""A label with less chance than this is not worth offering."""

_MOST_CUES = 128
_RIVALS = (
    (StanceKind.VOTE, StanceKind.ELECT, StanceKind.REQUEST, StanceKind.WILL_CHECK),
    (StanceKind.REQUEST, StanceKind.SAVED, StanceKind.POISONED, StanceKind.PROTECTED),
    (StanceKind.AMONG, StanceKind.SUSPECT, StanceKind.TRUST),
    (StanceKind.ASK,),
)
"""One word seldom has two labels of a group, so one that is well behind is left in doubt."""
_CLEAR_LEAD = 0.2
_DATED = (Ground.VOTED, Ground.ABSTAINED, Ground.BROKE_WORD, Ground.BACKED, Ground.ACCUSED)
_DAY = re.compile(r"(?:\bday |\bd |第 )([1-4])\b|(first day)|(yesterday|昨 [天日]|上 (?:1 )?轮)")
_DUEL = re.compile("duel|决斗|戳")
_NO_OPINION = re.compile("lovers|情侣|白痴|小丑")
"""To call a seat one of these, where it is no card, says nothing of its side."""


class Cue(NamedTuple):
    stance: Stance
    """One seat of an `AMONG` is given as its `seat`."""
    chance: float
    word: Word
    place: int


def find_cues(words: Sequence[Word], context: Context) -> list[Cue]:
    """In order of mention."""
    if not words:
        return []
    # On a busy machine, threads that share such small matrices take ten times as long.
    with _thread_pools().limit(limits=1, user_api="blas"):
        return sorted(_Finder(words, context).cues(), key=lambda cue: cue.place)


class _Finder:
    def __init__(self, words: Sequence[Word], context: Context) -> None:
        self._words, self._context, self._pointing = words, context, Pointing(words, context)
        features = features_of(words, context.speaker, context.pack)
        self._states = network().read(features, meanings_of(words))
        self._people = [index for index, word in enumerate(words) if word.person]
        self._roles = [index for index in self._people if words[index].role]

    def cues(self) -> Iterator[Cue]:
        chances, labels = self._chances(), network().labels
        best: dict[object, tuple[float, int, int]] = {}
        for index, column in np.argwhere(chances > PLAUSIBLE).tolist():
            word, found = self._words[index], (float(chances[index, column]), index, column)
            key = column, word.refers, word.sentence
            best[key] = max(best.get(key, found), found)
        for chance, index, column in sorted(best.values(), reverse=True)[:_MOST_CUES]:
            for stance in self._stances(index, column, labels[column]) if column in labels else ():
                if stance.kind is StanceKind.AMONG or stance.fits(self._context.board):
                    yield Cue(stance, chance, self._words[index], index)

    def _chances(self) -> Floats:
        chances = network().chances(self._states)
        chances[self._in_nonsense()] = 0
        # What is plausible of one seat in a list is as likely as it is of the next.
        seats = [at for at in self._people if isinstance(self._words[at].refers[0], int)]
        listed = [(a, b) for a, b in pairwise(seats) if self._are_listed(a, b)]
        for pair in map(list, [*listed, *listed[::-1]]):
            both = chances[pair]
            chances[pair] = np.where(both.min(axis=0) > PLAUSIBLE, both.max(axis=0), both)
        for columns in _rival_columns():
            rivals = chances[:, columns]
            is_beaten = rivals < rivals.max(axis=1, keepdims=True) - _CLEAR_LEAD
            chances[:, columns] = np.where(is_beaten, rivals / 2, rivals)
        return chances

    def _in_nonsense(self) -> list[int]:
        places = []
        for _, each in groupby(enumerate(self._words), key=lambda pair: pair[1].sentence):
            sentence = dict(each)
            if _is_nonsense(sentence.values()):
                places += [*sentence]
        return places

    def _are_listed(self, first: int, second: int) -> bool:
        one, *between, other = self._words[first : second + 1]
        is_joined = len(between) < 3 and all(word.kinds[0] in JOINTS for word in between)
        return is_joined and not any(word.person in PRONOUNS for word in (one, other))

    def _stances(self, index: int, column: int, label: Label) -> Iterator[Stance]:
        stance, word = label.stance, self._words[index]
        if stance.kind is StanceKind.CLAIM:
            if role := self._role_with(label.card) if label.card else self._in_play(word.role):
                yield replace(stance, role=role)
            return
        if not stance.kind.parts[0]:
            yield stance
            return
        seats: Sequence[Seat | None] = (
            [None] if label.to_all else self._pointing.seats(index, stance)
        )
        if not seats and stance.topic not in (None, Topic.WHY):
            seats = [None]  # Whoever it was meant for will hear it.
        if label.has_other:
            # What follows a question is seldom what it was about.
            people = [at for at in self._people if self._words[at].sentence <= word.sentence]
            people = people if stance.topic else self._people
            found = network().point(self._states, index, column, people, to_role=False)
            others = [] if found is None else self._pointing.seats(found, stance)
            stance = replace(stance, other=others[0] if others else None)
        if stance.ground is Ground.VOTED and self._context.has_only_elected:
            stance = replace(stance, ground=Ground.ELECTED)
        if stance.effect and self._is_of_a_duel(stance.effect, word):
            stance = replace(stance, effect=Effect.DUEL)
        if stance.ground in _DATED:
            stance = replace(stance, day=self._day_of(index))
        for seat in seats:
            if stance.kind in (StanceKind.TRUST, StanceKind.SUSPECT) and seat:
                yield from self._opinion(replace(stance, seat=seat), index)
            else:
                yield self._completed(replace(stance, seat=seat), index, column, label)

    def _is_of_a_duel(self, heard_as: Effect, word: Word) -> bool:
        board = self._context.board
        if not board.roles_that_can(Effect.DUEL):
            return False
        roles = (each.role for each in self._words if each.sentence == word.sentence)
        is_for_knight = any(role and role.can(Effect.DUEL) for role in roles)
        is_shot = heard_as is Effect.SHOOT and (is_for_knight or not board.roles_that_can(heard_as))
        return is_shot or bool(_DUEL.search(self._clause_text(word.clause)))

    def _clause_text(self, clause: int) -> str:
        return "".join(word.spelling for word in self._words if word.clause == clause)

    def _opinion(self, stance: Stance, index: int) -> Iterator[Stance]:
        claims, seat, clause = self._context.claims, stance.seat or 0, self._words[index].clause
        after = (word.role for word in self._words[index + 1 : index + 6] if word.clause == clause)
        role = next(filter(None, after), None)
        if not role and _NO_OPINION.search(self._clause_text(clause)):
            return
        if role and not role.is_good and role is not PACK:
            # To be the wolf king is more than to be a wolf, and not to be clears nobody.
            if stance.kind is StanceKind.SUSPECT:
                is_in_play = role in self._context.board.roles
                yield Stance(StanceKind.READ, seat, role) if is_in_play else stance
        elif stance.kind is StanceKind.TRUST and seat in claims.seers and claims.rivals(seat):
            yield Stance(StanceKind.READ, seat, claims.standing[seat])  # It takes a side.
        else:
            yield stance

    def _completed(self, stance: Stance, index: int, column: int, label: Label) -> Stance:
        if stance.other == stance.seat and stance.kind in (StanceKind.BECAUSE, StanceKind.ASK):
            stance = replace(stance, other=None)
        if not label.has_role:
            return stance
        found = network().point(self._states, index, column, self._roles, to_role=True)
        role = self._unnamed_role(stance) if found is None else self._words[found].role
        if stance.kind is StanceKind.READ and role and Card.of(role) in (Card.WOLF, Card.PLAIN):
            return Stance(StanceKind.SUSPECT if role.is_wolf else StanceKind.TRUST, stance.seat)
        return replace(stance, role=role)

    def _unnamed_role(self, stance: Stance) -> Role | None:
        """To side with someone, or to fake, is said of the seer unless they claim another power."""
        if stance.kind is StanceKind.BECAUSE:
            return None
        claimed = self._context.claims.standing.get(stance.seat or 0)
        if stance.kind is StanceKind.READ and claimed and claimed.has_power:
            return claimed
        return next(iter(cards_of(self._context.board).seers), None)

    def _role_with(self, card: Card) -> Role | None:
        roles = self._context.board.roles_where(lambda role: Card.of(role) is card)
        roles = tuple(filter(is_seer, roles)) or roles
        return PACK if PACK in roles else roles[0] if len(roles) == 1 else None

    def _in_play(self, role: Role | None) -> Role | None:
        """A kind of wolf that is not in play is still a wolf."""
        is_absent_wolf = role and role.is_wolf and role not in self._context.board.roles
        return self._role_with(Card.WOLF) if is_absent_wolf else role

    def _day_of(self, index: int) -> int | None:
        near, clause = self._words[max(index - REACH, 0) : index + REACH], self._words[index].clause
        said = " ".join(each.spelling for each in near if each.clause == clause)
        if not (day := _DAY.search(said)):
            return None
        return int(day[1] or 1) if not day[3] else max(self._context.claims.day - 1, 0) or None


def _is_nonsense(words: Collection[Word]) -> bool:
    """Whether they name nobody, and hardly one of them is known."""
    spelled = [word for word in words if word.spelling.isalnum()]
    known = sum(map(_is_known, spelled))
    return 2 * known <= len(spelled) > 0 and not any(word.person for word in words)


def _is_known(word: Word) -> bool:
    return word.kinds[0] is not Kind.OTHER or f"word:{word.spelling}" in network().features


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


@cache
def _rival_columns() -> list[list[int]]:
    labels = network().labels.items()
    return [[column for column, each in labels if each.stance.kind in kinds] for kinds in _RIVALS]
