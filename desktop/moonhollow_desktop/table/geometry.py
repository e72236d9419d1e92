"""Where the seats, the table and the stage go, for any size and any number of seats."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import copysign, cos, dist, sin, tau

from PySide6.QtCore import QLineF, QPointF, QRect, QSize

SQUARENESS = 2.35
"""Seats lie on a superellipse, which leaves more room in the middle than an ellipse."""
SHORT, SHORT_SQUARENESS = 500, 3.9
"""Below this height the seats move further into the corners, for the stage's sake."""
LEAST_STAGE_HEIGHT = 190
BELOW_PORTRAIT = 38
"""The room for the nameplate and one row of tags, at scale 1."""
TAG_HEIGHT = 19
TWO_ROWS_FROM = 640
"""The height at which there is room for a second row of tags."""


@dataclass(frozen=True, slots=True)
class Floorplan:
    scale: float
    """Of text. It is 1 up to a laptop's size."""
    portrait: int
    tag_rows: int
    seats: list[QRect]
    """Clockwise from the bottom."""
    table: QRect
    stage: QRect

    def face(self, place: int) -> QPointF:
        box = self.seats[place]
        return QPointF(box.x() + box.width() / 2, box.y() + self.headroom + self.portrait / 2)

    @property
    def headroom(self) -> int:
        return round(5 * self.scale)

    @property
    def is_low(self) -> bool:
        return self.tag_rows == 1

    @property
    def text_scale(self) -> float:
        """Of a remark, which is set smaller at a low table to leave room for the one before."""
        return 0.86 if self.is_low else self.scale

    def clearance(self, face: QPointF) -> float:
        """How far short of a face an arrow stops. From below, it has the nameplate in its way."""
        is_from_below = face.y() < self.table.center().y() - self.table.height() / 4
        return self.portrait / 2 + (44 if is_from_below else 12) * self.scale


def plan_floor(size: QSize, seats: int) -> Floorplan:
    width, height = size.width(), size.height()
    fit = min(width / 1080, height / 700)
    scale = max(1.0, fit)
    is_crowded = seats > 12
    portrait = max(48 if is_crowded else 56, round((96 if seats <= 9 else 82) * fit))
    tag_rows = 2 if height >= TWO_ROWS_FROM else 1
    labels = BELOW_PORTRAIT + (tag_rows - 1) * (TAG_HEIGHT + 1)
    box = QSize(
        round(max((98 if is_crowded else 112) * scale, portrait * 1.6)),
        round(portrait + (labels + 5) * scale),
    )
    top = max(4, height * 0.16 - 76)
    centre = QPointF(width / 2, (top + height - 4) / 2)
    reach_y = (height - 4 - top - box.height()) / 2
    reach_x = min((width - box.width()) / 2 - max(4, width * 0.06 - 44), reach_y * 2.1)
    boxes, squareness = [], SHORT_SQUARENESS if height < SHORT else SQUARENESS
    for x, y in _evenly_round(reach_x, reach_y, seats, squareness):
        corner = centre + QPointF(x - box.width() / 2, y - box.height() / 2)
        boxes.append(QRect(corner.toPoint(), box))
    table = QRect(0, 0, round(reach_x * 1.98), round(reach_y * 2.2))
    table.moveCenter((centre + QPointF(0, table.height() * 0.04)).toPoint())
    return Floorplan(scale, portrait, tag_rows, boxes, table, _stage_box(boxes, centre, scale))


def free_spot(plan: Floorplan, size: QSize, face: QPointF, taken: Sequence[QRect]) -> QRect | None:
    """The box of this size on the table, as near to a face as can be, that covers no seat."""
    gap, (width, height), centre = round(7 * plan.scale), size.toTuple(), plan.stage.center()
    walls = [
        (box.left() - gap - width, box.top() - gap - height, box.right() + gap, box.bottom() + gap)
        for box in (*plan.seats, *taken)
    ]
    # Where its corner would be if it lay just inside the ring, in front of the face.
    inward = QLineF(face, centre)
    inward.setLength(min(inward.length(), plan.portrait * 1.2 + min(width, height) / 2))
    best = inward.x2() - width / 2, inward.y2() - height / 2
    xs = {round(best[0]), *(x for wall in walls for x in wall[::2])}
    ys = {round(best[1]), *(y for wall in walls for y in wall[1::2])}
    faces = [plan.face(place) for place in range(len(plan.seats))]
    left, right = min(at.x() for at in faces), max(at.x() for at in faces) - width
    top, bottom = min(at.y() for at in faces), max(at.y() for at in faces) - height
    corners = [(x, y) for x in xs if left <= x <= right for y in ys if top <= y <= bottom]
    for x, y in sorted(corners, key=lambda corner: (dist(corner, best), corner)):
        if not any(x1 < x < x2 and y1 < y < y2 for x1, y1, x2, y2 in walls):
            return QRect(x, y, width, height)
    return None


def _evenly_round(
    reach_x: float, reach_y: float, count: int, squareness: float
) -> list[tuple[float, float]]:
    def bulge(value: float) -> float:
        return copysign(abs(value) ** (2 / squareness), value)

    angles = (tau * step / 720 for step in range(721))
    curve = [(-reach_x * bulge(sin(angle)), reach_y * bulge(cos(angle))) for angle in angles]
    lengths = list(accumulate((dist(a, b) for a, b in pairwise(curve)), initial=0.0))

    def along(length: float) -> tuple[float, float]:
        # Between two samples, since those on the curve's flat sides lie far apart.
        step = bisect_right(lengths, length)
        share = (length - lengths[step - 1]) / (lengths[step] - lengths[step - 1])
        (x, y), (next_x, next_y) = curve[step - 1 : step + 1]
        return x + (next_x - x) * share, y + (next_y - y) * share

    return [along(lengths[-1] * place / count) for place in range(count)]


def _stage_box(boxes: list[QRect], centre: QPointF, scale: float) -> QRect:
    """The roomiest box in the middle that covers no seat."""
    x, y = round(centre.x()), round(centre.y())

    def tallest(half_width: int) -> QRect:
        near = [b for b in boxes if b.right() >= x - half_width and b.left() < x + half_width]
        limit = round(140 * scale)
        top = max([y - limit, *(b.bottom() + 3 for b in near if b.center().y() < y)])
        bottom = min([y + limit, *(b.top() - 3 for b in near if b.center().y() >= y)])
        return QRect(x - half_width, top, 2 * half_width, max(0, bottom - top))

    half_widths = range(round(190 * scale), round(290 * scale), 4)
    rooms = map(tallest, half_widths)
    return max(rooms, key=lambda r: (min(r.height(), LEAST_STAGE_HEIGHT), r.width() * r.height()))
