"""Animation, which `theme.allow_motion` stills."""

from PySide6.QtCore import QEasingCurve, QPointF, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from moonhollow_desktop.theme import motion_allowed


class Motion(QVariantAnimation):
    """A number that glides, repainting its widget. With motion reduced it jumps."""

    def __init__(self, widget: QWidget, value: float = 1.0, *, eased: bool = True) -> None:
        super().__init__(widget, startValue=value, endValue=value)
        self.setEasingCurve(QEasingCurve.Type.InOutQuad if eased else QEasingCurve.Type.Linear)
        self.valueChanged.connect(lambda: widget.update())

    @property
    def value(self) -> float:
        return float(self.currentValue())

    def glide(self, milliseconds: int, start: float = 0.0, end: float = 1.0) -> None:
        self.stop()
        self.setDuration(milliseconds)
        self.setStartValue(start if motion_allowed() else end)
        self.setEndValue(end)
        if motion_allowed():
            self.start()

    def finish(self) -> None:
        if self.state() is QVariantAnimation.State.Running:
            self.setCurrentTime(self.duration())


def part(progress: float, start: float, end: float) -> float:
    """How far a stretch of a longer animation has got, eased."""
    share = min(1.0, max(0.0, (progress - start) / (end - start)))
    return share * share * (3 - 2 * share)


def draw_centred(
    painter: QPainter, at: QPointF, pixmap: QPixmap, wide: float = 1, tall: float = 1
) -> None:
    size = pixmap.deviceIndependentSize()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.translate(at)
    painter.scale(wide, tall)
    painter.drawPixmap(QPointF(-size.width() / 2, -size.height() / 2), pixmap)
    painter.restore()


def draw_turning(painter: QPainter, at: QPointF, back: QPixmap, face: QPixmap, turn: float) -> None:
    """A card on its way from face down at 0 to face up at 1."""
    draw_centred(painter, at, back if turn < 0.5 else face, abs(1 - 2 * turn))


class TurningCard(QWidget):
    """A card that lies face down for a moment, then turns over."""

    def __init__(self, back: QPixmap, face: QPixmap, name: str) -> None:
        super().__init__()
        self._back, self._face = back, face
        self.setAccessibleName(name)
        self.setFixedSize(face.deviceIndependentSize().toSize())
        self._motion = Motion(self, eased=False)
        self._motion.glide(800)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            centre = QPointF(self.width() / 2, self.height() / 2)
            draw_turning(painter, centre, self._back, self._face, part(self._motion.value, 0.3, 1))
