"""The wolves' night: two rounds of talk, then the attack."""

from typing import TypeAlias

from moonhollow.players.bot import plan
from moonhollow.players.bot.mind import Mind, Pick, Utterance, Wording, worded
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.talk.phrasing import Line, Phraser
from moonhollow.talk.roles import is_seer

Remark: TypeAlias = tuple[Stance, Wording]

EXPOSED = 0.75
VOLUNTEERS = 0.7
"""The chance that the part of seer goes to a wolf who can shoot, or else to the opener."""


def talk(mind: Mind) -> Utterance:
    if mind.memory.pack_talk[mind.day]:
        remarks, key = _settle(mind), "settle"
    elif mind.me == plan.opener(mind):
        remarks, key = _propose(mind), "propose"
    else:
        target = _favourite(mind)
        line = (
            Line("pack.hunch", target) if mind.day == 1 else _on_prey(mind, "pack.threat", target)
        )
        remarks, key = [(Stance(StanceKind.SUSPECT, target), line)], "listen"

    def script(_: Phraser) -> list[Line]:
        lines = [worded(line) for _, line in remarks]
        return lines if len(lines) > 1 else [*lines, _outlook(mind, key == "settle")]

    stances = tuple(stance for stance, _ in remarks)
    return Utterance(stances, Line(f"motives.pack.{key}", stances[0].seat), script)


def attack(mind: Mind) -> Pick:
    final = plan.proposals(mind, StanceKind.ATTACK, 2)
    mine = final.get(mind.me)
    for mate, target in final.items():
        if target != mine:
            return Pick(target, Line("motives.attack.give_way", target, mate))
    target = mine or _favourite(mind)
    if target in mind.pack:
        return Pick(target, Line("motives.attack.own"))
    return Pick(target, _on_prey(mind, "motives.attack.prey", target))


def lane(mind: Mind) -> tuple[int, int]:
    pack = plan.living_pack(mind)
    return (pack.index(mind.me) + mind.day + sum(pack) // 2) % len(pack), len(pack)


def _on_prey(mind: Mind, key: str, target: Seat) -> Wording:
    return lambda: Line(key, target, why=plan.why_prey(mind, target))


def _favourite(mind: Mind) -> Seat:
    values = plan.prey_values(mind)
    return mind.best(values, lambda seat: values[seat] + 0.1 * mind.rng.random())


def _propose(mind: Mind) -> list[Remark]:
    tactics, cards = mind.tactics, mind.cards
    remarks: list[Remark]
    if mind.day == 1 and cards.healers and mind.dares(tactics.attacks_self):
        remarks = [(Stance(StanceKind.ATTACK, mind.me), Line("pack.attack_me"))]
    else:
        target = _favourite(mind)
        remarks = [(Stance(StanceKind.ATTACK, target), _on_prey(mind, "pack.attack", target))]
    if mind.day == 1 and cards.seers and mind.dares(plan.chance_to_pose(mind)):
        # A false seer is often exiled, which costs the village a life if he can shoot.
        armed = [seat for seat in mind.pack if plan.can_shoot(mind, seat)]
        volunteer, seer = armed[0] if armed else mind.me, cards.seers[0]
        actor = volunteer if mind.dares(VOLUNTEERS) else mind.rng.choice(plan.living_pack(mind))
        line = Line("pack.pose_me" if actor == mind.me else "pack.pose_mate", actor, role=seer)
        remarks.append((Stance(StanceKind.POSE, actor, seer), line))
    return remarks


def _settle(mind: Mind) -> list[Remark]:
    target, line = _settle_target(mind)
    remarks: list[Remark] = [(Stance(StanceKind.ATTACK, target), line)]
    parts = plan.agreed_parts(mind).items()
    unplayed = [(a, role) for a, role in parts if a not in mind.claims.standing and role.has_power]
    for actor, role in unplayed[:2]:
        line = Line("pack.pose_accept" if actor == mind.me else "pack.pose_back", actor, role=role)
        remarks.append((Stance(StanceKind.POSE, actor, role), line))
    if (push := plan.agreed_push(mind)) not in (None, mind.me, target):
        remarks.append((Stance(StanceKind.VOTE, push), Line("pack.push", push)))
    return remarks


def _settle_target(mind: Mind) -> tuple[Seat, Line]:
    """Every bot of the pack comes to the same seat, from the same talk."""
    offers = plan.proposals(mind, StanceKind.ATTACK, 1)
    hunches = plan.proposals(mind, StanceKind.SUSPECT, 1)
    if not offers:
        values = plan.prey_values(mind)
        usual = max([s for s in hunches.values() if s in values] or values, key=values.__getitem__)
        return usual, Line("pack.confirm", usual)
    opener = plan.opener(mind)
    author = next((wolf for wolf in offers if wolf != opener), opener)
    target = offers[author]
    is_my_pick = target in (offers.get(mind.me), hunches.get(mind.me))
    if not is_my_pick and (better := _far_better(mind, target)):
        return better, Line("pack.object", better, author)
    if author == mind.me or target in (mind.me, author):
        return target, Line("pack.confirm_own" if target in mind.pack else "pack.confirm", target)
    key = "give_way" if offers.get(mind.me, target) != target else "agree"
    return target, Line(f"pack.{key}", target, author)


def _far_better(mind: Mind, target: Seat) -> Seat | None:
    values = plan.prey_values(mind)
    # Attacking a packmate is a trick for the first night, when the antidote is still there.
    worth = values.get(target, 0.0 if mind.day == 1 else float("-inf"))
    best = max(values, key=values.__getitem__)
    return best if worth < values[best] - mind.tactics.hears_mates else None


def _outlook(mind: Mind, settled: bool) -> Line:
    """A word about the day to come."""
    if settled:
        return Line("pack.good_night")
    wolf = mind.public.wolf
    if is_seer(mind.claim) and wolf[mind.me] < EXPOSED:
        return Line("pack.keep_story")
    if mind.day > 1:
        worst = max(plan.living_pack(mind), key=wolf.__getitem__)
        if wolf[worst] >= EXPOSED:
            return Line("pack.exposed") if worst == mind.me else Line("pack.mate_exposed", worst)
    return Line("pack.lie_low")
