"""Which role a bot presents as, and what it reports in that role, truly or not."""

from dataclasses import dataclass

from moonhollow.players.bot import plan
from moonhollow.players.bot.mind import Mind
from moonhollow.players.bot.reports import Report, false_checks, stolen_potions, true_reports
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind

CHECKS = (StanceKind.CHECKED_GOOD, StanceKind.CHECKED_WOLF)
FALSE_POWERS = (Role.HUNTER, Role.GUARD, Role.DOCTOR, Role.WITCH)


@dataclass(frozen=True, slots=True)
class Story:
    claim: Role | None
    """A role claimed now for the first time."""
    reports: tuple[Report, ...]
    pressed: bool

    @property
    def checks(self) -> dict[Seat, bool]:
        """Whether each seat now reported as checked is called a wolf."""
        return {r.seat: r.kind is StanceKind.CHECKED_WOLF for r in self.reports if r.kind in CHECKS}

    @property
    def stances(self) -> list[Stance]:
        claim = [Stance(StanceKind.CLAIM, role=self.claim)] if self.claim else []
        return claim + [Stance(report.kind, report.seat) for report in self.reports]


def tell_story(mind: Mind) -> Story:
    pressed = is_pressed(mind)
    claim = None
    if mind.claim in (None, Role.VILLAGER):
        claim = _false_claim(mind, pressed) if mind.is_wolf else _true_claim(mind, pressed)
    role = claim or mind.claim
    reports: list[Report] = []
    if role is mind.role:
        reports = true_reports(mind)
    elif role is Role.SEER:
        reports = false_checks(mind)
    elif role is Role.WITCH:
        reports = stolen_potions(mind)
    return Story(claim, tuple(reports), pressed)


def is_pressed(mind: Mind) -> bool:
    """Whether the table is on its way to exiling this bot."""
    memory = mind.memory
    if mind.ask.kind is AskKind.DEFEND:
        return True
    if any(memory.checks[seer].get(mind.me) for seer in memory.seers):
        return True
    leanings = list((memory.suspects[mind.day] | memory.calls[mind.day]).values())
    return leanings.count(mind.me) >= max(2, len(leanings) / 2)


def means_to_pose(mind: Mind) -> bool:
    """Whether this wolf is the pack's false seer."""
    memory = mind.memory
    if mind.claim is not None or Role.SEER not in mind.board.roles:
        return mind.claim is Role.SEER
    if any(seat in memory.pack for seat in memory.seers):
        return False
    if len(memory.pack) == 1:
        return mind.leaning("pose") < plan.chance_to_pose(mind)
    return plan.agreed_parts(mind).get(mind.me) is Role.SEER


def _true_claim(mind: Mind, pressed: bool) -> Role | None:
    if not mind.role.has_power:
        return _plain_claim(mind, pressed)
    memory, tactics = mind.memory, mind.tactics
    impostors = [seat for seat in memory.claimants(mind.role) if not memory.is_shown(seat)]
    contested = len(impostors) >= mind.board.roles.count(mind.role)
    if pressed or contested or mind.ask.kind is AskKind.LAST_WORDS:
        return mind.role
    if mind.role is Role.SEER:
        found_wolf = any(isinstance(e, ev.Checked) and e.is_wolf for _, e in memory.secrets)
        is_due = found_wolf or mind.day > 1 or mind.ask.kind is AskKind.CAMPAIGN
        return mind.role if is_due or mind.dares(tactics.seer_opens) else None
    if mind.day > 1 and mind.dares(tactics.reveals_power):
        return mind.role
    return Role.VILLAGER if _may_claim_plain(mind) and mind.dares(tactics.hides_power) else None


def _may_claim_plain(mind: Mind) -> bool:
    is_campaign = mind.ask.kind in (AskKind.CAMPAIGN, AskKind.CAMPAIGN_TIE)
    return mind.claim is None and Role.VILLAGER in mind.board.roles and not is_campaign


def _plain_claim(mind: Mind, pressed: bool) -> Role | None:
    if not _may_claim_plain(mind):
        return None
    must = pressed or mind.ask.kind is AskKind.LAST_WORDS
    return Role.VILLAGER if mind.dares(0.8 if must else mind.tactics.claims_villager) else None


def _false_claim(mind: Mind, pressed: bool) -> Role | None:
    memory = mind.memory
    if mind.me in memory.deaths and mind.board.rules.reveal_roles:
        return None
    if _is_open(mind, Role.SEER) and (means_to_pose(mind) or _steps_in(mind, pressed)):
        return Role.SEER
    part = plan.agreed_parts(mind).get(mind.me)
    if part is not None and part not in (Role.SEER, mind.claim) and _is_open(mind, part):
        return part
    if mind.dares(_urge_to_pose(mind, pressed)):
        free = [r for r in FALSE_POWERS if _is_open(mind, r) and not memory.claimants(r)]
        if mind.me in memory.deaths:
            free = [role for role in free if role is not Role.HUNTER]  # No shot would follow.
        if free:
            return max(free, key=lambda role: _chance_gone(mind, role) + mind.rng.random() / 2)
    return _plain_claim(mind, pressed)


def _urge_to_pose(mind: Mind, pressed: bool) -> float:
    if mind.ask.kind is AskKind.LAST_WORDS:
        return mind.tactics.poses_unprompted
    return (
        mind.tactics.poses_as_power if pressed else mind.tactics.poses_unprompted * (mind.day > 1)
    )


def _chance_gone(mind: Mind, role: Role) -> float:
    """That the role's true holder is dead, and cannot object."""
    return sum(mind.belief.chance(seat, role) for seat in mind.memory.deaths)


def _is_open(mind: Mind, role: Role) -> bool:
    """Whether the role is on the board and its cards have not all been shown."""
    return mind.board.roles.count(role) > list(mind.memory.roles.values()).count(role)


def _steps_in(mind: Mind, pressed: bool) -> bool:
    """A counter-claim outside the plan, when nobody else of the pack is going to make one."""
    memory = mind.memory
    seers = memory.seers
    if len(seers) != 1 or seers[0] in memory.pack or mind.day > 2 or mind.me in memory.deaths:
        return False
    if mind.claim or mind.me in memory.backed or memory.checks[seers[0]].get(mind.me) is False:
        return False
    actors = [seat for seat, role in plan.agreed_parts(mind).items() if role is Role.SEER]
    if any(seat in memory.yet_to_speak for seat in actors):
        return False
    is_needed = pressed or bool(actors)
    return is_needed and mind.dares(mind.tactics.counters_seer)
