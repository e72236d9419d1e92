"""A judged decision, as the studio and the result screen show it."""

from collections.abc import Iterator, Mapping

from PySide6.QtWidgets import QWidget

from moonhollow.analysis.judging import Grade, Judged
from moonhollow.analysis.wording import Wording
from moonhollow.progress.par import Compared
from moonhollow.progress.wording import beside_par, masters_motive, the_odds
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.widgets.basics import Label, prose
from moonhollow_desktop.widgets.controls import Chip

GRADE_LOOKS: Mapping[Grade, tuple[str, str]] = {
    Grade.MISTAKE: ("?", theme.RED),
    Grade.GOOD: ("!", theme.GREEN),
    Grade.CLOSE: ("=", theme.MUTED),
}


def grade_chip(grade: Grade, words: Words) -> Chip:
    sign, colour = GRADE_LOOKS[grade]
    return Chip(f"{sign}  {words(f'studio.grade.{grade}')}", colour, pixels=11)


def judgement_lines(judged: Judged, wording: Wording, *, truth: bool = True) -> Iterator[QWidget]:
    """What was better and why, and then the cards, set apart."""
    yield Label(wording.judgement(judged), pixels=13, wrap=True)
    if truth and (cards := wording.hindsight(judged)):
        yield Label(cards, theme.MUTED, 12, wrap=True)


def par_chip(compared: Compared, words: Words) -> Chip:
    lead = compared.score.lead
    grade = Grade.GOOD if lead > 0 else Grade.MISTAKE if lead else Grade.CLOSE
    sign, colour = GRADE_LOOKS[grade]
    return Chip(f"{sign}  {words(f'record.par.{grade}')}", colour, pixels=11)


def par_lines(compared: Compared, words: Words) -> Iterator[QWidget]:
    told = filter(None, (beside_par(compared, words), the_odds(compared, words)))
    yield Label(words("phrases.gap").join(told), pixels=13, wrap=True)
    if motive := masters_motive(compared, words):
        yield prose(motive, theme.MUTED, 12)
