"""Each decision from its own seat's view: which heuristic bore on it, and what else was open."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from moonhollow.analysis.decisions import Decision, decisions, tells_for, view_at
from moonhollow.analysis.heuristics import Dilemma, Heuristic
from moonhollow.belief.posterior import Tracker
from moonhollow.players.bot.memory import Memory
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import SPEECH_KINDS, Act, AskKind
from moonhollow.rules.boards import Role, WolvesWin
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import (
    MAX_STANCES,
    REPORTED_EFFECTS,
    SILENCE,
    Speech,
    Stance,
    StanceKind,
)
from moonhollow.talk.check_plans import BADGE_BRANCHES
from moonhollow.talk.claims import claimed_role
from moonhollow.talk.roles import CHECKS, cards_of, is_seer, picking_ability, power_asked, report_of

STORY_KINDS = (StanceKind.CLAIM, *REPORTED_EFFECTS, StanceKind.WILL_CHECK, *BADGE_BRANCHES)
"""The stances that tell the speaker's role: a claim, or a report or promise of a power."""
LIKELY = 0.5
LOST = 0.7
CLEAR_GAP = 0.2
"""Between two seats' chances of being a wolf."""


class SeatPosition:
    """A decision with all that its seat knew and believed."""

    def __init__(self, record: MatchRecord, decision: Decision) -> None:
        events, memory = view_at(record, decision).events, Memory(record.header.setup.board)
        memory.catch_up(events)
        tracker = Tracker(tells_for(record.header)).follow(events)
        self.decision, self.memory = decision, memory
        self.me, self.role = decision.seat, decision.role
        self.ask, self.move = decision.ask, decision.move
        self.targets = [seat for seat in decision.ask.targets if seat != self.me]
        self.claims, self.cards = tracker.claims, cards_of(memory.board)
        self.power = power_asked(self.role, self.ask.kind, memory.called)
        ability = picking_ability(self.power)
        self.effect = ability.effect if ability else None
        """What the power does to the seats that it picks."""
        self.belief, self.public = tracker.belief(), tracker.public()

    @cached_property
    def calls(self) -> Counter[Seat]:
        """How many others have called for each seat's exile today."""
        today = self.claims.calls[self.memory.day]
        return Counter(target for caller, target in today.items() if caller != self.me)

    @property
    def is_pressed(self) -> bool:
        return self.calls[self.me] >= max(2, self.calls.total() / 2)

    def suspicion(self, move: Move) -> float:
        return self.belief.wolf[move] if isinstance(move, int) else 0.0

    def broke(self, heuristic: Heuristic, instead: Move, stake: float) -> Dilemma:
        return Dilemma(self.decision, heuristic, False, instead, stake)

    def heeded(self, heuristic: Heuristic, instead: Move, stake: float) -> Dilemma:
        """Less is to be learned from what was done by the book."""
        return Dilemma(self.decision, heuristic, True, instead, stake / 2)

    def either(
        self, heuristic: Heuristic, heeds: Move, breaks: Move, stake: float
    ) -> Iterator[Dilemma]:
        if self.move != heeds:
            yield self.broke(heuristic, heeds, stake)
        elif breaks != heeds:
            yield self.heeded(heuristic, breaks, stake)


def dilemmas(record: MatchRecord) -> list[Dilemma]:
    """In order. It takes no play-outs. A timeout or a fallback was nobody's choice."""
    chosen = (d for d in decisions(record) if d.was_chosen)
    return [found for decision in chosen for found in _read(SeatPosition(record, decision))]


