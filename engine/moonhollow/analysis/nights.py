"""Night moves that a seat never saw, made up to agree with all that it did see."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from moonhollow.analysis.playouts import StandIns
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import Act, Ask, AskKind, Choice, seats_in
from moonhollow.rules.boards import Role
from moonhollow.rules.game import Game
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import REPORTED_EFFECTS
from moonhollow.rules.views import View
from moonhollow.talk.claims import Claims
from moonhollow.talk.roles import SAVING, picking_ability, power_asked, saving_act

SELF_ATTACK = 0.1
"""How readily a wolf is taken for the pack's victim, against 1 for anyone else."""


class Nights:
    """One guess at the nights, for one deal. The caller checks it, and may guess again."""

    def __init__(self, view: View, deal: Sequence[Role], bots: StandIns, rng: Random) -> None:
        self._roles, self._bots, self._rng = dict(enumerate(deal, 1)), bots, rng
        self._reports = Claims(view.events).reports
        known = Knowledge.of(view.events)
        self._victims = dict(known.victims)
        self._own_uses = {(night, use.effect): use.target for night, use in known.secrets}
        dawns = (event for event in view.events if isinstance(event, ev.Dawn))
        self._dead = {night: dawn.dead for night, dawn in enumerate(dawns, 1)}
        self._checked: defaultdict[Seat, set[Seat]] = defaultdict(set)

    def move(self, game: Game, ask: Ask) -> Move:
        night = sum(type(event) is ev.NightFell for event in game.events)
        called = next(e.role for e in reversed(game.events) if isinstance(e, ev.RoleCalled))
        power = power_asked(self._roles[ask.seat], ask.kind, called)
        ability = picking_ability(power)
        effect = ability.effect if ability else None
        if effect is Effect.CHECK:
            return self._check(game, ask)
        if not power and ask.kind is AskKind.ATTACK and night in self._victims:
            return self._victims[night]
        if night not in self._dead:
            return self._bots.move(game, ask)
        if ask.kind is AskKind.WOLF_TALK:
            return None
        if night not in self._victims:
            self._victims[night] = self._victim(game, night)
        if not power:
            return self._victims[night]
        if effect in SAVING:
            return self._protect(ask, night)
        return self._kill_or_heal(game, ask, night, saving_act(power, ask))

    def _check(self, game: Game, ask: Ask) -> Move:
        """A true seer checked whom they said they did."""
        checked = self._checked[ask.seat]
        fresh = [seat for seat in self._told(Effect.CHECK, ask.seat) if seat not in checked]
        move = self._naming(ask, fresh) or self._bots.move(game, ask)
        checked.update(seats_in(move))
        return move

    def _victim(self, game: Game, night: int) -> Seat | None:
        poisoned = self._own_uses.get((night, Effect.POISON))
        seats = [seat for seat in self._dead[night] if seat != poisoned]
        if seats:
            told = self._told(Effect.POISON, *self._roles)
            seats = [seat for seat in seats if seat not in told] or seats
        else:
            alive = Knowledge.of(game.events).alive
            told = self._told(Effect.HEAL, *self._roles)
            told += [self._own_uses.get((night, Effect.PROTECT), 0)]
            seats = [seat for seat in told if seat in alive] or alive
            # The pack may have attacked nobody, and on some nights nothing else would fit.
            if self._rng.random() < SELF_ATTACK:
                return None
        weights = [SELF_ATTACK if self._roles[seat].is_wolf else 1 for seat in seats]
        return self._rng.choices(seats, weights)[0]

    def _protect(self, ask: Ask, night: int) -> Choice:
        victim = self._victims[night]
        # A victim who is both healed and guarded dies.
        may_be_ward = (victim in self._dead[night]) == ((night, Effect.HEAL) in self._own_uses)
        if may_be_ward and victim in ask.pickable and self._rng.random() < 0.5:
            return self._naming(ask, [victim])
        return self._rng.choice([each for each in ask.options if victim not in seats_in(each)])

    def _kill_or_heal(self, game: Game, ask: Ask, night: int, heal: Act | None) -> Choice:
        victim, dead = self._victims[night], self._dead[night]
        dusk = max(i for i, event in enumerate(game.events) if type(event) is ev.NightFell)
        wards = [event.target for event in game.events[dusk:] if isinstance(event, ev.Protected)]
        if killed := [seat for seat in dead if seat != victim]:
            return self._naming(ask, self._rng.sample(killed, len(killed)))
        if victim in wards and victim in dead:
            return heal if heal and self._rng.random() < 0.8 else self._naming(ask, [victim])
        return heal if victim not in (None, *wards, *dead) else None

    def _naming(self, ask: Ask, seats: Sequence[Seat | None]) -> Choice:
        """A legal choice that names the first of these seats that it can, and others if it must."""
        wanted = [seat for seat in seats if seat in ask.pickable][: ask.picks]
        options = [each for each in ask.options if wanted and set(wanted) <= set(seats_in(each))]
        return self._rng.choice(options) if options else None

    def _told(self, effect: Effect, *seats: Seat) -> list[Seat]:
        """Whom these seats reported using a power on, if the deal gives them that power."""
        return [
            report.seat
            for seat in seats
            for report in self._reports[seat]
            if report.seat and REPORTED_EFFECTS[report.kind] is effect
            if self._roles[seat].can(effect)
        ]
