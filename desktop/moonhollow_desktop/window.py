"""The window: it shows one screen at a time, beginning with Home."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence, QMouseEvent, QShortcut
from PySide6.QtWidgets import QVBoxLayout, QWidget

from moonhollow_desktop.context import Context
from moonhollow_desktop.home.screen import HomeScreen
from moonhollow_desktop.memory import release_memory
from moonhollow_desktop.theme import style_window
from moonhollow_desktop.widgets.basics import Label, column
from moonhollow_desktop.widgets.containers import Panel
from moonhollow_desktop.widgets.sheet import Sheet, reading_sheet

TOAST_WIDTH = 520
SMALLEST = QSize(1024, 560)
PREFERRED = QSize(1440, 900)


class Toast(Panel):
    """A message over whatever screen is up, until it is clicked or its time is up."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.label = Label(wrap=True, centred=True)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hold(column(self.label), "note", (16, 10, 16, 10))
        self.hide()

    def tell(self, text: str) -> None:
        self.label.setText(text)
        self.setAccessibleName(text)
        left = (self.window().width() - TOAST_WIDTH) // 2
        self.setGeometry(left, 56, TOAST_WIDTH, self.heightForWidth(TOAST_WIDTH))
        self.show()
        self.raise_()
        self._timer.start(4000 + 90 * len(text))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()


if TYPE_CHECKING:
    from moonhollow_desktop.routes import Routes


class MainWindow(QWidget):
    page_leaving = Signal()
    closed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        context.apply_look()
        style_window(self)
        self.page: QWidget | None = None
        self.apology: Sheet | None = None
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        self.toast = Toast(self)
        context.notice.connect(self.toast.tell)
        context.failed.connect(self._apologise)
        QShortcut(QKeySequence(Qt.Key.Key_F11), self, self._toggle_full_screen)
        self.setMinimumSize(SMALLEST)
        self.resize(PREFERRED)
        self.show_home()

    @cached_property
    def routes(self) -> "Routes":
        # Imported late, since the other screens take several times as long to load as Home.
        from moonhollow_desktop.routes import Routes

        routes = Routes(self, self.context)
        self.page_leaving.connect(routes.leave_match)
        return routes

    def show_home(self) -> None:
        home = HomeScreen(self.context)
        home.wanted.connect(lambda destination: self.routes.go(destination))
        home.resume.connect(lambda path: self.routes.resume(path))
        if self.page:
            self.context.spawn(release_memory(self), owner=home)
        self.show_page(home)

    def show_page(self, page: QWidget) -> None:
        self.page_leaving.emit()
        if self.page:
            self.page.hide()
            self.page.deleteLater()
        self.page = page
        self._layout.addWidget(page)
        self.setWindowTitle(self.context.words("narration.title"))
        page.show()
        page.setFocus()
        self.toast.raise_()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.page_leaving.emit()
        self.closed.emit()

    def _apologise(self, text: str) -> None:
        if self.apology:
            return
        words, body = self.context.words, Label(text, wrap=True)
        self.apology = reading_sheet(self, words, words("app.went_wrong"), body, 520)
        self.apology.closed.connect(lambda: setattr(self, "apology", None))
        self.apology.open()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
