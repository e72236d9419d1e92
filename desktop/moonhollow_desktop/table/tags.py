"""Drawing a seat's tags. They all show: as they crowd, they take shorter forms."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from moonhollow.showing.seat_look import Tag, TagForm
from moonhollow_desktop import theme
from moonhollow_desktop.art.icons import icon
from moonhollow_desktop.widgets.controls import draw_pill, pill_width

GAP = 2


class Pill(NamedTuple):
    form: TagForm
    colour: str
    width: float


def fit_tags(tags: Sequence[Tag], font: QFont, width: float, rows: int) -> list[list[Pill]]:
    """The fullest forms that fit. If even the shortest do not, the last pill counts the rest."""
    pills: list[Pill] = []
    for step in range(max((len(tag.shorter) for tag in tags), default=0) + 1):
        forms = ((tag.form(step), tag.colour) for tag in tags)
        pills = [_pill(form, colour, font) for form, colour in forms if form]
        if len(lines := _wrapped(pills, width)) <= rows:
            return lines
    for count in range(len(pills) - 1, 0, -1):
        rest = _pill(TagForm(f"+{len(pills) - count}"), theme.INK, font)
        if len(lines := _wrapped([*pills[:count], rest], width)) <= rows:
            break
    return lines[:rows]


def draw_tags(painter: QPainter, lines: list[list[Pill]], first_row: QRectF, font: QFont) -> None:
    height, ratio = first_row.height(), painter.device().devicePixelRatioF()
    for place, line in enumerate(lines):
        left = first_row.center().x() - min(_width_of(line), first_row.width()) / 2
        for form, colour, width in line:
            top = first_row.top() + place * (height + 1)
            box = QRectF(left, top, min(width, first_row.width()), height)
            draw_pill(painter, box, "" if form.icon else form.text, colour, font)
            if form.icon:
                size = font.pixelSize()
                corner = QPointF(box.left() + 3, box.center().y() - size / 2)
                painter.drawPixmap(corner.toPoint(), icon(form.icon, colour, size, ratio))
                beside = box.adjusted(size + 3, 0, -3, 0)
                painter.drawText(beside, Qt.AlignmentFlag.AlignCenter, form.text)
            left += width + GAP


def _pill(form: TagForm, colour: str, font: QFont) -> Pill:
    if not form.icon:
        return Pill(form, colour, pill_width(form.text, font) - 4)
    text = QFontMetricsF(font).horizontalAdvance(form.text)
    return Pill(form, colour, font.pixelSize() + text + 7)


def _wrapped(pills: list[Pill], width: float) -> list[list[Pill]]:
    lines: list[list[Pill]] = []
    for pill in pills:
        if lines and _width_of([*lines[-1], pill]) <= width:
            lines[-1].append(pill)
        else:
            lines.append([pill])
    return lines


def _width_of(line: list[Pill]) -> float:
    return sum(pill.width for pill in line) + GAP * (len(line) - 1)
