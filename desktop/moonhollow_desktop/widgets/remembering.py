"""Remembering the values of controls, so that they open as they were left."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QSpinBox

from moonhollow_desktop.context import Context
from moonhollow_desktop.drafts import Draft
from moonhollow_desktop.widgets.basics import DropDown

Control = DropDown[Any] | QAbstractButton | QLineEdit | QSpinBox
Value = bool | int | str | None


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

    for control in controls.values():
        _change_of(control).connect(keep)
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


def _change_of(control: Control) -> SignalInstance:
    if isinstance(control, DropDown):
        return control.currentIndexChanged
    if isinstance(control, QAbstractButton):
        return control.toggled
    return control.textChanged if isinstance(control, QLineEdit) else control.valueChanged
