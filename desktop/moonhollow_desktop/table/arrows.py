"""Ballots as arrows across the table."""

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from moonhollow_desktop import theme

STEPS = 48


def draw_arrow(
    painter: QPainter,
    ends: QLineF,
    centre: QPointF,
    clearance: float,
    colour: str,
    width: float,
    progress: float,
) -> None:
    """A curve bowed towards the table's centre, which stops `clearance` short of its target."""
    bend = ends.center() * 0.45 + centre * 0.55
    # As complex numbers, since each sum of Qt's points is a slow call.
    start, middle, end = (complex(at.x(), at.y()) for at in (ends.p1(), bend, ends.p2()))
    points = [
        start * (1 - t) ** 2 + middle * (2 * t * (1 - t)) + end * t**2
        for t in (step / STEPS for step in range(STEPS + 1))
    ]
    points = [point for point in points if abs(point - end) > clearance]
    curve = [QPointF(at.real, at.imag) for at in points[: round(len(points) * progress)]]
    if len(curve) < 3:
        return
    head = [curve[-1]]
    for angle in (26, -26):
        barb = QLineF(curve[-1], curve[-3])
        barb.setLength(7 + width * 2.6)
        barb.setAngle(barb.angle() + angle)
        head.append(barb.p2())
    for ink, extra in ((theme.tinted(theme.NIGHT, 0.6), 3), (QColor(colour), 0)):
        pen = QPen(ink, width + extra, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        painter.setBrush(ink)
        painter.drawPolyline(QPolygonF(curve[:-1]))
        painter.drawPolygon(QPolygonF(head))