def alternatives(record: MatchRecord, decision: Decision, limit: int = 4) -> list[Move]:
    """Other legal moves worth playing out, the most telling first."""
    s = SeatPosition(record, decision)
    moves = [dilemma.alternative for dilemma in _read(s)]
    if decision.kind is AskKind.WOLF_TALK:
        moves.append(SILENCE)
    elif decision.ask.takes_speech:
        stories = (*s.cards.seers[:1], *s.cards.plain[:1]) if s.role.is_wolf else (s.role,)
        told = (_claim_in(s), s.claims.standing.get(s.me))
        moves += [_claiming(s, role) for role in stories if role not in told]
        moves += [without_story(s.move), SILENCE, *s.ask.options[1:]]
    else:
        # The village aims a blow at its suspects. A favour, or a wolf's blow, is for the trusted.
        is_for_trusted = s.effect in (None, Effect.PROTECT, Effect.HEAL) or s.role.is_wolf
        wolf = (s.public if s.role.is_wolf else s.belief).wolf
        seats = sorted(
            s.ask.targets,
            key=wolf.__getitem__,
            reverse=decision.kind is AskKind.VOTE or not is_for_trusted,
        )
        moves += [*seats[:2], *(o for o in s.ask.options if o not in seats), *seats[2:]]
    fresh = {_gist(move): move for move in moves if _gist(move) != _gist(decision.move)}
    return list(fresh.values())[:limit]


def _read(s: SeatPosition) -> Iterator[Dilemma]:
    if s.memory.lovers or s.role in s.cards.bluffers:  # The heuristics are for two plain sides.
        return iter(())
    reader = _use_power if s.power else _READERS.get(s.ask.kind)
    return reader(s) if reader else iter(())


def _gist(move: Move) -> object:
    """Silence is a pass, and two speeches with the same stances play out alike."""
    return (move.stances or None) if isinstance(move, Speech) else move


def _vote(s: SeatPosition) -> Iterator[Dilemma]:
    if not s.targets:
        return
    if s.role.is_wolf:
        yield from _wolf_vote(s)
        return
    likeliest, wagon = max(s.targets, key=s.suspicion), max(s.targets, key=s.calls.__getitem__)
    gap = s.suspicion(likeliest) - s.suspicion(s.move)
    if gap >= CLEAR_GAP:
        claim = s.claims.standing.get(s.move) if isinstance(s.move, int) else None
        is_lone = claim and claim.has_power and s.claims.claimants(claim) == [s.move]
        yield s.broke(
            Heuristic.SPARE_LONE_CLAIM if is_lone else Heuristic.VOTE_LIKELIEST, likeliest, gap
        )
    elif s.move != wagon and s.calls[wagon] >= 2 and s.suspicion(wagon) >= LIKELY:
        yield s.broke(Heuristic.VOTE_TOGETHER, wagon, 0.3)
    elif s.calls[wagon] and s.suspicion(s.move) - s.suspicion(wagon) >= CLEAR_GAP:
        yield s.heeded(Heuristic.VOTE_LIKELIEST, wagon, 0.4)


def _wolf_vote(s: SeatPosition) -> Iterator[Dilemma]:
    pack, calls = s.memory.pack or (s.me,), s.calls.__getitem__
    prey = max((seat for seat in s.targets if seat not in pack), key=calls, default=None)
    wagon = max(s.targets, key=calls)
    if prey is None or not calls(wagon):
        return
    if wagon in pack and s.public.wolf[wagon] >= LOST and calls(wagon) > calls(prey) + len(pack):
        yield from s.either(Heuristic.DROP_LOST_MATE, wagon, prey, 0.3)
    elif calls(prey) and s.move != prey:
        yield s.broke(Heuristic.JOIN_THE_WAGON, prey, 0.3)


def _trust(s: SeatPosition) -> Iterator[Dilemma]:
    """A vote for sheriff, or the badge's heir."""
    if s.role.is_wolf or not s.targets:
        return
    heuristic = Heuristic.BADGE_TO_TRUSTED if s.me in s.memory.deaths else Heuristic.ELECT_TRUSTED
    best = min(s.targets, key=s.suspicion)
    gap = (LIKELY if s.move is None else s.suspicion(s.move)) - s.suspicion(best)
    if gap >= CLEAR_GAP:
        yield s.broke(heuristic, best, gap / 2)


def _run(s: SeatPosition) -> Iterator[Dilemma]:
    if is_seer(s.role):
        yield from s.either(Heuristic.SEER_RUNS, Act.RUN, None, 0.4)


def _check(s: SeatPosition) -> Iterator[Dilemma]:
    def doubt(chance: float) -> float:
        return min(chance, 1 - chance)

    best = max(s.targets, key=lambda seat: doubt(s.suspicion(seat)), default=None)
    gap = doubt(s.suspicion(best)) - doubt(s.suspicion(s.move))
    if gap >= CLEAR_GAP:
        yield s.broke(Heuristic.CHECK_DOUBTFUL, best, gap)


