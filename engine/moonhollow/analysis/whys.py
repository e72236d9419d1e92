"""Why one move was better than another, in the terms of the game and from what the seat knew.

The value gives no reasons. These are the facts that differ most plainly between the two moves.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from moonhollow.analysis.decisions import Decision
from moonhollow.copilot.outlook import Outlook
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import Role, WolvesWin
from moonhollow.rules.night import NIGHT_KINDS
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech
from moonhollow.talk.claims import claimed_role
from moonhollow.talk.roles import cards_of

_PLAIN = 0.1
"""The least difference between two seats' chances that can be given as a reason."""
_LIKELY = 0.5
_MAYBE = 0.3
_FEW = 2.5
"""Left in a group, for the pack to be hunting it."""


@dataclass(frozen=True, slots=True)
class Why:
    """A reason, with what its wording needs."""

    key: str
    seat: Seat | None = None
    chance: float = 0.0
    other: Seat | None = None
    other_chance: float = 0.0
    calls: int = 0
    role: Role | None = None


def why(outlook: Outlook, decision: Decision, better: Move, worse: Move) -> Why:
    if decision.ask.takes_speech:
        return _speech(outlook, better, worse)
    if Act.HEAL in (better, worse):
        return _antidote(outlook, better)
    seat, other = (move if isinstance(move, int) else None for move in (better, worse))
    if seat is None:
        return Why("hold", other, outlook.belief.wolf[other] if other else 0)
    if of_its_own := _of_another_side(outlook, seat, other):
        return of_its_own
    if decision.kind is AskKind.VOTE:
        return (_wolf_vote if outlook.is_wolf else _vote)(outlook, seat, other)
    if outlook.is_wolf:
        return _prey(outlook, seat, other, is_attack=decision.kind is AskKind.ATTACK)
    return _strike(outlook, seat, other, at_night=decision.kind in NIGHT_KINDS)


def _of_another_side(outlook: Outlook, seat: Seat, other: Seat | None) -> Why | None:
    """Where the choice hung on a lover, a jester or a minion."""
    role, belief = outlook.role, outlook.belief
    if other in outlook.knowledge.lovers:
        return Why("lover", seat, other=other)
    if role and not (role.is_good or role.is_wolf):
        return Why("bait" if role.spec.wins_by_exile else "serve", seat, belief.wolf[seat])
    jester = belief.chance(other, *cards_of(outlook.knowledge.board).jesters) if other else 0
    return Why("jester", seat, other=other, other_chance=jester) if jester >= _MAYBE else None


def _speech(outlook: Outlook, better: Move, worse: Move) -> Why:
    me, danger = outlook.seat, outlook.ballot.exiles().get(outlook.seat, 0)
    if Act.SELF_DESTRUCT in (better, worse):
        return Why("stay" if worse is Act.SELF_DESTRUCT else "cut_short", me, danger)
    stances = better.stances if isinstance(better, Speech) else ()
    is_claim = claimed_role(outlook.knowledge.board, stances) is outlook.role
    return Why("claim" if is_claim else "hide", me, danger, role=outlook.role)


def _antidote(outlook: Outlook, better: Move) -> Why:
    wolf, victim = outlook.belief.wolf, outlook.victim or outlook.seat
    if better is Act.HEAL:
        return Why("save_self" if victim == outlook.seat else "save", victim, 1 - wolf[victim])
    if isinstance(better, int):
        return Why("poison_first", better, wolf[better], victim)
    return Why("keep_antidote", victim, wolf[victim])


def _vote(outlook: Outlook, seat: Seat, other: Seat | None) -> Why:
    wolf, calls, leader = outlook.belief.wolf, outlook.calls, _leader(outlook)
    if leader == outlook.seat:
        return Why("save_own_skin", seat, wolf[seat], leader)
    if other is None:
        return Why("take_part", seat, wolf[seat])
    if calls[seat] > calls[other] and wolf[seat] >= _MAYBE:
        return Why("split", seat, wolf[seat], other, calls=calls[seat])
    if (
        leader not in (seat, other)
        and wolf[seat] - wolf[leader] >= _PLAIN > wolf[seat] - wolf[other]
    ):
        return Why("head_off", seat, wolf[seat], leader, wolf[leader])
    exiles = outlook.ballot.exiles()
    if exiles[seat] - exiles[other] >= _PLAIN > wolf[seat] - wolf[other]:
        return Why("within_reach", seat, wolf[seat], other)
    return _between_suspects(outlook, seat, other)


