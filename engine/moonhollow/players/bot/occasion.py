"""One turn in the words of plays: the cues that hold, and what each option would do."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import cached_property

from moonhollow.belief.priors import likeness_of
from moonhollow.players.bot.features import Decision
from moonhollow.players.bot.memory import Memory
from moonhollow.players.plays import Cue, Deed, Play, Target, Verb
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.talk.claims import Claims

FEW_LEFT = 5
TRUSTED = 0.2
"""The table's suspicion below which a seat is trusted."""

_PICKS_OF_A_SEAT = {
    Decision.SUSPECT: Verb.EXILE,
    Decision.VOTE: Verb.EXILE,
    Decision.ELECT: Verb.ELECT,
    Decision.BADGE: Verb.PASS_BADGE,
    Decision.CHECK: Verb.CHECK,
    Decision.PROTECT: Verb.PROTECT,
    Decision.POTION: Verb.POISON,
    Decision.SHOOT: Verb.SHOOT,
    Decision.ATTACK: Verb.ATTACK,
    Decision.DUEL: Verb.DUEL,
    Decision.SLEEP: Verb.SLEEP,
    Decision.CHARM: Verb.CHARM,
    Decision.INSPECT: Verb.INSPECT,
}
_YES_OR_NO = {
    Decision.PART: Verb.GO_UNDERCOVER,
    Decision.RALLY: Verb.RALLY,
    Decision.SELF_DESTRUCT: Verb.SELF_DESTRUCT,
}


class Occasion:
    """It is made from one seat's view alone, and works out only what is asked of it."""

    def __init__(
        self,
        me: Seat,
        memory: Memory,
        claims: Claims,
        suspicion: Callable[[], Mapping[Seat, float]],
    ) -> None:
        self._me, self._memory, self._claims, self._suspicion = me, memory, claims, suspicion
        self._role = memory.roles[me]
        self._deeds: dict[tuple[Decision, object], list[Deed]] = {}
        self.used: list[Play] = []
        """The plays without which a choice of this turn would have gone otherwise."""

    def deeds(self, decision: Decision, choice: object) -> list[Deed]:
        """Every way of saying what this choice does."""
        if (decision, choice) not in self._deeds:
            verb, seat = self._verb_and_seat(decision, choice)
            targets = (
                [name for name, seats in self._targets.items() if seat in seats] if seat else []
            )
            self._deeds[decision, choice] = [Deed(verb, t) for t in ("", *targets)] if verb else []
        return self._deeds[decision, choice]

    def verbs(self, decision: Decision, choices: Iterable[object]) -> set[Verb | None]:
        """Quicker than `deeds`, as it looks at no seat."""
        return {self._verb_and_seat(decision, choice)[0] for choice in choices}

    def claim_verb(self, role: Role) -> Verb:
        if role is self._role and role.has_power:
            return Verb.REVEAL
        return Verb(f"claim_{likeness_of(role)}") if role.has_power else Verb.CLAIM_VILLAGER

    @cached_property
    def cues(self) -> frozenset[str]:
        return frozenset(cue for cue, holds in self._cues() if holds)

    def _verb_and_seat(self, decision: Decision, choice: object) -> tuple[Verb | None, Seat | None]:
        match decision, choice:
            case _, None | False:
                return None, None
            case Decision.CLAIM, Role() as role:
                return self.claim_verb(role), None
            case Decision.FALSE_CHECK, (int(seat), is_wolf):
                return Verb.FRAME if is_wolf else Verb.CLEAR, seat
            case Decision.POTION, str():
                return Verb.SAVE, self._memory.victims.get(self._memory.day)
            case _, int(seat) if decision in _PICKS_OF_A_SEAT:
                return _PICKS_OF_A_SEAT[decision], seat
        return _YES_OR_NO.get(decision), None

    def _cues(self) -> Iterator[tuple[Cue, object]]:
        me, memory, claims = self._me, self._memory, self._claims
        seers = [seat for seat in claims.seers if seat not in memory.deaths]
        mates = [seat for seat in memory.pack if seat != me and seat not in memory.deaths]
        has_witch = any(likeness_of(role) == "witch" for role in claims.standing.values())
        called = Counter(claims.calls[memory.day].values())
        yield Cue.FIRST_DAY, memory.day == 1
        yield Cue.LATER, memory.day > 1
        yield Cue.ENDGAME, len(memory.alive) <= FEW_LEFT
        yield Cue.NO_SEER, not claims.seers
        yield Cue.ONE_SEER, len(seers) == 1
        yield Cue.DUEL, len(seers) > 1
        yield Cue.SEERS_GONE, claims.seers and not seers
        yield Cue.WITCH_CLAIMED, has_witch
        yield Cue.WITCH_HIDDEN, not has_witch
        yield Cue.CHECKED, me in self._checked_as(wolf=True)
        yield Cue.CLEARED, me in self._checked_as(wolf=False)
        yield Cue.ACCUSED, called[me] > 1
        yield Cue.TRUSTED, self._suspicion()[me] < TRUSTED
        yield Cue.SHERIFF, me == memory.sheriff
        yield Cue.CLAIMED_SEER, me in claims.seers
        yield Cue.HAS_POWER, self._role.has_power
        yield Cue.MATE_POSING, any(mate in seers for mate in mates)
        yield Cue.MATE_ACCUSED, any(called[mate] > 1 for mate in mates)
        yield Cue.MATE_LOST, len(mates) + 1 < len(memory.pack)
        yield Cue.LAST_WOLF, memory.pack and not mates

    @cached_property
    def _targets(self) -> dict[Target, Container[Seat]]:
        me, memory, claims = self._me, self._memory, self._claims
        others = [seat for seat in memory.alive if seat != me]
        suspicion = self._suspicion()
        ranked = sorted(others, key=suspicion.__getitem__)
        stand_out = len(ranked) > 1 and suspicion[ranked[0]] < suspicion[ranked[-1]]
        powers = {seat for seat in claims.standing if claims.claims_power(seat)}
        my_seer = me if me in claims.seers else claims.backed.get(me)
        rivals = claims.rivals(my_seer) if my_seer else ()
        return {
            Target.ONESELF: {me},
            Target.PACKMATE: {*memory.pack} - {me},
            Target.SEER: claims.seers,
            Target.POWER: powers.difference(claims.seers),
            Target.VILLAGER: claims.standing.keys() - powers,
            Target.UNCLAIMED: claims.heard.difference(claims.standing),
            Target.SHERIFF: [memory.sheriff] if memory.sheriff else (),
            Target.CANDIDATE: {*memory.runners} - {*claims.seers},
            Target.CLEARED: self._checked_as(wolf=False),
            Target.CHECKED: self._checked_as(wolf=True),
            Target.ACCUSER: {seat for seat in others if claims.likes[seat].get(me) is False},
            Target.BACKER: {seat for seat in others if claims.likes[seat].get(me)},
            Target.OTHER_CAMP: {seat for seat in others if claims.backed.get(seat) in rivals},
            Target.MOST_SUSPECTED: ranked[-1:] if stand_out else (),
            Target.MOST_TRUSTED: ranked[:1] if stand_out else (),
            Target.UNHEARD: {*others} - claims.heard if claims.heard else (),
        }

    def _checked_as(self, *, wolf: bool) -> set[Seat]:
        reports = (self._claims.checks[seer].items() for seer in self._claims.seers)
        return {seat for checks in reports for seat, is_wolf in checks if is_wolf == wolf}
