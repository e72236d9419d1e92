"""A toast: a message over whatever screen is up, until it is clicked or its time is up."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QWidget

from moonhollow_desktop.widgets.basics import Label, column

WIDTH = 520


class Toast(QFrame):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.label = Label(wrap=True, centred=True)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.setProperty("kind", "note")
        layout = column(self.label)
        layout.setContentsMargins(16, 10, 16, 10)
        self.setLayout(layout)
        self.hide()

    def tell(self, text: str) -> None:
        self.label.setText(text)
        self.setAccessibleName(text)
        left = (self.window().width() - WIDTH) // 2
        self.setGeometry(left, 56, WIDTH, self.heightForWidth(WIDTH))
        self.show()
        self.raise_()
        self._timer.start(4000 + 90 * len(text))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()