def _use_power(s: SeatPosition) -> Iterator[Dilemma]:
    """The heuristics are for the village's powers, and for those that pick one seat."""
    victim = s.memory.victims.get(s.memory.day)
    if s.role.is_wolf or s.ask.picks > 1:
        return
    if Act.HEAL in s.ask.options and s.suspicion(victim) < LIKELY:
        heuristic = Heuristic.SAVE_FIRST_NIGHT if s.memory.day == 1 else Heuristic.SAVE_TRUSTED
        yield from s.either(heuristic, Act.HEAL, None, 0.6)
    elif s.effect is Effect.CHECK:
        yield from _check(s)
    elif s.effect is Effect.PROTECT:
        yield from _protect(s)
    elif s.effect is Effect.SHOOT:
        yield from _strike(s, s.targets, Heuristic.SHOOT_LIKELY, Heuristic.HOLD_FIRE)
    elif s.effect in (Effect.POISON, Effect.ATTACK) and s.move is not Act.HEAL:
        targets = [seat for seat in s.targets if seat != victim]
        yield from _strike(s, targets, Heuristic.POISON_LIKELY, Heuristic.HOLD_POISON)


def _strike(
    s: SeatPosition, targets: list[int], strike: Heuristic, hold: Heuristic
) -> Iterator[Dilemma]:
    if not targets:
        return
    likeliest = max(targets, key=s.suspicion)
    chance = s.suspicion(likeliest)
    if chance < LIKELY:
        yield from s.either(hold, None, likeliest, 0.8)
    elif chance - s.suspicion(s.move) >= CLEAR_GAP:
        yield s.broke(strike, likeliest, 1)
    else:
        yield s.heeded(strike, None, 1)


def _protect(s: SeatPosition) -> Iterator[Dilemma]:
    for seat in s.targets:
        if seat in s.claims.seers and s.belief.chance(seat, *s.cards.seers) > LIKELY:
            other = next((other for other in (s.me, None) if other in s.ask.options), None)
            yield from s.either(Heuristic.PROTECT_SEER, seat, other, 0.5)


def _attack(s: SeatPosition) -> Iterator[Dilemma]:
    prey = [seat for seat in s.targets if seat not in s.memory.pack]
    if not prey:
        return
    if not isinstance(s.move, int) or s.move not in prey:
        yield s.broke(Heuristic.SPARE_THE_PACK, min(prey, key=s.public.wolf.__getitem__), 0.7)
        return
    plain = {seat: s.belief.chance(seat, *s.cards.plain) for seat in prey}
    seer = max(prey, key=lambda seat: s.belief.chance(seat, *s.cards.seers))
    villagers, powers = sum(plain.values()), len(prey) - sum(plain.values())
    can_finish = s.memory.board.rules.wolves_win is WolvesWin.SLAUGHTER and s.memory.day > 1
    if can_finish and min(villagers, powers) < 1.5 and abs(villagers - powers) > 0.5:
        scarce = plain if villagers < powers else {seat: 1 - plain[seat] for seat in prey}
        best, worst = max(prey, key=scarce.__getitem__), min(prey, key=scarce.__getitem__)
        if scarce[best] - scarce[s.move] >= CLEAR_GAP:
            yield s.broke(Heuristic.FINISH_A_GROUP, best, 0.9)
        elif scarce[s.move] - scarce[worst] >= CLEAR_GAP:
            yield s.heeded(Heuristic.FINISH_A_GROUP, worst, 0.9)
    elif s.belief.chance(seer, *s.cards.seers) > LIKELY and s.public.wolf[seer] < LIKELY:
        yield from s.either(Heuristic.HUNT_SEER, seer, max(prey, key=plain.__getitem__), 0.5)


