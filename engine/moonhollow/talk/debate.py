"""The record of claims, with the arguments made over it: what was cited, and whether it was so."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Ground, Stance, StanceKind, citation, is_charge
from moonhollow.talk.citations import fact_meant, facts_about, is_refuted
from moonhollow.talk.claims import FRIENDLY, Claims


class Argument(NamedTuple):
    """A citation, checked against the log as it stood when it was made."""

    day: int
    speaker: Seat
    cited: Stance
    fact: Stance | None
    """What bears it out. None if it is false."""
    is_against: bool | None
    """Whether the speech was against the seat cited or for it. None if it did not say."""
    moment: int


class Debate(Claims):
    """A citation that is a matter of opinion, and that nothing bears out, is left out."""

    def __init__(self, events: Iterable[ev.Event] = ()) -> None:
        self.arguments: tuple[Argument, ...] = ()
        self.corrected: Mapping[Seat, tuple[Argument, ...]] = {}
        """By speaker: the false citations that someone has disputed."""
        self.dodged: Mapping[Seat, Stance] = {}
        """Those who let a question by name go unanswered, as a citation of it."""
        self._facts: dict[Seat, list[Stance]] = {}
        super().__init__(events)

    def facts_about(self, seat: Seat) -> list[Stance]:
        """Every true citation of this seat. The list must not be changed."""
        if seat not in self._facts:
            facts = facts_about(self, seat)
            if seat in self.corrected:
                facts.append(citation(Ground.MISQUOTED, seat, day=self.corrected[seat][-1].day))
            self._facts[seat] = [*facts, self.dodged[seat]] if seat in self.dodged else facts
        return self._facts[seat]

    def uncorrected(self) -> list[Argument]:
        """Today's false citations that nobody has disputed yet."""
        return [
            each
            for each in self.arguments
            if each.fact is None and each.day == self.day
            if each not in self.corrected.get(each.speaker, ())
        ]

    def learn(self, event: ev.Event) -> None:
        self._facts = dict(self._facts)  # Until now it was shared with any snapshot.
        if type(event) is ev.Spoke:
            self._check(event)
        elif type(event) is ev.BallotCounted and event.kind is AskKind.VOTE:
            # On an open floor, whoever was asked has been offered the chance to answer.
            for seat, _ in event.votes if self.board.rules.open_floor else ():
                self._note_dodge(seat)
        super().learn(event)
        self._facts = {}

    def _check(self, spoke: ev.Spoke) -> None:
        if spoke.speech.is_empty:
            self._note_dodge(spoke.seat)
        for stance in spoke.speech.stances:
            if stance.kind is StanceKind.DISPUTE and (seat := stance.seat):
                if wrong := tuple(each for each in self.uncorrected() if each.speaker == seat):
                    self.corrected = {**self.corrected, seat: self.corrected.get(seat, ()) + wrong}
            elif stance.kind is StanceKind.BECAUSE and stance.seat:
                facts = self.facts_about(stance.seat)
                fact = fact_meant(stance, facts)
                if fact or is_refuted(stance, self, facts):
                    aim = self._is_against(spoke, stance.seat)
                    self.arguments += (
                        Argument(self.day, spoke.seat, stance, fact, aim, self._moment),
                    )

    def _is_against(self, spoke: ev.Spoke, seat: Seat) -> bool | None:
        """By this speech, or else by the speaker's last word on the seat."""
        if seat == spoke.seat:
            return False
        for stance in spoke.speech.stances:
            if stance.seat == seat and stance.kind is not StanceKind.DISPUTE:
                if is_charge(stance):
                    return True
                if stance.kind in (*FRIENDLY, StanceKind.READ, StanceKind.ELECT):
                    return False
        likes = self.likes[spoke.seat].get(seat)
        return None if likes is None else not likes

    def _note_dodge(self, seat: Seat) -> None:
        for said in self.questions_to(seat):
            if said.stance.seat == seat:
                dodge = citation(Ground.DODGED, seat, said.speaker, day=said.day)
                self.dodged = {**self.dodged, seat: dodge}
