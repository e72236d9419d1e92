"""What lies behind the event on the stage, above the log."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QLayout

from moonhollow.analysis.moves import Deed
from moonhollow.records.entries import Source
from moonhollow.rules.speech import Speech
from moonhollow_desktop import theme
from moonhollow_desktop.art.cards import ROLE_COLOURS
from moonhollow_desktop.studio.findings import Findings
from moonhollow_desktop.studio.pages.lies import lie_parts
from moonhollow_desktop.studio.pages.log import ReplayLog
from moonhollow_desktop.studio.pages.page import TabPage, Wishes, note
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.studio.verdicts import OptionBars, grade_chip
from moonhollow_desktop.widgets.basics import Label, Part, column, framed, heading, hint
from moonhollow_desktop.widgets.captions import capitalised
from moonhollow_desktop.widgets.chips import Chip
from moonhollow_desktop.widgets.flow_layout import FlowLayout


class NowPage(TabPage):
    def __init__(self, findings: Findings, playhead: Playhead, wishes: Wishes) -> None:
        super().__init__(findings, playhead, wishes)
        self.log = ReplayLog(findings, playhead)
        rule = framed(column(), "bar")
        rule.setFixedHeight(3)
        self.body.setStretch(0, 6)
        self.body.addWidget(rule)
        self.body.addWidget(self.log, 5)
        playhead.moved.connect(self.refresh)
        findings.changed.connect(self.refresh)

    @property
    def deeds(self) -> list[Deed]:
        """Those here that the viewpoint may know the reasons for, the person's first."""
        playhead, person = self.playhead, self.findings.record.header.user_seat
        place = None if playhead.is_frozen else playhead.seen_place
        here = (deed for deed in self.findings.deeds if deed.place == place)
        known = (deed for deed in here if playhead.viewpoint in ("god", deed.seat))
        return sorted(known, key=lambda deed: deed.seat != person)

    def subject(self) -> object:
        playhead = self.playhead
        verdicts = list(map(self.findings.verdicts.get, self.deeds))
        return playhead.viewpoint, playhead.seen_place, playhead.is_frozen, self._turns(), verdicts

    def parts(self) -> Iterator[Part]:
        findings, words, playhead = self.findings, self.words, self.playhead
        for sentence in (turns := self._turns()):
            yield note(heading(words("studio.turn"), 14), Label(sentence, wrap=True))
        yield from map(self._deed, deeds := self.deeds)
        for lie in findings.lies if playhead.viewpoint == "god" else ():
            if lie.place == playhead.place:
                yield note(heading(words("studio.lie.title"), 14), *lie_parts(self, lie))
        if not (turns or deeds):
            view = "seat" if playhead.shown.seat else playhead.viewpoint
            yield hint(words(f"studio.nothing.{view if findings.reel.is_open else 'closed'}"))
            yield hint(words("studio.keys"))

    def _turns(self) -> list[str]:
        findings, playhead = self.findings, self.playhead
        turns = findings.turns if playhead.viewpoint == "god" else []
        return [findings.wording.turning_point(t) for place, t in turns if place == playhead.place]

    def _deed(self, deed: Deed) -> QLayout:
        findings, words = self.findings, self.words
        role = findings.record.header.setup.roles[deed.seat - 1]
        who = f"{findings.narrator.seat(deed.seat)} · {words(f'roles.{role}.name')}"
        parts: list[Part] = [
            Label(who, ROLE_COLOURS[role], theme.body_font(13, bold=True), wrap=True)
        ]
        font = theme.body_font(13)
        if not isinstance(deed.move, Speech):
            move = capitalised(findings.wording.move(deed.kind, deed.move))
            parts.append(Label(move, font=font, wrap=True))
        if deed.motive:
            parts.append(
                Label(words("table.motive", motive=deed.motive), theme.VIOLET, font, wrap=True)
            )
        if deed.source is not Source.PLAYER:
            parts.append(Label(words(f"studio.source.{deed.source}"), theme.RED, font, wrap=True))
        chips = FlowLayout(gap=4)
        if comparison := findings.verdicts.get(deed):
            parts.append(OptionBars(findings.wording, words).compare(comparison))
            chips.addWidget(grade_chip(comparison, words))
        if deed.decision and findings.analyst:
            ask = partial(self.wishes.what_if.emit, deed)
            chips.addWidget(Chip(words("studio.what_if.open"), theme.BLUE, ask, 11))
        if deed.calls:
            text = words("studio.calls.open", count=len(deed.calls))
            chips.addWidget(Chip(text, theme.BLUE, partial(self.wishes.calls.emit, deed), 11))
        return self.beside_face(deed.seat, *parts, chips)
