"""What a bot says it did at night: the truth, or a wolf's version that fits the facts."""

from dataclasses import dataclass

from moonhollow.belief.evidence import WOLVES, holds
from moonhollow.players.bot.mind import Mind, as_counts
from moonhollow.players.bot.powers import promised_check
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Death, Exit
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind, reports_of
from moonhollow.talk.reports import CHECKS, report_of


@dataclass(frozen=True, slots=True)
class Report:
    night: int
    kind: StanceKind
    seat: Seat


def true_reports(mind: Mind) -> list[Report]:
    """Those not yet made. Of protections, only last night's are news."""
    reports = []
    for night, use in mind.memory.secrets:
        report = report_of(use)
        is_stale = report.kind is StanceKind.PROTECTED and night < mind.day
        if not is_stale and report not in mind.claims.reports[mind.me]:
            reports.append(Report(night, report.kind, use.target))
    return reports


def stolen_potions(mind: Mind, role: Role) -> list[Report]:
    """The real witch's deeds, which a wolf can tell from whom the pack attacked and who died."""
    memory = mind.memory
    reports: dict[StanceKind, Report] = {}
    for night, victim in memory.victims.items():
        if night == 1 and mind.ask.kind in (AskKind.CAMPAIGN, AskKind.CAMPAIGN_TIE):
            continue  # Dawn has not come yet.
        dead = [seat for seat, death in memory.deaths.items() if death == Death(night, Exit.NIGHT)]
        if victim is not None and victim not in dead:
            reports.setdefault(StanceKind.SAVED, Report(night, StanceKind.SAVED, victim))
        for seat in dead:
            if seat not in (victim, mind.me):
                reports[StanceKind.POISONED] = Report(night, StanceKind.POISONED, seat)
    untold = set(reports_of(role)) - {report.kind for report in mind.claims.reports[mind.me]}
    return [report for kind, report in reports.items() if kind in untold]


def false_checks(mind: Mind, role: Role) -> list[Report]:
    """One check for each night not yet accounted for, fitting all that the table knows."""
    told = dict(mind.claims.checks[mind.me])
    reports = []
    for night in range(len(told) + 1, mind.day + 1):
        options = _false_options(mind, night, told)
        while options:
            seat, is_wolf = mind.rng.choices(list(options), list(options.values()))[0]
            del options[seat, is_wolf]
            if _holds_together(mind, role, told | {seat: is_wolf}):
                told[seat] = is_wolf
                reports.append(Report(night, CHECKS[is_wolf], seat))
                break
    return reports


def _holds_together(mind: Mind, role: Role, checks: dict[Seat, bool]) -> bool:
    """Whether some deal fits the newest of these checks, the earlier ones and the public facts."""
    rivals = mind.claims.claimants(role) if mind.board.roles.count(role) == 1 else []
    story = [holds(mind.me, role), *(holds(seat, WOLVES) for seat in rivals if seat != mind.me)]
    *earlier, newest = as_counts(checks)
    return mind.public.possible.given(story + earlier).allows(newest)


def _false_options(
    mind: Mind, night: int, told: dict[Seat, bool]
) -> dict[tuple[Seat, bool], float]:
    """Each result that could be reported for a night, with a weight."""
    memory, tactics = mind.memory, mind.tactics
    seats = [s for s in mind.board.seats if s != mind.me and s not in told]
    seats = [s for s in seats if memory.was_alive(s, night)]
    seats = [s for s in seats if night == 1 or s not in mind.claims.seers]
    promised = promised_check(mind) if night == mind.day else None
    if promised in seats and promised is not None:
        seats = [promised]
    mates = [seat for seat in seats if seat in mind.pack]
    options = {}
    for seat in seats:
        if seat in mates:
            good, wolf = tactics.clears_mate / len(mates), tactics.frames_mate / len(mates)
        else:
            share = 1 / (len(seats) - len(mates))
            good, wolf = share * (1 - tactics.fakes_wolf_check), share * tactics.fakes_wolf_check
        if seat in mind.claims.seers:
            good = 0
        elif seat in memory.yet_to_speak and seat in memory.candidates and seat not in mates:
            good /= 20  # This may be the real seer, who could then not be called a wolf.
        elif mind.claims.claims_power(seat) or (
            seat in memory.deaths and memory.deaths[seat].exit is Exit.NIGHT
        ):
            wolf /= 20
        for is_wolf, weight in ((False, good), (True, wolf)):
            options[seat, is_wolf] = weight * (0.3 if seat in memory.deaths else 1) + 1e-6
    return options
