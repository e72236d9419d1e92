"""Each of one seat's decisions beside its alternatives, judged on what the seat knew."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from moonhollow.analysis.comparing import Comparison
from moonhollow.analysis.forks import can_fork
from moonhollow.analysis.inquiries import Grade, grade
from moonhollow.analysis.moves import Deed
from moonhollow.rules.seats import Seat
from moonhollow_desktop import theme
from moonhollow_desktop.studio.findings import Findings
from moonhollow_desktop.studio.pages.page import TabPage, Wishes, note
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.studio.verdicts import OptionBars, grade_chip
from moonhollow_desktop.widgets.basics import Choice, Label, Part, hint, row
from moonhollow_desktop.widgets.chips import Chip
from moonhollow_desktop.widgets.flow_layout import FlowLayout
from moonhollow_desktop.widgets.link import Link


class ChoicesPage(TabPage):
    def __init__(self, findings: Findings, playhead: Playhead, wishes: Wishes) -> None:
        super().__init__(findings, playhead, wishes)
        words, self._can_fork = self.words, can_fork(findings.record)
        seats: list[tuple[Seat | None, str]] = [
            (seat, words("studio.choices.of", seat=findings.narrator.seat(seat)))
            for seat in findings.reel.board.seats
        ]
        nobody = [] if findings.judged else [(None, words("studio.choices.whose"))]
        self.seat = Choice[Seat | None](words("studio.choices.whose"), [*nobody, *seats])
        self.seat.choose(findings.judged)
        self.seat.currentIndexChanged.connect(lambda: findings.judge(self.seat.value))
        self.body.insertWidget(0, self.seat)
        findings.changed.connect(self.refresh)

    def subject(self) -> object:
        return self.findings.verdicts

    def parts(self) -> Iterator[Part]:
        verdicts = self.findings.verdicts
        if verdicts:
            grades = Counter(map(grade, verdicts.values()))
            counts = {each.value: grades[each] for each in Grade}
            yield Label(self.words("studio.choices.summary", **counts), wrap=True)
        yield from (self._card(deed, comparison) for deed, comparison in verdicts.items())
        yield hint(self.words("studio.choices.method"))

    def _card(self, deed: Deed, comparison: Comparison) -> Part:
        words, wording = self.words, self.findings.wording
        title = f"{self.when(deed.place)} · {words(f'studio.kind.{deed.kind}')}"
        link = Link(title, partial(self.reveal, deed.place), theme.INK, 14)
        link.setObjectName(f"choice-{deed.place}")
        top = row(link, grade_chip(comparison, words))
        top.setStretch(0, 1)
        parts: list[Part] = [top, OptionBars(wording, words).compare(comparison)]
        if grade(comparison) is Grade.MISTAKE:
            parts.append(hint(wording.comparison(comparison)))
        wishes = {"studio.what_if.open": self.wishes.what_if}
        wishes |= {"studio.take_over.again": self.wishes.replay} if self._can_fork else {}
        chips = FlowLayout(gap=4)
        for key, wish in wishes.items():
            chip = Chip(words(key), theme.BLUE, partial(wish.emit, deed), 11)
            chip.setObjectName(f"{key}-{deed.place}")
            chips.addWidget(chip)
        return note(*parts, chips)
