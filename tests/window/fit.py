"""Finding what a window cuts off or squeezes."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QWidget,
)

from moonhollow_desktop.widgets.controls import Chip

SLACK = 3
_CONTROLS = (QPushButton, QCheckBox, QComboBox, QLineEdit, QAbstractSpinBox, QLabel, Chip)


def clipped(window):
    """A line for each control that cannot be seen whole, even by scrolling."""
    for _ in range(8):  # A layout's change may ask for its parent's.
        QApplication.sendPostedEvents()
    controls = [w for w in window.findChildren(QWidget) if isinstance(w, _CONTROLS)]
    faults = ((w, _cut_off(w) or _squeezed(w)) for w in controls if w.isVisible())
    return [f"{type(w).__name__} {_name(w)!r}: {fault}" for w, fault in faults if fault]


def _name(widget):
    return (widget.accessibleName() or getattr(widget, "text", str)())[:40]


def _cut_off(widget):
    inner = widget
    while (holder := inner.parentWidget()) and not inner.isWindow():
        box = QRect(widget.mapTo(holder, QPoint()), widget.size())
        room = holder.rect().adjusted(-SLACK, -SLACK, SLACK, SLACK)
        area = holder.parentWidget()
        if isinstance(area, QScrollArea) and holder is area.viewport():
            return "too wide to scroll to" if box.right() > room.right() else _cut_off(area)
        if not (box.isEmpty() or room.contains(box)):
            return f"outside its {type(holder).__name__}"
        inner = holder
    return ""


def _squeezed(widget):
    wanted, size = widget.sizeHint(), widget.size()
    if isinstance(widget, QLabel):
        if not widget.text() and widget.pixmap().isNull():
            return ""
        if widget.wordWrap():
            wanted.setWidth(0)
            wanted.setHeight(widget.heightForWidth(size.width()))
    elif not isinstance(widget, QPushButton | QCheckBox | Chip) or widget.maximumWidth() < 999:
        wanted.setWidth(0)
    if isinstance(widget.parentWidget(), QAbstractSpinBox) or widget.maximumHeight() < 999:
        wanted.setHeight(0)
    is_small = wanted.width() > size.width() + SLACK or wanted.height() > size.height() + SLACK
    return f"{size.toTuple()} for {wanted.toTuple()}" if is_small else ""
