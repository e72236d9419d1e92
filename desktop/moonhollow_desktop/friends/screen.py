"""Play with friends. A server listens for as long as this screen is up, and no longer."""

import asyncio
from contextlib import closing

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from moonhollow.match.names import same_to_the_ear
from moonhollow.party import addresses
from moonhollow.party.party import Party
from moonhollow.party.saved import Options
from moonhollow.party.server import Server
from moonhollow.players.skills import Level
from moonhollow.text.errors import InputError
from moonhollow_desktop.context import Context
from moonhollow_desktop.drafts import Draft
from moonhollow_desktop.friends.lobby import Lobby
from moonhollow_desktop.friends.shared_table import SharedTable
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.sheet import Confirmation


class FriendsScreen(QWidget):
    back = Signal()
    finished = Signal(str)
    """With the match's name in the library."""

    party: Party
    lobby: Lobby

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._kept = Draft(context, "friends", Options)
        self._greeted: set[str] = set()
        self.table: SharedTable | None = None
        self._pages = QStackedLayout(self)
        self._pages.addWidget(Backdrop(dark_sky=True))
        # One refresh serves for all that has changed at once.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._refresh)

    async def host(self, earlier: asyncio.Task[None] | None) -> None:
        """Until it is cancelled. `earlier` is the last visit's, which may still hold the port."""
        if earlier:
            await asyncio.wait([earlier])
        try:
            with closing(Party(self._context.settings.data_path, self._usual_options())) as party:
                await self._serve(party)
        except (InputError, OSError) as error:
            self.back.emit()
            self._context.report(error)

    def stop(self) -> None:
        self._soon.blockSignals(True)
        if table := self.table:
            table.stop()
            self._context.spawn(self._context.audio.apply_settings(self._context.settings))

    async def _serve(self, party: Party) -> None:
        def stir() -> None:
            if task and not task.cancelling():
                self._soon.start()

        task, server, local = asyncio.current_task(), Server(party), addresses.local_addresses()
        self.party, party.has_window = party, True
        party.on_finished = lambda _, name: self.finished.emit(name)
        if not party.is_in_play:  # Only `host` hands out agents' tokens.
            party.save(agent_tokens=[])
        async with server.listening([*local, addresses.LOOPBACK], None):
            if server.has_moved:
                self._context.notice.emit(self._context.words("party.host.moved"))
            self.lobby = Lobby(self._context, server, local)
            self.lobby.back.connect(self._ask_to_leave)
            self._pages.addWidget(self.lobby)
            party.listeners.add(stir)
            stir()
            await party.run()

    def _usual_options(self) -> Options:
        settings, language = self._context.settings, self._context.words.language
        first = Options(language=language, level=Level(settings.level))
        return (self._kept.read() or first).model_copy(update={"open_floor": settings.open_floor})

    def _refresh(self) -> None:
        party, match = self.party, self.party.match
        if self.table and self.table.match is not match:
            self.table.stop()
            self.table.deleteLater()
            self.table = None
            self._context.audio.leave_table()
        if match and not self.table:
            self.table = SharedTable(self._context, party, match)
            self.table.back.connect(self._ask_to_leave)
            self._pages.addWidget(self.table)
            self._kept.keep(party.options)
            self._open_voices()
        elif party.trouble and not match:  # The match that was left cannot be read.
            self._context.report(party.trouble)
            with self._context.reporting():
                party.to_lobby()
        page = self.table or self.lobby
        page.refresh()
        if self._pages.currentWidget() is not page:
            self._pages.setCurrentWidget(page)
            page.setFocus()
        self._recognise_the_user()

    def _open_voices(self) -> None:
        """A room's screen reads aloud, whatever Settings say of the user's own matches."""
        settings = self._context.settings
        voices = settings.voices or self.party.options.is_aloud
        wanted = settings.model_copy(update={"voices": voices})
        self._context.spawn(self._context.audio.apply_settings(wanted))

    def _recognise_the_user(self) -> None:
        """By the name in Settings, once, so that the host can overrule it."""
        members, name = self.party.members, self._context.settings.name
        new = [each for each in members if each.id not in self._greeted]
        self._greeted.update(each.id for each in new)
        if name and not any(each.is_user for each in members):
            for member in [each for each in new if same_to_the_ear(each.name, name)][:1]:
                with self._context.reporting():
                    self.party.mark_user(member.id)

    def _ask_to_leave(self) -> None:
        key = "friends.leaving" if self.party.is_in_play else "friends.closing"
        if self.party.members:
            Confirmation(self, self._context.words, key, self.back.emit).open()
        else:
            self.back.emit()
