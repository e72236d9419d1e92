"""The Claims, Votes and Copilot tabs. Claims and votes are drawn only while they are in front."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

from moonhollow.belief.contradictions import contradictions
from moonhollow.rules.events import BallotCounted, Event
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import REPORTED_EFFECTS, Stance, StanceKind
from moonhollow.talk.claims import Claims, Said
from moonhollow.talk.narration import Narrator
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.copilot.panel import CopilotPanel
from moonhollow_desktop.shown import ShownSoFar
from moonhollow_desktop.widgets.basics import Label, column, heading, hint, set_tip
from moonhollow_desktop.widgets.captions import Face
from moonhollow_desktop.widgets.containers import FlowLayout, Scroller, framed, note
from moonhollow_desktop.widgets.controls import Chip, Link, stance_colour
from moonhollow_desktop.widgets.tally import tally_rows


class CopilotTabs(QTabWidget):
    """The tabs beside the log, at the table and in the Advisor."""

    moment_wanted = Signal(int)
    """With the index of a shown event."""

    def __init__(self, context: Context, shown: ShownSoFar, faces: Mapping[Seat, Face]) -> None:
        super().__init__()
        self._shown = shown
        self.claims = Scroller()
        self.votes = Scroller()
        self.copilot = CopilotPanel(context, shown.narrator, shown.board, faces)
        self.tabBar().setAccessibleName(shown.words("table.tab.title"))
        self.setUsesScrollButtons(False)
        pages = {"claims": self.claims, "votes": self.votes, "copilot": self.copilot}
        for name, page in pages.items():
            self.addTab(page, shown.words(f"table.tab.{name}"))
        self.currentChanged.connect(lambda: self.follow(self._shown))
        self.copilot.moment_wanted.connect(self.moment_wanted)

    def follow(self, shown: ShownSoFar) -> None:
        self._shown = shown
        if self.currentWidget() is self.claims and shown.events:
            self.claims.refill(_claims_page(shown.events, shown.narrator, self.moment_wanted.emit))
        elif self.currentWidget() is self.votes:
            self.votes.refill(_votes_page(shown))


def _claims_page(
    events: Sequence[Event], narrator: Narrator, reveal: Callable[[int], None]
) -> QWidget:
    """Who has claimed and reported what, and what cannot all be true.

    `reveal` is called with the index of the event that the reader wants to see."""
    words = narrator.words
    by_speaker: dict[Seat, dict[Stance, Said]] = {}
    for said in Claims(events).of_kind(StanceKind.CLAIM, *REPORTED_EFFECTS):
        by_speaker.setdefault(said.speaker, {}).setdefault(said.stance, said)
    if not by_speaker:
        return framed(column(hint(words("table.no_claims")), None))

    page = column(spacing=10)
    if clashes := contradictions(events):
        links = [
            Link(clash.text(words), partial(reveal, clash.moments[-1]), theme.INK, 13)
            for clash in clashes
        ]
        title = heading(words("advice.contradictions"), 14)
        page.addWidget(note(title, *links, spacing=5))
    deaths = Knowledge.of(events).deaths
    for seat, stances in sorted(by_speaker.items()):
        name = narrator.seat(seat)
        name = words("table.card.fallen", seat=name) if seat in deaths else name
        page.addLayout(_speaker(name, list(stances.values()), narrator, reveal))
    page.addStretch(1)
    return framed(page)


def _speaker(
    name: str, stances: Sequence[Said], narrator: Narrator, reveal: Callable[[int], None]
) -> QLayout:
    chips = []
    for said in stances:
        text = narrator.stance(said.stance)
        chips.append(Chip(text, stance_colour(said.stance), partial(reveal, said.moment)))
        set_tip(chips[-1], narrator.words("narration.day", day=said.day))
    return column(Label(name, pixels=13, bold=True), FlowLayout(*chips), spacing=3)


def _votes_page(shown: ShownSoFar) -> QWidget:
    words = shown.words
    then = Knowledge(shown.board)
    ballots = []
    for event in shown.events:
        then.learn(event)
        if isinstance(event, BallotCounted):
            day = words("narration.day", day=then.day)
            title = words(f"narration.ballot.{event.kind}.{event.round}")
            rows = tally_rows(event, then.sheriff, shown.narrator)
            ballots.append(column(heading(f"{day} · {title}", 13), rows, spacing=4))
    parts = reversed(ballots) if ballots else [hint(words("table.no_votes"))]
    return framed(column(*parts, None, spacing=16))
