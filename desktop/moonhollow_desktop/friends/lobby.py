"""The lobby: the invitation, who has come, and the host's choices."""

from functools import partial

from PySide6.QtWidgets import QLayout

from moonhollow.party.addresses import LOOPBACK, public_link
from moonhollow.party.lobby import Setting, change_setting, settings_of
from moonhollow.party.server import Server
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.friends.guests import GuestList, Invitation
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import Button, Remark, column, heading, hint, row
from moonhollow_desktop.widgets.containers import Scroller, Slot, card, form, framed
from moonhollow_desktop.widgets.fields import DropDown, line


class Lobby(Backdrop):
    def __init__(self, context: Context, server: Server, addresses: list[str]) -> None:
        super().__init__(dark_sky=True)
        self._context, self._server, self._addresses = context, server, addresses
        self._party, words = server.party, context.words
        self.invitation = Invitation(context, self._party)
        self.guests = GuestList(context, self._party)
        self.advice = hint(centred=True)
        self.address = DropDown(words("friends.address"), [(each, each) for each in addresses])
        self.address.currentIndexChanged.connect(lambda: server.show_address(self.address.value))
        self.address.setHidden(len(addresses) < 2)
        self.public = line(words("friends.public"), words("friends.public_example"), 200)
        self.public.setText(self._party.saved.public_link)
        self.public.editingFinished.connect(self._use_public_link)
        self.renew = Button(words("page.lobby.renew"), self._renew, "quiet")
        self.standing = Remark()
        self.start = Button(words("page.lobby.start"), self._start, "primary")
        self.start.setFont(theme.title_font(18))
        self.start.setMinimumHeight(46)
        self._settings = Slot()

        ways_in = column(
            self.invitation,
            self.advice,
            self.address,
            None,
            hint(words("friends.public")),
            self.public,
            self.renew,
            spacing=6,
        )
        cards = row(
            card(Scroller(framed(ways_in))),
            card(
                heading(words("page.lobby.title")),
                Scroller(self.guests),
                self.standing,
                self.start,
                grow=[0, 1],
            ),
            card(heading(words("page.lobby.settings")), Scroller(self._settings), grow=[0, 1]),
            spacing=12,
            grow=[3, 3, 4],
        )
        self.centre(
            column(self.title_bar(words, "friends.title", None), cards, grow=[0, 1]), 1180, 680
        )

    def refresh(self) -> None:
        party, words = self._party, self._context.words
        self.invitation.refresh()
        self.guests.refresh()
        is_public = not any(each in party.link for each in (*self._addresses, LOOPBACK))
        key = "scan_public" if is_public else "scan" if self._addresses else "no_network"
        self.advice.setText(words(f"friends.{key}"))
        settings = list(settings_of(party, words))
        self._settings.draw(settings, partial(self._form, settings))
        obstacle, bots = party.obstacle, len(party.options.board.roles) - len(party.members)
        self.start.setEnabled(obstacle is None)
        if obstacle:
            self.standing.say(obstacle.message(words) if party.members else "", theme.RED)
        else:
            self.standing.say(words("page.lobby.bots", count=bots) if bots else "")

    def _form(self, settings: list[Setting]) -> QLayout:
        fields = form(*map(self._field, settings))
        for place, setting in reversed([*enumerate(settings)]):
            if setting.hint:
                fields.insertRow(place + 1, hint(setting.hint))
        return column(fields, None)

    def _field(self, setting: Setting) -> DropDown[str]:
        def change(value: str) -> None:
            with self._context.reporting():
                change_setting(self._party, setting.name, value)

        field = DropDown(setting.title, setting.choices.items()).bound(setting.value, change)
        field.setObjectName(setting.name)
        field.setMinimumWidth(120)
        return field

    def _use_public_link(self) -> None:
        with self._context.reporting():
            typed = self.public.text().strip()
            self._server.use_public_link(typed and public_link(typed))

    def _renew(self) -> None:
        with self._context.reporting():
            self._party.renew_invitation()

    def _start(self) -> None:
        with self._context.reporting():
            self._party.start()
