"""How a cited fact bears on its seat, for someone who holds given suspicions of the others.

These are the judgements of an ordinary player, not fitted weights: they say what is worth arguing,
and what a listener finds relevant.
"""

from collections.abc import Mapping

from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Ground, Stance
from moonhollow.talk.claims import Claims
from moonhollow.talk.roles import is_seer

_ON_ITS_OWN = {
    Ground.ABSTAINED: 0.3,
    Ground.STAYED: 0.3,
    Ground.BROKE_WORD: 0.6,
    Ground.CHANGED_SIDE: 0.45,
    Ground.CHANGED_CLAIM: 0.9,
    Ground.SILENT: 0.3,
    Ground.DODGED: 0.5,
    Ground.MISQUOTED: 0.6,
    Ground.UNOPPOSED: -0.8,
}
BY_COMPANY = {
    Ground.VOTED: -0.8,
    Ground.ACCUSED: -0.4,
    Ground.ELECTED: 0.7,
    Ground.BACKED: 0.6,
    Ground.ALLIED: 0.6,
    Ground.GOT_BADGE: 0.7,
}
"""If the other seat is surely a wolf. If it is surely good, the sign is reversed."""
_BY_REPORT = {Ground.CLEARED: (-1, 0.25), Ground.NAMED_WOLF: (1, -0.6), Ground.SAVED: (-0.7, 0)}
"""If the reporter is honest, and if not."""
_TIMING = {Ground.CLAIMED_FIRST: -0.25, Ground.CLAIMED_LATE: 0.25}


def bearing(fact: Stance, wolf: Mapping[Seat, float], claims: Claims) -> float:
    """From -1, which clears the seat, to 1, which damns it."""
    ground, other = fact.ground, fact.other
    if ground in _ON_ITS_OWN:
        return _ON_ITS_OWN[ground]
    if ground is Ground.CLAIMED or other is None:
        return float(bool(fact.role and fact.role.is_wolf))
    if ground in BY_COMPANY:
        # Rivals are bound to speak and vote against each other, so that shows nothing.
        is_rival = fact.seat in claims.rivals(other)
        return 0 if is_rival else BY_COMPANY[ground] * _lean(wolf[other], claims)
    if ground in _BY_REPORT:
        if_honest, if_not = _BY_REPORT[ground]
        return if_honest + (if_not - if_honest) * wolf[other]
    if ground in _TIMING:  # Seers claim at their first turn, whose order is drawn by lot.
        return 0 if is_seer(fact.role) else _TIMING[ground]
    # The first night's victim was chosen before anyone had spoken.
    night = claims.night_deaths.get(other, 0)
    if night < 2 or ground is Ground.OUTLIVED:
        return 0.7 * (night > 1)
    # One of two dead may have been poisoned, and a power role needs no other motive.
    is_telling = [*claims.night_deaths.values()].count(night) == 1 and not claims.claims_power(
        other
    )
    return is_telling * 0.4 * (1 - wolf[other])


def _lean(chance: float, claims: Claims) -> float:
    """From -1 for a seat that is surely good, through 0 at the odds of the deal, to 1."""
    usual = claims.board.wolf_count / len(claims.board.roles)
    return (chance - usual) / (1 - usual if chance > usual else usual)
