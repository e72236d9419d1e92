"""The tips with which a first match explains itself."""

from PySide6.QtCore import QTimer, Signal

from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import Button, Label, column, row
from moonhollow_desktop.widgets.containers import Panel

READING_MS = 12_000
"""After this long a tip gives way to the next, so that the tips keep up with the match."""

_PLAYING: dict[type[ev.Event], str] = {
    ev.RoleDealt: "card",
    ev.RoleCalled: "space",
    ev.DayBroke: "copilot",
    ev.FloorOpened: "draft",
    ev.Spoke: "stances",
    ev.Dawn: "portrait",
    ev.ElectionOpened: "sheriff",
    ev.BallotCounted: "mark",
}
_WATCHING: dict[type[ev.Event], str] = {ev.NightFell: "viewpoint", ev.Spoke: "stances"}
_AT_ONCE = ("floor", "stances", "sheriff", "chance")
"""Each explains a number that is about to show, so it does not wait its turn."""
_ROLE = "role."
"""Before a role's name, it is the tip on how to play that role."""


class Tips(Panel):
    """Each tip shows once, when it becomes useful."""

    told = Signal()

    def __init__(self, context: Context, words: Words, *, playing: bool) -> None:
        super().__init__()
        self._context = context
        self._words = words
        self._occasions = _PLAYING if playing else _WATCHING
        self._queue: list[str] = []
        self._role: Role | None = None
        self.reading = QTimer(self, singleShot=True, interval=READING_MS)
        self.reading.timeout.connect(self._keep_up)
        self.text = Label(pixels=13, wrap=True)
        self.got_it = Button(words("tips.got_it"), self._dismiss, "quiet")
        title = Label(words("tips.title"), theme.GOLD, 13, bold=True)
        layout = column(row(title, None, self.got_it), self.text, spacing=0)
        self.hold(layout, "note", (12, 4, 6, 10))
        self.hide()

    def consider(self, event: ev.Event) -> None:
        tip = self._occasions.get(type(event))
        if tip == "draft" and isinstance(event, ev.FloorOpened) and event.kind is AskKind.REMARK:
            tip = "floor"
        if tip:
            self.offer(tip)
        if tip == "card" and isinstance(event, ev.RoleDealt):
            self._role = event.role
        elif isinstance(event, ev.NightFell) and self._role:
            self.offer(_ROLE + self._role)

    def offer(self, tip: str) -> None:
        if tip in self._context.settings.tips_seen or tip in self._queue:
            return
        if tip in _AT_ONCE:
            self._queue[: 0 if self.reading.isActive() else 1] = [tip]  # One half read comes back.
        else:
            self._queue.append(tip)
        if self._queue[0] == tip:
            self._show_first()
        elif not self.reading.isActive():
            self._keep_up()

    def _keep_up(self) -> None:
        if len(self._queue) > 1:
            self._dismiss()

    def _dismiss(self) -> None:
        del self._queue[:1]
        self._show_first()

    def _show_first(self) -> None:
        if self._queue:
            seen = self._context.settings.tips_seen
            if self._queue[0] not in seen:
                self._context.change_settings(tips_seen=seen | {self._queue[0]})
            _, is_advice, role = self._queue[0].partition(_ROLE)
            key = f"roles.{role}.advice" if is_advice else f"tips.{self._queue[0]}"
            self.text.setText(self._words(key))
            self.reading.start()
            self.told.emit()
        self.setVisible(bool(self._queue))
