"""What a bot says it did at night: the truth, or a wolf's version that fits the facts."""

from dataclasses import dataclass

from moonhollow.belief.assumptions import Assumption
from moonhollow.players.bot.mind import Mind
from moonhollow.players.bot.powers import promised_check
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Death, Exit
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind

DEEDS = {
    ev.Healed: StanceKind.SAVED,
    ev.Poisoned: StanceKind.POISONED,
    ev.Protected: StanceKind.PROTECTED,
}


@dataclass(frozen=True, slots=True)
class Report:
    night: int
    kind: StanceKind
    seat: Seat


def true_reports(mind: Mind) -> list[Report]:
    memory, reports = mind.memory, []
    for night, event in memory.secrets:
        if isinstance(event, ev.Checked):
            kind = StanceKind.CHECKED_WOLF if event.is_wolf else StanceKind.CHECKED_GOOD
            is_news = event.target not in memory.checks[mind.me]
        else:
            kind = DEEDS[type(event)]
            is_news = (kind, event.target) not in memory.deeds[mind.me]
            is_news &= kind is not StanceKind.PROTECTED or night == mind.day
        if is_news:
            reports.append(Report(night, kind, event.target))
    return reports


def stolen_potions(mind: Mind) -> list[Report]:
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
    told = {kind for kind, _ in memory.deeds[mind.me]}
    return [report for kind, report in reports.items() if kind not in told]


def false_checks(mind: Mind) -> list[Report]:
    """One check for each night not yet accounted for, fitting all that the table knows."""
    told = dict(mind.memory.checks[mind.me])
    reports = []
    for night in range(len(told) + 1, mind.day + 1):
        options = _false_options(mind, night, told)
        while options:
            seat, is_wolf = mind.rng.choices(list(options), list(options.values()))[0]
            del options[seat, is_wolf]
            if _holds_together(mind, told | {seat: is_wolf}):
                told[seat] = is_wolf
                kind = StanceKind.CHECKED_WOLF if is_wolf else StanceKind.CHECKED_GOOD
                reports.append(Report(night, kind, seat))
                break
    return reports


def _holds_together(mind: Mind, checks: dict[Seat, bool]) -> bool:
    """Whether some deal fits the newest of these checks, the earlier ones and the public facts."""
    story = [Assumption.holds(mind.me, Role.SEER)]
    story += [Assumption.wolf(seat) for seat in _other_seers(mind)]
    story += [Assumption.wolf(s) if wolf else Assumption.good(s) for s, wolf in checks.items()]
    return story[-1] not in mind.impossible(story)


def _other_seers(mind: Mind) -> list[Seat]:
    """Those whom the only seer must call liars."""
    seers = mind.memory.claimants(Role.SEER) if mind.board.roles.count(Role.SEER) == 1 else []
    return [seat for seat in seers if seat != mind.me]


def _false_options(
    mind: Mind, night: int, told: dict[Seat, bool]
) -> dict[tuple[Seat, bool], float]:
    """Each result that could be reported for a night, with a weight."""
    memory, tactics = mind.memory, mind.tactics
    seats = [s for s in mind.board.seats if s != mind.me and s not in told]
    seats = [s for s in seats if memory.was_alive(s, night)]
    seats = [s for s in seats if night == 1 or memory.claims.get(s) is not Role.SEER]
    promised = promised_check(mind) if night == mind.day else None
    if promised in seats and promised is not None:
        seats = [promised]
    mates = [seat for seat in seats if seat in memory.pack]
    options = {}
    for seat in seats:
        if seat in mates:
            good, wolf = tactics.clears_mate / len(mates), tactics.frames_mate / len(mates)
        else:
            share = 1 / (len(seats) - len(mates))
            good, wolf = share * (1 - tactics.fakes_wolf_check), share * tactics.fakes_wolf_check
        claim = memory.claims.get(seat, Role.VILLAGER)
        if claim is Role.SEER:
            good = 0
        elif seat in memory.yet_to_speak and seat in memory.candidates and seat not in mates:
            good /= 20  # This may be the real seer, who could then not be called a wolf.
        elif claim.has_power or (seat in memory.deaths and memory.deaths[seat].exit is Exit.NIGHT):
            wolf /= 20
        for is_wolf, weight in ((False, good), (True, wolf)):
            options[seat, is_wolf] = weight * (0.3 if seat in memory.deaths else 1) + 1e-6
    return options
