"""Which role a bot claims, and when. It foresees today's ballot with the claim and without."""

from moonhollow.players.bot import plan
from moonhollow.players.bot.features import Decision
from moonhollow.players.bot.judgement import Option
from moonhollow.players.bot.mind import Mind
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role, WolvesWin
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind, Topic
from moonhollow.talk.roles import is_seer

PRESSED = 0.25
"""The chance of exile at which a bot is on the defensive."""
UNEASY = 0.1
IN_THE_RUNNING = 0.5
"""A seat's share of the doubt on the table's top suspect, at which later speakers may pick it."""
CROWD = 9
"""Living players, besides the bot."""
BOLD = 0.15
"""The share of wolves who would think of a false claim with no need for one."""
_BEFORE_A_BALLOT = (AskKind.SPEAK, AskKind.REMARK, AskKind.DEFEND)


def new_claim(mind: Mind, pressed: bool) -> Role | None:
    """For a bot that has claimed nothing, or only to be a villager."""
    if due := (_due_lie if mind.pretends else _due_truth)(mind, pressed):
        return due
    if mind.pretends and mind.memory.is_shown(mind.me):
        return None
    powers = _false_powers(mind, pressed) if mind.pretends else _own_power(mind)
    options: list[Option[Role | None]] = [Option(None, {}), *_plain(mind, pressed)]
    if powers and mind.ask.kind in _BEFORE_A_BALLOT:
        hidden = mind.foresight.today(mind.ballot)
        for role, features in powers.items():
            claimed = mind.foresight.claim(
                mind.me, role, _holder(mind, role), mind.claims, mind.memory.tied, mind.unspoken
            )
            features["stake"] = claimed - hidden
    return mind.choose(Decision.CLAIM, options + [Option(*each) for each in powers.items()])


def is_pressed(mind: Mind) -> bool:
    """Whether the table is on its way to exiling this bot."""
    if mind.ask.kind is AskKind.DEFEND:
        return True
    if any(mind.claims.checks[seer].get(mind.me) for seer in mind.claims.seers):
        return True
    return mind.ask.kind in _BEFORE_A_BALLOT and mind.danger > PRESSED


def means_to_pose(mind: Mind) -> bool:
    """Whether it is the pack's false seer, or means to be one on its own account."""
    if mind.claim is not None or not mind.cards.seers:
        return is_seer(mind.claim)
    if any(seat in mind.pack for seat in mind.claims.seers):
        return False
    if len(mind.memory.pack) < 2:
        if len(mind.claims.seers) > 1:
            return False
        chances = mind.judgement.chances(Decision.POSE, plan.pose_options(mind))
        return mind.leaning("pose") > chances[0]
    return is_seer(plan.agreed_parts(mind).get(mind.me))


def _due_truth(mind: Mind, pressed: bool) -> Role | None:
    """No power role is exiled unheard or lets an impostor be, and no seer sits on a wolf."""
    if not mind.role.has_power:
        return None
    is_due = pressed or mind.ask.kind is AskKind.LAST_WORDS or _is_contested(mind, mind.role)
    is_due |= _is_last_chance(mind)
    if is_seer(mind.role):
        is_due |= any(isinstance(e, ev.Checked) and e.is_wolf for _, e in mind.memory.secrets)
        is_due |= mind.day > 1 or mind.ask.kind is AskKind.CAMPAIGN
        is_due |= _is_asked_role(mind)
    elif mind.role.spec.insight:
        is_due |= _can_settle_seers(mind)
    return mind.role if is_due else None


def _can_settle_seers(mind: Mind) -> bool:
    """Whether what it has found of the dead shows up a seer who lives."""
    claims = mind.claims
    found = {use.target: use.is_wolf for _, use in mind.memory.secrets if type(use) is ev.Examined}
    for seer in (seat for seat in claims.seers if seat in mind.others):
        told = {**dict.fromkeys(claims.rivals(seer), True), **claims.checks[seer]}
        if any(told.get(seat, is_wolf) != is_wolf for seat, is_wolf in found.items()):
            return True
    return False