def _wolf_vote(outlook: Outlook, seat: Seat, other: Seat | None) -> Why:
    wolf, calls, leader = outlook.belief.wolf, outlook.calls, _leader(outlook)
    if other and wolf[other] == 1:
        return Why("needless_sacrifice", seat, other=other)
    if wolf[leader] == 1:
        return Why("rescue", seat, other=leader)
    if other is None:
        return Why("push", seat, outlook.table.wolf[seat])
    if calls[seat] > calls[other]:
        return Why("join", seat, other=other, calls=calls[seat])
    return _dearer(outlook, seat, other) or Why("push", seat, outlook.table.wolf[seat])


def _strike(outlook: Outlook, seat: Seat, other: Seat | None, *, at_night: bool) -> Why:
    chance = outlook.belief.wolf[seat]
    if other is None:
        return Why("strike" if chance >= _LIKELY else "gamble", seat, chance)
    if at_night and other == outlook.victim:
        return Why("dying_anyway", seat, chance, other)
    return _between_suspects(outlook, seat, other)


def _between_suspects(outlook: Outlook, seat: Seat, other: Seat) -> Why:
    wolf, table = outlook.belief.wolf, outlook.table.wolf
    if wolf[other] == 0:
        return Why("known_good", seat, wolf[seat], other)
    if wolf[seat] - wolf[other] >= _PLAIN:
        return Why("likelier", seat, wolf[seat], other, wolf[other])
    chance, role = _likeliest_power(outlook, other)
    if chance - _likeliest_power(outlook, seat)[0] >= _PLAIN:
        return Why("spare_power", seat, wolf[seat], other, chance, role=role)
    if table[other] - table[seat] >= _PLAIN and wolf[seat] >= _LIKELY:
        return Why("hidden_wolf", seat, wolf[seat], other, table[other])
    return Why("suspects", seat, wolf[seat], other, wolf[other])


def _prey(outlook: Outlook, seat: Seat, other: Seat | None, *, is_attack: bool) -> Why:
    belief, table, cards = outlook.belief, outlook.table.wolf, cards_of(outlook.knowledge.board)
    if other is None or belief.wolf[other] == 1:
        return Why("free_turn" if other is None else "own_pack", seat, other=other)
    shoots = belief.chance(other, *cards.shooters) if cards.shooters else 0
    if shoots >= _LIKELY:
        return Why("shoots_back", seat, other=other, other_chance=shoots, role=cards.shooters[0])
    if dearer := _dearer(outlook, seat, other):
        return dearer
    if table[other] - table[seat] >= _PLAIN:
        return Why("leave_to_vote", seat, table[seat], other, table[other])
    guarded = outlook.foresight.chance_alive(Effect.PROTECT) if is_attack else 0
    if guarded >= _LIKELY and _likeliest_power(outlook, other)[0] >= _LIKELY:
        return Why("guarded", seat, guarded, other)
    return Why("prey", seat, table[seat], other, table[other])


def _dearer(outlook: Outlook, seat: Seat, other: Seat) -> Why | None:
    """Why the village would miss the first more than the second, if there is a plain reason."""
    if scarce := _scarcer(outlook, seat, other):
        return scarce
    belief = outlook.belief
    chance, role = _likeliest_power(outlook, seat)
    if role and chance >= _MAYBE and chance - belief.chance(other, role) >= _PLAIN:
        return Why("hunt_power", seat, chance, other, belief.chance(other, role), role=role)
    return None


def _scarcer(outlook: Outlook, seat: Seat, other: Seat) -> Why | None:
    """If the first is likelier to be of the group that the pack has nearly wiped out."""
    belief, board, alive = outlook.belief, outlook.knowledge.board, outlook.knowledge.alive
    groups = {"villagers": cards_of(board).plain, "powers": _powers(outlook)}
    if board.rules.wolves_win is not WolvesWin.SLAUGHTER or not all(groups.values()):
        return None
    left = {name: sum(belief.chance(s, *roles) for s in alive) for name, roles in groups.items()}
    scarce = min(left, key=left.__getitem__)
    chance, other_chance = (belief.chance(each, *groups[scarce]) for each in (seat, other))
    if left[scarce] < _FEW and chance - other_chance >= _PLAIN:
        return Why(f"last_{scarce}", seat, chance, other, other_chance)
    return None


def _leader(outlook: Outlook) -> Seat:
    """Whom the vote was heading for."""
    exiles = outlook.ballot.exiles()
    return max(exiles, key=exiles.__getitem__)


def _powers(outlook: Outlook) -> Sequence[Role]:
    return outlook.knowledge.board.roles_where(lambda role: role.has_power)


def _likeliest_power(outlook: Outlook, seat: Seat) -> tuple[float, Role | None]:
    chances = ((outlook.belief.chance(seat, role), role) for role in _powers(outlook))
    return max(chances, default=(0.0, None))
