"""The guided match: the innkeeper explains one thing at a time, and rings what she means."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from moonhollow.journey.evenings import GUIDED
from moonhollow.rules import events as ev
from moonhollow.rules.asks import Ask, AskKind
from moonhollow.rules.proofs import Exit
from moonhollow_desktop import theme
from moonhollow_desktop.art.figures import Expression
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.context import Context
from moonhollow_desktop.table.client import TableClient
from moonhollow_desktop.widgets.basics import Button, column, heading, picture, prose, row
from moonhollow_desktop.widgets.containers import Scroller, framed

MOST_HEIGHT = 210


class Lesson(NamedTuple):
    ring: str = ""
    """The part of the screen that it is about."""
    shows: str = ""
    """A part that is kept out of sight until now."""
    covers: str = ""
    """The tip that it makes needless."""


LESSONS: Mapping[str, Lesson] = {
    "seats": Lesson("seat"),
    "card": Lesson("card", covers="card"),
    "night": Lesson(covers="space"),
    "check": Lesson("stage"),
    "result": Lesson("card"),
    "dawn": Lesson("stage"),
    "listen": Lesson("stage", covers="stances"),
    "talk": Lesson(),
    "speak": Lesson("draft", "draft", "draft"),
    "vote": Lesson("stage"),
    "count": Lesson("stage"),
    "record": Lesson("tabs", "tabs"),
    "pace": Lesson("pace", "pace"),
}
_AT_EVENTS: Mapping[type[ev.Event], Sequence[str]] = {
    ev.MatchBegan: ["seats"],
    ev.RoleDealt: ["card"],
    ev.NightFell: ["night"],
    ev.Checked: ["result"],
    ev.Dawn: ["dawn", "pace"],
    ev.Spoke: ["listen", "talk", "record"],
    ev.BallotCounted: ["count"],
}
"""The first time that each happens, the second, and so on."""
_AT_ASKS = {AskKind.CHECK: "check", AskKind.SPEAK: "speak", AskKind.VOTE: "vote"}


class Ring(QWidget):
    """A gold line round some widgets, which follows them."""

    def __init__(self, screen: QWidget) -> None:
        super().__init__(screen)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._screen = screen
        self.around: Sequence[QWidget] = ()
        self.hide()

    def put_round(self, widgets: Sequence[QWidget]) -> None:
        self.around = widgets
        for widget in (*widgets, self._screen):
            widget.installEventFilter(self)
        self._follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show):
            self._follow()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for colour, width in ((theme.tinted(theme.GOLD, 0.3), 8), (QColor(theme.GOLD), 2.5)):
                painter.setPen(QPen(colour, width))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(4, 4, -4, -4), 16, 16)

    def _follow(self) -> None:
        box = QRect()
        for widget in self.around:
            box |= QRect(widget.mapTo(self._screen, QPoint()), widget.size())
        self.setGeometry(box.adjusted(-7, -7, 7, 7) & self._screen.rect())
        self.setVisible(bool(self.around))


class Guide(Scroller):
    """Whatever a lesson is about stays on the stage until the person moves on."""

    def __init__(
        self,
        context: Context,
        client: TableClient,
        screen: QWidget,
        parts: Mapping[str, Sequence[QWidget]],
    ) -> None:
        """`parts` are those that the lessons name."""
        super().__init__()
        self._context, self._client, self._parts = context, client, parts
        self._words = words = client.words
        self.lesson = ""
        self._given = self._given_before()
        self.ring = Ring(screen)
        self.text = prose("", pixels=15)
        self.go_on = Button(words("guide.go_on"), client.feed.advance, "primary")
        host = GUIDED.host or ""
        name = words(f"cast.name.{host}")
        face = portrait(host, 36, screen.devicePixelRatioF(), expression=Expression.SPEAKING)
        top = row(picture(face, name), heading(name, 17), None, self.go_on)
        card = framed(column(top, self.text, spacing=4), "note", 10)
        self.setWidget(framed(column(None, card, None), margin=(0, 8, 4, 0)))
        client.staged.connect(self._follow_event)
        client.asked.connect(self._follow_ask)
        client.released.connect(self._rest)
        client.went_out.connect(self._see_off)
        self._rest()
        self._show_parts()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """Beside the log it takes all the height that it needs, and no more."""
        if content := self.widget():
            needed = content.heightForWidth(self.width() - self.bar_width)
            needed = max(0, min(needed, MOST_HEIGHT))
            self.setMinimumHeight(needed)
            self.setMaximumHeight(self.window().height() if self.keeps_back("tabs") else needed)

    def keeps_back(self, part: str) -> bool:
        return any(each.shows == part and key not in self._given for key, each in LESSONS.items())

    def _given_before(self) -> set[str]:
        """In a match that is being continued."""
        given: set[str] = set()
        for event in self._client.shown.events:
            if isinstance(event, ev.Decided):
                given.add(_AT_ASKS.get(event.kind, ""))
            given.add(self._due_at(event, given))
        return given

    def _due_at(self, event: ev.Event, given: set[str]) -> str:
        if isinstance(event, ev.Spoke) and event.seat == self._client.seat:
            return ""
        if isinstance(event, ev.Spoke) and not event.speech.stances and "listen" not in given:
            return ""  # It has no chips to point at.
        return next((key for key in _AT_EVENTS.get(type(event), ()) if key not in given), "")

    def _follow_event(self, event: ev.Event) -> None:
        if key := self._due_at(event, self._given):
            self._give(key, waits=True)
        else:
            self._rest()

    def _follow_ask(self, ask: Ask) -> None:
        """These are repeated, since they are what the person has to do."""
        if key := _AT_ASKS.get(ask.kind, "speak" if ask.takes_speech else ""):
            self._give(key, waits=False)

    def _give(self, key: str, *, waits: bool) -> None:
        lesson, settings = LESSONS[key], self._context.settings
        self._given.add(key)
        self._say(key, self._words(f"guide.{key}", **self._facts()), waits=waits)
        self._show_parts()
        self.ring.put_round(self._parts.get(lesson.ring, ()))
        if lesson.covers and lesson.covers not in settings.tips_seen:
            self._context.change_settings(tips_seen=settings.tips_seen | {lesson.covers})

    def _rest(self) -> None:
        client = self._client
        death = client.shown.knowledge.deaths.get(client.seat or 0)
        key = "watch" if death is None else "exiled" if death.exit is Exit.EXILED else "out"
        self._say("", self._words(f"guide.{key}"), waits=False)
        self.ring.put_round(())

    def _see_off(self) -> None:
        self._given.add("record")
        self._rest()
        self._show_parts()

    def _show_parts(self) -> None:
        is_playing = not self._client.shown.is_out
        for part in filter(None, (lesson.shows for lesson in LESSONS.values())):
            for widget in self._parts[part]:
                widget.setVisible(not self.keeps_back(part) and (is_playing or part != "draft"))

    def _say(self, key: str, text: str, *, waits: bool) -> None:
        self.lesson = key
        self.text.say(text, theme.INK if key else theme.MUTED)
        self.setAccessibleName(text)
        self.go_on.setVisible(waits)
        self._fit()
        self._client.hold_stage("guide", waits)

    def _facts(self) -> dict[str, object]:
        shown, words = self._client.shown, self._words
        checks = [use for _, use in shown.knowledge.secrets if isinstance(use, ev.Checked)]
        facts: dict[str, object] = {
            "me": self._client.seat,
            "found": "",
            "example": words("guide.example.none"),
        }
        for check in checks[-1:]:
            side = "wolf" if check.is_wolf else "good"
            facts["found"] = words(f"guide.found.{side}", seat=check.target)
            facts["example"] = words(f"guide.example.{side}", seat=check.target)
        return facts
