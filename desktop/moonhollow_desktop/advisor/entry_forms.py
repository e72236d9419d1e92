"""The Advisor's forms, one for each kind of event that the table sees."""

from dataclasses import asdict, dataclass, field, replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox

from moonhollow.records.position_events import (
    GivenStance,
    PositionBadge,
    PositionElection,
    PositionReveal,
    PositionSpeech,
)
from moonhollow.records.table_records import (
    RecordedBallot,
    RecordedDawn,
    RecordedDuel,
    RecordedFollower,
    RecordedSelfDestruct,
    RecordedShot,
)
from moonhollow.rules.events import Public
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import MAX_TEXT
from moonhollow.rules.views import View
from moonhollow.showing.captions import role_options
from moonhollow.talk.hearing import Hearing, listen
from moonhollow.text.errors import InputError
from moonhollow_desktop.advisor.form import EntryForm, SeatPicker
from moonhollow_desktop.advisor.night_form import NightForm
from moonhollow_desktop.table.speech_editing import DraftBox, SpeechDraft, StanceEditor
from moonhollow_desktop.widgets.basics import Part
from moonhollow_desktop.widgets.fields import DropDown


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
        self.pardoned = QCheckBox(self.say("pardoned"), self)
        self.pardoned.setVisible(any(role.spec.survives_exile for role in self.shown.board.roles))
        return [self.votes, self.exiled, self.pardoned]

    def entry(self) -> RecordedBallot:
        votes, exiled = self.votes.votes, self.exiled.seat
        if not votes and exiled is None:
            raise InputError("advisor.ballot.empty")
        is_revote = any(e.type == self.kind and e.day == self.day for e in self.game.events)
        return RecordedBallot(
            type="ballot",
            day=self.day,
            round=1 + is_revote,
            votes=votes,
            exiled=exiled,
            pardoned=exiled is not None and self.pardoned.isChecked(),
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
        self.target = self.picker("target")
        self.target.setParent(self)
        self.target.setVisible(bool(self.shown.board.roles_that_can(Effect.TAKE)))
        return [self.wolf, self.target]

    def entry(self) -> RecordedSelfDestruct:
        wolf, target = self.wolf.required(), self.target.seat
        return RecordedSelfDestruct(type="self_destruct", day=self.day, seat=wolf, target=target)


class DuelForm(EntryForm):
    kind = "duel"

    def fields(self) -> list[Part]:
        self.knight, self.target = self.picker("seat"), self.picker("target")
        self.is_wolf = QCheckBox(self.say("is_wolf"))
        return [self.knight, self.target, self.is_wolf]

    def entry(self) -> RecordedDuel:
        knight, target = self.knight.required(), self.target.required()
        return RecordedDuel(
            type="duel", day=self.day, seat=knight, target=target, is_wolf=self.is_wolf.isChecked()
        )


class FollowerForm(EntryForm):
    kind = "followed"

    def fields(self) -> list[Part]:
        self.follower = self.picker("seat")
        dead = list(self.shown.knowledge.deaths)
        self.leader = SeatPicker(self.say("leader"), self.shown.narrator, sorted(dead))
        self.leader.put_down(dead[-1:])
        return [self.follower, self.leader]

    def entry(self) -> RecordedFollower:
        follower, leader = self.follower.required(), self.leader.required()
        return RecordedFollower(type="followed", day=self.day, seat=follower, leader=leader)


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
    DuelForm,
    FollowerForm,
    RevealForm,
)
