"""The Advisor's forms for the day: deaths, ballots, the badge and cards shown."""

from moonhollow.records.position_events import PositionBadge, PositionElection, PositionReveal
from moonhollow.records.table_records import (
    RecordedBallot,
    RecordedDawn,
    RecordedSelfDestruct,
    RecordedShot,
)
from moonhollow.rules.ballots import tally
from moonhollow.text.errors import InputError
from moonhollow_desktop.advisor.form import EntryForm, SeatPicker, VotePicker
from moonhollow_desktop.widgets.basics import DropDown, Part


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
        self.votes = VotePicker(self.shown.narrator, self.shown.knowledge.alive)
        self.exiled = self.picker("exiled")
        self.votes.changed.connect(lambda: _pick_leader(self, self.votes, self.exiled))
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
        self.votes = VotePicker(self.shown.narrator, self.shown.knowledge.alive)
        self.sheriff = self.picker("sheriff")
        self.votes.changed.connect(lambda: _pick_leader(self, self.votes, self.sheriff))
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
        roles = [(r, self.shown.words(f"roles.{r}.name")) for r in self.shown.board.roles]
        self.role = DropDown(self.say("role"), dict.fromkeys(roles))
        return [self.holder, self.role]

    def entry(self) -> PositionReveal:
        seat = self.holder.required()
        return PositionReveal(type="reveal", day=self.day, seat=seat, role=self.role.value)


def _pick_leader(form: EntryForm, votes: VotePicker, outcome: SeatPicker) -> None:
    """Fill in who has the most votes, or nobody on a tie. The user can still say otherwise."""
    counts = tally(votes.votes, form.shown.knowledge.sheriff)
    leaders = [seat for seat, count in counts if count == counts[0][1]]
    for seat, button in outcome.buttons.items():
        button.setChecked([seat] == leaders)
