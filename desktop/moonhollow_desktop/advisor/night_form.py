"""The Advisor's form for what my own role did and learned in the night."""

from PySide6.QtWidgets import QCheckBox

from moonhollow.records.position_events import PositionNight
from moonhollow.records.positions import Position
from moonhollow.records.table_records import abilities_used
from moonhollow.rules.asks import Ask, AskKind, seats_in
from moonhollow.rules.roles.spec import Effect, Power, Situation, Use
from moonhollow.text.errors import InputError
from moonhollow_desktop.advisor.form import EntryForm
from moonhollow_desktop.widgets.basics import Part


class NightForm(EntryForm):
    """The form for my night. Its fields follow from my role's unspent abilities."""

    kind = "night"

    def fields(self) -> list[Part]:
        spec = self.game.role.spec
        self._power = spec.night or Power(AskKind.ATTACK, ())
        left = [each for each in self._power.abilities if not each.is_spent(self._situation())]
        self._aimed = aimed = next((ability for ability in left if not ability.act), None)
        can_heal = any(ability.act for ability in left)
        self.pickers = {"kill": self.picker("kill")} if spec.in_pack or can_heal else {}
        parts: list[Part] = [*self.pickers.values()]
        self.healed = QCheckBox(self.say("heal"))
        self.found_wolf: list[QCheckBox] = []
        if can_heal:
            parts.append(self.healed)
            self.pickers["kill"].changed.connect(self.changed)
        if aimed:
            self.pickers[aimed.effect] = self.picker(aimed.effect, many=aimed.picks > 1)
            if aimed.effect is Effect.CHECK:
                key = "is_wolf" if aimed.picks == 1 else "nth_is_wolf"
                self.found_wolf = [QCheckBox(self.say(key, n=n + 1)) for n in range(aimed.picks)]
            parts += [self.pickers[aimed.effect], *self.found_wolf]
        return parts

    def entry(self) -> PositionNight:
        night: dict[str, object] = {"type": self.kind, "day": self.day, "kill": self._victim}
        if self.healed.isChecked():
            night["heal"] = self.pickers["kill"].required()
        if self._aimed and (picked := self.pickers[self._aimed.effect].seats):
            night["powers"] = {self.game.seat: picked}
            night["is_wolf"] = [box.isChecked() for box in self.found_wolf] or None
        elif self.found_wolf and not self.healed.isChecked():
            raise InputError("advisor.pick_a_seat", field=self.say(Effect.CHECK))
        return PositionNight.model_validate(night)

    def question(self) -> tuple[Position, Ask | None]:
        """Tonight's decision, unless tonight has been entered already."""
        game, power = self.game, self._power
        if any(event.type == self.kind and event.day == self.day for event in game.events):
            return game, None
        victim = None if game.role.spec.in_pack else self._victim
        tonight = game.then(PositionNight(type="night", day=self.day, kill=victim))
        if not power.abilities:
            return tonight, Ask(game.seat, 0, power.ask, (None, *self.shown.knowledge.alive))
        return tonight, Ask(game.seat, 0, power.ask, *power.choices(self._situation(victim)))

    @property
    def _victim(self) -> int | None:
        return self.pickers["kill"].seat if "kill" in self.pickers else None

    def _situation(self, victim: int | None = None) -> Situation:
        """From the nights that were entered, since not every use of a power shows in a view."""
        me, nights = self.game.seat, (e for e in self.game.events if isinstance(e, PositionNight))
        uses = [
            Use(night.day, ability.effect, target)
            for night in nights
            for key, ability in abilities_used(night.choices(), me, self._power).items()
            for target in seats_in(night.choices()[key])
        ]
        may_heal_self = self.shown.board.rules.allows_self_save(self.day)
        return Situation(me, self.day, self.shown.knowledge.alive, uses, victim, may_heal_self)
