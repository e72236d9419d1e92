"""The sheriff's office: running for it, voting for it, using it and leaving it."""

from moonhollow.players.bot.claiming import means_to_pose
from moonhollow.players.bot.features import Decision
from moonhollow.players.bot.judgement import Option
from moonhollow.players.bot.mind import Mind, Pick
from moonhollow.players.bot.promises import promised_check
from moonhollow.players.bot.story import false_check
from moonhollow.players.bot.voting import believed_seer, doubt
from moonhollow.rules.asks import Act
from moonhollow.rules.knowledge import Death
from moonhollow.rules.proofs import Exit
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind
from moonhollow.talk.phrasing import Line
from moonhollow.talk.roles import is_seer

NEAR_BEST = 0.2
"""How much more doubt than the most trusted seat's an heir to the badge may have."""


def run(mind: Mind) -> Pick:
    if mind.pretends and means_to_pose(mind):
        return Pick(Act.RUN, Line("motives.run.pose"))
    if is_seer(mind.role):
        if mind.whether(Decision.RUN, seer_runs=1):
            return Pick(Act.RUN, Line("motives.run.seer"))
    elif mind.whether(Decision.RUN, runs_plain=1, runs_with_power=mind.role.has_power):
        return Pick(Act.RUN, Line("motives.run.cover" if mind.is_wolf else "motives.run.plain"))
    return Pick(None, Line("motives.run.no_wolf" if mind.is_wolf else "motives.run.no"))


def means_to_withdraw(mind: Mind) -> bool:
    """The badge is for a seer, so only a seer stays in the race against one."""
    seers = [seat for seat in mind.claims.seers if seat in mind.memory.candidates]
    believable = [seat for seat in seers if not mind.claims.checks[seat].get(mind.me)]
    return bool(believable) and mind.me not in seers


def withdraw(mind: Mind) -> Pick:
    if means_to_withdraw(mind):
        return Pick(Act.WITHDRAW, Line("motives.withdraw.yes"))
    key = "seer" if is_seer(mind.claim) else "no"
    return Pick(None, Line(f"motives.withdraw.{key}"))


def elect(mind: Mind) -> Pick:
    claims, seer, wolf = mind.claims, believed_seer(mind), mind.face.wolf
    calls = {s.speaker: s.stance.seat for s in claims.of_kind(StanceKind.ELECT)}

    def features(seat: Seat) -> dict[str, float]:
        return {
            "trust": 1 - doubt(mind, seat),
            "is_seer": seat in claims.seers,
            "is_my_seer": seat == seer,
            "cleared_me": claims.checks[seat].get(mind.me) is False,
            "follows_calls": min(1, sum(1 - wolf[s] for s in calls if calls[s] == seat != s)) / 2,
            "shields_mate": seat in mind.pack,
        }

    seats = [seat for seat in mind.ask.targets if wolf[seat] < 1] or mind.ask.targets
    target = mind.choose(Decision.ELECT, [Option(seat, features(seat)) for seat in seats])
    if mind.is_wolf:
        key = "mate" if target in mind.pack else "cover"
    else:
        key = "seer" if target in claims.seers else "plain"
    return Pick(target, Line(f"motives.elect.{key}", target))


def direct(mind: Mind) -> Pick:
    """Make the chief suspect speak early, before hearing what the others have."""
    suspect = mind.best(mind.others, mind.face.wolf.__getitem__)
    victims = [s for s, death in mind.memory.deaths.items() if death == Death(mind.day, Exit.NIGHT)]
    start = victims[0] if len(victims) == 1 else mind.me
    seats = len(mind.board.roles)
    direction = Act.LEFT if (suspect - start) % seats <= seats / 2 else Act.RIGHT
    return Pick(direction, Line("motives.direction", suspect))


def pass_badge(mind: Mind) -> Pick:
    heirs = mind.ask.targets
    if not heirs:
        return Pick(None, Line("motives.badge.tear"))
    if kept := _as_planned(mind):
        return kept
    # From its face, so that a false seer's badge keeps to his story.
    wolf, told = mind.face.wolf, mind.claims.checks[mind.me]
    foes = {seat for seat, is_liked in mind.claims.likes[mind.me].items() if not is_liked}
    rivals = mind.claims.rivals(believed_seer(mind) or mind.me)
    foes |= {seat for seat, seer in mind.claims.backed.items() if seer in rivals}
    heirs = tuple(seat for seat in heirs if seat not in foes or wolf[seat] < 0.1)
    least = min((wolf[seat] for seat in heirs), default=1)
    options: list[Option[Seat | None]] = [Option(None, {"tears": 1})] if least > 0 else []
    for seat in heirs:
        # A seer's heir tells the table a check that there was no time to report.
        is_cleared = mind.face.is_surely(seat, wolf=False) + 0.5 * (
            not wolf[seat] and seat not in told
        )
        features = {"trust": 1 - wolf[seat], "cleared_by_me": is_cleared}
        if wolf[seat] <= least + NEAR_BEST * (least > 0):
            options.append(Option(seat, {**features, "leaves_mate_badge": seat in mind.pack}))
    heir = mind.choose(Decision.BADGE, options)
    if heir is None:
        key = "tear"
    elif mind.is_wolf:
        key = "mate" if heir in mind.pack else "mislead"
    else:
        key = "checked" if is_seer(mind.role) and not wolf[heir] else "trusted"
    return Pick(heir, Line(f"motives.badge.{key}", heir))


def _as_planned(mind: Mind) -> Pick | None:
    """The heir that the badge plan gives for last night's check, whether it was made or made up."""
    seat, plan = promised_check(mind), mind.claims.check_plans.get(mind.me)
    if not (seat and plan) or mind.claims.night_deaths.get(mind.me) != mind.day:
        return None
    is_wolf = seat in mind.memory.wolves
    if mind.pretends and mind.claim:
        made_up = false_check(mind, mind.claim, mind.claims.checks[mind.me], [seat])
        is_wolf = bool(made_up and made_up[1])
    heirs = plan.heir(is_wolf=is_wolf)
    if not heirs or not mind.claims.dead.isdisjoint(plan.named) or heirs[0] not in mind.ask.options:
        return None
    return Pick(heirs[0], Line(f"motives.badge.says_{'wolf' if is_wolf else 'good'}", seat))
