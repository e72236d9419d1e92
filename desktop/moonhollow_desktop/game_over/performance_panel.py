"""How the person played, from the studio's analysis."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal

from moonhollow.analysis.judging import Grade
from moonhollow.analysis.performance import Performance
from moonhollow.analysis.timeline import Timeline
from moonhollow.analysis.wording import Wording
from moonhollow.background import THINKING
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import Label, Part, column, hint, row
from moonhollow_desktop.widgets.containers import Scroller, framed, note
from moonhollow_desktop.widgets.controls import Link
from moonhollow_desktop.widgets.judgements import grade_chip, judgement_lines


class PerformancePanel(Scroller):
    moment_wanted = Signal(int)
    """With a count of the match's events."""

    def __init__(self, context: Context, record: MatchRecord, seat: Seat, words: Words) -> None:
        super().__init__(framed(column(hint(words("studio.analysing")), None)))
        self._words, self._wording = words, Wording(record, words)

        def work_out() -> tuple[Timeline, Performance]:
            timeline = Timeline(record)
            return timeline, Performance.of(timeline, seat)

        def show(found: tuple[Timeline, Performance]) -> None:
            self.refill(framed(column(*self._parts(*found), None), margin=(0, 0, 6, 0)))

        context.run_blocking(work_out, show, self, THINKING)

    def _parts(self, timeline: Timeline, played: Performance) -> Iterator[Part]:
        words, wording = self._words, self._wording
        if tallies := words("phrases.gap").join(wording.tallies(played)):
            yield Label(tallies, wrap=True)
        named = {grade: played.clearest(grade) for grade in (Grade.GOOD, Grade.MISTAKE)}
        if not all(named.values()):
            named[Grade.CLOSE] = played.clearest(Grade.CLOSE)
        for grade, judged in named.items():
            if judged:
                decision = judged.decision
                move = wording.move(decision.kind, decision.move)
                title = words(f"game_over.{grade}", when=wording.when(decision), move=move)
                go = partial(self.moment_wanted.emit, timeline.moment(judged.played.place))
                link = Link(words("game_over.see"), go, theme.BLUE, 13)
                link.setWordWrap(False)
                top = row(grade_chip(grade, words), Label(title, wrap=True), link, grow=[0, 1])
                yield note(top, *judgement_lines(judged, wording))
        if not any(named.values()):
            yield hint(wording.nothing_mattered(played.judged))
        elif not named[Grade.MISTAKE]:
            yield hint(words("game_over.no_mistake", count=len(played.judged)))
