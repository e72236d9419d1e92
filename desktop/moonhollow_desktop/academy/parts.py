"""Small widgets and phrases that the Academy's pages share."""

from math import ceil

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from moonhollow.learning.reports.figures import ValueChange
from moonhollow.learning.reports.story import Fate
from moonhollow.learning.reports.wording import (
    describe_gain,
    describe_ideas,
    describe_stage,
    describe_tactic,
)
from moonhollow.learning.store.evidence import Trial, TrialOutcome
from moonhollow.learning.training.candidate import GateTest
from moonhollow.learning.training.stages import TrainingStage
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Side
from moonhollow.stats import Interval
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.widgets.basics import Label, Part, column, heading, row
from moonhollow_desktop.widgets.chart import Axis
from moonhollow_desktop.widgets.containers import framed
from moonhollow_desktop.widgets.controls import Chip
from moonhollow_desktop.widgets.emblems import SIDE_COLOURS, SIDE_ICONS, emblem

OUTCOME_COLOURS = {
    TrialOutcome.ACCEPTED: theme.GREEN,
    TrialOutcome.REJECTED: theme.RED,
    TrialOutcome.UNDECIDED: theme.BLUE,
}


FATE_COLOURS = {
    Fate.ON_TRIAL: theme.GOLD,
    Fate.LEARNED: theme.GREEN,
    Fate.WAITING: theme.BLUE,
    Fate.DROPPED: theme.RED,
}


def fate_chip(fate: Fate, words: Words) -> Chip:
    return Chip(words(f"story.fate.{fate}"), FATE_COLOURS[fate])


def tile(*parts: Part, spacing: int = 6) -> QFrame:
    return framed(column(*parts, spacing=spacing), "tile", 12)


def generation_axis(words: Words, last: int) -> Axis:
    step = ceil(max(last, 1) / 10)
    return Axis(words("learning.curve.axis"), range(0, max(last, 1) + step, step), "{:.0f}")


class Gauge(QWidget):
    """A stretch of a scale, with a dot on it and a notch to compare it with."""

    def __init__(
        self, span: Interval, notch: float, ends: tuple[float, float], colour: str
    ) -> None:
        super().__init__()
        self._span, self._notch, self._ends, self._colour = span, notch, ends, colour
        self.setFixedSize(170, 18)

    def paintEvent(self, event: QPaintEvent) -> None:
        first, last = self._ends

        def at(value: float, rise: float = 0) -> QPointF:
            share = min(1, max(0, (value - first) / (last - first)))
            return QPointF(6 + share * (self.width() - 12), self.height() / 2 + rise)

        def pen(colour: QColor | str, width: float) -> QPen:
            return QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap)

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(theme.LINE, 3))
            painter.drawLine(at(first), at(last))
            painter.setPen(pen(theme.tinted(self._colour, 0.55), 5))
            painter.drawLine(at(self._span.low), at(self._span.high))
            painter.setPen(pen(theme.MUTED, 1.5))
            painter.drawLine(at(self._notch, -7), at(self._notch, 7))
            painter.setPen(pen(self._colour, 10))
            painter.drawPoint(at(self._span.value))


def side_heading(owner: QWidget, words: Words, side: Side, size: int, colour: str) -> list[QWidget]:
    """A side's emblem, of this size, and its name."""
    crest = emblem(owner, SIDE_ICONS[side], SIDE_COLOURS[side], size)
    return [crest, heading(words(f"learning.side.{side}"), 17, colour)]


def shift(change: ValueChange, colour: str) -> QBoxLayout:
    """A tactic's move along its scale, drawn and in figures."""
    before, after = change.before, change.after
    figures = Label(f"{before:.2f} → {after:.2f}" if before != after else f"{after:.2f}", colour)
    figures.setFixedWidth(figures.fontMetrics().horizontalAdvance("0.00 → 0.00") + 8)
    figures.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return row(Gauge(Interval(after, before, after), before, (0, 1), colour), figures)


def describe_under_way(stage: TrainingStage, words: Words) -> str:
    told = describe_stage(stage, words)
    if isinstance(stage.step, GateTest) and (score := stage.step.score).pairs:
        gain = describe_gain(score.gain, words)
        return words("academy.so_far", stage=told, gain=gain, pairs=score.pairs)
    return told


def describe_changes(trial: Trial, words: Words) -> list[str]:
    """What a candidate changed."""
    if trial.tells:
        return [words("academy.tells_changed", count=trial.tells)]
    if trial.tactics:
        changes = (ValueChange(trial.side, name, *x) for name, x in trial.tactics.items())
        return [words("learning.separator").join(describe_tactic(c, words) for c in changes)]
    return describe_ideas(trial.ideas, words)


def describe_tell(change: ValueChange, words: Words) -> str | None:
    """None for the fine print: a tell that refines another, or one about rarer roles."""
    act, _, roles = change.name.partition(":")
    claimed = next((role for role in Role if act == f"claim_{role}"), None)
    keys = (
        f"academy.act.{'claim_role' if claimed else act}",
        f"academy.sign.{roles.replace('>', '_')}",
    )
    if not all(key in words.entries("academy") for key in keys):
        return None
    way = "more" if change.after > change.before else "less"
    role = claimed and words(f"roles.{claimed}.spoken")
    return words(f"academy.tell.{way}", act=words(keys[0], role=role), sign=words(keys[1]))
