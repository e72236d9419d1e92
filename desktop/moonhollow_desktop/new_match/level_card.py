"""New match's choice of how well the bots play."""

from PySide6.QtWidgets import QWidget

from moonhollow.players.skills import Level
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import Button, column, heading, hint, row
from moonhollow_desktop.widgets.containers import Panel
from moonhollow_desktop.widgets.fields import exclusive

_LEVELS = list(Level)


class LevelCard(Panel):
    """The choice is a setting, since Play and Watch on the home screen go by it too."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        words = context.words
        self.buttons: dict[Level, Button] = {}
        cells: list[QWidget] = []
        for level in Level:
            name, about = (words(f"new_match.level.{level}.{part}") for part in ("name", "about"))
            self.buttons[level] = button = Button(name, kind="toggle")
            button.setAccessibleDescription(about)
            cells.append(Panel().hold(column(button, hint(about, centred=True), None, spacing=4)))
        self._group = exclusive(
            self,
            list(self.buttons.values()),
            lambda place: context.change_settings(level=_LEVELS[place].value),
            _LEVELS.index(Level(context.settings.level)),
        )
        title = heading(words("new_match.level.title"))
        self.hold(column(title, row(*cells, grow=[1] * len(cells)), spacing=10), "card", 16)

    @property
    def level(self) -> Level:
        return _LEVELS[self._group.checkedId()]
