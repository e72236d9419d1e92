"""Which role a bot presents as, and what it reports in that role, truly or not."""

from dataclasses import dataclass

from moonhollow.belief.evidence import WOLVES, holds
from moonhollow.players.bot import plan
from moonhollow.players.bot.mind import Mind, as_counts
from moonhollow.players.bot.promises import promised_check
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Death, Exit
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind, Topic, reports_of
from moonhollow.talk.roles import CHECKS, is_seer, report_of

ANSWERS_PLAINLY = 0.85
"""The chance of claiming no power when asked. It is the same with one, so silence tells nothing."""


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
        claim = _false_claim(mind, pressed) if mind.is_wolf else _true_claim(mind, pressed)
    role = claim or mind.claim
    reports: list[Report] = []
    if role is mind.role:
        reports = true_reports(mind)
    elif role and is_seer(role):
        reports = false_checks(mind, role)
    elif role:
        reports = stolen_potions(mind, role)
    return Story(claim, tuple(reports), pressed)


def is_pressed(mind: Mind) -> bool:
    """Whether the table is on its way to exiling this bot."""
    if mind.ask.kind is AskKind.DEFEND:
        return True
    if any(mind.claims.checks[seer].get(mind.me) for seer in mind.claims.seers):
        return True
    leanings = list({**mind.claims.suspects, **mind.claims.calls[mind.day]}.values())
    return leanings.count(mind.me) >= max(2, len(leanings) / 2)


def means_to_pose(mind: Mind) -> bool:
    """Whether this wolf is the pack's false seer."""
    if mind.claim is not None or not mind.cards.seers:
        return is_seer(mind.claim)
    if any(seat in mind.pack for seat in mind.claims.seers):
        return False
    if len(mind.pack) == 1:
        return mind.leaning("pose") < plan.chance_to_pose(mind)
    return is_seer(plan.agreed_parts(mind).get(mind.me))


def _true_claim(mind: Mind, pressed: bool) -> Role | None:
    if not mind.role.has_power:
        return _plain_claim(mind, pressed)
    memory, tactics = mind.memory, mind.tactics
    impostors = [seat for seat in mind.claims.claimants(mind.role) if not memory.is_shown(seat)]
    contested = len(impostors) >= mind.board.roles.count(mind.role)
    if pressed or contested or mind.ask.kind is AskKind.LAST_WORDS:
        return mind.role
    if is_seer(mind.role):
        found_wolf = any(isinstance(e, ev.Checked) and e.is_wolf for _, e in memory.secrets)
        is_due = found_wolf or mind.day > 1 or mind.ask.kind is AskKind.CAMPAIGN
        return (
            mind.role if is_due or _is_asked_role(mind) or mind.dares(tactics.seer_opens) else None
        )
    if mind.day > 1 and mind.dares(_unprompted(mind, tactics.reveals_power)):
        return mind.role
    chance = ANSWERS_PLAINLY if _is_asked_role(mind) else _unprompted(mind, tactics.hides_power)
    return mind.cards.plain[0] if _may_claim_plain(mind) and mind.dares(chance) else None


def _is_asked_role(mind: Mind) -> bool:
    return any(said.stance.topic is Topic.ROLE for said in mind.claims.questions_to(mind.me))


def _unprompted(mind: Mind, chance: float) -> float:
    """A claim that nothing calls for is made in a set speech, or not at all."""
    return 0 if mind.ask.kind is AskKind.REMARK else chance


def _may_claim_plain(mind: Mind) -> bool:
    is_campaign = mind.ask.kind in (AskKind.CAMPAIGN, AskKind.CAMPAIGN_TIE)
    return mind.claim is None and bool(mind.cards.plain) and not is_campaign


def _plain_claim(mind: Mind, pressed: bool) -> Role | None:
    if not _may_claim_plain(mind):
        return None
    must = pressed or mind.ask.kind is AskKind.LAST_WORDS or _is_asked_role(mind)
    role = mind.role if mind.role in mind.cards.plain else mind.cards.plain[0]
    chance = ANSWERS_PLAINLY if must else _unprompted(mind, mind.tactics.claims_villager)
    return role if mind.dares(chance) else None


def _false_claim(mind: Mind, pressed: bool) -> Role | None:
    memory = mind.memory
    if mind.me in memory.deaths and mind.board.rules.reveal_roles:
        return None
    part = plan.agreed_parts(mind).get(mind.me)
    seers = [role for role in mind.cards.seers if _is_open(mind, role)]
    if seers and (means_to_pose(mind) or _steps_in(mind, pressed)):
        return part if part in seers else seers[0]
    if part and not is_seer(part) and part is not mind.claim and _is_open(mind, part):
        return part
    free = [
        r for r in mind.cards.other_powers if _is_open(mind, r) and not mind.claims.claimants(r)
    ]
    shooters = [role for role in free if role.can(Effect.SHOOT)]
    is_dying = mind.me in memory.deaths
    if shooters and mind.role.can(Effect.SHOOT) and (pressed or is_dying):
        return shooters[0]  # His shot will bear the claim out.
    if is_dying:
        free = [role for role in free if role not in shooters]  # No shot would follow.
    if mind.dares(_urge_to_pose(mind, pressed)) and free:
        return max(free, key=lambda role: _chance_gone(mind, role) + mind.rng.random() / 2)
    return _plain_claim(mind, pressed)


def _urge_to_pose(mind: Mind, pressed: bool) -> float:
    if mind.ask.kind is AskKind.LAST_WORDS:
        return mind.tactics.poses_unprompted
    unprompted = _unprompted(mind, mind.tactics.poses_unprompted) * (mind.day > 1)
    return mind.tactics.poses_as_power if pressed else unprompted


def _chance_gone(mind: Mind, role: Role) -> float:
    """That the role's true holder is dead, and cannot object."""
    return sum(mind.belief.chance(seat, role) for seat in mind.memory.deaths)


def _is_open(mind: Mind, role: Role) -> bool:
    """Whether the role is on the board and its cards have not all been shown."""
    return mind.board.roles.count(role) > list(mind.memory.roles.values()).count(role)


def _steps_in(mind: Mind, pressed: bool) -> bool:
    """A counter-claim outside the plan, when nobody else of the pack is going to make one."""
    memory = mind.memory
    seers = mind.claims.seers
    if len(seers) != 1 or seers[0] in mind.pack or mind.day > 2 or mind.me in memory.deaths:
        return False
    if (
        mind.claim
        or mind.me in mind.claims.backed
        or mind.claims.checks[seers[0]].get(mind.me) is False
    ):
        return False
    actors = [seat for seat, role in plan.agreed_parts(mind).items() if is_seer(role)]
    if any(seat in memory.yet_to_speak for seat in actors):
        return False
    is_needed = pressed or bool(actors)
    return is_needed and mind.dares(mind.tactics.counters_seer)