def _is_last_chance(mind: Mind) -> bool:
    """Whether it will not have the floor again today, and those who speak later may turn on it."""
    if mind.ask.kind is not AskKind.SPEAK or mind.day == 1 or mind.board.rules.open_floor:
        return False
    wolf = mind.public.wolf
    is_in_the_running = wolf[mind.me] > IN_THE_RUNNING * max(wolf[seat] for seat in mind.others)
    is_at_risk = mind.danger > UNEASY or (mind.unspoken > 0 and is_in_the_running)
    return is_at_risk and not _can_stay_hidden(mind)


def _can_stay_hidden(mind: Mind) -> bool:
    """An idiot need not fear a ballot. In a crowd, later speakers have others to pick, and a
    lover who came out would hand the pack two lives."""
    has_cause = len(mind.others) >= CROWD or mind.me in mind.lovers
    return mind.role.spec.survives_exile or (has_cause and mind.danger < UNEASY)


def _due_lie(mind: Mind, pressed: bool) -> Role | None:
    """The part that the pack gave it."""
    part = plan.agreed_parts(mind).get(mind.me)
    if mind.memory.is_shown(mind.me):
        return None
    if means_to_pose(mind):
        seers = [role for role in mind.cards.seers if _is_open(mind, role)]
        return part if part in seers else next(iter(seers), None)
    is_due = part and not is_seer(part) and part is not mind.claim and _is_open(mind, part)
    return part if is_due else None


def _plain(mind: Mind, pressed: bool) -> list[Option[Role | None]]:
    """If asked, a power role claims no power as readily as a villager, and so hides."""
    is_asked, kind = _is_asked_role(mind), mind.ask.kind
    is_prompted = is_asked or pressed or kind is AskKind.LAST_WORDS
    is_in_place = kind is AskKind.SPEAK or (is_prompted and kind not in plan.CAMPAIGNS)
    if mind.claim or not mind.cards.plain or not is_in_place:
        return []
    features: dict[str, float] = {
        "claims_villager": 1,
        "villager_in_danger": _peril(mind, pressed),
        "villager_later": mind.day > 1,
        "asked_for_plain": is_asked,
        "villager_as_wolf": mind.is_wolf and not is_asked,
        "hides_power": mind.role.has_power and not is_asked,
    }
    return [Option(mind.role if mind.role in mind.cards.plain else mind.cards.plain[0], features)]


def _own_power(mind: Mind) -> dict[Role, dict[str, float]]:
    role = mind.role
    if not role.has_power or not (mind.ask.kind is AskKind.SPEAK or _is_asked_role(mind)):
        return {}
    if is_seer(role):
        return {role: {"seer_opens": 1}}
    if _can_stay_hidden(mind) or (_peril(mind, False) < UNEASY and _would_only_be_prey(mind)):
        return {}
    features: dict[str, float] = {
        "reveals_power": 1,
        "reveal_in_danger": _peril(mind, False),
        "reveal_later": mind.day > 1,
        "reveal_with_news": any(e.effect is not Effect.PROTECT for _, e in mind.memory.secrets),
        "reveal_as_shooter": role.can(Effect.SHOOT),
    }
    return {role: features}


def _would_only_be_prey(mind: Mind) -> bool:
    """While seers have the first day's floor, or if it may be the last power role in hiding."""
    if mind.day == 1:
        return bool(mind.claims.seers)
    _, _, powers = mind.foresight.heads()[0]
    claims = mind.claims
    shown = {claims.standing[s] for s in mind.others if claims.claims_power(s)} - {mind.role}
    return powers - len(shown) < 2 and mind.board.rules.wolves_win is WolvesWin.SLAUGHTER


