"""The user's record in the Gallery: with and against a character, and in each role."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from moonhollow.characters.meetings import Meeting, my_wins
from moonhollow.records.summaries import Rate
from moonhollow.rules.boards import Role
from moonhollow.rules.events import Winner
from moonhollow_desktop import theme
from moonhollow_desktop.art.cards import ROLE_COLOURS, role_card
from moonhollow_desktop.art.icons import icon
from moonhollow_desktop.gallery.page import caption
from moonhollow_desktop.gallery.state import GalleryState
from moonhollow_desktop.widgets.basics import (
    Button,
    Label,
    column,
    empty,
    framed,
    hint,
    picture,
    row,
)
from moonhollow_desktop.widgets.chips import Chip
from moonhollow_desktop.widgets.controls import Link
from moonhollow_desktop.widgets.sheet import Sheet

FIRST_LINKS = 4
MORE_LINKS = 20


class RecordPanel(QWidget):
    replay_wanted = Signal(object)

    def __init__(self, state: GalleryState, key: str) -> None:
        super().__init__()
        self._state, self._key = state, key
        self._words = state.words
        self._links = FIRST_LINKS
        self._body = column(spacing=6)
        self.setLayout(column(caption(self._words("gallery.record.title")), self._body))
        state.record_read.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        empty(self._body)
        words, everyone = self._words, self._state.meetings
        meetings = (everyone or {}).get(self._key, [])
        if not meetings:
            key = "gallery.record.reading" if everyone is None else "gallery.record.none"
            self._body.addWidget(hint(words(key)))
            return
        self._body.addWidget(framed(self._by_role(meetings), "note", 12))
        for meeting in meetings[: self._links]:
            watch = partial(self.replay_wanted.emit, meeting.path)
            self._body.addWidget(Link(self._describe(meeting), watch, theme.BLUE, 13))
        if len(meetings) > self._links:
            more = Button(words("gallery.record.more"), self._show_more, "quiet")
            self._body.addWidget(framed(row(more, None)))

    def _show_more(self) -> None:
        self._links += MORE_LINKS
        self._fill()

    def _by_role(self, meetings: Sequence[Meeting]) -> QGridLayout:
        words = self._words
        others = [meeting for meeting in meetings if not meeting.is_me]
        columns = (
            {
                "with": [meeting for meeting in others if meeting.together],
                "against": [meeting for meeting in others if not meeting.together],
            }
            if others
            else {}
        )
        if mine := [meeting for meeting in meetings if meeting.is_me]:
            columns["as_me"] = mine
        roles = [role for role in Role if any(meeting.role is role for meeting in meetings)]
        grid = QGridLayout()
        grid.setVerticalSpacing(5)
        grid.setHorizontalSpacing(28)
        grid.addWidget(Label(words("gallery.record.role"), theme.MUTED), 0, 0)
        for line, role in enumerate(roles, 1):
            emblem = picture(icon(role, ROLE_COLOURS[role], 18, self.devicePixelRatioF()))
            grid.addLayout(row(emblem, Label(words(f"roles.{role}.name")), None), line, 0)
        bold, last = theme.body_font(bold=True), len(roles) + 1
        grid.addWidget(Label(words("gallery.record.total"), theme.GOLD, bold), last, 0)
        for place, (title, group) in enumerate(columns.items(), 1):
            grid.addWidget(Label(words(f"gallery.record.{title}"), theme.MUTED), 0, place)
            for line, role in enumerate(roles, 1):
                score = my_wins(meeting for meeting in group if meeting.role is role)
                grid.addWidget(Label(self._score(score)), line, place)
            grid.addWidget(Label(self._score(my_wins(group)), theme.GOLD, bold), last, place)
        return grid

    def _score(self, score: Rate) -> str:
        told = self._words("gallery.record.score", won=score.hits, played=score.tries)
        return told if score.tries else "–"

    def _describe(self, meeting: Meeting) -> str:
        words = self._words
        result = "draw" if meeting.winner is Winner.DRAW else "won" if meeting.i_won else "lost"
        return words(
            "gallery.record.my_match" if meeting.is_me else "gallery.record.match",
            when=f"{meeting.when:%Y-%m-%d %H:%M}",
            name=self._state.name(self._key),
            role=words(f"roles.{meeting.role}.name"),
            mine=words(f"roles.{meeting.my_role}.name"),
            result=words(f"gallery.record.{result}"),
        )


def role_sheet(screen: QWidget, state: GalleryState, role: Role) -> Sheet:
    words, name = state.words, state.words(f"roles.{role}.name")
    side = "powers" if role.has_power else role.side
    text = column(
        row(Chip(words(f"gallery.role_side.{side}"), ROLE_COLOURS[role], pixels=13), None),
        Label(words(f"roles.{role}.power"), font=theme.body_font(16), wrap=True),
        caption(words("gallery.how_to_play")),
        Label(words(f"roles.{role}.advice"), wrap=True),
        spacing=10,
    )
    if state.meetings is not None:
        everything = (meeting for each in state.meetings.values() for meeting in each)
        score = my_wins(m for m in everything if m.is_me and m.role is role)
        key = "gallery.record.in_role" if score.tries else "gallery.record.never_in_role"
        text.addWidget(caption(words("gallery.record.mine")))
        text.addWidget(Label(words(key, won=score.hits, played=score.tries), wrap=True))
    text.addStretch(1)
    card = picture(role_card(role, name, 260, screen.devicePixelRatioF()), name)
    close = Button(words("app.close"), kind="primary")
    return Sheet(screen, name, row(card, text, spacing=24), [close], width=720)
