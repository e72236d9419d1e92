"""The Gallery's first page: every character and role card, with search and filters."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QTabBar, QWidget

from moonhollow.characters.character import SHIPPED
from moonhollow.characters.roster import GalleryChoices, new_key
from moonhollow.players.cast import TRAVELLER, Personality
from moonhollow.rules.boards import Role
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Side
from moonhollow.text.typed import folded
from moonhollow_desktop import theme
from moonhollow_desktop.art.cards import role_card
from moonhollow_desktop.art.portraits import poster_height
from moonhollow_desktop.gallery.page import GalleryPage, GalleryState
from moonhollow_desktop.gallery.record_panel import role_sheet
from moonhollow_desktop.widgets.basics import Button, Label, column, named, row, set_tip
from moonhollow_desktop.widgets.choices import personality_options
from moonhollow_desktop.widgets.containers import FlowLayout, Scroller, empty, framed
from moonhollow_desktop.widgets.fields import DropDown, line, on_change
from moonhollow_desktop.widgets.files import ask_to_open
from moonhollow_desktop.widgets.tiles import NamedTile, Tile, face_tile

TILE = 144
CARD = 144
SEAT = 34

_ROLE_FILTERS: dict[str, Callable[[Role], bool]] = {
    "all": lambda role: True,
    "village": lambda role: role.is_good,
    "powers": lambda role: role.has_power,
    "wolves": lambda role: role.side is Side.WOLVES,
    "third": lambda role: role.spec.wins_by_exile or role.can(Effect.BIND),
}
_GROUPS = ("all", "table", "own", "met", "unmet")


class BrowserPage(GalleryPage):
    def __init__(self, state: GalleryState, screen: QWidget) -> None:
        super().__init__(state, screen)
        words = self.words
        self.tiles: dict[str, NamedTile] = {}
        self._cards = {role: self._card(role) for role in Role}
        self.tabs = named(QTabBar(), words("gallery.title"))
        self.tabs.setFont(theme.body_font(16))
        self.tabs.addTab(words("gallery.characters"))
        self.tabs.addTab(words("gallery.role_cards"))
        self.search = line(words("gallery.search"), words("gallery.search"), 80)
        anyone = [(None, words("gallery.any_personality")), *personality_options(words)]
        self.personality = DropDown[Personality | None](words("gallery.field.personality"), anyone)
        show = words("gallery.show")
        self.group = DropDown(show, [(n, words(f"gallery.group.{n}")) for n in _GROUPS])
        self.side = DropDown(show, [(n, words(f"gallery.side.{n}")) for n in _ROLE_FILTERS])
        self._paint = Button(words("gallery.paint_all"))
        self._paint.clicked.connect(lambda: state.painting_wanted.emit(self.shown()))
        self._nothing = Label(words("gallery.nothing"), theme.INK, 16, centred=True)
        self._grid = FlowLayout(gap=5, centred=True)
        self._holder = framed(column(self._grid, self._nothing, None))
        self._adopt(self._cards.values())
        self._seats = row(spacing=2)
        tools = (
            self._paint,
            Button(words("gallery.bring_in"), self._choose_file),
            Button(words("gallery.new"), lambda: state.editor_wanted.emit(new_key()), "primary"),
        )
        top = self.top_bar(words("gallery.title"), self.tabs, None, *tools)
        filters = row(self.search, self.personality, self.group, self.side)
        seats = framed(self._seats, "card", 8)
        self.setLayout(column(top, filters, Scroller(self._holder), seats, spacing=10))
        for picker in (self.personality, self.group, self.side):
            picker.setMinimumWidth(170)
        self.tabs.currentChanged.connect(self._arrange)
        on_change(self._arrange, self.search, self.personality, self.group, self.side)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        state.changed.connect(self._rebuild)
        state.chosen.connect(self._show_choices)
        state.record_read.connect(self._arrange)
        self.side.hide()
        self._nothing.hide()
        self._paint.setEnabled(False)
        self._nothing.setMinimumHeight(300)

    def shown(self) -> list[str]:
        """The characters that the search and the filters let through."""
        return [key for key in self.state.characters if self._passes(key)]

    def _adopt(self, tiles: Iterable[Tile]) -> None:
        """One that is never in the grid still needs an owner, or it would outlive the screen."""
        for tile in tiles:
            tile.setParent(self._holder)
            tile.hide()

    def _rebuild(self) -> None:
        for old in self.tiles.values():
            old.hide()
            old.deleteLater()
        state, size = self.state, (TILE, poster_height(TILE))
        show = state.character_wanted.emit
        self.tiles = {
            key: NamedTile(state.name(key), state.title(key), *size, partial(show, key))
            for key in state.characters
        }
        self._adopt(self.tiles.values())
        for key, tile in self.tiles.items():
            set_tip(tile, state.characters[key].catchphrase(self.words.language))
        self._show_choices()
        self.run(self._draw_pictures(self.tiles))

    async def _draw_pictures(self, tiles: dict[str, NamedTile]) -> None:
        """One at a time, so that the window never stalls."""
        for key, tile in tiles.items():
            await asyncio.sleep(0)
            if tiles is not self.tiles or key not in self.state.characters:
                return
            tile.show_picture(self.poster_of(self.state.characters[key], TILE))
        for role, card in self._cards.items():
            await asyncio.sleep(0)
            card.show_picture(role_card(role, card.accessibleName(), CARD, self.ratio))

    def _arrange(self) -> None:
        on_roles = self.tabs.currentIndex() == 1
        self.side.setVisible(on_roles)
        for widget in (self.personality, self.group):
            widget.setVisible(not on_roles)
        wanted: list[Tile] = (
            [card for role, card in self._cards.items() if self._role_passes(role)]
            if on_roles
            else [self.tiles[key] for key in self.shown()]
        )
        while self._grid.takeAt(0):
            pass
        for tile in (*self.tiles.values(), *self._cards.values()):
            if tile not in wanted:
                tile.hide()
        previous: QWidget = self.side
        for tile in wanted:
            self._grid.addWidget(tile)
            tile.show()
            self.setTabOrder(previous, tile)
            previous = tile
        self._grid.invalidate()
        self._nothing.setVisible(not wanted)
        self._paint.setEnabled(bool(wanted) and not on_roles)

    def _passes(self, key: str) -> bool:
        state, character = self.state, self.state.characters[key]
        is_met = any(not m.is_me for m in (state.meetings or {}).get(key, ()))
        groups = {
            "all": True,
            "table": key in (state.choices.me, *state.choices.guests),
            "own": key not in SHIPPED or state.is_edited(key),
            "met": is_met,
            "unmet": not is_met and key != TRAVELLER,
        }
        personality = None if key == TRAVELLER else character.personality
        fields = (character.name, character.trade, character.story, character.catchphrase)
        return (
            groups[self.group.value]
            and self.personality.value in (None, personality)
            and self._finds(state.title(key), *(text for f in fields for text in (f.en, f.zh)))
        )

    def _role_passes(self, role: Role) -> bool:
        names = self.words.entries("roles")[f"roles.{role}.name"].values()
        power = self.words(f"roles.{role}.power")
        return _ROLE_FILTERS[self.side.value](role) and self._finds(*map(str, names), power)

    def _finds(self, *texts: str) -> bool:
        haystack = folded("\n".join(texts))
        return all(word in haystack for word in folded(self.search.text()).split())

    def _card(self, role: Role) -> Tile:
        def open_sheet() -> None:
            role_sheet(self.whole_screen, self.state, role).open()

        return Tile(self.words(f"roles.{role}.name"), CARD, round(CARD * 1.4), open_sheet)

    def _show_choices(self) -> None:
        words, choices = self.words, self.state.choices
        for key, tile in self.tiles.items():
            tag = "me" if key == choices.me else "guest" if key in choices.guests else ""
            tile.set_tag(tag and words(f"gallery.tag.{tag}"))
        empty(self._seats)
        guests = [self._seat(key) for key in choices.guests if key in self.tiles]
        name = self.state.context.settings.name or self.state.name(choices.me)
        me = Label(words("gallery.playing_as", name=name))
        me.setContentsMargins(6, 0, 18, 0)
        invited = Label(words("gallery.guests" if guests else "gallery.no_guests"), theme.MUTED)
        for part in (self._seat(choices.me), me, invited, *guests):
            self._seats.addWidget(part)
        self._seats.addStretch(1)
        if guests:
            clear = partial(self.state.choose, partial(GalleryChoices.changed, guests=()))
            self._seats.addWidget(Button(words("gallery.clear"), clear, "quiet"))
        self._arrange()

    def _seat(self, key: str) -> Tile:
        state, face = self.state, self.face_of(self.state.characters[key], SEAT)
        return face_tile(state.name(key), face, SEAT, partial(state.character_wanted.emit, key))

    def _choose_file(self) -> None:
        async def import_file(path: Path) -> None:
            key = await self.state.change(lambda: self.state.roster.import_file(path))
            self.state.character_wanted.emit(key)

        kinds = [self.words("gallery.character_files"), self.words("gallery.any_files")]
        ask_to_open(self, self.words("gallery.bring_in"), kinds, lambda p: self.run(import_file(p)))
