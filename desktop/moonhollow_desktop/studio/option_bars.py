"""The play-outs of a What if: a bar for each move, with its interval."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from moonhollow.analysis.comparisons import Comparison
from moonhollow.analysis.wording import Wording
from moonhollow.showing.captions import capitalised
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.widgets.controls import draw_elided


class OptionBars(QWidget):
    """A bar for each move's chance of winning. The one that was made comes first."""

    def __init__(self, wording: Wording, words: Words, pixels: float = 12) -> None:
        super().__init__()
        self._wording, self._words = wording, words
        self._comparison: Comparison | None = None
        self._texts: list[tuple[str, str]] = []
        self.setFont(theme.body_font(pixels))

    def compare(self, comparison: Comparison) -> "OptionBars":
        self._comparison, self._texts = comparison, []
        for option in (comparison.made, *comparison.alternatives):
            move = capitalised(self._wording.move(comparison.decision.kind, option.move))
            if option is comparison.made:
                move = self._words("studio.played", move=move)
            self._texts.append((move, f"{option.chance.value:.0%}" if option.score.pairs else "—"))
        self.setAccessibleName("; ".join(map(" ".join, self._texts)))
        self.setFixedHeight(self._pitch * len(self._texts))
        self.update()
        return self

    @property
    def _pitch(self) -> int:
        return self.fontMetrics().height() + 13

    def paintEvent(self, event: QPaintEvent) -> None:
        if (comparison := self._comparison) is None:
            return
        width, metrics, top = self.width(), self.fontMetrics(), Qt.AlignmentFlag.AlignTop
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for line, option in enumerate((comparison.made, *comparison.alternatives)):
                colour = theme.GOLD if option is comparison.made else theme.MUTED
                move, figure = self._texts[line]
                words = QRectF(0, line * self._pitch, width, metrics.height())
                room = width - metrics.horizontalAdvance(figure) - 8
                draw_elided(painter, words.adjusted(0, 0, room - width, 0), move, colour, top)
                painter.drawText(words, Qt.AlignmentFlag.AlignRight, figure)
                bar = QRectF(0, words.bottom() + 1, width, 7)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.LINE))
                painter.drawRoundedRect(bar, 3, 3)
                if option.score.pairs:
                    value, low, high = (width * each for each in option.chance)
                    painter.setBrush(theme.tinted(colour, 0.75))
                    painter.drawRoundedRect(bar.adjusted(0, 0, value - width, 0), 3, 3)
                    painter.setPen(QPen(QColor("white"), 1.2))
                    painter.drawLine(QLineF(low, bar.center().y(), high, bar.center().y()))
                    for end in (low, high):
                        painter.drawLine(QLineF(end, bar.top(), end, bar.bottom()))
