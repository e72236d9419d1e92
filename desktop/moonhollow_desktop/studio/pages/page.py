"""What the tabs share."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from moonhollow.rules.events import DayBroke, NightFell
from moonhollow.rules.seats import Seat
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.studio.findings import Findings
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.widgets.basics import Part, column, framed, picture, refill, row, scrolling

FACE = 30


class Wishes(QObject):
    """What a tab may ask of the screen, each for a deed."""

    what_if = Signal(object)
    replay = Signal(object)
    calls = Signal(object)


class TabPage(QWidget):
    """A scrolling column, drawn only while it is in front."""

    def __init__(self, findings: Findings, playhead: Playhead, wishes: Wishes) -> None:
        super().__init__()
        self.findings, self.playhead, self.wishes = findings, playhead, wishes
        self.words = findings.words
        self.area = scrolling()
        self.body = column(self.area)
        self.setLayout(self.body)
        self._drawn: object = self

    def subject(self) -> object:
        """All that `parts` depends on and that may change. Nothing is drawn again until it does."""
        return None

    def parts(self) -> Iterable[Part]:
        raise NotImplementedError

    def refresh(self) -> None:
        if self.isVisible() and (subject := self.subject()) != self._drawn:
            self._drawn = subject
            page = framed(column(*self.parts(), None, spacing=9))
            page.setContentsMargins(0, 0, 6, 0)
            refill(self.area, page)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def reveal(self, place: int) -> None:
        """Go there, with a wider view if this one did not see it."""
        if place not in self.findings.reel.places(self.playhead.viewpoint):
            self.playhead.watch("god")
        self.playhead.seek(place)

    def when(self, place: int) -> str:
        events = map(self.findings.reel.event, range(place, 0, -1))
        chapter = next((e for e in events if isinstance(e, NightFell | DayBroke)), None)
        return self.findings.narrator.tell(chapter) if chapter else ""

    def beside_face(self, seat: Seat, *parts: Part) -> QLayout:
        face = portrait(self.findings.faces[seat].character, FACE, self.devicePixelRatioF())
        layout = row(column(picture(face), None), column(*parts, spacing=2), spacing=9)
        layout.setStretch(1, 1)
        return layout


def note(*parts: Part) -> QFrame:
    return framed(column(*parts, spacing=4), "note", 10)
