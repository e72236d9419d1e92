"""What the table will hear in a draft, and the ways to correct it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import MAX_STANCES, Stance, StanceKind
from moonhollow.talk.narration import Narrator
from moonhollow_desktop import theme
from moonhollow_desktop.widgets.basics import (
    Label,
    column,
    empty,
    framed,
    literal,
    pop_up,
    scrolling,
)
from moonhollow_desktop.widgets.chips import Chip, stance_colour
from moonhollow_desktop.widgets.flow_layout import FlowLayout

PUBLIC_MENUS = {
    "claim": [StanceKind.CLAIM],
    "report": [
        StanceKind.CHECKED_WOLF,
        StanceKind.CHECKED_GOOD,
        StanceKind.SAVED,
        StanceKind.POISONED,
        StanceKind.PROTECTED,
    ],
    "opinion": [StanceKind.VOTE, StanceKind.SUSPECT, StanceKind.TRUST, StanceKind.READ],
}
PACK_MENUS = {"plan": [StanceKind.ATTACK, StanceKind.POSE, StanceKind.VOTE]}

_FOR_THE_LIVING = (StanceKind.VOTE, StanceKind.ATTACK, StanceKind.POSE)
_ONE_A_SPEECH = (StanceKind.CLAIM, StanceKind.VOTE, StanceKind.ATTACK)
_OPPOSITES = [
    {StanceKind.TRUST, StanceKind.SUSPECT},
    {StanceKind.CHECKED_GOOD, StanceKind.CHECKED_WOLF},
]


@dataclass(frozen=True, slots=True)
class SpeechDraft:
    """A text, and the writer's changes to what is heard in it. They last while it is edited."""

    text: str = ""
    added: tuple[Stance, ...] = ()
    removed: tuple[Stance, ...] = ()

    def adding(self, stance: Stance) -> "SpeechDraft":
        kept = (old for old in self.added if not _displaces(stance, old))
        return replace(self, added=(*kept, stance))

    def removing(self, stance: Stance) -> "SpeechDraft":
        kept = tuple(old for old in self.added if old != stance)
        return replace(self, added=kept, removed=(*self.removed, stance))

    def corrected(self, heard: Iterable[Stance]) -> tuple[Stance, ...]:
        kept = [
            stance
            for stance in heard
            if stance not in self.removed and not any(_displaces(a, stance) for a in self.added)
        ]
        return (*kept, *self.added)[-MAX_STANCES:]


def _displaces(new: Stance, old: Stance) -> bool:
    if new.kind is old.kind:
        return new.kind in _ONE_A_SPEECH or new.seat == old.seat
    return new.seat == old.seat and {new.kind, old.kind} in _OPPOSITES


class StanceEditor(QWidget):
    added = Signal(object)
    removed = Signal(object)

    def __init__(self, narrator: Narrator, roles: Sequence[Role]) -> None:
        super().__init__()
        self.living: Sequence[Seat] = list(narrator.names)
        self.menu: QMenu | None = None
        self._narrator = narrator
        self._words = narrator.words
        self._roles = list(dict.fromkeys(roles))
        self._flow = FlowLayout(gap=4)
        self._adders = FlowLayout(gap=4)
        self._menus: Mapping[str, Sequence[StanceKind]] = {}
        # The chips scroll, so that however many there are the buttons stay in sight.
        chips = scrolling(framed(self._flow))
        chips.setMinimumHeight(26)
        self.setLayout(column(chips, self._adders, spacing=4))

    def show_stances(self, stances: Sequence[Stance], *, among_wolves: bool = False) -> None:
        words = self._words
        empty(self._flow)
        lead = words("composer.pack_hears" if among_wolves else "composer.table_hears")
        self._flow.addWidget(Label(lead, theme.MUTED, theme.body_font(12)))
        for stance in stances:
            text = self._narrator.stance(stance)
            chip = Chip(f"{text}  ×", stance_colour(stance), partial(self.removed.emit, stance))
            chip.setAccessibleName(words("composer.remove", stance=text))
            self._flow.addWidget(chip)
        if (menus := PACK_MENUS if among_wolves else PUBLIC_MENUS) is not self._menus:
            self._menus = menus
            empty(self._adders)
            for name, kinds in menus.items():
                self._adders.addWidget(self._adder(name, kinds))

    def possible(self, heard: Iterable[Stance]) -> tuple[Stance, ...]:
        """Less any call to action that names a player who is out."""
        return tuple(s for s in heard if s.kind not in _FOR_THE_LIVING or s.seat in self.living)

    def _adder(self, name: str, kinds: Sequence[StanceKind]) -> Chip:
        chip: Chip = Chip(
            self._words(f"composer.add.{name}"), on_click=lambda: self._open_menu(kinds, chip)
        )
        return chip

    def _open_menu(self, kinds: Sequence[StanceKind], anchor: QWidget) -> None:
        if self.menu:
            self.menu.deleteLater()
        self.menu = QMenu(self)
        for kind in kinds:
            if kind.names_seat:
                self._fill_seats(self.menu.addMenu(self._words(f"composer.kind.{kind}")), kind)
            else:
                self._fill_roles(self.menu, kind, None)
        pop_up(self.menu, anchor)

    def _fill_seats(self, menu: QMenu, kind: StanceKind) -> None:
        for seat in self.living if kind in _FOR_THE_LIVING else self._narrator.names:
            name = literal(self._narrator.seat(seat))
            if kind.names_role:
                self._fill_roles(menu.addMenu(name), kind, seat)
            else:
                menu.addAction(name, partial(self.added.emit, Stance(kind, seat)))

    def _fill_roles(self, menu: QMenu, kind: StanceKind, seat: Seat | None) -> None:
        for role in self._roles:
            name = self._words(f"roles.{role}.name")
            menu.addAction(name, partial(self.added.emit, Stance(kind, seat, role)))
