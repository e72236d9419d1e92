"""The sheriff's office: running for it, voting for it, using it and leaving it."""

from moonhollow.players.bot.mind import Mind, Pick
from moonhollow.players.bot.promises import promised_check
from moonhollow.players.bot.story import means_to_pose
from moonhollow.players.bot.voting import doubt, is_spared
from moonhollow.rules.asks import Act
from moonhollow.rules.knowledge import Death, Exit
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind
from moonhollow.talk.phrasing import Line
from moonhollow.talk.roles import is_seer


def run(mind: Mind) -> Pick:
    if is_seer(mind.role) and mind.dares(mind.tactics.seer_runs):
        return Pick(Act.RUN, Line("motives.run.seer"))
    if mind.is_wolf and means_to_pose(mind):
        return Pick(Act.RUN, Line("motives.run.pose"))
    if mind.dares(mind.tactics.runs_plain):
        return Pick(Act.RUN, Line("motives.run.cover" if mind.is_wolf else "motives.run.plain"))
    return Pick(None, Line("motives.run.no_wolf" if mind.is_wolf else "motives.run.no"))


def means_to_withdraw(mind: Mind) -> bool:
    memory = mind.memory
    seers = [seat for seat in mind.claims.seers if seat in memory.candidates]
    if not seers or mind.me in seers:
        return False
    has_backed_one = any(mind.claims.likes[mind.me].get(seat) for seat in seers)
    return has_backed_one or mind.leaning("stay") >= mind.tactics.stays_in_race


def withdraw(mind: Mind) -> Pick:
    if means_to_withdraw(mind):
        return Pick(Act.WITHDRAW, Line("motives.withdraw.yes"))
    key = "seer" if is_seer(mind.claim) else "no"
    return Pick(None, Line(f"motives.withdraw.{key}"))


def elect(mind: Mind) -> Pick:
    calls = {s.speaker: s.stance.seat for s in mind.claims.of_kind(StanceKind.ELECT)}

    def merit(seat: Seat) -> float:
        urged = sum(1 - mind.face.wolf[s] for s in calls if calls[s] == seat and s != seat)
        standing = (1 + (seat in mind.claims.seers)) * (1 - doubt(mind, seat))
        return standing + is_spared(mind, seat) + mind.tactics.follows_calls * min(urged, 1) / 2

    target = mind.best(mind.ask.targets, merit)
    if mind.is_wolf:
        key = "mate" if target in mind.pack else "cover"
    else:
        key = "seer" if target in mind.claims.seers else "plain"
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
    wolf = mind.face.wolf
    if mind.is_wolf:
        wants_mate = mind.dares(mind.tactics.leaves_mate_badge)
        heir = mind.best(heirs, lambda s: 0.6 * ((s in mind.pack) == wants_mate) - wolf[s])
        key = "mate" if heir in mind.pack else "mislead"
        return Pick(heir, Line(f"motives.badge.{key}", heir))
    # A seer's heir tells the table a check that there was no time to report.
    told = mind.claims.checks[mind.me]
    heir = mind.best(heirs, lambda s: -wolf[s] + 0.01 * (not wolf[s]) * (s not in told))
    if wolf[heir] > mind.tactics.badge_bar:
        return Pick(None, Line("motives.badge.tear"))
    key = "checked" if is_seer(mind.role) and not wolf[heir] else "trusted"
    return Pick(heir, Line(f"motives.badge.{key}", heir))


def _as_planned(mind: Mind) -> Pick | None:
    """The heir that the badge plan gives for last night's check, whether it was made or made up."""
    seat, plan = promised_check(mind), mind.claims.check_plans.get(mind.me)
    if not (seat and plan) or mind.claims.night_deaths.get(mind.me) != mind.day:
        return None
    if mind.is_wolf:
        is_wolf = seat not in mind.pack and mind.dares(mind.tactics.fakes_wolf_check)
    else:
        is_wolf = seat in mind.memory.wolves
    heirs = plan.heir(is_wolf=is_wolf)
    if not heirs or not mind.claims.dead.isdisjoint(plan.named):
        return None
    return Pick(heirs[0], Line(f"motives.badge.says_{'wolf' if is_wolf else 'good'}", seat))
