"""The picker of a service for a new profile, and the two-line buttons that it uses."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from moonhollow.providers.presets import PRESETS, Preset
from moonhollow.providers.prices import list_prices
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.settings.fields import service_title, show_match_cost
from moonhollow_desktop.widgets.basics import (
    Button,
    Label,
    Part,
    column,
    framed,
    heading,
    hint,
    set_tip,
)

_ACROSS = {"hosted": 3, "local": 4, "other": 3}


class TwoLineButton(Button):
    def __init__(
        self, title: str, detail: str, on_click: Callable[[], object], badge: str = ""
    ) -> None:
        super().__init__("", on_click)
        self.setFixedHeight(52)
        self.describe(title, detail, badge)

    def describe(self, title: str, detail: str, badge: str) -> None:
        self._title, self._detail, self._badge = title, detail, badge
        self.setAccessibleName(title)
        self.setAccessibleDescription(f"{detail} {badge}".strip())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        upper = QRect(11, 6, self.width() - 22, 22)
        with QPainter(self) as painter:
            painter.setFont(theme.body_font(12))
            _write(painter, upper.translated(0, 19), self._detail, theme.MUTED)
            painter.setPen(theme.GOLD)
            painter.drawText(
                upper, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, self._badge
            )
            taken = painter.fontMetrics().horizontalAdvance(self._badge)
            painter.setFont(theme.body_font(bold=True))
            colour = theme.GOLD if self.isChecked() else theme.INK
            _write(painter, upper.adjusted(0, 0, -taken - 6, 0), self._title, colour)


def service_picker(words: Words, on_pick: Callable[[str], object]) -> QWidget:
    groups: dict[str, list[TwoLineButton]] = {group: [] for group in _ACROSS}
    for name, preset in PRESETS.items():
        prices = list_prices(name, next(iter(preset.models), ""))
        cost = show_match_cost(prices, words) if prices else ""
        advice = words(f"models.in_short.{name}")
        tile = TwoLineButton(service_title(name, words), advice, partial(on_pick, name), cost)
        set_tip(tile, words(f"models.about.{name}"))
        groups[_group_of(preset)].append(tile)
    parts: list[Part] = [heading(words("models.pick")), hint(words("models.intro"))]
    for group, tiles in groups.items():
        grid = QGridLayout()
        grid.setSpacing(6)
        for place in range(_ACROSS[group]):
            grid.setColumnStretch(place, 1)
        for place, tile in enumerate(tiles):
            grid.addWidget(tile, *divmod(place, _ACROSS[group]))
        parts += [Label(words(f"models.group.{group}"), theme.INK), grid]
    return framed(column(*parts, None, spacing=7))


def _group_of(preset: Preset) -> str:
    return "local" if preset.is_local else "hosted" if preset.needs_key else "other"


def _write(painter: QPainter, box: QRect, text: str, colour: str) -> None:
    painter.setPen(colour)
    fitting = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, fitting)
