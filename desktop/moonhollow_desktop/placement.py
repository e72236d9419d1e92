"""The window's size and place: as it was left, and within the screen, frame and all."""

from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMargins, QObject, QRect, QTimer
from PySide6.QtWidgets import QWidget

from moonhollow.background import start
from moonhollow.files import read_at_most, settings_folder, write_atomically
from moonhollow.text.errors import InputError

USUAL_FRAME = QMargins(8, 40, 8, 8)
"""No less than the common desktops draw. The real one is known only once the window is up."""
SETTLING_MS = 300

_CHANGES = (QEvent.Type.Show, QEvent.Type.Move, QEvent.Type.Resize)


def placement_path() -> Path:
    return settings_folder() / "window.bin"


class Placement(QObject):
    """Restores a window's geometry, and saves each change. Make it before the window is shown."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._has_settled = False
        self._pause = QTimer(self, singleShot=True, interval=SETTLING_MS)
        self._pause.timeout.connect(self._settle)
        if not self._restore():
            room = window.screen().availableGeometry().marginsRemoved(USUAL_FRAME)
            centred = QRect(window.geometry())
            centred.moveCenter(room.center())
            _fit(window, centred, room)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _CHANGES:
            self._pause.start()
        elif event.type() is QEvent.Type.Close:
            self._pause.stop()
            self._save().result()
        return False

    def _restore(self) -> bool:
        with suppress(OSError, InputError):
            return self._window.restoreGeometry(read_at_most(placement_path(), 1))
        return False

    def _settle(self) -> None:
        """The window is fitted only as it opens. After that, it goes where the user puts it."""
        window = self._window
        if not window.isVisible():
            return
        if not (self._has_settled or window.isMaximized() or window.isFullScreen()):
            frame = window.windowHandle().frameMargins()
            room = window.screen().availableGeometry().marginsRemoved(frame)
            _fit(window, window.geometry(), room)
        self._has_settled = True
        self._save()

    def _save(self) -> Future[None]:
        geometry = bytes(self._window.saveGeometry().data())
        return start(partial(_write, placement_path(), geometry), "placement")


def _write(path: Path, geometry: bytes) -> None:
    with suppress(OSError):  # Losing it is not worth a message.
        write_atomically(path, geometry)


def _fit(window: QWidget, wanted: QRect, room: QRect) -> None:
    # On a screen too small for the least size, cramped contents beat buttons beyond its edge.
    window.setMinimumSize(window.minimumSize().boundedTo(room.size()))
    size = wanted.size().boundedTo(room.size())
    left = min(max(wanted.left(), room.left()), room.right() + 1 - size.width())
    top = min(max(wanted.top(), room.top()), room.bottom() + 1 - size.height())
    if (fitted := QRect(left, top, size.width(), size.height())) != window.geometry():
        window.setGeometry(fitted)
