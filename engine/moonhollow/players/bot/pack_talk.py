"""The wolves' night: their talk, then the attack.

In league order they speak at once, for two rounds. On an open floor they speak in turn, and the
last victim proposed stands. A bot objects once a night at most, so whoever insists has their way.
"""

from typing import TypeAlias

from moonhollow.players.bot import plan
from moonhollow.players.bot.features import Decision
from moonhollow.players.bot.hand import wants_pack_floor
from moonhollow.players.bot.mind import Mind, Pick, Utterance, Wording
from moonhollow.players.bot.prey import prey_options, prey_stakes, why_prey
from moonhollow.rules.asks import Act
from moonhollow.rules.open_floor import Exchange
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.talk.phrasing import Line
from moonhollow.talk.roles import is_seer

Remark: TypeAlias = tuple[Stance, Wording | None]

EXPOSED = 0.75
FAR_BETTER = 0.12
"""In the pack's chance of winning: what it takes for a bot to object to a packmate's victim."""


def talk(mind: Mind) -> Utterance:
    tonight = mind.memory.pack_talk[mind.day]
    if not mind.board.rules.allows_attack(mind.day):
        return _plan_alone(mind)
    if tonight:
        remarks, key = (_reply if mind.board.rules.open_floor else _settle)(mind), "settle"
    elif mind.me == plan.opener(mind):
        remarks, key = _propose(mind), "propose"
    else:
        stakes = prey_stakes(mind)
        target = mind.best(stakes, stakes.__getitem__)
        line = (
            Line("pack.hunch", target) if mind.day == 1 else _on_prey(mind, "pack.threat", target)
        )
        remarks, key = [(Stance(StanceKind.SUSPECT, target), line)], "listen"
    remarks += _take_part(mind, remarks)
    stances, lines = tuple(stance for stance, _ in remarks), [line for _, line in remarks if line]
    if all(spoke.seat != mind.me for spoke in tonight):
        if plan.may_self_destruct(mind) and mind.whether(Decision.SELF_DESTRUCT, self_destructs=1):
            stances += (Stance(StanceKind.ABSTAIN),)
            lines.append(Line("pack.self_destruct"))
        elif warning := _warning(mind):
            lines.append(warning)
    return Utterance(stances, Line(f"motives.pack.{key}", stances[0].seat), lines)


def _plan_alone(mind: Mind) -> Utterance:
    """On a night with no attack."""
    may_cast = mind.memory.pack_talk[mind.day] or mind.me == plan.opener(mind)
    remarks = _confirm_plans(mind) + (_cast_false_seer(mind) if may_cast else [])
    remarks += _take_part(mind, remarks)
    lines = [Line("pack.no_hunt"), *(line for _, line in remarks if line)]
    return Utterance(tuple(stance for stance, _ in remarks), Line("motives.pack.no_hunt"), lines)


def hand(mind: Mind) -> Pick:
    wants = wants_pack_floor(mind.seating, Exchange.of(mind.memory.read))
    return Pick(Act.RAISE_HAND if wants else None)


def attack(mind: Mind) -> Pick:
    if mind.board.rules.open_floor:
        final = dict(_offers(mind)[-1:])
        mine = dict(_offers(mind)).get(mind.me)
    else:
        final = plan.proposals(mind, StanceKind.ATTACK, 2)
        mine = final.get(mind.me)
    for mate, target in final.items():
        if target != mine and target not in mind.lovers:
            return Pick(target, Line("motives.attack.give_way", target, mate))
    target = mine or _favourite(mind)
    if target not in mind.ask.options:  # Nobody is left but a lover and those who cannot be.
        return Pick(None, Line("motives.power.unused"))
    if target in mind.pack:
        return Pick(target, Line("motives.attack.own"))
    return Pick(target, _on_prey(mind, "motives.attack.prey", target))


def _on_prey(mind: Mind, key: str, target: Seat, to: Seat | None = None) -> Wording:
    return lambda: Line(key, target, why=why_prey(mind, target), to=to)


def _favourite(mind: Mind) -> Seat:
    return mind.choose(Decision.ATTACK, prey_options(mind))


