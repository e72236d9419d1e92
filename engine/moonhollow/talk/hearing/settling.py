"""Cues become one consistent position: a role, reports, a view of each seat, calls and replies."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from moonhollow.rules.boards import Role
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.speech import (
    PACK_STANCES,
    REPORTED_EFFECTS,
    Stance,
    StanceKind,
    Topic,
    is_charge,
)
from moonhollow.talk.addressing import REACTIONS
from moonhollow.talk.check_plans import BADGE_BRANCHES
from moonhollow.talk.hearing.context import Context
from moonhollow.talk.hearing.cues import Cue
from moonhollow.talk.roles import CHECKS, reporters_on

_OPINIONS = (StanceKind.TRUST, StanceKind.SUSPECT, StanceKind.READ)
_BY_NIGHT = frozenset({*PACK_STANCES, *REACTIONS, StanceKind.VOTE, StanceKind.READ})
_OF_ONESELF = frozenset(
    {StanceKind.SAVED, StanceKind.PROTECTED, StanceKind.ELECT, StanceKind.REQUEST}
    | {StanceKind.BECAUSE, *PACK_STANCES}
)
_PLANS = (StanceKind.WILL_CHECK, *BADGE_BRANCHES)
_CALLS = (
    (StanceKind.VOTE, StanceKind.ABSTAIN),
    (StanceKind.ATTACK,),
    (StanceKind.ELECT,),
)
"""In each group, a later call replaces an earlier one."""
_DOUBT = 0.2
"""A later word replaces an earlier one unless its chance is lower by this much."""


def settle(found: Iterable[Cue], context: Context) -> list[Stance]:
    """In order of mention."""
    cues = [cue for cue in found if _can_be_said(cue.stance, context)]
    cues = _one_story(_in_an_election(list(_with_groups(cues)), context), context)
    for kinds in _CALLS:
        cues = _last_call(cues, kinds)
    cues = _fullest_citations(_one_question(_one_view(cues)))
    return list(dict.fromkeys(cue.stance for cue in sorted(cues, key=lambda cue: cue.place)))


def report_behind(stance: Stance) -> StanceKind | None:
    """The kind of report that only someone who could say this could make."""
    kind = StanceKind.CHECKED_GOOD if stance.kind in _PLANS else stance.kind
    return kind if kind in REPORTED_EFFECTS else None


def _can_be_said(stance: Stance, context: Context) -> bool:
    if stance.seat == context.speaker and stance.kind not in _OF_ONESELF:
        return False
    if context.pack is None:
        return stance.kind not in PACK_STANCES
    return stance.kind in _BY_NIGHT or (stance.topic is Topic.WHY and stance.seat in context.pack)


def _with_groups(cues: list[Cue]) -> Iterator[Cue]:
    """The seats that "a wolf is among" come one by one, in one sentence or two running."""
    yield from (cue for cue in cues if cue.stance.kind is not StanceKind.AMONG)
    groups: list[list[Cue]] = []
    members = (cue for cue in cues if cue.stance.kind is StanceKind.AMONG)
    for _, sentence in groupby(members, key=lambda cue: cue.word.sentence):
        if groups and len(groups[-1]) == 1:
            groups[-1] += sentence
        else:
            groups.append(list(sentence))
    for group in groups:
        seats = tuple(sorted({cue.stance.seat or 0 for cue in group}))
        if len(seats) > 1:
            yield group[0]._replace(stance=Stance(StanceKind.AMONG, seats=seats))


def _in_an_election(cues: list[Cue], context: Context) -> list[Cue]:
    """There, a vote for a candidate whom the speech does not attack is a vote for the badge."""
    if not any(cue.stance.kind is StanceKind.VOTE for cue in cues):
        return cues
    attacked = {c.stance.seat for c in cues if is_charge(c.stance) and not _is_vote(c)}
    attacked |= set(context.claims.checks.get(context.speaker, ()))
    electable = set(context.known.candidates) - attacked
    return [
        cue._replace(stance=Stance(StanceKind.ELECT, cue.stance.seat))
        if _is_vote(cue) and cue.stance.seat in electable
        else cue
        for cue in cues
    ]


def _is_vote(cue: Cue) -> bool:
    return cue.stance.kind is StanceKind.VOTE


def _one_story(cues: list[Cue], context: Context) -> list[Cue]:
    """One claim, and only the reports and plans that its role could make. They imply it."""
    claims = [cue for cue in cues if cue.stance.kind is StanceKind.CLAIM]
    if not any(cue.stance.kind is StanceKind.RETRACT_CLAIM for cue in cues):
        # "I'm a villager, in fact the witch" is said either way round.
        claims = [cue for cue in claims if cue.stance.role and cue.stance.role.has_power] or claims
    kept = [_latest(claims)] if claims else []
    role = kept[0].stance.role if kept else None
    kept = [next(cue for cue in claims if cue.stance.role is role)] if kept else []
    for cue in cues:
        if kind := report_behind(cue.stance):
            able = reporters_on(context.board, kind)
            if role is None and able:
                role = context.standing_claim if context.standing_claim in able else able[0]
                kept.append(cue._replace(stance=Stance(StanceKind.CLAIM, role=role)))
            if role and role in able:
                kept.append(_as_done_by(role, cue))
        elif cue.stance.kind is not StanceKind.CLAIM:
            kept.append(cue)
    return kept


def _as_done_by(role: Role, cue: Cue) -> Cue:
    """Someone who "saved" a seat but cannot heal protected it."""
    if cue.stance.kind is StanceKind.SAVED and not role.can(Effect.HEAL):
        return cue._replace(stance=replace(cue.stance, kind=StanceKind.PROTECTED))
    return cue


def _latest(cues: Sequence[Cue]) -> Cue:
    best = max(cue.chance for cue in cues)
    return max((c for c in cues if c.chance > best - _DOUBT), key=lambda c: (c.place, c.chance))


def _last_call(cues: list[Cue], kinds: tuple[StanceKind, ...]) -> list[Cue]:
    """Seats that are listed together stand together."""
    if not (calls := [cue for cue in cues if cue.stance.kind in kinds]):
        return cues
    last = _latest(calls)
    standing = {
        cue.stance
        for cue in calls
        if cue.stance.kind is last.stance.kind and abs(cue.place - last.place) <= 2
    }
    return [cue for cue in cues if cue.stance.kind not in kinds or cue.stance in standing]


def _one_view(cues: list[Cue]) -> list[Cue]:
    """A check outweighs any opinion of its seat, and a call to exile it any praise."""
    dropped: set[Stance] = set()
    claimed = {cue.stance.role for cue in cues if cue.stance.kind is StanceKind.CLAIM}
    for seat in {cue.stance.seat for cue in cues} - {None}:
        about = [cue for cue in cues if cue.stance.seat == seat]
        views = [cue for cue in about if cue.stance.kind in _OPINIONS]
        checks = [cue for cue in about if cue.stance.kind in CHECKS]
        dropped |= {cue.stance for cue in (*views, *checks)}
        if checks:
            check = max(checks, key=lambda cue: cue.chance).stance
            dropped.remove(check)
            dropped |= set() if is_charge(check) else {Stance(StanceKind.VOTE, seat)}
            continue
        if any(map(_is_vote, about)):
            views = [cue for cue in views if is_charge(cue.stance)]
        views = [cue for cue in views if is_charge(cue.stance) or cue.stance.role not in claimed]
        if views:
            is_against = is_charge(_latest(views).stance)
            alike = [cue for cue in views if is_charge(cue.stance) == is_against]
            dropped.remove(_latest([cue for cue in alike if cue.stance.role] or alike).stance)
    return _one_holder([cue for cue in cues if cue.stance not in dropped])


def _one_holder(cues: list[Cue]) -> list[Cue]:
    """Only one seat is taken for each power."""
    reads = [
        cue for cue in cues if cue.stance.kind is StanceKind.READ and not is_charge(cue.stance)
    ]
    holders = {
        _latest([cue for cue in reads if cue.stance.role is role]).stance
        for role in {cue.stance.role for cue in reads}
    }
    losers = {cue.stance for cue in reads} - holders
    return [cue for cue in cues if cue.stance not in losers]


def _one_question(cues: list[Cue]) -> list[Cue]:
    """The likeliest reading of a question, a citation or a reply stands for the others."""

    def subject(cue: Cue) -> object:
        stance = cue.stance
        if stance.kind is StanceKind.ASK:
            return stance.topic, stance.seat
        if stance.kind in REACTIONS:
            return "reply", stance.seat
        return (stance.kind, stance.seat) if stance.kind in BADGE_BRANCHES else stance

    best = {subject(cue): cue.stance for cue in sorted(cues, key=lambda cue: cue.chance)}
    questions = [cue for cue in cues if cue.stance.topic]
    outdone = [cue for cue in questions if any(_outdoes(other, cue) for other in questions)]
    return [cue for cue in cues if best[subject(cue)] == cue.stance and cue not in outdone]


def _fullest_citations(cues: list[Cue]) -> list[Cue]:
    """A citation of two seats stands for the same one of either seat alone."""
    pairs = [cue.stance for cue in cues if cue.stance.ground and cue.stance.other]
    halves = {replace(s, seat=seat, other=None) for s in pairs for seat in (s.seat, s.other)}
    return [cue for cue in cues if cue.stance not in halves]


def _outdoes(one: Cue, other: Cue) -> bool:
    """One question goes to whoever is called by name, not to all or to those whom it mentions."""
    if (one.stance.topic, one.word.sentence) != (other.stance.topic, other.word.sentence):
        return False
    if other.stance.seat is None:
        return one.stance.seat is not None
    is_called = one.stance.seat in other.word.addressee
    return (
        is_called
        and other.stance.seat not in other.word.addressee
        and abs(one.place - other.place) > 2
    )
