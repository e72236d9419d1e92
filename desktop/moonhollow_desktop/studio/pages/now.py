"""The Now tab: the moves and motives behind the event on the stage, above the log."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QLayout

from moonhollow.analysis.moves import PlayedMove
from moonhollow.analysis.odds import TurningPoint
from moonhollow.records.entries import Source
from moonhollow.rules.speech import Speech
from moonhollow_desktop import theme
from moonhollow_desktop.art.cards import ROLE_COLOURS
from moonhollow_desktop.studio.analysis import StudioAnalysis
from moonhollow_desktop.studio.option_bars import OptionBars, grade_chip
from moonhollow_desktop.studio.pages.lies import lie_parts
from moonhollow_desktop.studio.pages.log import ReplayLog
from moonhollow_desktop.studio.pages.page import PageRequests, TabPage, note
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.widgets.basics import Label, Part, column, framed, heading, hint
from moonhollow_desktop.widgets.captions import capitalised
from moonhollow_desktop.widgets.chips import Chip
from moonhollow_desktop.widgets.flow_layout import FlowLayout


class NowPage(TabPage):
    def __init__(
        self, analysis: StudioAnalysis, playhead: Playhead, requests: PageRequests
    ) -> None:
        super().__init__(analysis, playhead, requests)
        self.log = ReplayLog(analysis, playhead)
        rule = framed(column(), "bar")
        rule.setFixedHeight(3)
        self.body.setStretch(0, 6)
        self.body.addWidget(rule)
        self.body.addWidget(self.log, 5)
        playhead.moved.connect(self.refresh)
        analysis.changed.connect(self.refresh)

    @property
    def moves(self) -> list[PlayedMove]:
        """Those here that the viewpoint may know the reasons for, the person's first."""
        playhead, person = self.playhead, self.analysis.record.header.user_seat
        place = None if playhead.is_frozen else playhead.seen_place
        here = (played for played in self.analysis.moves if played.place == place)
        known = (played for played in here if playhead.viewpoint in ("god", played.seat))
        return sorted(known, key=lambda played: played.seat != person)

    def subject(self) -> object:
        playhead = self.playhead
        comparisons = list(map(self.analysis.comparisons.get, self.moves))
        return (
            playhead.viewpoint,
            playhead.seen_place,
            playhead.is_frozen,
            self._turns(),
            comparisons,
        )

    def parts(self) -> Iterator[Part]:
        analysis, words, playhead = self.analysis, self.words, self.playhead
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

    def _turns(self) -> list[TurningPoint]:
        analysis, playhead = self.analysis, self.playhead
        turns = analysis.turns if playhead.viewpoint == "god" else []
        return [turn for place, turn in turns if place == playhead.place]

    def _move(self, played: PlayedMove) -> QLayout:
        analysis, words = self.analysis, self.words
        role = analysis.timeline.roles[played.seat]
        who = f"{analysis.narrator.seat(played.seat)} · {words(f'roles.{role}.name')}"
        parts: list[Part] = [
            Label(who, ROLE_COLOURS[role], theme.body_font(13, bold=True), wrap=True)
        ]
        font = theme.body_font(13)
        if not isinstance(played.move, Speech):
            move = capitalised(analysis.wording.move(played.kind, played.move))
            parts.append(Label(move, font=font, wrap=True))
        if played.motive:
            parts.append(
                Label(words("table.motive", motive=played.motive), theme.VIOLET, font, wrap=True)
            )
        if played.source is not Source.PLAYER:
            parts.append(Label(words(f"studio.source.{played.source}"), theme.RED, font, wrap=True))
        chips = FlowLayout(gap=4)
        if comparison := analysis.comparisons.get(played):
            parts.append(OptionBars(analysis.wording, words).compare(comparison))
            chips.addWidget(grade_chip(comparison, words))
        if played in analysis.decisions:
            ask = partial(self.requests.what_if.emit, played)
            chips.addWidget(Chip(words("studio.what_if.open"), theme.BLUE, ask, 11))
        if played.calls:
            text = words("studio.calls.open", count=len(played.calls))
            chips.addWidget(Chip(text, theme.BLUE, partial(self.requests.calls.emit, played), 11))
        return self.beside_face(played.seat, *parts, chips)
