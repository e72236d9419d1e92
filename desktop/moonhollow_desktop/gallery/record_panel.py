"""The user's record in the Gallery: their history with a character, and each role."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from moonhollow.characters.deeds import DeedKind
from moonhollow.characters.meetings import Meeting, is_all_recalled, my_wins, tallies
from moonhollow.characters.memories import Doer, plainly
from moonhollow.rules.boards import Role
from moonhollow.rules.events import Winner
from moonhollow.showing.captions import role_options, side_of
from moonhollow.showing.emblems import ROLE_COLOURS
from moonhollow_desktop import theme
from moonhollow_desktop.art.cards import role_card
from moonhollow_desktop.gallery.page import GalleryState
from moonhollow_desktop.widgets.basics import (
    Button,
    Label,
    column,
    heading,
    hint,
    picture,
    prose,
    row,
)
from moonhollow_desktop.widgets.containers import FlowLayout, empty, framed, grid
from moonhollow_desktop.widgets.controls import Chip, Link
from moonhollow_desktop.widgets.emblems import emblem
from moonhollow_desktop.widgets.sheet import Sheet, reading_sheet

FIRST_LINKS = 4
MORE_LINKS = 20


class RecordPanel(QWidget):
    def __init__(self, state: GalleryState, key: str) -> None:
        super().__init__()
        self._state, self._key = state, key
        self._words = state.words
        self._links = FIRST_LINKS
        self._body = column(spacing=6)
        self.setLayout(column(heading(self._words("gallery.record.title"), 15), self._body))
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
        if not is_all_recalled(meetings):
            self._body.addWidget(hint(words("gallery.record.reading")))
        elif counts := tallies(meetings):
            self._body.addWidget(framed(self._between_us(counts), "note", 12))
        for meeting in meetings[: self._links]:
            self._body.addWidget(self._line_for(meeting))
        if len(meetings) > self._links:
            more = Button(words("gallery.record.more"), self._show_more, "quiet")
            self._body.addWidget(framed(row(more, None)))

    def _show_more(self) -> None:
        self._links += MORE_LINKS
        self._fill()

    def _line_for(self, meeting: Meeting) -> QWidget:
        """With what the character best remembers of it."""
        watch = partial(self._state.replay_wanted.emit, meeting.path)
        line = column(Link(self._describe(meeting), watch, theme.BLUE, 13), spacing=0)
        if meeting.memories:
            line.addWidget(prose(plainly(meeting.memories[0], self._words)))
        return framed(line)

    def _between_us(self, counts: Counter[tuple[DeedKind, Doer]]) -> QGridLayout:
        """The counts are the character's own, so that their "you" is the user."""
        words, name = self._words, self._state.name(self._key)
        titles = (words(f"gallery.history.{key}", name=name) for key in ("title", "mine", "theirs"))
        lines = [[prose(title, theme.MUTED) for title in titles]]
        shared = []
        for kind in DeedKind:
            title = words(f"gallery.history.deed.{kind}")
            ways = counts[kind, Doer.YOU], counts[kind, Doer.ME]
            if any(ways):
                lines.append([prose(title), *(Label(str(count or "–")) for count in ways)])
            elif count := counts[kind, Doer.WE]:
                shared.append(Chip(f"{title} × {count}", theme.GOLD, pixels=13))
        table = grid(lines if lines[1:] else [], 28, 5, grow=[1, 1, 1])
        if shared:
            table.addLayout(FlowLayout(*shared), table.rowCount(), 0, 1, 3)
        return table

    def _by_role(self, meetings: Sequence[Meeting]) -> QGridLayout:
        words, groups = self._words, {}
        if others := [meeting for meeting in meetings if not meeting.is_me]:
            groups["with"] = [meeting for meeting in others if meeting.together]
            groups["against"] = [meeting for meeting in others if not meeting.together]
        if mine := [meeting for meeting in meetings if meeting.is_me]:
            groups["as_me"] = mine
        titles = [Label(words(f"gallery.record.{key}"), theme.MUTED) for key in ("role", *groups)]
        lines: list[Sequence[QWidget | QLayout]] = [titles]
        for role, name in role_options(words):
            if any(meeting.role is role for meeting in meetings):
                title = row(emblem(self, role, ROLE_COLOURS[role], 18), Label(name), None)
                in_role = ([m for m in group if m.role is role] for group in groups.values())
                lines.append([title, *(Label(self._score(each)) for each in in_role)])
        totals = [words("gallery.record.total"), *map(self._score, groups.values())]
        return grid([*lines, [Label(total, theme.GOLD, bold=True) for total in totals]], 28, 5)

    def _score(self, meetings: Sequence[Meeting]) -> str:
        score = my_wins(meetings)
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
    side = "powers" if role.has_power else side_of(role)
    text = column(
        row(Chip(words(f"gallery.role_side.{side}"), ROLE_COLOURS[role], pixels=13), None),
        Label(words(f"roles.{role}.power"), pixels=16, wrap=True),
        heading(words("gallery.how_to_play"), 15),
        Label(words(f"roles.{role}.advice"), wrap=True),
        spacing=10,
    )
    if state.meetings is not None:
        everything = (meeting for each in state.meetings.values() for meeting in each)
        score = my_wins(m for m in everything if m.is_me and m.role is role)
        key = "gallery.record.in_role" if score.tries else "gallery.record.never_in_role"
        text.addWidget(heading(words("gallery.record.mine"), 15))
        text.addWidget(Label(words(key, won=score.hits, played=score.tries), wrap=True))
    text.addStretch(1)
    card = picture(role_card(role, name, 260, screen.devicePixelRatioF()), name)
    return reading_sheet(screen, words, name, row(card, text, spacing=24), 720)
