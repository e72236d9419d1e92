"""Tokens become clauses, each with its subject spelled out and each pronoun resolved."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from moonhollow.rules.seats import Seat
from moonhollow.talk.hearing.seats import join_lists
from moonhollow.talk.hearing.tokens import Token
from moonhollow.talk.hearing.vocabulary import BREAKS, NIGHT_ACTS, PEOPLE, SENTENCE_ENDS, Kind

_IS = Token(Kind.IS)
_HEADINGS = {Kind.WOLF, Kind.PACK, Kind.GOOD, Kind.GOLD, Kind.BLACK, Kind.SILVER, Kind.VOTE}
_LINKS = (Kind.IS, Kind.AS, Kind.REAL)
_ACTS = NIGHT_ACTS | {Kind.GIVE, Kind.CLAIM, Kind.SAY, Kind.THINK}


@dataclass(frozen=True, slots=True)
class Clause:
    """The tokens between two breaks in a speech."""

    tokens: list[Token]
    end: Kind
    """The kind of break that ends it."""
    topic: tuple[Seat, ...]
    """Who was named last before it, other than the speaker."""


def split_clauses(
    tokens: list[Token], speaker: Seat, listeners: Collection[Seat] = ()
) -> Iterator[Clause]:
    """`listeners` are those in a private talk, who are "you" there and never "he"."""
    me = Token(Kind.ME, seats=(speaker,))
    words = join_lists([token for token in tokens if token.kind is not Kind.FILLER])
    topic: tuple[Seat, ...] = ()
    actor = me
    # A speech opens as if with "I'm ...", so that "Villager, no news" is a claim.
    previous = [me, _IS]
    for clause, end in _split(list(_resolved(words, me, listeners))):
        if {token.kind for token in clause} - {Kind.IS} != {Kind.SEAT, Kind.LIKEWISE}:
            # Only a bare "7 too" repeats the last verdict. Elsewhere the word adds nothing.
            clause = [token for token in clause if token.kind is not Kind.LIKEWISE]
        if clause:
            clause = previous = _with_subject(clause, previous, actor)
            if clause[0].kind in (*PEOPLE, Kind.ROLE):
                actor = clause[0] if any(token.kind in _ACTS for token in clause) else me
        yield Clause(clause, end, topic)
        topic = last_named(clause) or topic
        if end in SENTENCE_ENDS:
            actor, previous = me, []


def last_named(tokens: list[Token]) -> tuple[Seat, ...]:
    return next((token.seats for token in reversed(tokens) if token.kind is Kind.SEAT), ())


def _resolved(tokens: list[Token], me: Token, listeners: Collection[Seat]) -> Iterator[Token]:
    """A pronoun is the seat named last, and the speaker's own number is "me"."""
    last = last_word = Token(Kind.STOP)
    named: Token | None = None
    addressed: Token | None = None
    for token in tokens:
        if token.kind is Kind.ME or token.seats == me.seats:
            token = me
        elif token.kind is Kind.SEAT:
            others = tuple(seat for seat in token.seats if seat not in me.seats)
            addressed = token = token._replace(seats=others)
            if absent := tuple(seat for seat in others if seat not in listeners):
                named = token._replace(seats=absent)
        elif token.kind is Kind.HE:
            token = named or token
        elif token.kind is Kind.YOU:
            token = addressed or token
        elif token.kind is Kind.WHO:
            token = last_word if last_word.kind is Kind.SEAT else Token(Kind.WHY)
        elif token.kind is Kind.COLON and last.kind in _HEADINGS:
            token = _IS
        elif token.kind in SENTENCE_ENDS:
            addressed = None
        # Unknown words count as one, and so does "has been".
        if not (token.kind is last.kind and token.kind in (Kind.OTHER, Kind.IS, Kind.PAST)):
            yield token
        last = token
        if token.kind is not Kind.COMMA:
            last_word = token


def _split(tokens: list[Token]) -> Iterator[tuple[list[Token], Kind]]:
    clause: list[Token] = []
    for token in tokens:
        if token.kind is Kind.PAST and _ends_before_a_deed(clause):
            yield clause[:-1] if clause[-1].kind is Kind.AND else clause, Kind.COMMA
            clause = []
        if token.kind in BREAKS:
            yield clause, token.kind
            clause = []
        elif clause or token.kind not in (Kind.AND, Kind.THEN):
            clause.append(token)
    yield clause, Kind.STOP


def _ends_before_a_deed(clause: list[Token]) -> bool:
    """As in "I saved 3 and | poisoned 5" and "im witch | saved 3"."""
    if len(clause) < 3:
        return False
    is_claim = (clause[0].kind, clause[1].kind, clause[-1].kind) == (Kind.ME, Kind.IS, Kind.ROLE)
    return is_claim or clause[-1].kind is Kind.AND


def _with_subject(clause: list[Token], previous: list[Token], actor: Token) -> list[Token]:
    """Supplies a subject that the sentence has already given. `actor` was the last to act in it."""
    *before, last = clause
    if previous and last.kind is Kind.ROLE and all(word.kind in _LINKS for word in before):
        if previous[-1].kind in PEOPLE:
            return [previous[-1], _IS, last]  # "Player 3, the seer, ..."
        # "I'm good, a villager" describes the speaker, but "I'm hurt, witch" calls on another.
        is_plain = last.role is not None and not last.role.has_power
        describes = is_plain or any(word.kind is Kind.IS for word in before)
        if describes and [word.kind for word in previous[:2]] == [Kind.ME, Kind.IS]:
            return [previous[0], _IS, last]
    # "Checked 3" and 4号跳预言家，给5号金水 have a doer, whereas a bare "check 3" is an order.
    is_past = bool(before) and clause[0].kind is Kind.PAST
    verb = clause[1 if is_past else 0].kind
    if verb in _ACTS and (is_past or verb is Kind.GIVE or actor.kind is not Kind.ME):
        return [actor, *clause]
    return clause
