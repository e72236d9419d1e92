"""Inputs that several screens use: making them, reading them, and remembering their values."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Self, TypeVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QInputMethodEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
)

from moonhollow.text.errors import InputError
from moonhollow.text.typed import folded
from moonhollow_desktop.context import Context
from moonhollow_desktop.drafts import Draft
from moonhollow_desktop.widgets.basics import literal, named

T = TypeVar("T")
Value = bool | int | str | None


def exclusive(
    owner: QObject,
    buttons: Sequence[QAbstractButton],
    turned: Callable[[int], object],
    first: int = 0,
) -> QButtonGroup:
    """One is down at a time, and the arrow keys move among them. `turned` is given its place."""
    group = QButtonGroup(owner)
    for place, button in enumerate(buttons):
        button.setCheckable(True)
        button.setChecked(place == first)
        group.addButton(button, place)
    group.idToggled.connect(lambda place, is_on: turned(place) if is_on else None)
    return group


def tick_box(title: str, *, is_ticked: bool = False, name: str = "") -> QCheckBox:
    """`name` lets the focus find it again when its list is rebuilt."""
    box = named(QCheckBox(literal(title)), title)
    box.setChecked(is_ticked)
    box.setObjectName(name)
    return box


def line(name: str, placeholder: str = "", longest: int = 32767) -> QLineEdit:
    return named(QLineEdit(placeholderText=placeholder, maxLength=longest), name)


def read_dollars(typed: str) -> float | None:
    text = plain_number(typed).strip("$")
    if not text:
        return None
    # 0,5 is a half, but 1,000 could be one or a thousand.
    if not re.fullmatch(r"\d{1,9}\.?|\d{0,9}\.\d+|\d{1,9},\d\d?|0,\d+", text):
        raise InputError("models.not_dollars", text=typed.strip())
    return float(text.replace(",", "."))


def show_dollars(amount: float | None) -> str:
    return "" if amount is None else f"{amount:.9f}".rstrip("0").rstrip(".")


def plain_number(typed: str) -> str:
    return "".join(folded(typed).replace("。", ".").split())


class TextBox(QPlainTextEdit):
    """A box for several lines of typing."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(tabChangesFocus=True)
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)

    @property
    def is_composing(self) -> bool:
        """An input method has letters here that are not yet part of the text."""
        return bool(self.textCursor().block().layout().preeditAreaText())

    def put(self, text: str) -> None:
        """With the cursor at its end, ready to go on."""
        self.setPlainText(text)
        self.moveCursor(self.textCursor().MoveOperation.End)

    def setPlaceholderText(self, text: str) -> None:
        self._placeholder = text
        # Qt would draw it over the first word's pinyin.
        super().setPlaceholderText("" if self.is_composing else text)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        super().inputMethodEvent(event)
        self.setPlaceholderText(self._placeholder)


class DropDown(QComboBox, Generic[T]):
    """A drop-down of Python values."""

    def __init__(self, name: str, options: Iterable[tuple[T, str]] = ()) -> None:
        super().__init__()
        self._values: list[T] = []
        self.setAccessibleName(name)
        self.setMaxVisibleItems(16)
        self.offer(options)

    @property
    def value(self) -> T:
        return self._values[self.currentIndex()]

    def choose(self, value: T) -> None:
        self.setCurrentIndex(self._values.index(value))

    def bound(self, value: T, changed: Callable[[T], object]) -> Self:
        """Start at this value, and pass on each one that is chosen afterwards."""
        self.choose(value)
        self.currentIndexChanged.connect(lambda: changed(self.value))
        return self

    def prefer(self, value: T) -> None:
        """Choose it if it is on offer."""
        if value in self._values:
            self.choose(value)

    def offer(self, options: Iterable[tuple[T, str]]) -> None:
        """Replace the options, keeping the current one if it is still among them."""
        kept = [self.value] if self._values else []
        listed = list(options)
        self.blockSignals(True)
        self.clear()
        self._values = [value for value, _ in listed]
        self.addItems([text for _, text in listed])
        if kept and kept[0] in self._values:
            self.choose(kept[0])
        self.blockSignals(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a page must not change what passes under the pointer."""
        event.ignore()


class Number(QSpinBox):
    """A spin box that the wheel leaves alone."""

    def __init__(self, name: str, least: int, most: int, value: int = 0, step: int = 1) -> None:
        super().__init__(minimum=least, maximum=most, singleStep=step)
        self.setAccessibleName(name)
        self.setValue(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """As for a `DropDown`."""
        event.ignore()


Control = DropDown[Any] | QAbstractButton | QLineEdit | QSpinBox


def keep_text(context: Context, name: str, box: TextBox, usual: str) -> Draft[str]:
    """Fill the box with what was kept under the name, or else `usual`, and keep every change."""
    kept = Draft(context, name, str)
    box.put(kept.read() or usual)
    box.textChanged.connect(lambda: kept.keep(box.toPlainText() or None))
    return kept


def remember(
    context: Context, name: str, controls: Mapping[str, Control]
) -> Draft[dict[str, Value]]:
    """Set them, in this order, to what was kept under the name, and keep every change."""
    kept = Draft(context, name, dict[str, Value])
    values = kept.read() or {}
    for key, control in controls.items():
        if key in values:
            _put(control, values[key])

    def keep() -> None:
        kept.keep({key: _value_of(control) for key, control in controls.items()})

    on_change(keep, *controls.values())
    return kept


def _put(control: Control, value: Value) -> None:
    """A value that no longer fits its control is passed over."""
    match control, value:
        case DropDown() as choice, _:
            choice.prefer(value)
        case QAbstractButton() as button, bool(is_on):
            button.setChecked(is_on)
        case QLineEdit() as line, str(text):
            line.setText(text)
        case QSpinBox() as box, int(number) if box.minimum() <= number <= box.maximum():
            box.setValue(number)


def _value_of(control: Control) -> Value:
    if isinstance(control, DropDown):
        value: Value = control.value
        return value
    if isinstance(control, QAbstractButton):
        return control.isChecked()
    return control.text() if isinstance(control, QLineEdit) else control.value()


def on_change(then: Callable[[], object], *controls: Control) -> None:
    for control in controls:
        if isinstance(control, DropDown):
            control.currentIndexChanged.connect(then)
        elif isinstance(control, QAbstractButton):
            control.toggled.connect(then)
        elif isinstance(control, QLineEdit):
            control.textChanged.connect(then)
        else:
            control.valueChanged.connect(then)
