"""What an evening may ask of the person.

A goal's name is its key in the catalogue and in the progress file, so it must not change.
"""

from collections.abc import Callable
from typing import TypeAlias

from moonhollow.analysis.guesses import scored_guesses
from moonhollow.analysis.saves import saves_in
from moonhollow.journey.evening_played import EveningPlayed, claims_seer
from moonhollow.rules import events as ev
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.speech import StanceKind
from moonhollow.talk.claims import HOSTILE
from moonhollow.talk.roles import report_of

Goal: TypeAlias = Callable[[EveningPlayed], bool]


def win(played: EveningPlayed) -> bool:
    return played.me in played.result.winners


def survive(played: EveningPlayed) -> bool:
    return played.me in Knowledge.of(played.record.events).alive


# Talk.


def ask_a_question(played: EveningPlayed) -> bool:
    return bool(played.said_of(StanceKind.ASK))


def give_a_true_reason(played: EveningPlayed) -> bool:
    return played.gave_a_true_reason


def accuse_no_friend(played: EveningPlayed) -> bool:
    return played.said_of(*HOSTILE) <= played.wolves


def guess_a_wolf(played: EveningPlayed) -> bool:
    return any(guess.right for guess in scored_guesses(played.record, played.result))


# Ballots.


def vote_only_for_wolves(played: EveningPlayed) -> bool:
    return bool(played.votes) and played.wolves.issuperset(played.votes)


def vote_mostly_for_wolves(played: EveningPlayed) -> bool:
    return 2 * sum(vote in played.wolves for vote in played.votes) > len(played.votes)


def win_by_my_votes(played: EveningPlayed) -> bool:
    return win(played) and vote_mostly_for_wolves(played)


def accuse_and_vote_rightly(played: EveningPlayed) -> bool:
    ballots = played.first_days_ballots
    return any(each.votes.get(played.me) in each.accused & played.wolves for each in ballots)


def accuse_and_exile_a_wolf(played: EveningPlayed) -> bool:
    won = (each for each in played.ballots if each.votes.get(played.me) == each.exile)
    return any(each.exile in each.accused & played.wolves for each in won)


def accuse_and_win(played: EveningPlayed) -> bool:
    return win(played) and accuse_and_exile_a_wolf(played)


def clear_my_name(played: EveningPlayed) -> bool:
    return any(each.exile in each.accused & played.wolves for each in played.first_days_ballots)


def side_rightly_and_vote(played: EveningPlayed) -> bool:
    votes = {each.votes.get(played.me) for each in played.first_days_ballots}
    return played.sided_with_the_seer and bool(votes & played.wolves)


# The seer's.


def report_a_check(played: EveningPlayed) -> bool:
    checks = (check for check in played.all(ev.Checked) if check.seat == played.me)
    return any(report_of(check) in played.stances for check in checks)


def find_two_wolves(played: EveningPlayed) -> bool:
    return len(played.targets(ev.Checked) & played.wolves) >= 2


def give_a_badge_plan(played: EveningPlayed) -> bool:
    return bool(played.said_of(StanceKind.WILL_CHECK, StanceKind.BADGE_IF_GOOD))


def win_the_badge(played: EveningPlayed) -> bool:
    return any(elected.seat == played.me for elected in played.all(ev.SheriffElected))


def win_with_the_badge(played: EveningPlayed) -> bool:
    return win(played) and win_the_badge(played)


def outlast_the_false_seer(played: EveningPlayed) -> bool:
    """Any wolf will do, since the rival may back down. A seer who hides has beaten nobody."""
    return any(claims_seer(b.said) and b.exile in played.wolves for b in played.first_days_ballots)


# The other powers'.


def save_a_good_player(played: EveningPlayed) -> bool:
    saved = {act.target for _, act in saves_in(played.events) if act.seat == played.me}
    return bool(saved - played.wolves)


def use_both_potions_well(played: EveningPlayed) -> bool:
    return save_a_good_player(played) and bool(played.targets(ev.Poisoned) & played.wolves)


def win_with_the_poison(played: EveningPlayed) -> bool:
    return win(played) and bool(played.targets(ev.Poisoned) & played.wolves)


def shoot_a_wolf(played: EveningPlayed) -> bool:
    return bool(played.targets(ev.Shot) & played.wolves)


def duel_a_wolf(played: EveningPlayed) -> bool:
    return bool(played.targets(ev.Duelled) & played.wolves)


# The wolves'.


def draw_no_vote(played: EveningPlayed) -> bool:
    votes = (vote for each in played.ballots for vote in each.votes.items())
    return {voter for voter, target in votes if target == played.me} <= played.wolves


def frame_and_win(played: EveningPlayed) -> bool:
    return win(played) and any(b.exile in b.accused - played.wolves for b in played.ballots)


def fool_and_win(played: EveningPlayed) -> bool:
    return win(played) and bool(played.fooled)


def pose_as_the_seer(played: EveningPlayed) -> bool:
    return claims_seer(played.stances) and len(played.fooled) >= 2


def have_the_seer_exiled(played: EveningPlayed) -> bool:
    return any(each.exile == played.true_seer for each in played.ballots)


def go_undercover(played: EveningPlayed) -> bool:
    return win(played) and played.sided_with_the_seer


def shoot_a_power_role(played: EveningPlayed) -> bool:
    return any(played.roles[seat].has_power for seat in played.targets(ev.Shot))
