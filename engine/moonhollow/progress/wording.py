"""The coach's words for a choice beside par."""

from moonhollow.analysis.wording import choice_text
from moonhollow.progress.par import Compared
from moonhollow.progress.scoring import Point
from moonhollow.rules.asks import Choice
from moonhollow.text.catalogue import Words


def my_choice(compared: Compared, words: Words) -> str:
    """A phrase such as "suspecting seat 4"."""
    return _phrase(compared, compared.mine, words)


def beside_par(compared: Compared, words: Words) -> str:
    lead, other = compared.score.lead, _phrase(compared, compared.other, words)
    return words(
        f"progress.par.{'ahead' if lead > 0 else 'behind' if lead else 'level'}", other=other
    )


def masters_motive(compared: Compared, words: Words) -> str:
    return compared.motive and words("progress.par.motive", motive=compared.motive)


def _phrase(compared: Compared, choice: Choice, words: Words) -> str:
    if compared.point is Point.PICK:
        return choice_text(words, compared.decision.kind, choice)
    return words(f"progress.point.{compared.point}.{'seat' if choice else 'none'}", seat=choice)
