"""A part of a page that is built afresh only when what it shows has changed."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from moonhollow_desktop.widgets.basics import column, empty, keeping_focus


class Slot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._subject: object = object()
        self._layout = column()
        self.setLayout(self._layout)

    def draw(self, subject: object, build: Callable[[], QWidget]) -> None:
        if subject != self._subject:
            self._subject = subject
            with keeping_focus(self):
                empty(self._layout)
                self._layout.addWidget(content := build())
                content.show()
