"""An idle queue, for work that would stall the window if it were all done when needed."""

from collections import deque
from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject, QTimer


class IdleQueue(QTimer):
    """Does small jobs ahead of need, one at a time, whenever its owner is not busy."""

    def __init__(
        self, owner: QObject, gap_ms: int, is_busy: Callable[[], bool] = lambda: False
    ) -> None:
        super().__init__(owner, interval=gap_ms)
        self._is_busy = is_busy
        self._left: deque[Callable[[], object]] = deque()
        self.timeout.connect(self._do_one)

    def replace(self, jobs: Iterable[Callable[[], object]]) -> None:
        self._left = deque(jobs)
        self.start()

    def _do_one(self) -> None:
        if not self._left:
            self.stop()
        elif not self._is_busy():
            self._left.popleft()()
