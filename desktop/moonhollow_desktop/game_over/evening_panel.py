"""How an evening of the journey went: its stars, and a word from its host."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from moonhollow.journey.evenings import EVENINGS, Evening
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.art.figures import Expression
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.widgets.basics import column, heading, hint, picture, prose, row
from moonhollow_desktop.widgets.containers import Scroller, framed
from moonhollow_desktop.widgets.stars import Stars, goal_lines, numbered_title


def evening_panel(evening: Evening, met: Sequence[bool], words: Words, ratio: float) -> QWidget:
    is_passed, host = met[0], evening.host or ""
    earned, name = [is_passed and each for each in met], words(f"cast.name.{host}")
    title = numbered_title(evening, words)
    if is_passed:
        said = [
            prose(words("story.said", name=name, text=evening.told("passed", words)), pixels=15)
        ]
    else:
        said = [hint(words("evenings.missed")), prose(evening.told("advice", words))]
    if is_passed and evening.number == len(EVENINGS):
        said.append(prose(words("evenings.finished"), theme.GOLD))
    face = portrait(
        host, 72, ratio, expression=Expression.SPEAKING if is_passed else Expression.CALM
    )
    story = column(heading(title, 18), *said, None, spacing=4)
    goals = column(row(Stars(earned, words, 40), None), goal_lines(evening, earned, words), None)
    layout = row(column(picture(face, name), None), story, goals, spacing=18, grow=[0, 1, 1])
    return Scroller(framed(layout, margin=(0, 4, 6, 0)))
