"""Inputs that several screens use, and reading what is typed into them."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from moonhollow.text.errors import InputError
from moonhollow.text.typed import folded
from moonhollow_desktop.widgets.basics import Button, literal, named


def exclusive(
    owner: QWidget, buttons: Sequence[Button], turned: Callable[[], object]
) -> QButtonGroup:
    """One is down at a time, at first the first, and the arrow keys move among them."""
    group = QButtonGroup(owner)
    for place, button in enumerate(buttons):
        button.setCheckable(True)
        group.addButton(button, place)
    buttons[0].setChecked(True)
    group.idToggled.connect(lambda _, is_on: turned() if is_on else None)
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

    def setPlaceholderText(self, text: str) -> None:
        self._placeholder = text
        # Qt would draw it over the first word's pinyin.
        super().setPlaceholderText("" if self.is_composing else text)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        super().inputMethodEvent(event)
        self.setPlaceholderText(self._placeholder)