def _propose(mind: Mind) -> list[Remark]:
    target = _favourite(mind)
    line = Line("pack.attack_me") if target == mind.me else _on_prey(mind, "pack.attack", target)
    return [(Stance(StanceKind.ATTACK, target), line), *_cast_false_seer(mind)]


def _cast_false_seer(mind: Mind) -> list[Remark]:
    """On the first night, by the first bot to speak, unless the part has been given."""
    spoken = [spoke.seat for spoke in mind.memory.pack_talk[mind.day]]
    is_first = mind.seating.bots.isdisjoint(spoken) and mind.me not in spoken
    if mind.day > 1 or not mind.cards.seers or not is_first or plan.false_seer(mind):
        return []
    actor, seer = mind.choose(Decision.POSE, plan.pose_options(mind)), mind.cards.seers[0]
    if actor is None:
        return []
    if actor == mind.me:
        return [(Stance(StanceKind.POSE, actor, seer), Line("pack.pose_me", role=seer, link="and"))]
    return [(Stance(StanceKind.POSE, actor, seer), Line("pack.pose_mate", actor, role=seer))]


def _take_part(mind: Mind, so_far: list[Remark]) -> list[Remark]:
    """Once there is a false seer, each other wolf backs him (冲锋) or goes undercover (倒钩)."""
    cast = (stance.seat for stance, _ in so_far if is_seer(stance.role))
    poser, taken = next(cast, None) or plan.false_seer(mind), mind.memory.parts_taken
    if mind.day > 1 or poser in (None, mind.me) or taken.get(mind.me, (None,))[0] == poser:
        return []
    others = [seat for seat in mind.pack if seat not in (mind.me, poser)]
    # Those who speak at once go by their seats, so that they seldom take the same part.
    backers = [taken[s][1] if s in taken else s < mind.me for s in others]
    if mind.whether(Decision.PART, goes_undercover=1, second_in_line=any(backers)):
        return [(Stance(StanceKind.SUSPECT, poser), Line("pack.undercover", poser))]
    return [(Stance(StanceKind.TRUST, poser), Line("pack.back", poser))]


def _offers(mind: Mind) -> list[tuple[Seat, Seat]]:
    """Tonight's proposals of a living victim, in order, each with its author."""
    return [
        (spoke.seat, stance.seat)
        for spoke in mind.memory.pack_talk[mind.day]
        for stance in spoke.speech.stances
        if stance.kind is StanceKind.ATTACK
        and stance.seat
        and plan.may_be_attacked(mind, stance.seat)
    ]


def _reply(mind: Mind) -> list[Remark]:
    """To all that the pack has said so far, on an open floor."""
    offers, tonight = _offers(mind), mind.memory.pack_talk[mind.day]
    if not offers:
        return _propose(mind) + _confirm_plans(mind)
    target, mine = offers[-1][1], dict(offers).get(mind.me)
    author = next(wolf for wolf, seat in offers if seat == target)
    attack = Stance(StanceKind.ATTACK, target)
    asked = Exchange.of(mind.memory.read).questioned.get(mind.me, [])
    asked += [s.seat for s in tonight[-1:] if any(each.topic for each in s.speech.stances)]
    has_objected = any(s.kind is StanceKind.DISPUTE for p in tonight for s in p.speech.stances)
    remarks: list[Remark]
    may_object = (author not in mind.seating.bots and not has_objected) or target in mind.lovers
    if may_object and (better := _far_better(mind, target)):
        objection = _on_prey(mind, "pack.object_because", better, author)
        remarks = [(Stance(StanceKind.ATTACK, better), objection)]
        remarks.append((Stance(StanceKind.DISPUTE, author), None))
    elif target in mind.pack:
        remarks = [(attack, Line("pack.confirm_own"))]
    elif asked:
        remarks = [(attack, _on_prey(mind, "pack.attack", target, asked[-1]))]
    elif mine == target and not tonight[-1].speech.stances:
        has_part = tonight[-1].seat in plan.agreed_parts(mind)
        key = "pack.on_your_part" if has_part else "pack.by_ear"
        remarks = [(attack, Line(key, to=tonight[-1].seat))]
    elif author == mind.me or mine == target:
        remarks = [(attack, Line("pack.confirm", target))]
    else:
        line = Line("pack.give_way" if mine else "pack.agree", target, author)
        remarks = [(attack, line), (Stance(StanceKind.AGREE, author), None)]
    remarks += [(Stance(StanceKind.ANSWER, seat), None) for seat in dict.fromkeys(asked)]
    return remarks + _confirm_plans(mind) + _cast_false_seer(mind)


