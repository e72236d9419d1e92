"""The Choices tab: one seat's decisions beside their alternatives, on what it knew."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from moonhollow.analysis.comparisons import Comparison, Grade
from moonhollow.analysis.moves import PlayedMove
from moonhollow.rules.seats import Seat
from moonhollow_desktop import theme
from moonhollow_desktop.studio.analysis import StudioAnalysis
from moonhollow_desktop.studio.option_bars import OptionBars, grade_chip
from moonhollow_desktop.studio.pages.page import PageRequests, TabPage, note
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.widgets.basics import DropDown, Label, Part, hint, row
from moonhollow_desktop.widgets.chips import Chip
from moonhollow_desktop.widgets.controls import Link
from moonhollow_desktop.widgets.flow_layout import FlowLayout


class ChoicesPage(TabPage):
    def __init__(
        self, analysis: StudioAnalysis, playhead: Playhead, requests: PageRequests
    ) -> None:
        super().__init__(analysis, playhead, requests)
        words = self.words
        seats: list[tuple[Seat | None, str]] = [
            (seat, words("studio.choices.of", seat=analysis.narrator.seat(seat)))
            for seat in analysis.timeline.board.seats
        ]
        nobody = [] if analysis.graded_seat else [(None, words("studio.choices.whose"))]
        self.seat = DropDown[Seat | None](words("studio.choices.whose"), [*nobody, *seats])
        self.seat.bound(analysis.graded_seat, analysis.grade_seat)
        self.body.insertWidget(0, self.seat)
        self.seat.setHidden(analysis.estimator is None)
        analysis.changed.connect(self.refresh)

    def subject(self) -> object:
        return self.analysis.comparisons

    def parts(self) -> Iterator[Part]:
        comparisons = self.analysis.comparisons
        if self.analysis.refusal:
            yield hint(self.analysis.refusal)
            return
        if comparisons:
            grades = Counter(each.grade for each in comparisons.values())
            counts = {each.value: grades[each] for each in Grade}
            yield Label(self.words("studio.choices.summary", **counts), wrap=True)
        yield from (self._card(played, comparison) for played, comparison in comparisons.items())
        yield hint(self.words("studio.choices.method"))

    def _card(self, played: PlayedMove, comparison: Comparison) -> Part:
        words, wording = self.words, self.analysis.wording
        title = f"{self.when(played.place)} · {words(f'studio.kind.{played.kind}')}"
        link = Link(title, partial(self.reveal, played.place), theme.INK, 14)
        link.setObjectName(f"choice-{played.place}")
        top = row(link, grade_chip(comparison, words), grow=[1])
        parts: list[Part] = [top, OptionBars(wording, words).compare(comparison)]
        if comparison.grade is Grade.MISTAKE:
            parts.append(hint(wording.comparison(comparison)))
        requests = {"studio.what_if.open": self.requests.what_if}
        requests |= (
            {"studio.take_over.again": self.requests.replay} if self.analysis.can_fork else {}
        )
        chips = FlowLayout(gap=4)
        for key, request in requests.items():
            chip = Chip(words(key), theme.BLUE, partial(request.emit, played), 11)
            chip.setObjectName(f"{key}-{played.place}")
            chips.addWidget(chip)
        return note(*parts, chips)
