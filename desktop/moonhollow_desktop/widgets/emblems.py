"""Icons that stand for a side, a page or a button."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from moonhollow.rules.events import Winner
from moonhollow.rules.seats import Side
from moonhollow_desktop import theme
from moonhollow_desktop.art.icons import icon
from moonhollow_desktop.widgets.basics import column, picture, prose, row
from moonhollow_desktop.widgets.containers import framed

SIDE_COLOURS = {Side.VILLAGE: theme.GREEN, Side.WOLVES: theme.RED}
WINNER_COLOURS = {Winner(side): colour for side, colour in SIDE_COLOURS.items()} | {
    Winner.LOVERS: theme.PINK,
    Winner.JESTER: theme.VIOLET,
}
SIDE_ICONS = {Side.VILLAGE: "villager", Side.WOLVES: "werewolf"}


def emblem(owner: QWidget, name: str, colour: str, size: int) -> QLabel:
    label = picture(icon(name, colour, size, owner.devicePixelRatioF()))
    label.setFixedWidth(size)
    return label


def set_icon(button: QAbstractButton, name: str, colour: str, size: int) -> None:
    button.setIcon(QIcon(icon(name, colour, size, button.devicePixelRatioF())))
    button.setIconSize(QSize(size, size))


def empty_state(owner: QWidget, icon_name: str, text: str) -> QWidget:
    """In place of a list that has nothing in it yet."""
    told = prose(text, theme.MUTED, 15)
    told.setAlignment(Qt.AlignmentFlag.AlignCenter)
    crest = row(None, emblem(owner, icon_name, theme.LINE, 96), None)
    return framed(column(crest, told, spacing=16), margin=70)
