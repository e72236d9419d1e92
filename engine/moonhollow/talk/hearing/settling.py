"""Cues become one consistent position: a role, reports, a view of each seat and a vote."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import TypeAlias

from moonhollow.rules.boards import Board, Role
from moonhollow.rules.night import PACK
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import REPORTED_EFFECTS, Stance, StanceKind
from moonhollow.talk.hearing.grammar import SeatCue, Sense
from moonhollow.talk.roles import CHECKS, cards_of, reporters_on

Heard: TypeAlias = tuple[SeatCue, Stance]
"""A stance, and the cue that gives its place in the speech."""

_AGAINST = {Sense.IS_WOLF, Sense.SUSPECT, Sense.BLACK, Sense.CHECKED_WOLF}
_FOR = {Sense.IS_GOOD, Sense.TRUST, Sense.GOLD, Sense.CHECKED_GOOD, Sense.IS_ROLE, Sense.SIDE}
_VERDICTS = _AGAINST | _FOR
_DEEDS = {
    Sense.SAVED: StanceKind.SAVED,
    Sense.POISONED: StanceKind.POISONED,
    Sense.PROTECTED: StanceKind.PROTECTED,
}


def settle(found: Iterable[SeatCue], speaker: Seat, board: Board) -> tuple[Stance, ...]:
    cues = list(_on_board(found, board))
    others = [cue for cue in cues if cue.seat != speaker]
    role, story = _story(cues, speaker, board)
    checks = {stance.seat: stance.kind for _, stance in story if stance.kind in CHECKS}
    uncleared = [cue for cue in others if checks.get(cue.seat) is not StanceKind.CHECKED_GOOD]
    votes = _last_call(uncleared, Sense.VOTE, Sense.NO_VOTE)
    # A check outweighs any opinion of its seat, and a call to exile it any praise.
    wanted_out = {cue.seat for cue, _ in votes}
    opinions = [
        cue
        for cue in others
        if cue.seat not in checks and not (cue.seat in wanted_out and cue.sense in _FOR)
    ]
    heard = [
        *story,
        *_reads(opinions, role, board),
        *votes,
        *_last_call(cues, Sense.ATTACK, Sense.NO_ATTACK),
        *_poses(cues, board),
    ]
    stances = dict.fromkeys(stance for _, stance in sorted(heard, key=_place))
    return tuple(stance for stance in stances if stance.fits(board))


def _on_board(cues: Iterable[SeatCue], board: Board) -> Iterator[SeatCue]:
    """A kind of wolf that is not in play is still a wolf. To be not the wolf king clears nobody."""
    for cue in cues:
        if cue.role and cue.role.is_wolf:
            if cue.sense is not Sense.TRUST:
                yield cue if cue.role in board.roles else replace(cue, role=None)
        elif cue.role is None or cue.role in board.roles:
            yield cue


def meant_attacks(
    cues: Iterable[SeatCue], pack: Collection[Seat], *, by_name: bool
) -> Iterator[SeatCue]:
    """A packmate is a victim only straight after plain words, so not in "kill 5, Emil".

    `by_name` is whether a bare name can be taken for a victim's.
    """
    place = 0
    for cue in cues:
        is_plain = cue.sense is Sense.ATTACK and cue.place != place
        place = cue.place
        if cue.sense not in (Sense.ATTACK, Sense.PREY, Sense.NAMED):
            yield cue
        elif is_plain or (cue.seat not in pack and (by_name or cue.sense is not Sense.NAMED)):
            yield replace(cue, sense=Sense.ATTACK)


def _story(cues: list[SeatCue], speaker: Seat, board: Board) -> tuple[Role | None, list[Heard]]:
    """The role that the speaker presents as, and the claim and reports that go with it."""
    own = [cue for cue in cues if cue.seat == speaker]
    claim = _claim(own, board)
    role = claim[1].role if claim else None
    possible = set(board.roles) - {cue.role for cue in own if cue.sense is Sense.NOT_ROLE}
    checks = _checks([cue for cue in cues if cue.seat != speaker], claim)
    story = [claim] if claim else []
    for cue, report in sorted([*checks, *_deeds(cues, role, board)], key=_place):
        doers = [
            r for r in reporters_on(board, report.kind) if r.can(REPORTED_EFFECTS[report.kind])
        ]
        # To report the use of a power is to claim it.
        if role is None and (role := next((doer for doer in doers if doer in possible), None)):
            story.append((cue, Stance(StanceKind.CLAIM, role=role)))
        if role in doers:
            story.append((cue, report))
    return role, story


def _place(heard: Heard) -> int:
    return heard[0].place


def _claim(own: list[SeatCue], board: Board) -> Heard | None:
    """The first role that the speaker claims and does not take back. A power outranks none."""
    claims: list[SeatCue] = []
    for cue in own:
        if cue.sense is Sense.NOT_ROLE:
            claims = [claim for claim in claims if claim.role is not cue.role]
        elif cue.sense in (Sense.IS_ROLE, Sense.IS_WOLF) and len(claims) < len(Role):
            claims.append(cue)
    if not claims:
        return None
    cue = min(claims, key=lambda claim: (claim.role is None, claim.role in cards_of(board).plain))
    wolf = PACK if PACK in board.roles else board.roles_where(lambda role: role.is_wolf)[0]
    return cue, Stance(StanceKind.CLAIM, role=cue.role or wolf)


def _checks(cues: list[SeatCue], claim: Heard | None) -> list[Heard]:
    role = claim[1].role if claim else None
    looked: dict[Seat, SeatCue] = {}
    checks: dict[Seat, Heard] = {}
    for cue in cues:
        if cue.sense is Sense.LOOKED:
            looked.setdefault(cue.seat, cue)
        elif cue.sense in _VERDICTS and cue.seat not in checks:
            is_told = cue.sense in (Sense.CHECKED_GOOD, Sense.CHECKED_WOLF)
            is_own = _is_own(cue, role, Effect.CHECK) or bool(role is None and checks)
            is_slang = cue.sense in (Sense.GOLD, Sense.BLACK) and is_own
            if is_told or is_slang or cue.seat in looked:
                checks[cue.seat] = looked.get(cue.seat, cue), _check(cue)
    for cue in cues:
        # The result may also come first: "3 is a wolf, I checked him".
        if cue.sense in _VERDICTS and cue.seat in looked:
            checks.setdefault(cue.seat, (cue, _check(cue)))
    if claim and role and role.can(Effect.CHECK) and not checks:
        # "I'm the seer, 3 is a wolf" reports a check without the word.
        flat = (cue for cue in cues if cue.sense in (Sense.IS_WOLF, Sense.IS_GOOD))
        return [(cue, _check(cue)) for cue in flat if abs(cue.place - _place(claim)) == 1][:1]
    return list(checks.values())


def _check(cue: SeatCue) -> Stance:
    return Stance(CHECKS[cue.sense in _AGAINST], cue.seat)


def _is_own(result: SeatCue, role: Role | None, power: Effect) -> bool:
    """A bare result is the speaker's if they claim the power, or open their speech with it."""
    return role.can(power) if role else result.place == 1 and result.is_opening


