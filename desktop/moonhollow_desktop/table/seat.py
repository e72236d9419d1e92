"""One seat at the table: a portrait that can be picked, looked into or marked."""

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QFont, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from moonhollow.showing.captions import Face
from moonhollow.showing.emblems import ROLE_COLOURS
from moonhollow.showing.seat_look import SeatLook, Tag
from moonhollow_desktop import theme
from moonhollow_desktop.art.figures import Expression
from moonhollow_desktop.art.icons import icon
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.table.geometry import TAG_HEIGHT, Floorplan
from moonhollow_desktop.table.tags import Pill, draw_tags, fit_tags
from moonhollow_desktop.widgets.basics import ENTER_KEYS, set_tip
from moonhollow_desktop.widgets.controls import draw_pill, pill_width


class SeatButton(QAbstractButton):
    mark_wanted = Signal()

    def __init__(self, parent: QWidget, face: Face, plan: Floorplan) -> None:
        super().__init__(parent)
        self.look = SeatLook()
        self.why_not: str | None = None
        """While a seat is being picked: empty if this one may be, or else the rule against it."""
        self.is_picked = False
        self.is_speaking = False
        self.expression = Expression.CALM
        self.address: Tag | None = None
        """What the remark on the table does to this seat."""
        self._character, self._title = face.character, face.title
        self._plan = plan
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def place(self, plan: Floorplan, place: int) -> None:
        self._plan = plan
        self.setGeometry(plan.seats[place])

    @property
    def tag_lines(self) -> list[list[Pill]]:
        """The tags as they are drawn."""
        font = _tag_font(self._plan.scale)
        return fit_tags(self.look.tags, font, self.width(), self._plan.tag_rows)

    @property
    def under_name(self) -> QPoint:
        """The middle of the nameplate's lower edge, on the table."""
        plan = self._plan
        return self.pos() + QPoint(self.width() // 2, round(plan.portrait + 23 * plan.scale))

    def refresh(self) -> None:
        lines = [self._title, *(tag.text for tag in self.look.tags), self.look.note, self.why_not]
        set_tip(self, "\n".join(filter(None, lines)))
        self.setAccessibleName(self.look.name)
        self.setAccessibleDescription("; ".join(filter(None, lines)))
        shapes = Qt.CursorShape
        self.setCursor(shapes.ArrowCursor if self.why_not else shapes.PointingHandCursor)
        self.update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.mark_wanted.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_M:
            self.mark_wanted.emit()
        elif event.key() in ENTER_KEYS and self.why_not is None:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        size, scale = self._plan.portrait, self._plan.scale
        face = QRectF((self.width() - size) / 2, self._plan.headroom, size, size)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw_face(painter, face, scale)
            self._draw_labels(painter, face, scale)
            look = self.look
            if look.emblem:
                self._draw_medal(painter, face, 0.02, look.emblem, theme.GOLD)
            if look.role:
                self._draw_medal(painter, face, 0.98, look.role, ROLE_COLOURS[look.role])
            if self.address:
                top = face.bottom() - (TAG_HEIGHT + 8) * scale
                self._draw_tag(painter, self.address, face.center().x(), top, scale, bold=True)

    def _draw_face(self, painter: QPainter, face: QRectF, scale: float) -> None:
        size, ratio = round(face.width()), self.devicePixelRatioF()
        is_out = self.look.is_out
        picture = portrait(self._character, size, ratio, out=is_out, expression=self.expression)
        painter.drawPixmap(face.topLeft().toPoint(), picture)
        if self.look.is_out and not self.is_speaking:
            grave = round(size * 0.42)
            corner = face.center() - QPointF(grave / 2, grave / 2)
            painter.drawPixmap(corner.toPoint(), icon("grave", theme.MUTED, grave, ratio))
        if self.why_not:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.tinted(theme.NIGHT, 0.66))
            painter.drawEllipse(face)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if self.is_picked:
            painter.setPen(QPen(QColor("white"), 4 * scale))
        elif self.hasFocus() or (not self.why_not and self.underMouse()):
            painter.setPen(QPen(QColor("white"), 2 * scale))
        elif self.why_not == "":
            painter.setPen(QPen(QColor(theme.GOLD), 1.6 * scale, Qt.PenStyle.DashLine))
        elif self.address:
            painter.setPen(QPen(QColor(self.address.colour), 2.4 * scale))
        else:
            return
        painter.drawEllipse(face.adjusted(-3 * scale, -3 * scale, 3 * scale, 3 * scale))

    def _draw_labels(self, painter: QPainter, face: QRectF, scale: float) -> None:
        look = self.look
        width = min(100 * scale, self.width() - 12)
        plate = QRectF((self.width() - width) / 2, face.bottom() - 7 * scale, width, 23 * scale)
        ink = theme.MUTED if look.is_out or self.why_not else theme.INK
        edge = "white" if self.is_picked else theme.GOLD if self.is_speaking else theme.LINE
        draw_pill(painter, plate, look.name, ink, theme.body_font(13 * scale, bold=True), edge)
        if look.tags:
            first_row = QRectF(0, plate.bottom() + 2, self.width(), TAG_HEIGHT * scale)
            draw_tags(painter, self.tag_lines, first_row, _tag_font(scale))
        if look.mark:
            self._draw_tag(painter, look.mark, face.left(), face.top(), scale)
        if look.score:
            # Its left end stays clear of the mark.
            half = pill_width(look.score.text, _tag_font(scale, bold=True)) / 2
            middle = max(face.right(), face.center().x() + half)
            self._draw_tag(painter, look.score, middle, face.top(), scale, bold=True)

    def _draw_tag(
        self, painter: QPainter, tag: Tag, x: float, top: float, scale: float, *, bold: bool = False
    ) -> None:
        font = _tag_font(scale, bold=bold)
        width = min(pill_width(tag.text, font), self.width())
        left = min(max(0.0, x - width / 2), self.width() - width)
        draw_pill(painter, QRectF(left, top, width, TAG_HEIGHT * scale), tag.text, tag.colour, font)

    def _draw_medal(
        self, painter: QPainter, face: QRectF, across: float, name: str, colour: str
    ) -> None:
        radius = max(12.0, face.width() * 0.17)
        centre = face.topLeft() + QPointF(across, 0.6) * face.width()
        painter.setPen(QPen(QColor(colour), 1.5))
        painter.setBrush(QColor(theme.NIGHT))
        painter.drawEllipse(centre, radius, radius)
        size = round(radius * 1.4)
        corner = centre - QPointF(size / 2, size / 2)
        painter.drawPixmap(corner.toPoint(), icon(name, colour, size, self.devicePixelRatioF()))


def _tag_font(scale: float, *, bold: bool = False) -> QFont:
    return theme.body_font(11.5 * scale, bold=bold)
