"""The Advisor's forms, one for each kind of event that can be entered."""

from dataclasses import asdict, dataclass, field, replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox

from moonhollow.records.positions import (
    GivenStance,
    Position,
    PositionBadge,
    PositionElection,
    PositionNight,
    PositionReveal,
    PositionSpeech,
)
from moonhollow.records.table_records import (
    RecordedBallot,
    RecordedDawn,
    RecordedSelfDestruct,
    RecordedShot,
    abilities_used,
)
from moonhollow.rules.asks import Ask, AskKind, seats_in
from moonhollow.rules.events import Public
from moonhollow.rules.roles.spec import Effect, Power, Situation, Use
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import MAX_TEXT
from moonhollow.rules.views import View
from moonhollow.talk.hearing import Hearing, listen
from moonhollow.text.errors import InputError
from moonhollow_desktop.advisor.form import EntryForm, SeatPicker
from moonhollow_desktop.table.speech_editing import DraftBox, SpeechDraft, StanceEditor
from moonhollow_desktop.widgets.basics import Part
from moonhollow_desktop.widgets.choices import role_options
from moonhollow_desktop.widgets.fields import DropDown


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


@dataclass(frozen=True, slots=True)
class DraftSpeech:
    """A speech that is being typed and has not been added."""

    speaker: Seat | None = None
    draft: SpeechDraft = field(default_factory=SpeechDraft)


class SpeechForm(EntryForm):
    kind = "speech"
    edited = Signal(object)
    """With the `DraftSpeech`, or None if it is blank."""

    def fields(self) -> list[Part]:
        self.speaker = self.picker("seat", dead_too=True)
        self.box = DraftBox(self.say("text"), self.say("example"))
        self.box.setFixedHeight(110)
        self.stances = StanceEditor(self.shown)
        self.stances.setFixedHeight(110)
        self._draft = SpeechDraft()
        self.stances.added.connect(lambda stance: self._change(self._draft.adding(stance)))
        self.stances.removed.connect(lambda stance: self._change(self._draft.removing(stance)))
        self.box.textChanged.connect(self._read_box)
        self.speaker.changed.connect(self._read_box)
        for change in (self.stances.added, self.stances.removed, self.box.rested):
            change.connect(self._show_stances)
        self.speaker.changed.connect(self._show_stances)
        self.speaker.changed.connect(self.box.setFocus)
        self.box.entered.connect(self.entered)
        self._show_stances()
        return [self.speaker, self.box, self.stances]

    def restore_draft(self, speech: DraftSpeech) -> None:
        self.speaker.put_down([speech.speaker])
        self._draft = speech.draft
        self.box.put(speech.draft.text)
        self._show_stances()

    def entry(self) -> PositionSpeech:
        text = self._draft.text.strip()
        if len(text) > MAX_TEXT:
            raise InputError("composer.too_long", excess=len(text) - MAX_TEXT)
        stances = [GivenStance(**asdict(stance)) for stance in self._heard().stances]
        seat = self.speaker.required()
        return PositionSpeech(
            type="speech", day=self.day, seat=seat, text=text, text_en=None, stances=stances
        )

    def _read_box(self) -> None:
        self._change(replace(self._draft, text=self.box.toPlainText()))

    def _change(self, draft: SpeechDraft) -> None:
        self._draft = draft
        is_blank = not (draft.text or draft.added)
        self.edited.emit(None if is_blank else DraftSpeech(self.speaker.seat, draft))

    def _heard(self) -> Hearing:
        """Of the speaker's view, only what was public is known here."""
        speaker, shown, draft = self.speaker.seat, self.shown, self._draft
        heard = Hearing(())
        if speaker:
            view = View(speaker, tuple(e for e in shown.events if isinstance(e, Public)))
            heard = listen(draft.typed, speaker, shown.board, shown.names, view=view)
        return Hearing(draft.corrected(heard.stances), draft.offered(heard))

    def _show_stances(self) -> None:
        heard = self._heard()
        self.stances.show_stances(heard.stances, heard.unsure)


class DawnForm(EntryForm):
    kind = "dawn"

    def fields(self) -> list[Part]:
        self.dead = self.picker("dead", many=True)
        return [self.dead]

    def entry(self) -> RecordedDawn:
        return RecordedDawn(type="dawn", day=self.day, dead=self.dead.seats)


class BallotForm(EntryForm):
    kind = "ballot"

    def fields(self) -> list[Part]:
        self.exiled = self.picker("exiled")
        self.votes = self.vote_picker(self.exiled)
        return [self.votes, self.exiled]

    def entry(self) -> RecordedBallot:
        votes, exiled = self.votes.votes, self.exiled.seat
        if not votes and exiled is None:
            raise InputError("advisor.ballot.empty")
        is_revote = any(e.type == self.kind and e.day == self.day for e in self.game.events)
        return RecordedBallot(
            type="ballot", day=self.day, round=1 + is_revote, votes=votes, exiled=exiled
        )


class ElectionForm(EntryForm):
    kind = "election"

    def fields(self) -> list[Part]:
        self.candidates = self.picker("candidates", many=True)
        self.withdrew = self.picker("withdrew", many=True)
        self.sheriff = self.picker("sheriff")
        self.votes = self.vote_picker(self.sheriff)
        return [self.candidates, self.withdrew, self.votes, self.sheriff]

    def entry(self) -> PositionElection:
        return PositionElection(
            type="election",
            day=self.day,
            candidates=self.candidates.seats,
            withdrew=self.withdrew.seats,
            votes=self.votes.votes,
            sheriff=self.sheriff.seat,
        )


class BadgeForm(EntryForm):
    kind = "badge"

    def fields(self) -> list[Part]:
        self.heir = self.picker("heir")
        return [self.heir]

    def entry(self) -> PositionBadge:
        sheriff = self.shown.knowledge.sheriff or 0
        return PositionBadge(type="badge", day=self.day, seat=sheriff, heir=self.heir.seat)


class ShotForm(EntryForm):
    kind = "shot"

    def fields(self) -> list[Part]:
        dead = sorted(self.shown.knowledge.deaths)
        self.shooter = SeatPicker(self.say("seat"), self.shown.narrator, dead)
        self.target = self.picker("target")
        return [self.shooter, self.target]

    def entry(self) -> RecordedShot:
        shooter, target = self.shooter.required(), self.target.required()
        return RecordedShot(type="shot", day=self.day, seat=shooter, target=target)


class SelfDestructForm(EntryForm):
    kind = "self_destruct"

    def fields(self) -> list[Part]:
        self.wolf = self.picker("seat")
        return [self.wolf]

    def entry(self) -> RecordedSelfDestruct:
        return RecordedSelfDestruct(type="self_destruct", day=self.day, seat=self.wolf.required())


class RevealForm(EntryForm):
    kind = "reveal"

    def fields(self) -> list[Part]:
        self.holder = self.picker("seat", dead_too=True)
        roles = role_options(self.shown.words, self.shown.board.roles)
        self.role = DropDown(self.say("role"), roles)
        return [self.holder, self.role]

    def entry(self) -> PositionReveal:
        seat = self.holder.required()
        return PositionReveal(type="reveal", day=self.day, seat=seat, role=self.role.value)


FORMS: tuple[type[EntryForm], ...] = (
    NightForm,
    ElectionForm,
    DawnForm,
    SpeechForm,
    BallotForm,
    ShotForm,
    BadgeForm,
    SelfDestructForm,
    RevealForm,
)
