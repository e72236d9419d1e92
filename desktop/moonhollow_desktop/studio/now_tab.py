"""The Now tab: the moves and motives behind the event on the stage, above the log."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QShowEvent
from PySide6.QtWidgets import QLayout

from moonhollow.analysis.judging import that_mattered
from moonhollow.analysis.odds import TurningPoint
from moonhollow.analysis.timeline import PlayedMove
from moonhollow.players.play_sentences import sources_of
from moonhollow.records.entries import Source
from moonhollow.rules.events import Decided
from moonhollow.rules.speech import Speech
from moonhollow.rules.views import Lens, Viewpoint
from moonhollow.showing.captions import capitalised
from moonhollow.showing.emblems import ROLE_COLOURS
from moonhollow.showing.shown import ShownSoFar
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.studio.analysis import StudioAnalysis
from moonhollow_desktop.studio.choices_tab import nothing_mattered
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.studio.tabs import TabPage, lie_parts
from moonhollow_desktop.table.log_panel import LogPanel
from moonhollow_desktop.widgets.basics import Label, Part, column, heading, hint, row
from moonhollow_desktop.widgets.containers import FlowLayout, framed, note
from moonhollow_desktop.widgets.controls import Chip
from moonhollow_desktop.widgets.judgements import grade_chip, judgement_lines


class NowPage(TabPage):
    def __init__(self, analysis: StudioAnalysis, playhead: Playhead) -> None:
        super().__init__(analysis, playhead)
        self.log = ReplayLog(analysis, playhead)
        rule = framed(column(), "bar")
        rule.setFixedHeight(3)
        self.body.setStretch(0, 6)
        self.body.addWidget(rule)
        self.body.addWidget(self.log, 5)

    @property
    def moves(self) -> list[PlayedMove]:
        """Those here that the viewpoint may know the reasons for, the telling ones first."""
        playhead, person = self.playhead, self.analysis.record.header.user_seat
        place = None if playhead.is_frozen else playhead.seen_place
        here = (played for played in self.analysis.moves if played.place == place)
        known = (played for played in here if playhead.viewpoint in ("god", played.seat))
        clear = [j.played for j in self.analysis.judged or () if j.mattered]
        return sorted(known, key=lambda played: (played not in clear, played.seat != person))

    def subject(self) -> object:
        playhead = self.playhead
        seen = playhead.viewpoint, playhead.seen_place, playhead.is_frozen
        return seen, self.analysis.judged_seat, self.analysis.judged is None

    def parts(self) -> Iterator[Part]:
        analysis, words, playhead = self.analysis, self.words, self.playhead
        if playhead.place == 0 and playhead.viewpoint == "god" and analysis.judged is not None:
            yield note(*self._what_mattered(), spacing=6)
        for turn in (turns := self._turns()):
            title = heading(f"{words('studio.turn')} · {self.when_of_turn(turn)}", 14)
            yield note(title, Label(analysis.wording.turning_point(turn), wrap=True))
        yield from map(self._move, moves := self.moves)
        for lie in analysis.lies if playhead.viewpoint == "god" else ():
            if lie.place == playhead.place:
                yield note(heading(words("studio.lie.title"), 14), *lie_parts(self, lie))
        if not (turns or moves):
            view = "seat" if playhead.shown.seat else playhead.viewpoint
            yield hint(words(f"studio.nothing.{view if analysis.timeline.is_open else 'closed'}"))
            yield hint(words("studio.keys"))

    def _what_mattered(self) -> Iterator[Part]:
        """So that the studio opens on it. Each leads to its place, which has the reasons."""
        yield heading(self.words("studio.choices.mattered"), 14)
        for each in (named := that_mattered(self.analysis.judged or ())):
            yield row(self.decision_link(each.played), grade_chip(each.grade, self.words), grow=[1])
        if not named:
            yield from nothing_mattered(self)

    def _turns(self) -> list[TurningPoint]:
        analysis, playhead = self.analysis, self.playhead
        turns = analysis.turns if playhead.viewpoint == "god" else []
        return [turn for place, turn in turns if place == playhead.place]

    def _move(self, played: PlayedMove) -> QLayout:
        analysis, words = self.analysis, self.words
        role, header = analysis.timeline.roles[played.seat], analysis.record.header
        who = f"{analysis.narrator.seat(played.seat)} · {words(f'roles.{role}.name')}"
        parts: list[Part] = [Label(who, ROLE_COLOURS[role], 13, bold=True, wrap=True)]
        line = partial(Label, pixels=13, wrap=True)
        if not isinstance(played.move, Speech):
            parts.append(line(capitalised(analysis.wording.move(played.kind, played.move))))
        if played.motive:
            parts.append(line(words("table.motive", motive=played.motive), theme.VIOLET))
        if played.source is not Source.PLAYER:
            parts.append(line(words(f"studio.source.{played.source}"), theme.RED))
        chips = FlowLayout(gap=4)
        if judged := analysis.judgement_of(played):
            chips.addWidget(grade_chip(judged.grade, words))
            if judged.mattered:
                sees_all = self.playhead.viewpoint == "god"
                parts += judgement_lines(judged, analysis.wording, truth=sees_all)
        for chip in self.retry_chips(played):
            chips.addWidget(chip)
        if skills := header.skills.get(header.occupants[played.seat - 1].player):
            playbook, spoken = skills.playbook_for(role), Words(header.language)
            for match in sources_of(played.motive, playbook, role.side, spoken):
                watch = partial(self.source_wanted.emit, match)
                chips.addWidget(Chip(words("studio.learned_from"), theme.GOLD, watch, 11))
        if played.calls:
            text = words("studio.calls.open", count=len(played.calls))
            chips.addWidget(Chip(text, theme.BLUE, partial(self.calls_wanted.emit, played), 11))
        return self.beside_face(played.seat, *parts, chips)


class ReplayLog(LogPanel):
    """All that the viewpoint saw. A click goes to that place."""

    def __init__(self, analysis: StudioAnalysis, playhead: Playhead) -> None:
        super().__init__(analysis.words, follows=False)
        self._analysis, self._playhead = analysis, playhead
        self._written_for: Viewpoint | None = None
        self._moments: list[int] = []
        """For each event in the log, the count of the match's events with it."""
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        playhead.moved.connect(self._follow_playhead)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow_playhead()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.textCursor().hasSelection():
            moment = self._moments[self.moment_under(event.position().toPoint())]
            self._playhead.seek(self._analysis.timeline.place_at(moment))

    def _follow_playhead(self) -> None:
        if not self.isVisible():
            return
        timeline, playhead = self._analysis.timeline, self._playhead
        if self._written_for != playhead.viewpoint:
            self._written_for = viewpoint = playhead.viewpoint
            lens = Lens(viewpoint)
            told = {n: e for n, e in enumerate(timeline.events, 1) if lens.admits(e)}
            told = {n: event for n, event in told.items() if not isinstance(event, Decided)}
            self._moments = list(told)
            names, words = playhead.shown.names, self._analysis.words
            self.rewrite(ShownSoFar(timeline.board, names, words, "god", told.values()))
        place = playhead.seen_place
        self.reveal(bisect_right(self._moments, timeline.moment(place)) - 1 if place else 0)