def _false_powers(mind: Mind, pressed: bool) -> dict[Role, dict[str, float]]:
    peril, is_dying = _peril(mind, pressed), mind.me in mind.memory.deaths
    found: dict[Role, dict[str, float]] = {}
    if _may_step_in(mind, pressed):
        found |= {
            role: {"counters_seer": 1} for role in mind.cards.seers[:1] if _is_open(mind, role)
        }
    is_bold = mind.ask.kind is AskKind.SPEAK and mind.leaning("bold") < BOLD
    is_uneasy = peril > UNEASY and (pressed or mind.ask.kind is AskKind.SPEAK)
    if mind.ask.kind in plan.CAMPAIGNS:
        return found
    for role in mind.cards.other_powers:
        is_urged = mind.judgement.urges(mind.occasion.claim_verb(role), mind.occasion)
        if not (is_uneasy or is_bold or (is_urged and mind.ask.kind is AskKind.SPEAK)):
            continue
        claimants, is_shooter = mind.claims.claimants(role), role.can(Effect.SHOOT)
        can_shoot = is_shooter and mind.role.can(Effect.SHOOT)
        would_be_belied = is_dying and ((is_shooter and not can_shoot) or role.spec.survives_exile)
        # A counter-claim is made at the first chance, and not by one who has passed for a villager.
        is_taken = any(s in mind.pack or mind.claim or not _is_new(mind, s) for s in claimants)
        if _is_open(mind, role) and not (would_be_belied or is_taken):
            found[role] = {
                "poses_as_power": 1,
                "pose_in_danger": peril,
                "pose_later": mind.day > 1,
                "pose_against_claim": bool(claimants),
                "pose_while_holder_lives": sum(mind.belief.chance(s, role) for s in mind.others),
                "pose_as_shooter": is_shooter,
                "pose_is_testable": role.spec.survives_exile or role.can(Effect.DUEL),
                "pose_with_own_power": can_shoot and (pressed or is_dying),
            }
    return found


def _is_new(mind: Mind, claimant: Seat) -> bool:
    since = {heard.moment for heard in mind.claims.since_last_spoke(mind.me)}
    claimed = [said for said in mind.claims.of_kind(StanceKind.CLAIM) if said.speaker == claimant]
    return claimant in mind.others and bool(claimed) and claimed[0].moment in since


def _peril(mind: Mind, pressed: bool) -> float:
    if mind.ask.kind is AskKind.LAST_WORDS:
        return 1
    return max(0.5 * pressed, mind.danger if mind.ask.kind in _BEFORE_A_BALLOT else 0)


def _holder(mind: Mind, role: Role) -> tuple[Seat, float] | None:
    """Who would likeliest contest the claim, and the chance that anyone alive could."""
    if role is mind.role or mind.claims.claimants(role):
        return None
    chances = {seat: mind.belief.chance(seat, role) for seat in mind.others}
    return max(chances, key=chances.__getitem__), min(1, sum(chances.values()))


def _is_asked_role(mind: Mind) -> bool:
    return any(said.stance.topic is Topic.ROLE for said in mind.claims.questions_to(mind.me))


def _is_contested(mind: Mind, role: Role) -> bool:
    impostors = [seat for seat in mind.claims.claimants(role) if not mind.memory.is_shown(seat)]
    return len(impostors) >= mind.board.roles.count(role)


def _is_open(mind: Mind, role: Role) -> bool:
    """Whether the role is on the board and its cards have not all been shown."""
    return mind.board.roles.count(role) > list(mind.claims.shown.values()).count(role)


def _may_step_in(mind: Mind, pressed: bool) -> bool:
    """With a counter-claim outside the plan, when nobody else of the pack is going to make one."""
    memory, claims = mind.memory, mind.claims
    seers = claims.seers
    if len(seers) != 1 or seers[0] in mind.pack or mind.day > 2 or mind.me in memory.deaths:
        return False
    if mind.claim or mind.me in claims.backed or claims.checks[seers[0]].get(mind.me) is False:
        return False
    actors = [seat for seat, role in plan.agreed_parts(mind).items() if is_seer(role)]
    is_left_to_a_mate = any(seat in memory.yet_to_speak for seat in actors)
    return not is_left_to_a_mate and (pressed or bool(actors))
