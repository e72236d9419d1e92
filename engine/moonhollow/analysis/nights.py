"""Night moves that a seat never saw, made up to agree with all that it did see."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from moonhollow.analysis.playouts import StandIns
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import Act, Ask, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.game import Game
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind
from moonhollow.rules.views import View
from moonhollow.talk.claims import Claims

NIGHT_KINDS = frozenset(
    {
        AskKind.WOLF_TALK,
        AskKind.ATTACK,
        AskKind.CHECK,
        AskKind.POTION,
        AskKind.GUARD,
        AskKind.TREAT,
    }
)
SELF_ATTACK = 0.1
"""How readily a wolf is taken for the pack's victim, against 1 for anyone else."""


class Nights:
    """One guess, for one deal. The caller checks it, and guesses again if it does not fit."""

    def __init__(self, view: View, deal: Sequence[Role], bots: StandIns, rng: Random) -> None:
        self._roles, self._bots, self._rng = dict(enumerate(deal, 1)), bots, rng
        self._claims = Claims(view.events)
        known = Knowledge.of(view.events)
        self._victims = dict(known.victims)
        self._deeds = {(night, type(deed)): deed.target for night, deed in known.secrets}
        dawns = (event for event in view.events if isinstance(event, ev.Dawn))
        self._dead = {night: dawn.dead for night, dawn in enumerate(dawns, 1)}
        self._checked: defaultdict[Seat, set[Move]] = defaultdict(set)

    def move(self, game: Game, ask: Ask) -> Move:
        night = sum(type(event) is ev.NightFell for event in game.events)
        if ask.kind is AskKind.CHECK:
            return self._check(game, ask)
        if ask.kind is AskKind.ATTACK and night in self._victims:
            return self._victims[night]
        if night not in self._dead:
            return self._bots.move(game, ask)
        if ask.kind is AskKind.WOLF_TALK:
            return None
        if night not in self._victims:
            self._victims[night] = self._victim(game, night)
        victim, dead = self._victims[night], self._dead[night]
        if ask.kind is AskKind.ATTACK:
            return victim
        if ask.kind is AskKind.POTION:
            return self._potion(game, ask, night)
        # A victim who is both healed and guarded dies.
        may_be_ward = (victim in dead) == ((night, ev.Healed) in self._deeds)
        if may_be_ward and victim in ask.targets and self._rng.random() < 0.5:
            return victim
        return self._rng.choice([seat for seat in ask.options if seat != victim] or [None])

    def _check(self, game: Game, ask: Ask) -> Move:
        """A true seer checked whom they said they did."""
        told = self._told(ask.seat, StanceKind.CHECKED_GOOD, StanceKind.CHECKED_WOLF)
        fresh = [s for s in told if s in ask.targets and s not in self._checked[ask.seat]]
        target = fresh[0] if fresh else self._bots.move(game, ask)
        self._checked[ask.seat].add(target)
        return target

    def _victim(self, game: Game, night: int) -> Seat | None:
        poisoned = self._deeds.get((night, ev.Poisoned))
        witches = [seat for seat, role in self._roles.items() if role is Role.WITCH]
        seats = [seat for seat in self._dead[night] if seat != poisoned]
        if seats:
            told = [s for witch in witches for s in self._told(witch, StanceKind.POISONED)]
            seats = [seat for seat in seats if seat not in told] or seats
        else:
            alive = Knowledge.of(game.events).alive
            told = [s for witch in witches for s in self._told(witch, StanceKind.SAVED)]
            told += [self._deeds.get((night, ev.Protected), 0)]
            seats = [seat for seat in told if seat in alive] or alive
            # The pack may have attacked nobody, and on some nights nothing else would fit.
            if self._rng.random() < SELF_ATTACK:
                return None
        weights = [SELF_ATTACK if self._roles[seat] is Role.WEREWOLF else 1 for seat in seats]
        return self._rng.choices(seats, weights)[0]

    def _potion(self, game: Game, ask: Ask, night: int) -> Move:
        victim, dead = self._victims[night], self._dead[night]
        dusk = max(i for i, event in enumerate(game.events) if type(event) is ev.NightFell)
        wards = [event.target for event in game.events[dusk:] if isinstance(event, ev.Protected)]
        if poisoned := [seat for seat in dead if seat != victim]:
            return self._rng.choice(poisoned)
        if victim in wards and victim in dead:
            return Act.HEAL if Act.HEAL in ask.options and self._rng.random() < 0.8 else victim
        return Act.HEAL if victim not in (None, *wards, *dead) else None

    def _told(self, speaker: Seat, *kinds: StanceKind) -> list[Seat]:
        reports = (said for said in self._claims.of_kind(*kinds) if said.speaker == speaker)
        return [said.stance.seat for said in reports if said.stance.seat is not None]