def _speak(s: SeatPosition) -> Iterator[Dilemma]:
    if s.move is Act.SELF_DESTRUCT and not s.role.spec.day:
        yield s.broke(Heuristic.STAY_AT_TABLE, None, 0.6)
    if isinstance(s.move, Act):
        return
    claim = _claim_in(s)
    if is_seer(s.role):
        yield from _report(s)
    elif s.claims.claims_power(s.me) or s.me in s.memory.deaths:
        return
    elif s.role.is_wolf:
        free = [role for role in s.cards.other_powers if not s.claims.claimants(role)]
        if is_seer(claim):
            yield s.heeded(Heuristic.POSE_AS_SEER, without_story(s.move), 0.6)
        elif _is_last_chance_to_pose(s):
            yield s.broke(Heuristic.POSE_AS_SEER, _claiming(s, s.cards.seers[0]), 0.6)
        elif s.is_pressed and claim and claim.has_power:
            yield s.heeded(Heuristic.POSE_WHEN_PRESSED, without_story(s.move), 0.4)
        elif s.is_pressed and free:
            yield s.broke(Heuristic.POSE_WHEN_PRESSED, _claiming(s, free[0]), 0.3)
    elif s.role.has_power and (s.is_pressed or s.claims.claimants(s.role)):
        if claim is s.role:
            yield s.heeded(Heuristic.CLAIM_WHEN_PRESSED, without_story(s.move), 0.6)
        else:
            yield s.broke(Heuristic.CLAIM_WHEN_PRESSED, _claiming(s, s.role), 0.8)
    elif s.role.has_power and claim is s.role:
        yield s.broke(Heuristic.STAY_HIDDEN, without_story(s.move), 0.3)


def _claim_in(s: SeatPosition) -> Role | None:
    return claimed_role(s.memory.board, s.move.stances if isinstance(s.move, Speech) else ())


def without_story(move: Move) -> Speech:
    """The same opinions, with no claim and no report."""
    stances = move.stances if isinstance(move, Speech) else ()
    return Speech("", tuple(stance for stance in stances if stance.kind not in STORY_KINDS))


def _claiming(s: SeatPosition, role: Role) -> Speech:
    """The same opinions, with this claim. A false seer clears the seat that it trusts most."""
    story = [Stance(StanceKind.CLAIM, role=role)]
    if is_seer(role) and role is s.role:
        story += _unreported(s)
    elif is_seer(role):
        quiet = [seat for seat in s.memory.alive if seat != s.me and seat not in s.claims.standing]
        trusted = sorted(quiet, key=lambda seat: (seat in s.memory.pack, s.public.wolf[seat]))
        story += [Stance(StanceKind.CHECKED_GOOD, seat) for seat in trusted[:1]]
    return Speech("", (*story, *without_story(s.move).stances)[:MAX_STANCES])


def _report(s: SeatPosition) -> Iterator[Dilemma]:
    if news := _unreported(s):
        if isinstance(s.move, Speech) and set(news) <= set(s.move.stances):
            stake = 0.3 if s.me in s.claims.standing else 0.7
            yield s.heeded(Heuristic.REPORT_CHECKS, without_story(s.move), stake)
        else:
            yield s.broke(Heuristic.REPORT_CHECKS, _claiming(s, s.role), 0.9)


def _unreported(s: SeatPosition) -> list[Stance]:
    reports = (report_of(use) for _, use in s.memory.secrets)
    return [r for r in reports if r.kind in CHECKS and r.seat not in s.claims.checks[s.me]]


def _is_last_chance_to_pose(s: SeatPosition) -> bool:
    """On the first day, with no packmate who has claimed seer or has still to speak."""
    memory = s.memory
    mates = [seat for seat in memory.pack if seat != s.me]
    is_first_day = memory.day == 1 and s.ask.kind in (AskKind.CAMPAIGN, AskKind.SPEAK)
    has_cover = any(m in memory.yet_to_speak or m in s.claims.seers for m in mates)
    return is_first_day and bool(s.cards.seers) and not has_cover


_READERS: Mapping[AskKind, Callable[[SeatPosition], Iterator[Dilemma]]] = {
    **dict.fromkeys(SPEECH_KINDS - {AskKind.WOLF_TALK}, _speak),
    AskKind.VOTE: _vote,
    AskKind.ELECT: _trust,
    AskKind.BADGE: _trust,
    AskKind.RUN: _run,
    AskKind.ATTACK: _attack,
}
"""For the asks that are not of a role's own power."""
