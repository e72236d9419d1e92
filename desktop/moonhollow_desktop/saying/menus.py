"""The window's menus of stances."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from PySide6.QtWidgets import QMenu, QWidget

from moonhollow.rules.speech import Stance
from moonhollow.showing.captions import capitalised
from moonhollow.showing.stance_choices import Options
from moonhollow_desktop.widgets.basics import literal
from moonhollow_desktop.widgets.controls import PopUp

Chosen: TypeAlias = Callable[[tuple[Stance, ...]], object]


def menu_of(owner: QWidget, options: Options, chosen: Chosen) -> PopUp:
    menu = PopUp(owner)
    _fill(menu, options, chosen)
    return menu


def _fill(menu: QMenu, options: Options, chosen: Chosen) -> None:
    """A submenu is filled as it opens, since all of them together run to thousands of choices."""
    for option in options() if menu.isEmpty() else ():
        label = literal(capitalised(option.label))
        if option.more:
            submenu = menu.addMenu(label)
            submenu.aboutToShow.connect(partial(_fill, submenu, option.more, chosen))
        elif option.stances:
            menu.addAction(label, partial(chosen, option.stances))
        else:
            menu.addAction(label).setEnabled(False)
