"""Small controls: progress bars, a link, a button for slow work, a pop-up menu, and chips."""

from collections.abc import Awaitable, Callable

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QAbstractButton, QMenu, QProgressBar, QSizePolicy, QWidget

from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import (
    ENTER_KEYS,
    Button,
    ButtonKind,
    Label,
    column,
    hint,
    make_pressable,
    prose,
    row,
)
from moonhollow_desktop.widgets.containers import Panel

_STEPS = 1000


class Meter(QProgressBar):
    """A thin bar of progress."""

    def __init__(self, name: str) -> None:
        super().__init__(maximum=_STEPS, textVisible=False)
        self.setAccessibleName(name)

    def fill(self, share: float | None) -> None:
        """None hides it."""
        self.setVisible(share is not None)
        self.setMaximum(_STEPS)
        self.setValue(round(_STEPS * (share or 0)))

    def spin(self) -> None:
        """For work of unknown length."""
        self.setMaximum(0)
        self.show()


class ProgressCard(Panel):
    """The foot of a screen: how its long work is going, and the controls for that work."""

    def __init__(self, name: str, *controls: QWidget, spacing: int) -> None:
        super().__init__()
        self.status, self.meter, self.detail = prose("", bold=True), Meter(name), hint()
        told = column(None, self.status, self.meter, self.detail, None, spacing=3)
        self.hold(row(told, *controls, spacing=spacing, grow=[1]), "card", (16, 10, 16, 10))

    def tell(self, status: str, detail: str, share: float | None) -> None:
        self.status.setText(status)
        self.detail.setText(detail)
        self.meter.fill(share)


class Link(Label):
    """A line of text that wraps, and can be clicked or pressed."""

    def __init__(
        self, text: str, follow: Callable[[], object], colour: str = theme.MUTED, pixels: float = 12
    ) -> None:
        super().__init__(text, font=theme.body_font(pixels), wrap=True)
        self._follow = follow
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setStyleSheet(
            f"QLabel {{ color: {colour}; }} QLabel:hover, QLabel:focus {{ color: {theme.GOLD}; }}"
        )

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setAccessibleName(text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._follow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._follow()
        else:
            super().keyPressEvent(event)


class PopUp(QMenu):
    """A menu that opens above its anchor, without blocking. It replaces its owner's last one."""

    def __init__(self, owner: QWidget) -> None:
        for last in owner.findChildren(PopUp):
            last.deleteLater()
        super().__init__(owner)

    def open_above(self, anchor: QWidget) -> None:
        self.popup(anchor.mapToGlobal(QPoint(0, -self.sizeHint().height() - 4)))

    def open_beside(self, anchor: QWidget) -> None:
        """Below it if the window has the room, and otherwise above."""
        below = QPoint(0, anchor.height() + 4)
        bottom = anchor.mapTo(anchor.window(), below).y() + self.sizeHint().height()
        if bottom <= anchor.window().height():
            self.popup(anchor.mapToGlobal(below))
        else:
            self.open_above(anchor)


class AsyncButton(Button):
    """A button that starts slow work, and cannot be pressed again until it is done."""

    def __init__(
        self,
        context: Context,
        text: str,
        busy_text: str,
        work: Callable[[], Awaitable[object]],
        kind: ButtonKind = "plain",
    ) -> None:
        async def run() -> None:
            self.setEnabled(False)
            self.setText(busy_text)
            try:
                await work()
            except Exception as error:
                context.report(error)
            self.setEnabled(True)
            self.setText(text)

        super().__init__(text, lambda: context.spawn(run(), owner=self), kind)


def pill_width(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text) + font.pixelSize() * 1.3


def draw_elided(
    painter: QPainter, box: QRectF, text: str, colour: str, align: Qt.AlignmentFlag
) -> None:
    painter.setPen(QColor(colour))
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, align, fitted)


def draw_pill(
    painter: QPainter, box: QRectF, text: str, colour: str, font: QFont, edge: str | None = None
) -> None:
    radius = box.height() / 2
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.NIGHT))
    painter.drawRoundedRect(box, radius, radius)
    painter.setPen(QPen(QColor(edge) if edge else theme.tinted(colour, 0.75), 1))
    painter.setBrush(theme.tinted(edge or colour, 0.13))
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    fitted = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width() - 6)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, fitted)


class Chip(QAbstractButton):
    """A small rounded tag, which is a button only if it is given something to do."""

    def __init__(
        self,
        text: str,
        colour: str = theme.MUTED,
        on_click: Callable[[], object] | None = None,
        pixels: float = 12,
        *,
        is_offer: bool = False,
        opens_menu: bool = False,
    ) -> None:
        """An offer is only an outline, and one that opens a menu is square, like a button."""
        super().__init__()
        self.is_offer = is_offer
        self._opens_menu = opens_menu
        self._colour = colour
        self.setAccessibleName(text)
        self.setText(text)
        self.setFont(theme.body_font(pixels))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if on_click:
            make_pressable(self, on_click)
            self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def sizeHint(self) -> QSize:
        font = self.font()
        return QSize(round(pill_width(self.text(), font)) + 2, round(font.pixelSize() * 1.85))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            edge = "white" if self.hasFocus() else None
            if self.is_offer or self._opens_menu:
                self._draw_outline(painter, edge)
            else:
                draw_pill(
                    painter, QRectF(self.rect()), self.text(), self._colour, self.font(), edge
                )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def _draw_outline(self, painter: QPainter, edge: str | None) -> None:
        box = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        if self.is_offer:
            radius = box.height() / 2
            painter.setPen(QPen(QColor(edge or self._colour), 1, Qt.PenStyle.DashLine))
        else:
            radius = 6
            painter.setPen(QColor(edge or (theme.GOLD if self.underMouse() else theme.LINE)))
            painter.setBrush(QColor(theme.RAISED))
        painter.drawRoundedRect(box, radius, radius)
        draw_elided(painter, box, self.text(), self._colour, Qt.AlignmentFlag.AlignCenter)
