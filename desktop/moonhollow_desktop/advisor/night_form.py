"""The Advisor's form for my own night, whose fields follow from my role."""

from collections.abc import Iterator

from PySide6.QtWidgets import QCheckBox

from moonhollow.records.advisor_games import AdvisorGame
from moonhollow.records.position_events import PositionNight
from moonhollow.records.positions import Position
from moonhollow.records.table_records import (
    abilities_used,
)
from moonhollow.rules.asks import Ask, AskKind, seats_in
from moonhollow.rules.knowledge import Death
from moonhollow.rules.proofs import Exit
from moonhollow.rules.roles.spec import Effect, Power, Situation, Use
from moonhollow.showing.captions import role_options
from moonhollow.showing.shown import ShownSoFar
from moonhollow.text.errors import InputError
from moonhollow_desktop.advisor.form import EntryForm, SeatPicker
from moonhollow_desktop.widgets.basics import Part
from moonhollow_desktop.widgets.containers import form
from moonhollow_desktop.widgets.fields import DropDown


class NightForm(EntryForm):
    kind = "night"

    @classmethod
    def is_needed(cls, game: AdvisorGame, shown: ShownSoFar) -> bool:
        """Whether I may have done or learned anything in the coming night."""
        spec, night = game.role.spec, game.day_of_next(cls.kind)
        if game.seat in shown.knowledge.deaths:
            return False
        if night == 1 and shown.board.roles_that_can(Effect.BIND):
            return True
        if spec.insight:
            return Death(night - 1, Exit.EXILED) in shown.knowledge.deaths.values()
        return spec.in_pack or (spec.night is not None and not spec.night.first_night_only)

    def fields(self) -> list[Part]:
        spec = self.game.role.spec
        self._power = spec.night or Power(AskKind.ATTACK, ())
        left = [each for each in self._power.abilities if not each.is_spent(self._situation())]
        self._aimed = aimed = next((ability for ability in left if not ability.act), None)
        can_heal = any(ability.act for ability in left)
        self.pickers: dict[str, SeatPicker] = {}
        if spec.in_pack or can_heal or (spec.inherits_attack and self.day > 1):
            self.pickers["kill"] = self.picker("attack" if spec.inherits_attack else "kill")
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
        return [*parts, *self._what_i_was_told()]

    def _what_i_was_told(self) -> Iterator[Part]:
        board, role = self.shown.board, self.game.role
        if role.can(Effect.INSPECT):
            self.card = DropDown(self.say("card"), role_options(self.shown.words, board.roles))
            yield form(self.card)
        if role.can(Effect.EXAMINE) and self.day > 1:
            self.found_wolf = [QCheckBox(self.say("exile_was_wolf"))]
            yield self.found_wolf[0]
        if self.day == 1 and board.roles_that_can(Effect.BIND) and not role.can(Effect.BIND):
            self.pickers["lover"] = self.picker("lover")
            yield self.pickers["lover"]

    def entry(self) -> PositionNight:
        night: dict[str, object] = {"type": self.kind, "day": self.day, "kill": self._victim}
        if self.healed.isChecked():
            night["heal"] = self.pickers["kill"].required()
        if "lover" in self.pickers and (lover := self.pickers["lover"].seat):
            night["lovers"] = [self.game.seat, lover]
        results = [box.isChecked() for box in self.found_wolf] or None
        if self._aimed and (picked := self.pickers[self._aimed.effect].seats):
            is_binding = self._aimed.effect is Effect.BIND
            night |= {"lovers": picked} if is_binding else {"powers": {self.game.seat: picked}}
            night["is_wolf"] = results
            night["card"] = self.card.value if self._aimed.effect is Effect.INSPECT else None
        elif self.game.role.spec.insight:
            night["is_wolf"] = results
        elif self.found_wolf and not self.healed.isChecked():
            raise InputError("advisor.pick_a_seat", field=self.say(Effect.CHECK))
        return PositionNight.model_validate(night)

    def question(self) -> tuple[Position, Ask | None]:
        """Tonight's decision, unless tonight has been entered already."""
        game, power = self.game, self._power
        if any(event.type == self.kind and event.day == self.day for event in game.events):
            return game, None
        if not (self._aimed or self.pickers.keys() - {"lover"}):
            return game, None
        victim = None if game.role.is_wolf else self._victim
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
