"""A character's record with and against the user, and the matches behind it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from moonhollow.characters.record import Meeting, Score
from moonhollow.rules.boards import Role
from moonhollow.rules.events import Winner
from moonhollow_desktop import theme
from moonhollow_desktop.art.cards import ROLE_COLOURS
from moonhollow_desktop.art.icons import icon
from moonhollow_desktop.gallery.company import Company
from moonhollow_desktop.gallery.page import caption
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
from moonhollow_desktop.widgets.link import Link

FIRST_LINKS = 4
MORE_LINKS = 20


class RecordPanel(QWidget):
    replay_wanted = Signal(object)

    def __init__(self, company: Company, key: str) -> None:
        super().__init__()
        self._company, self._key = company, key
        self._words = company.words
        self._links = FIRST_LINKS
        self._body = column(spacing=6)
        self.setLayout(column(caption(self._words("gallery.record.title")), self._body))
        company.record_read.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        empty(self._body)
        words, everyone = self._words, self._company.meetings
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
                score = Score.of(meeting for meeting in group if meeting.role is role)
                grid.addWidget(Label(self._score(score)), line, place)
            grid.addWidget(Label(self._score(Score.of(group)), theme.GOLD, bold), last, place)
        return grid

    def _score(self, score: Score) -> str:
        told = self._words("gallery.record.score", won=score.won, played=score.played)
        return told if score.played else "–"

    def _describe(self, meeting: Meeting) -> str:
        words = self._words
        result = "draw" if meeting.winner is Winner.DRAW else "won" if meeting.i_won else "lost"
        return words(
            "gallery.record.my_match" if meeting.is_me else "gallery.record.match",
            when=f"{meeting.when:%Y-%m-%d %H:%M}",
            name=self._company.name(self._key),
            role=words(f"roles.{meeting.role}.name"),
            mine=words(f"roles.{meeting.my_role}.name"),
            result=words(f"gallery.record.{result}"),
        )