def _deeds(cues: list[SeatCue], role: Role | None, board: Board) -> Iterator[Heard]:
    # Someone who "saved" a seat but cannot heal protected it.
    is_protector = role and role.can(Effect.PROTECT) and not role.can(Effect.HEAL)
    protects = is_protector or not board.roles_that_can(Effect.HEAL)
    for cue in cues:
        if cue.sense is Sense.SAVED and protects:
            yield cue, Stance(StanceKind.PROTECTED, cue.seat)
        elif cue.sense is Sense.SILVER and _is_own(cue, role, Effect.HEAL):
            yield cue, Stance(StanceKind.SAVED, cue.seat)
        elif cue.sense in _DEEDS:
            yield cue, Stance(_DEEDS[cue.sense], cue.seat)


def _reads(cues: list[SeatCue], claimed: Role | None, board: Board) -> Iterator[Heard]:
    """One view of each seat and one holder of each power: the last one given."""
    views: dict[Seat, list[SeatCue]] = {}
    holders: dict[Role, Seat] = {}
    for cue in cues:
        role = _seer_of(board) if cue.sense is Sense.SIDE else cue.role
        if cue.sense is Sense.UNSURE:
            views.pop(cue.seat, None)
        elif cue.sense in _FOR and role and role.has_power and role in board.roles:
            if role is not claimed:
                holders[role] = cue.seat
                views.setdefault(cue.seat, []).append(cue)
        elif cue.sense in _VERDICTS:
            views.setdefault(cue.seat, []).append(cue)
    powers = {seat: role for role, seat in holders.items()}
    for seat, view in views.items():
        if view[-1].sense in _AGAINST:
            wolf = next((cue.role for cue in view[::-1] if cue.role and cue.role.is_wolf), None)
            yield view[0], Stance(StanceKind.READ if wolf else StanceKind.SUSPECT, seat, wolf)
        elif seat in powers:
            yield view[0], Stance(StanceKind.READ, seat, powers[seat])
        else:
            yield view[0], Stance(StanceKind.TRUST, seat)


def _last_call(cues: list[SeatCue], call: Sense, withdrawal: Sense) -> list[Heard]:
    """A later call replaces an earlier one."""
    standing: list[SeatCue] = []
    for cue in cues:
        if cue.sense is withdrawal:
            standing = [other for other in standing if other.seat != cue.seat]
        elif cue.sense is call:
            standing = [*(other for other in standing if other.place == cue.place), cue]
    return [(cue, Stance(StanceKind(call.value), cue.seat)) for cue in standing]


def _poses(cues: list[SeatCue], board: Board) -> Iterator[Heard]:
    # 悍跳 with no role named means the seer.
    for cue in {cue.seat: cue for cue in cues if cue.sense is Sense.POSE}.values():
        yield cue, Stance(StanceKind.POSE, cue.seat, cue.role or _seer_of(board))


def _seer_of(board: Board) -> Role | None:
    return next(iter(cards_of(board).seers), None)
