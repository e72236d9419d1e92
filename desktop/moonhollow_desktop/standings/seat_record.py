"""All that one seat has said and done in public, with its misquotes and broken promises marked."""

from collections.abc import Iterator, Mapping

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QWidget

from moonhollow.rules import events as ev
from moonhollow.rules.proofs import seats_named_by
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Ground
from moonhollow.showing.captions import Face, capitalised
from moonhollow.showing.emblems import stance_colour
from moonhollow.showing.shown import ShownSoFar
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.widgets.basics import Button, Label, column, heading, picture, row
from moonhollow_desktop.widgets.reader import Reader

FACE = 44


class SeatRecord(QWidget):
    def __init__(self, words: Words, faces: Mapping[Seat, Face]) -> None:
        super().__init__()
        self.seat: Seat | None = None
        self._words, self._faces = words, faces
        self._written: object = None
        self.back = Button(words("standings.everyone"), kind="quiet", pixels=12)
        self._portrait = picture(QPixmap())
        self._name, self._title = heading("", 17), Label("", theme.MUTED, 12)
        for label in self._name, self._title:
            label.setMinimumWidth(1)
        self.page = Reader(words("standings.record"), 13)
        who = column(row(self._name, self.back, spacing=0, grow=[1]), self._title, spacing=0)
        self.setLayout(column(row(self._portrait, who, grow=[0, 1]), self.page, spacing=6))

    def turn_to(self, seat: Seat | None) -> None:
        self.seat, self._written = seat, None
        self.page.clear()
        if seat:
            face = self._faces[seat]
            self._portrait.setPixmap(portrait(face.character, FACE, self.devicePixelRatioF()))
            self._name.setText(face.name)
            self._title.setText(face.title)

    def follow(self, shown: ShownSoFar) -> None:
        subject = shown, len(shown.events)
        if not self.seat or subject == self._written:
            return
        self._written, bar = subject, self.page.verticalScrollBar()
        place = bar.value()
        self.page.clear()
        for fault in self._faults(self.seat, shown):
            self.page.paragraph(2, self._say("fault", fault=fault), theme.RED, bold=True)
        for said in shown.claims.standing_reports(self.seat):
            report = self._words(f"table.seat.{said.stance.kind}", seat=said.speaker)
            self.page.paragraph(2, capitalised(report), stance_colour(said.stance))
        self._write_days(self.seat, shown)
        self.page.rewind()
        bar.setValue(place)

    def _faults(self, seat: Seat, shown: ShownSoFar) -> Iterator[str]:
        debate, narrator = shown.debate, shown.narrator
        for fact in debate.facts_about(seat):
            other = narrator.seat(fact.other)
            if fact.ground is Ground.BROKE_WORD and fact.day:
                yield self._say("broke_vote", day=fact.day, seat=other)
            elif fact.ground is Ground.BROKE_WORD:
                yield self._say("broke_plan", seat=other)
            elif fact.ground is Ground.DODGED:
                yield self._say("dodged", day=fact.day, seat=other)
        for argument in debate.corrected.get(seat, ()):
            yield self._say("misquoted", day=argument.day, cited=narrator.stance(argument.cited))

    def _write_days(self, seat: Seat, shown: ShownSoFar) -> None:
        page, day, titled = self.page, 0, 0
        for moment, event in enumerate(shown.events):
            day = event.day if isinstance(event, ev.NightFell) else day
            spoke = event if isinstance(event, ev.Spoke) and event.seat == seat else None
            deed = self._deed(event, seat, shown)
            if (spoke or deed) and titled != day:
                titled = day
                page.write_title(self._words("narration.day", day=day))
            if spoke:
                self._write_speech(spoke, moment, shown)
            elif deed:
                page.paragraph(6, deed, theme.GOLD)
        if not titled:
            page.paragraph(6, self._say("nothing_yet"), theme.MUTED)

    def _write_speech(self, spoke: ev.Spoke, moment: int, shown: ShownSoFar) -> None:
        page, narrator = self.page, shown.narrator
        page.paragraph(6, self._say(f"occasion.{spoke.kind}") + "  ", theme.MUTED, bold=True)
        page.write_speech(narrator.speech(spoke), shown.board, shown.names)
        corrected = shown.debate.corrected.get(spoke.seat, ())
        false = [argument.cited for argument in corrected if argument.moment == moment]
        page.write_stances([s for s in spoke.speech.stances if s not in false], narrator)
        for cited in false:
            page.write("\n" + self._say("false", cited=narrator.stance(cited)), theme.RED)

    def _deed(self, event: ev.Event, seat: Seat, shown: ShownSoFar) -> str:
        narrator = shown.narrator
        match event:
            case ev.BallotCounted() if seat in (votes := dict(event.votes)):
                key = f"{event.kind}_{'for' if votes[seat] else 'abstained'}"
                return self._say(f"deed.{key}", seat=narrator.seat(votes[seat]))
            case ev.CandidatesStood() if seat in event.candidates:
                return self._say("deed.ran")
            case ev.CandidatesWithdrew() if seat in event.seats:
                return self._say("deed.withdrew")
            case ev.Dawn() if seat in event.dead:
                return self._say("deed.died")
            case ev.BadgePassed() if seat in (event.seat, event.heir):
                return narrator.tell(event)
            case ev.SheriffElected() | ev.SteppedDown() if event.seat == seat:
                return narrator.tell(event)
        return narrator.tell(event) if seat in seats_named_by(event) else ""

    def _say(self, key: str, **values: object) -> str:
        return self._words(f"standings.{key}", **values)
