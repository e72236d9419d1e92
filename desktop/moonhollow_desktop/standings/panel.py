"""The Board tab: claims with their checks, plans and backers, open questions, and the grid."""

from collections.abc import Iterator, Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QStackedWidget, QWidget

from moonhollow.belief.contradictions import Contradiction, contradictions
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.showing.captions import Face, capitalised
from moonhollow.showing.emblems import stance_colour
from moonhollow.showing.shown import ShownSoFar
from moonhollow.talk.check_plans import BADGE_BRANCHES
from moonhollow.talk.claims import Said
from moonhollow_desktop import theme
from moonhollow_desktop.standings.grid import StandingsGrid
from moonhollow_desktop.standings.seat_record import SeatRecord
from moonhollow_desktop.widgets.basics import Label, Part, column, heading, hint, set_tip
from moonhollow_desktop.widgets.containers import FlowLayout, Scroller, Slot, framed, note
from moonhollow_desktop.widgets.controls import Chip, Link

MOST_QUESTIONS = 6
_PLANS = (StanceKind.WILL_CHECK, *BADGE_BRANCHES)


class Standings(QStackedWidget):
    """Only what the whole table saw. It is drawn only while it is in front."""

    moment_wanted = Signal(int)
    """With the index of a shown event."""

    def __init__(self, shown: ShownSoFar, faces: Mapping[Seat, Face]) -> None:
        super().__init__()
        self._shown, self._words = shown, shown.words
        self._claims, self._questions, self._clashes = Slot(), Slot(), Slot()
        self.grid = StandingsGrid(shown, faces)
        self.record = SeatRecord(shown.words, faces)
        parts = self._claims, self._questions, self.grid, self._clashes
        self.overview = Scroller(framed(column(*parts, None, spacing=8), margin=(0, 0, 2, 0)))
        self.addWidget(self.overview)
        self.addWidget(self.record)
        self.grid.seat_chosen.connect(self.show_seat)
        self.record.back.clicked.connect(lambda: self.show_seat(None))

    def follow(self, shown: ShownSoFar) -> None:
        self._shown = shown
        if not (self.isVisible() and shown.events):
            return
        if self.record.seat:
            self.record.follow(shown)
            return
        claims = shown.claims
        stories = [(seat, self._story_of(seat)) for seat in self._claimants()]
        subject = stories, claims.sided_with, claims.dead, claims.roles, claims.told_by_badge
        self._claims.draw(subject, partial(self._claim_rows, stories))
        questions = self._open_questions()
        self._questions.draw(questions, partial(self._question_rows, questions))
        self.grid.follow(shown)
        clashes = contradictions(shown.events)
        self._clashes.draw(clashes, partial(self._clash_note, clashes))

    def show_seat(self, seat: Seat | None) -> None:
        """None goes back to everyone."""
        self.record.turn_to(seat)
        self.setCurrentWidget(self.record if seat else self.overview)
        self.follow(self._shown)

    def showEvent(self, event: QShowEvent) -> None:
        self.follow(self._shown)

    def _claimants(self) -> list[Seat]:
        """Those who claim a power or once did, with rivals side by side."""
        claims = self._shown.claims
        powers = [seat for seat in claims.standing if claims.claims_power(seat)]
        powers.sort(key=lambda seat: (seat not in claims.seers, claims.standing[seat]))
        wolves = [seat for seat, role in claims.standing.items() if role.is_wolf]
        return list(dict.fromkeys([*powers, *wolves, *sorted(claims.retracted)]))

    def _story_of(self, seat: Seat) -> list[Stance]:
        """Its claim, its reports and its plan."""
        claims = self._shown.claims
        role, plan = claims.standing.get(seat), claims.check_plans.get(seat)
        story = [Stance(StanceKind.CLAIM, role=role) if role else Stance(StanceKind.RETRACT_CLAIM)]
        story += claims.reports[seat]
        if plan:
            story += [Stance(StanceKind.WILL_CHECK, planned) for planned in plan.seats]
            story += [branch for branch in plan.branches if branch.seat in plan.seats]
        return story

    def _claim_rows(self, stories: list[tuple[Seat, list[Stance]]]) -> QLayout:
        claims, narrator, parts = self._shown.claims, self._shown.narrator, list[Part]()
        for seat, story in stories:
            plan = [narrator.stance(each) for each in story if each.kind in _PLANS]
            chips = self._chips(seat, [each for each in story if each.kind not in _PLANS])
            backers = sorted(s for s, seer in claims.sided_with.items() if seer == seat != s)
            lines = [capitalised(self._say("plan_gap").join(plan))] * bool(plan)
            lines += [self._say("backers", seats=self._words.listing(backers))] * bool(backers)
            top = FlowLayout(self._name(seat), *chips, gap=3)
            parts.append(column(top, *map(_aside, lines), spacing=1))
        told = {seat for seat, _ in stories}
        if plain := sorted(claims.standing.keys() - told):
            parts.append(_aside(self._say("plain", seats=self._words.listing(plain))))
        return column(self._title("claims"), *parts or [hint(self._say("no_claims"))], spacing=5)

    def _name(self, seat: Seat) -> QWidget:
        name = self._shown.narrator.seat(seat)
        is_out = seat in self._shown.claims.dead
        text = self._words("table.card.fallen", seat=name) if is_out else name
        link = Link(text, partial(self.show_seat, seat), theme.MUTED if is_out else theme.INK)
        link.setFont(theme.body_font(13, bold=True))
        link.setWordWrap(False)
        return link

    def _chips(self, seat: Seat, story: list[Stance]) -> Iterator[Chip]:
        claims, narrator = self._shown.claims, self._shown.narrator
        said = {each.stance: each for each in reversed(claims.said) if each.speaker == seat}
        for stance in story:
            text, when = narrator.stance(stance), said.get(stance)
            if stance.role:
                text = self._words(
                    "table.seat.claims", role=self._words(f"roles.{stance.role}.name")
                )
            elif stance == claims.told_by_badge.get(seat):
                text = self._say("by_badge", report=text)
            reveal = partial(self.moment_wanted.emit, when.moment) if when else None
            chip = Chip(text, stance_colour(stance), reveal, 11)
            set_tip(chip, self._words("narration.day", day=when.day) if when else "")
            yield chip

    def _open_questions(self) -> list[Said]:
        claims, living = self._shown.claims, self._shown.knowledge.alive
        unanswered = {said for seat in living for said in claims.questions_to(seat)}
        return sorted(unanswered, key=lambda said: (said.moment, str(said)))[-MOST_QUESTIONS:]

    def _question_rows(self, questions: list[Said]) -> QLayout:
        narrator = self._shown.narrator
        links = [
            Link(
                f"{narrator.seat(said.speaker)} {narrator.stance(said.stance)}",
                partial(self.moment_wanted.emit, said.moment),
                theme.INK,
            )
            for said in questions
        ]
        return column(self._title("questions"), *links, spacing=2) if links else column()

    def _clash_note(self, clashes: list[Contradiction]) -> QLayout:
        links = [
            Link(
                clash.text(self._words),
                partial(self.moment_wanted.emit, clash.moments[-1]),
                theme.INK,
            )
            for clash in clashes
        ]
        return column(note(self._title("clashes"), *links, spacing=5)) if links else column()

    def _title(self, key: str) -> Label:
        return heading(self._say(key), 14)

    def _say(self, key: str, **values: object) -> str:
        return self._words(f"standings.{key}", **values)


def _aside(text: str) -> Label:
    return Label(text, theme.MUTED, 12, wrap=True)
