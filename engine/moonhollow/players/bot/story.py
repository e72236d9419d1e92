"""What a bot reports in the role that it presents as, truly or not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from moonhollow.belief.evidence import CHECKED_AS_WOLVES, GOOD, holds
from moonhollow.players.bot.claiming import is_pressed, new_claim
from moonhollow.players.bot.features import Decision
from moonhollow.players.bot.judgement import Option
from moonhollow.players.bot.mind import Mind, as_counts
from moonhollow.players.bot.promises import promised_check
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Death
from moonhollow.rules.proofs import Exit
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind, reports_of
from moonhollow.talk.roles import CHECKS, is_seer, report_of


@dataclass(frozen=True, slots=True)
class Report:
    """One use of a power that a bot is about to report."""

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
    """The real witch's potions, which a wolf can tell from whom the pack attacked and who died."""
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
    saved, poisoned = reports.get(StanceKind.SAVED), reports.get(StanceKind.POISONED)
    if saved and poisoned and saved.night == poisoned.night:  # That was a guard's doing.
        del reports[StanceKind.SAVED]
    untold = set(reports_of(role)) - {report.kind for report in mind.claims.reports[mind.me]}
    return [report for kind, report in reports.items() if kind in untold]


def false_checks(mind: Mind, role: Role) -> list[Report]:
    """One check for each night not yet accounted for, fitting all that the table knows."""
    told = dict(mind.claims.checks[mind.me])
    reports = []
    for night in range(len(told) + 1, mind.day + 1):
        seats = [s for s in mind.board.seats if s != mind.me and s not in told]
        seats = [s for s in seats if mind.memory.was_alive(s, night)]
        # After the first night a seer would not spend a check on a rival.
        seats = [s for s in seats if night == 1 or s not in mind.claims.seers]
        promised = promised_check(mind) if night == mind.day else None
        if result := false_check(mind, role, told, [s for s in seats if s == promised] or seats):
            told[result[0]] = result[1]
            reports.append(Report(night, CHECKS[result[1]], result[0]))
    return reports


def false_findings(mind: Mind, role: Role) -> list[Report]:
    """A verdict on each exile that a night has followed."""
    told, reports = dict(mind.claims.checks[mind.me]), []
    for seat, death in mind.memory.deaths.items():
        is_due = death.exit is Exit.EXILED and death.day < mind.day and seat not in told
        if is_due and (result := false_check(mind, role, told, [seat])):
            told[seat] = result[1]
            reports.append(Report(death.day + 1, CHECKS[result[1]], seat))
    return reports


def false_check(
    mind: Mind, role: Role, told: Mapping[Seat, bool], seats: Sequence[Seat]
) -> tuple[Seat, bool] | None:
    """One of these seats with its result, such that some deal fits the whole story."""
    rivals = mind.claims.claimants(role) if mind.board.roles.count(role) == 1 else []
    story = [holds(mind.me, role), *(holds(s, GOOD, False) for s in rivals if s != mind.me)]
    possible = mind.public.possible.given(story + as_counts(told))
    options = [
        Option((seat, is_wolf), _as_a_check(mind, seat, is_wolf))
        for seat in seats
        for is_wolf in (False, True)
        if possible.may_hold(seat, CHECKED_AS_WOLVES, is_wolf)
    ]
    return mind.choose(Decision.FALSE_CHECK, options) if options else None


def _as_a_check(mind: Mind, seat: Seat, is_wolf: bool) -> dict[str, float]:
    memory, claims, is_mate = mind.memory, mind.claims, seat in mind.pack
    rivals_word = [claims.checks[seer].get(seat) for seer in claims.seers if seer != mind.me]
    # This may be the real seer, who could then not be called a wolf.
    may_claim = seat in memory.yet_to_speak and seat in memory.candidates and not is_mate
    features: dict[str, float] = {
        "checks_the_dead": seat in memory.deaths,
        "checks_rivals_gold": False in rivals_word,
        "checks_rivals_wolf": True in rivals_word,
    }
    if not is_wolf:
        return features | {"clears_mate": is_mate, "clears_candidate": may_claim}
    return features | {
        "fakes_wolf_check": 1,
        "frames_mate": is_mate,
        "frames_suspect": mind.public.wolf[seat],
        "frames_rival": seat in claims.seers,
        "frames_power": claims.claims_power(seat) and seat not in claims.seers,
        "frames_candidate": may_claim,
        "frames_night_victim": seat in claims.night_deaths,
    }


@dataclass(frozen=True, slots=True)
class Story:
    """What one speech says of the speaker's own role."""

    claim: Role | None
    """A role claimed now for the first time."""
    reports: tuple[Report, ...]
    pressed: bool

    @property
    def checks(self) -> dict[Seat, bool]:
        """Whether each seat now reported as checked is called a wolf."""
        return {r.seat: r.kind is StanceKind.CHECKED_WOLF for r in self.reports if r.kind in CHECKS}


def tell_story(mind: Mind) -> Story:
    pressed = is_pressed(mind)
    claim = None
    if mind.claim is None or mind.claim in mind.cards.plain:
        claim = new_claim(mind, pressed)
    role = claim or mind.claim
    reports: list[Report] = []
    if role is mind.role:
        reports = true_reports(mind)
    elif role and is_seer(role):
        reports = false_checks(mind, role)
    elif role and role.spec.insight:
        reports = false_findings(mind, role)
    elif role:
        reports = stolen_potions(mind, role)
    return Story(claim, tuple(reports), pressed)
