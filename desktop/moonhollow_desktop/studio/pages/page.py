"""The base class of the studio's tabs."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from moonhollow.analysis.odds import TurningPoint, chapter_of
from moonhollow.rules.seats import Seat
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.studio.analysis import StudioAnalysis
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.widgets.basics import Part, column, framed, picture, refill, row, scrolling

FACE = 30


class PageRequests(QObject):
    """What a tab may ask of the screen, each for a `PlayedMove`."""

    what_if = Signal(object)
    replay = Signal(object)
    calls = Signal(object)


class TabPage(QWidget):
    """One of the studio's tabs: a scrolling column, drawn only while it is in front."""

    def __init__(
        self, analysis: StudioAnalysis, playhead: Playhead, requests: PageRequests
    ) -> None:
        super().__init__()
        self.analysis, self.playhead, self.requests = analysis, playhead, requests
        self.words = analysis.words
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
        if place not in self.analysis.timeline.places(self.playhead.viewpoint):
            self.playhead.watch("god")
        self.playhead.seek(place)

    def when(self, place: int) -> str:
        """The night or day, in words."""
        return self.analysis.narrator.tell(self.analysis.timeline.chapter_of(place))

    def when_of_turn(self, turn: TurningPoint) -> str:
        return self.analysis.narrator.tell(chapter_of(self.analysis.timeline, turn))

    def beside_face(self, seat: Seat, *parts: Part) -> QLayout:
        face = portrait(self.analysis.faces[seat].character, FACE, self.devicePixelRatioF())
        return row(column(picture(face), None), column(*parts, spacing=2), spacing=9, grow=[0, 1])


def note(*parts: Part) -> QFrame:
    return framed(column(*parts, spacing=4), "note", 10)
