"""The coach's words for a choice beside par."""

from moonhollow.analysis.wording import choice_text
from moonhollow.copilot.moves import percent
from moonhollow.progress.par import Compared
from moonhollow.progress.scoring import Option, Point
from moonhollow.rules.boards import Role
from moonhollow.text.catalogue import Words


def my_choice(compared: Compared, words: Words) -> str:
    """A phrase such as "suspecting seat 4"."""
    return _phrase(compared, compared.mine, words)


def beside_par(compared: Compared, words: Words) -> str:
    lead, other = compared.score.lead, _phrase(compared, compared.other, words)
    return words(
        f"progress.par.{'ahead' if lead > 0 else 'behind' if lead else 'level'}", other=other
    )


def the_odds(compared: Compared, words: Words) -> str:
    if compared.wolf is None:
        return ""
    return words("progress.par.odds", seat=compared.mine, chance=percent(compared.wolf))


def masters_motive(compared: Compared, words: Words) -> str:
    return compared.motive and words("progress.par.motive", motive=compared.motive)


def _phrase(compared: Compared, choice: Option, words: Words) -> str:
    if isinstance(choice, Role):
        return words("progress.point.claim.role", a_role=words(f"roles.{choice}.a_name"))
    if compared.point is Point.PICK:
        return choice_text(words, compared.decision.kind, choice)
    return words(f"progress.point.{compared.point}.{'seat' if choice else 'none'}", seat=choice)
