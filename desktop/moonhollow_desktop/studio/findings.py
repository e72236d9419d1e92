"""All that the studio knows of a match, growing as the analysis comes in. It has no widgets."""

import asyncio
from functools import partial

from PySide6.QtCore import QObject, Signal

from moonhollow.analysis.chances import Chance, TurningPoint, turning_points
from moonhollow.analysis.comparing import Comparison
from moonhollow.analysis.inquiries import ChoiceInquiry, OddsInquiry, place_of
from moonhollow.analysis.lies import lies_in
from moonhollow.analysis.moves import Deed, deeds_of
from moonhollow.analysis.suspicion import Suspicion, suspicion_from
from moonhollow.analysis.timeline import Reel
from moonhollow.analysis.wording import Wording
from moonhollow.background import THINKING, in_background
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import Viewpoint
from moonhollow.talk.narration import Narrator
from moonhollow_desktop.context import Context
from moonhollow_desktop.studio.analyst import Analyst
from moonhollow_desktop.widgets.faces import faces_of


class Findings(QObject):
    changed = Signal()

    def __init__(self, context: Context, record: MatchRecord) -> None:
        super().__init__()
        self._context = context
        self.reel = reel = Reel(record)
        self.record, header = reel.record, record.header
        self.words = context.words
        self.narrator = Narrator(self.words, header.names)
        self.wording = Wording(self.record, self.words)
        self.faces = faces_of(header.occupants, self.words)
        self.deeds, self.lies = deeds_of(reel), lies_in(reel)
        self.chances: list[tuple[int, Chance]] = []
        self.turns: list[tuple[int, TurningPoint]] = []
        """These two with their places."""
        self.judged = header.user_seat
        self.verdicts: dict[Deed, Comparison] = {}
        """On the decisions of the judged seat."""
        self.analyst: Analyst | None = None
        """None while the match keeps its secrets."""
        self._odds: OddsInquiry | None = None
        self._choices: dict[Seat | None, ChoiceInquiry] = {}
        self._planning: asyncio.Task[None] | None = None
        self._suspicions: dict[Viewpoint, Suspicion] = {}
        if reel.is_open:
            self.analyst = Analyst(context, self)
            self.analyst.progressed.connect(self._take_stock)
            self._odds = OddsInquiry(self.record)
            self.analyst.pursue(self._odds)
            self.judge(header.user_seat)

    @property
    def progress(self) -> float | None:
        """None when there is nothing to wait for."""
        if self.analyst is None or self._odds is None or self.analyst.has_failed:
            return None
        parts = [self._odds.progress]
        if self.judged:
            choices = self._choices.get(self.judged)
            parts.append(choices.progress if choices else 0)
        return None if min(parts) == 1 else sum(parts) / len(parts)

    def suspicion(self, viewpoint: Viewpoint) -> Suspicion:
        """Empty until it has been worked out."""

        async def work_out() -> None:
            work = partial(suspicion_from, self.reel, viewpoint)
            self._suspicions[viewpoint] = await in_background(work, THINKING)
            self.changed.emit()

        if viewpoint not in self._suspicions:
            self._suspicions[viewpoint] = {}
            self._context.spawn(work_out(), owner=self)
        return self._suspicions[viewpoint]

    def judge(self, seat: Seat | None) -> None:
        """Turn to this seat's decisions. The work on another's is kept for later."""

        async def plan(analyst: Analyst, seat: Seat) -> None:
            if seat not in self._choices:
                planning = partial(ChoiceInquiry.of_seat, self.record, seat)
                self._choices[seat] = await analyst.run(planning)
            analyst.pursue(self._choices[seat])

        if self.analyst is None:
            return
        if self._planning:
            self._planning.cancel()
        self.analyst.drop(self._choices.get(self.judged))
        self.judged = seat
        if seat:
            self._planning = self._context.spawn(plan(self.analyst, seat), owner=self)
        self._take_stock()

    def deepen(self) -> None:
        for inquiry in (self._odds, self._choices.get(self.judged)):
            if inquiry and self.analyst:
                inquiry.deepen()
                self.analyst.pursue(inquiry)

    def _take_stock(self) -> None:
        chances = self._odds.chances if self._odds else []
        self.chances = [(place_of(self.reel, chance), chance) for chance in chances]
        self.turns = [(place_of(self.reel, turn.after), turn) for turn in turning_points(chances)]
        choices = self._choices.get(self.judged)
        compared = {each.decision: each for each in choices.comparisons} if choices else {}
        self.verdicts = {
            deed: compared[deed.decision]
            for deed in self.deeds
            if deed.decision and deed.seat == self.judged and deed.decision in compared
        }
        self.changed.emit()
