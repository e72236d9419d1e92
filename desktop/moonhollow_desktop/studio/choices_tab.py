"""The Choices tab: the decisions that mattered, and a seat's other decisions below them."""

from collections.abc import Iterator
from functools import partial

from moonhollow.analysis.judging import LEAST_GAP, that_mattered
from moonhollow.analysis.timeline import PlayedMove
from moonhollow.rules.asks import SPEECH_KINDS, AskKind
from moonhollow.rules.seats import Seat
from moonhollow_desktop import theme
from moonhollow_desktop.studio.analysis import StudioAnalysis
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.studio.tabs import TabPage
from moonhollow_desktop.widgets.basics import Label, Part, column, heading, hint
from moonhollow_desktop.widgets.containers import FlowLayout, note
from moonhollow_desktop.widgets.controls import Chip, Link
from moonhollow_desktop.widgets.fields import DropDown
from moonhollow_desktop.widgets.judgements import grade_chip, judgement_lines

_UNLISTED = {*SPEECH_KINDS, AskKind.BID, AskKind.DIRECTION}
"""Unless one was judged. They are many, and the Now tab has them all."""


class ChoicesPage(TabPage):
    def __init__(self, analysis: StudioAnalysis, playhead: Playhead) -> None:
        super().__init__(analysis, playhead)
        words = self.words
        seats: list[tuple[Seat | None, str]] = [(None, words("studio.choices.everyone"))]
        for seat in analysis.timeline.board.seats:
            seats.append((seat, words("studio.choices.of", seat=analysis.narrator.seat(seat))))
        self.seat = DropDown(words("studio.choices.whose"), seats)
        self.seat.bound(analysis.judged_seat, analysis.judge_seat)
        analysis.changed.connect(lambda: self.seat.choose(analysis.judged_seat))
        self.body.insertWidget(0, self.seat)
        self.seat.setHidden(not analysis.decisions)

    def subject(self) -> object:
        return self.analysis.judged_seat, self.analysis.judged

    def parts(self) -> Iterator[Part]:
        analysis, words, seat = self.analysis, self.words, self.analysis.judged_seat
        if analysis.judged is None:
            waiting = "studio.analysing" if analysis.decisions else "analysis.judged.no_choice"
            yield hint(analysis.refusal or words(waiting))
            return
        named = [each.played for each in that_mattered(analysis.judged)]
        yield heading(words("studio.choices.mattered"), 14)
        yield from (note(*self._decision(played)) for played in named)
        if not named:
            yield from nothing_mattered(self)
        mine = (played for played in analysis.decisions if played.seat == seat)
        listed = (p for p in mine if p.kind not in _UNLISTED or analysis.judgement_of(p))
        if others := [played for played in listed if played not in named]:
            yield heading(words("studio.choices.others"), 14)
            yield from (column(*self._decision(played), spacing=4) for played in others)
        yield hint(words("studio.choices.method", points=round(100 * LEAST_GAP)))

    def _decision(self, played: PlayedMove) -> Iterator[Part]:
        judged, words = self.analysis.judgement_of(played), self.words
        yield self.decision_link(played)
        if judged and judged.mattered:
            yield from judgement_lines(judged, self.analysis.wording)
        unjudged = partial(Chip, words("studio.grade.unknown"), theme.MUTED, pixels=11)
        grade = grade_chip(judged.grade, words) if judged else unjudged()
        yield FlowLayout(grade, *self.retry_chips(played), gap=4)


def nothing_mattered(page: TabPage) -> Iterator[Part]:
    analysis = page.analysis
    yield Label(analysis.wording.nothing_mattered(analysis.judged or []), pixels=13, wrap=True)
    if analysis.judged_seat:
        widen = partial(analysis.judge_seat, None)
        yield Link(page.words("studio.choices.widen"), widen, theme.BLUE, 13)