def _settle(mind: Mind) -> list[Remark]:
    """The second of two rounds."""
    target, line = _settle_target(mind)
    return [(Stance(StanceKind.ATTACK, target), line), *_confirm_plans(mind)]


def _confirm_plans(mind: Mind) -> list[Remark]:
    """The parts and the push for tomorrow, where it is this bot's place to acknowledge them."""
    tonight = mind.memory.pack_talk[mind.day]
    heard = tonight[-1:] if mind.board.rules.open_floor else tonight
    news = {(s.seat or spoke.seat, s.role) for spoke in heard for s in spoke.speech.stances}
    is_from_person = any(spoke.seat not in mind.seating.bots for spoke in heard)
    own = {each for spoke in tonight if spoke.seat == mind.me for each in spoke.speech.stances}
    remarks: list[Remark] = []
    for actor, role in plan.agreed_parts(mind).items():
        pose = Stance(StanceKind.POSE, actor, role)
        is_for_me = actor == mind.me or (is_from_person and (actor, role) in news)
        if is_for_me and role.has_power and actor not in mind.claims.standing and pose not in own:
            key = "pack.pose_accept" if actor == mind.me else "pack.pose_back"
            remarks.append((pose, Line(key, actor, role=role, link="and")))
    push = plan.agreed_push(mind)
    if push and push != mind.me and is_from_person and (push, None) in news:
        remarks.append((Stance(StanceKind.VOTE, push), Line("pack.push", push, link="and")))
    return remarks


def _settle_target(mind: Mind) -> tuple[Seat, Line]:
    """Every bot of the pack comes to the same seat, from the same talk."""
    offers = plan.proposals(mind, StanceKind.ATTACK, 1)
    hunches = plan.proposals(mind, StanceKind.SUSPECT, 1)
    if not offers:
        values = prey_stakes(mind)
        usual = max([s for s in hunches.values() if s in values] or values, key=values.__getitem__)
        return usual, Line("pack.confirm", usual)
    opener = plan.opener(mind)
    author = next((wolf for wolf in offers if wolf != opener), opener)
    target = offers[author]
    is_my_pick = target in (offers.get(mind.me), hunches.get(mind.me))
    may_object = (not is_my_pick and author not in mind.seating.bots) or target in mind.lovers
    if may_object and (better := _far_better(mind, target)):
        return better, Line("pack.object", better, author)
    if author == mind.me or target in (mind.me, author):
        return target, Line("pack.confirm_own" if target in mind.pack else "pack.confirm", target)
    key = "give_way" if offers.get(mind.me, target) != target else "agree"
    return target, Line(f"pack.{key}", target, author)


def _far_better(mind: Mind, target: Seat) -> Seat | None:
    values = prey_stakes(mind)
    # Attacking a packmate is a trick for the first night, when the antidote is still there.
    worth = values.get(
        target, 0.0 if mind.day == 1 and target not in mind.lovers else float("-inf")
    )
    best = max(values, key=values.__getitem__)
    return best if worth < values[best] - FAR_BETTER else None


def _warning(mind: Mind) -> Line | None:
    """A word about a wolf whom the table has found out, from that wolf or else the opener."""
    wolf = mind.public.wolf
    worst = max(plan.living_pack(mind), key=wolf.__getitem__)
    if mind.day == 1 or wolf[worst] < EXPOSED:
        return None
    if worst == mind.me:
        return Line("pack.exposed")
    is_mine_to_say = worst not in mind.seating.bots and mind.me == plan.opener(mind)
    return Line("pack.mate_exposed", to=worst) if is_mine_to_say else None
