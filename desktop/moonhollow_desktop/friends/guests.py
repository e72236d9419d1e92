"""The invitation as a code and a link, and the list of those who have come."""

import io
from collections.abc import Callable, Iterator
from functools import partial

import segno
from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QPixmap
from PySide6.QtWidgets import QApplication, QLayout, QLineEdit, QWidget

from moonhollow.party.party import Party
from moonhollow.party.saved import Member
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import (
    Button,
    Label,
    column,
    hint,
    named,
    picture,
    row,
    set_tip,
)
from moonhollow_desktop.widgets.containers import Slot

CODE = 200


class Invitation(QWidget):
    def __init__(self, context: Context, party: Party) -> None:
        super().__init__()
        self._context, self._party, words = context, party, context.words
        self.code = picture(QPixmap(), words("page.lobby.code"))
        self.link = named(QLineEdit(readOnly=True), words("page.lobby.address"))
        self.copy = Button(words("friends.copy"), self._copy)
        self.join_here = Button(words("friends.join_here"), self._open)
        self.setLayout(column(self.code, self.link, row(self.copy, self.join_here)))

    def refresh(self) -> None:
        if self.link.text() != (url := self._party.invitation):
            self.link.setText(url)
            self.link.setCursorPosition(0)
            self.code.setPixmap(_code_for(url, self.devicePixelRatioF()))

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._party.invitation)
        self._context.notice.emit(self._context.words("friends.copied"))

    def _open(self) -> None:
        QDesktopServices.openUrl(QUrl(self._party.invitation))


def _code_for(url: str, ratio: float) -> QPixmap:
    """Each module is a whole number of pixels, so that it scans from across a room."""
    code, png, pixmap = segno.make(url, micro=False), io.BytesIO(), QPixmap()
    scale = max(2, round(CODE * ratio / code.symbol_size(border=3)[0]))
    code.save(png, kind="png", scale=scale, border=3)
    pixmap.loadFromData(png.getvalue())
    pixmap.setDevicePixelRatio(ratio)
    return pixmap


class GuestList(Slot):
    def __init__(self, context: Context, party: Party) -> None:
        super().__init__()
        self._context, self._party = context, party

    def refresh(self) -> None:
        """In a match it does not show who is connected, which by night would tell who is awake."""
        party, words = self._party, self._context.words
        here = [
            party.is_in_play or party.presence.is_connected(member.key_hash)
            for member in party.members
        ]

        def rows() -> QLayout:
            lines = map(partial(self._line, words), party.members, here)
            return (
                column(*lines, *self._seat_changes(words), None)
                if here
                else column(hint(words("friends.nobody")), None)
            )

        self.draw((party.members, here, party.is_in_play, party.minded_seats), rows)

    def _seat_changes(self, words: Words) -> Iterator[Button]:
        def offer(text: str, change: Callable[[], None]) -> Button:
            return Button(text, self._context.reporting()(change), "quiet", pixels=12)

        party = self._party
        for old, new in party.handovers:
            text = words("page.more.hand_over", name=old.name, newcomer=new.name)
            yield offer(text, partial(party.hand_over, old.id, new.id))
        seated = party.saved.deal.members if party.saved.deal else {}
        there = {id for seat, id in seated.items() if seat not in party.minded_seats}
        for member in (each for each in party.members if each.id in there):
            yield offer(words("page.more.mind", name=member.name), partial(party.leave, member.id))

    def _line(self, words: Words, member: Member, is_here: bool) -> QLayout:
        def mark() -> None:
            with self._context.reporting():
                self._party.mark_user(None if member.is_user else member.id)

        def remove() -> None:
            with self._context.reporting():
                self._party.remove(member.id)

        me = Button(words("friends.me"), mark, "toggle", pixels=12, checkable=True)
        me.setChecked(member.is_user)
        me.setEnabled(not self._party.is_in_play)
        set_tip(me, words("friends.me_tip"))
        out = named(Button("×", remove, "quiet"), words("page.lobby.remove", name=member.name))
        set_tip(out, out.accessibleName())
        for kind, button in {"me": me, "remove": out}.items():
            button.setObjectName(f"{kind}-{member.id}")
        name = Label(member.name, pixels=15, bold=True)
        name.setMinimumWidth(1)
        state = [] if is_here else [Label(words("page.lobby.asleep"), theme.MUTED, 12)]
        face = picture(portrait(member.face, 38, self.devicePixelRatioF()))
        return row(face, name, *state, me, out, spacing=6, grow=[0, 1])
