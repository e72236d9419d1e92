"""The editor's form for a drawn portrait, a feature or a colour at a time."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QBoxLayout, QColorDialog, QGridLayout, QWidget

from moonhollow.characters.looks import COLOURS, FEATURES, Look
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.gallery.tiles import Swatch
from moonhollow_desktop.widgets.basics import Button, Label, column, named, row


class LookForm(QWidget):
    adjusted = Signal(str, object)
    """A field of `Look`, and its new value."""

    def __init__(self, words: Words, look: Look) -> None:
        super().__init__()
        self._words = words
        self._values = {part: Label(centred=True) for part in FEATURES}
        self._swatches: list[tuple[str, Swatch]] = []
        features, colours = QGridLayout(), QGridLayout()
        features.setHorizontalSpacing(14)
        for grid in (features, colours):
            grid.setVerticalSpacing(8)
        for place, part in enumerate(FEATURES):
            side, line = divmod(place, len(FEATURES) // 2)
            features.addWidget(Label(words(f"gallery.part.{part}"), theme.MUTED), line, side * 2)
            features.addLayout(self._stepper(part), line, side * 2 + 1)
            features.setColumnStretch(side * 2 + 1, 1)
        for line, part in enumerate(COLOURS):
            colours.addWidget(Label(words(f"gallery.part.{part}"), theme.MUTED), line, 0)
            colours.addLayout(self._palette(part), line, 1)
        self.setLayout(column(features, colours, None, spacing=20))
        self.show_look(look)

    def show_look(self, look: Look) -> None:
        self._look = look
        for part, label in self._values.items():
            value = getattr(look, part) or "none"
            key = "gallery.style" if isinstance(value, int) else f"gallery.option.{value}"
            label.setText(self._words(key, number=value))
        for part, swatch in self._swatches:
            swatch.setChecked(swatch.colour == getattr(look, part))

    def _stepper(self, part: str) -> QBoxLayout:
        name = self._words(f"gallery.part.{part}")
        back, on = (
            named(
                Button(sign, partial(self._step, part, step), "toggle"), self._words(key, part=name)
            )
            for sign, step, key in (("‹", -1, "gallery.step_back"), ("›", 1, "gallery.step_on"))
        )
        for button in (back, on):
            button.setFixedWidth(34)
        self._values[part].setMinimumWidth(90)
        return row(back, self._values[part], on, spacing=2)

    def _step(self, part: str, step: int) -> None:
        options, value = FEATURES[part], getattr(self._look, part)
        place = options.index(value) + step if value in options else 0
        self.adjusted.emit(part, options[place % len(options)])

    def _palette(self, part: str) -> QBoxLayout:
        name = self._words(f"gallery.part.{part}")
        swatches = [
            Swatch(f"{name} {number}", colour, partial(self.adjusted.emit, part, colour))
            for number, colour in enumerate(COLOURS[part], 1)
        ]
        self._swatches += [(part, swatch) for swatch in swatches]
        other = Button(self._words("gallery.other_colour"), partial(self._mix, part), "quiet")
        other.setAccessibleDescription(name)
        return row(*swatches, other, None, spacing=3)

    def _mix(self, part: str) -> None:
        dialog = QColorDialog(QColor(getattr(self._look, part)), self)
        dialog.colorSelected.connect(lambda colour: self.adjusted.emit(part, colour.name()))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
