"""Whose side a bot takes, and whom it wants exiled. Its speech and its ballot are weighed alike.

Every bot weighs a seat from its face. What the pack has at stake is added for a wolf, so that it
votes as a good player would until the ballot hangs on it.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from moonhollow.players.bot import plan
from moonhollow.players.bot.features import Decision
from moonhollow.players.bot.judgement import Option
from moonhollow.players.bot.mind import Mind, Pick
from moonhollow.rules.asks import AskKind
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind
from moonhollow.talk.phrasing import Line

BELIEVED = 0.48
"""The doubt below which a bot sides with a seer."""
TORN = 0.05
UNBELIEVABLE = 0.7
"""Short of this, a bot also sides with a seer who leads the rivals by more than `TORN`."""
LOYALTY, LOYALTY_AFTER_A_NIGHT = 0.35, 0.1
"""What having backed a seer takes off an even doubt, so that no small thing changes its side."""
CERTAIN = 0.97
EXPOSED = 0.85
"""The doubt at which a bot turns on the seer that it backs, with no word of warning."""
SECOND_THOUGHTS = 0.3
BYSTANDER = 0.65
"""The doubt that it takes to leave a duel of seers unsettled, and exile someone else."""
WORTH_A_HEARING = 0.25
"""The doubt that it takes instead, where a person has given a true reason against the seat."""
BETTER_BY = 0.25
"""How much likelier a wolf news must make another seat, for a bot to go back on its call."""
JESTER_RISK = 0.6
HUNCH = 0.05
FOLLOWERS = 1.5
"""How many votes a call may bring with it, from a whole table that has yet to speak."""
LEAST_GAIN = 0.07
"""In the pack's chance of winning. For less, it does not think of giving its cover away."""


def doubt(mind: Mind, seat: Seat) -> float:
    """Roughly the chance of a wolf, or of a false seer, as the bot will speak of it."""
    wolf = mind.face.wolf[seat]
    if mind.cards.bluffers and seat in mind.claims.seers:
        wolf += mind.face.chance(seat, *mind.cards.bluffers)
    feeling = HUNCH * mind.hunches[seat]
    if mind.claims.backed.get(mind.me) == seat:
        is_fresh = mind.day == 1 or mind.me in mind.claims.dead or seat == _backed_today(mind)
        lasting = LOYALTY_AFTER_A_NIGHT * mind.judgement.ability.stubbornness
        feeling -= LOYALTY if is_fresh else lasting
    # Feelings count only where the evidence leaves room for them.
    return wolf + feeling * 4 * wolf * (1 - wolf)


def believed_seer(mind: Mind) -> Seat | None:
    claimants = mind.claims.seers
    if mind.me in claimants:
        return mind.me
    if len(claimants) == 1 and is_spared(mind, claimants[0]):
        return claimants[0]
    ranked = sorted((doubt(mind, seat), seat) for seat in claimants)
    if not ranked:
        return None
    least, seer = ranked[0]
    is_clear_pick = len(ranked) > 1 and least < min(ranked[1][0] - TORN, UNBELIEVABLE)
    return seer if least < BELIEVED or is_clear_pick else None


def is_spared(mind: Mind, seat: Seat) -> bool:
    """An unchallenged seer is never the target, however oddly they play, short of proof."""
    if seat not in mind.claims.seers or mind.claims.rivals(seat):
        return False
    return not mind.claims.checks[seat].get(mind.me) and mind.face.allows(
        seat, mind.claims.standing[seat]
    )


def is_cleared(mind: Mind, seat: Seat) -> bool:
    """Whether the player that the bot presents as would never turn on this seat."""
    if not (wolf := mind.face.wolf[seat]) or is_spared(mind, seat) or seat in mind.lovers:
        return True
    # While both seers live it has a side. Once the other is out, it may have second thoughts.
    is_in_a_duel = not mind.claims.dead.issuperset(mind.claims.rivals(seat))
    is_firm = seat in mind.claims.seers and (is_in_a_duel or wolf < SECOND_THOUGHTS)
    return is_firm and seat == believed_seer(mind)


def stands_by(mind: Mind, seat: Seat) -> bool:
    """Whether this is the seer that it has backed in public, and has no proof against."""
    return mind.claims.sided_with.get(mind.me) == seat and mind.face.wolf[seat] < EXPOSED


def is_in_my_camp(mind: Mind, seat: Seat) -> bool:
    """Whether the seat backs the bot's seer, was cleared by him, or was framed by his rival.

    A wolf may hide there, but it takes a strong case to say so.
    """
    claims, seer = mind.claims, believed_seer(mind)
    if not seer or mind.face.wolf[seat] > BYSTANDER:
        return False
    if claims.checks[seer].get(seat) is not None:
        return not claims.checks[seer][seat]
    rivals = claims.rivals(seer)
    is_framed = any(claims.checks[rival].get(seat) for rival in rivals)
    is_early = not claims.dead.issuperset(rivals) or mind.day < 3
    return is_framed or (bool(rivals) and is_early and claims.sided_with.get(seat) == seer)


def may_want_exile(mind: Mind, seat: Seat) -> bool:
    """Whether the seat is too likely a jester, beside its chance of being a wolf, to vote for."""
    jesters = mind.cards.jesters
    return bool(jesters) and mind.face.chance(seat, *jesters) > JESTER_RISK * mind.face.wolf[seat]


def worth_suspecting(mind: Mind, seats: Sequence[Seat]) -> list[Seat]:
    """What a sound player would choose among. Each test that would leave nobody is passed over."""
    claims, wolf = mind.claims, mind.face.wolf
    fair, duel = [seat for seat in seats if not is_cleared(mind, seat)], _duel(mind)
    called = claims.calls[mind.day].get(mind.me)
    bystander = max([BYSTANDER, *(wolf[seat] + TORN for seat in duel if seat in fair)])
    argued = {seat for seat in _put_up_by_people(mind) if wolf[seat] > WORTH_A_HEARING}
    tests: tuple[Callable[[Seat], object], ...] = (
        lambda seat: seat in claims.confessed,
        lambda seat: not may_want_exile(mind, seat),
        lambda seat: wolf[seat] > CERTAIN,
        lambda seat: seat in duel or (duel and (wolf[seat] > bystander or seat in argued)),
        lambda seat: wolf[seat] > 0.6 or not claims.claims_power(seat) or claims.rivals(seat),
        lambda seat: seat == called or seat in argued or not is_in_my_camp(mind, seat),
    )
    for test in tests:
        fair = [*filter(test, fair)] or fair
    return fair


def _put_up_by_people(mind: Mind) -> set[Seat]:
    """The seats against which someone who is not a bot has cited a true fact today."""
    return {
        each.fact.seat
        for each in mind.claims.arguments
        if each.day == mind.day and each.speaker not in mind.seating.bots
        if each.fact and each.fact.seat and each.is_against is not False
    }


def exile_options(mind: Mind, seats: Sequence[Seat]) -> list[Option[Seat]]:
    fair = worth_suspecting(mind, seats)
    if len(fair) < 2:
        return [Option(seat, {}) for seat in fair]
    followers = FOLLOWERS * mind.unspoken * (1 - mind.public.wolf[mind.me])
    stakes = mind.foresight.votes(mind.ballot, [mind.me], followers)
    features, merits = _cases(mind, fair), mind.face_foresight.exiles
    for seat, case in features.items():
        case["merit"], case["stake"] = merits[seat], stakes.get(seat, 0)
    return [Option(seat, case) for seat, case in features.items()]


def _duel(mind: Mind) -> set[Seat]:
    """The living who contest a role with another, and those whom a seer of theirs calls a wolf."""
    if mind.cards.bluffers:  # Two may then contest a role with no wolf between them.
        return set()
    claims, seer = mind.claims, believed_seer(mind)
    living = [seat for seat in claims.standing if seat not in claims.dead]
    duel = {seat for seat in living if not claims.dead.issuperset(claims.rivals(seat))}
    duel |= {rival for rival in claims.rivals(seer or mind.me) if rival in living}
    seers = [seer] if seer else duel.intersection(claims.seers)
    named = (seat for each in seers for seat, is_wolf in claims.checks[each].items() if is_wolf)
    return duel.union(named) if duel else duel


def _cases(mind: Mind, seats: Sequence[Seat]) -> dict[Seat, dict[str, float]]:
    claims, wolf, me = mind.claims, mind.face.wolf, mind.me
    cases = {
        seat: {
            "suspicion": wolf[seat],
            "follows_hunches": mind.hunches[seat] * 4 * wolf[seat] * (1 - wolf[seat]),
            **_by_its_claim(mind, seat),
        }
        for seat in seats
    }

    def add(seat: Seat | None, feature: str, amount: float = 1) -> None:
        if seat in cases:
            cases[seat][feature] = cases[seat].get(feature, 0) + amount

    for seat, share in _urged(mind).items():
        add(seat, "follows_calls", share)
    sheriff, calls = mind.memory.sheriff, claims.calls[mind.day]
    if sheriff and sheriff != me:
        add(calls.get(sheriff), "follows_sheriff", 1 - wolf[sheriff])
    named = calls.get(me) or claims.suspects.get(me)
    # Each change of vote makes the next more embarrassing.
    add(named, "keeps_word" if me in calls else "named_before", _seats_called(mind) or 1)
    # No argument about another seat draws a vote from one that is all but certain.
    room = min(1, 12 * (1 - wolf[named])) if named else 1
    for seat, pull in mind.attention.pull(claims, mind.face).items():
        add(seat, "argued", pull * wolf[seat] * room)
    seer = believed_seer(mind)
    for rival in () if mind.cards.bluffers else {*claims.rivals(me), *claims.rivals(seer or me)}:
        add(rival, "fights_rival")
    for seat, is_wolf in claims.checks[seer].items() if seer else ():
        add(seat, "trusts_checks", 1 if is_wolf else -1)
    if mind.is_for_wolves:
        add(plan.agreed_push(mind), "agreed_push")
        doomed = mind.ballot.exiles()
        for mate in mind.pack:
            add(mate, "shields_mate", -1)
            add(mate, "sacrifices_mate", doomed.get(mate, 0))
    return cases


def _by_its_claim(mind: Mind, seat: Seat) -> dict[str, float]:
    claims, features = mind.claims, {}
    if seat not in claims.standing:
        features["unclaimed"] = 1.0
    elif not claims.claims_power(seat):
        features["claims_no_power"] = 1.0
    elif not claims.rivals(seat):
        features["respects_claims"] = -1.0
    if claims.likes[seat].get(mind.me) is False:
        features["holds_grudges"] = 1.0
    if mind.ask.kind is AskKind.SPEAK and seat in mind.memory.yet_to_speak:
        features["unheard"] = 1.0
    return features


def _urged(mind: Mind) -> dict[Seat, float]:
    """Each seat's share of the others' calls, by trust in the caller. A misquoter's is ignored."""
    claims, wolf, urged = mind.claims, mind.face.wolf, dict[Seat, float]()
    misquoters = {
        each.speaker for each in mind.attention.caught_out(claims) if each.day == mind.day
    }
    for caller, target in claims.calls[mind.day].items():
        if caller != mind.me and caller not in misquoters:
            urged[target] = urged.get(target, 0) + (1 - wolf[caller]) ** 2
    total = 1 + sum(urged.values())
    return {seat: weight / total for seat, weight in urged.items()}


def _seats_called(mind: Mind) -> int:
    calls = mind.claims.of_kind(StanceKind.VOTE)
    return len({s.stance.seat for s in calls if (s.day, s.speaker) == (mind.day, mind.me)})


def vote(mind: Mind) -> Pick:
    targets = [seat for seat in mind.ask.targets if seat != mind.me]
    said = mind.claims.calls[mind.day].get(mind.me)
    targets = [seat for seat in targets if seat not in mind.lovers] or targets
    if mind.role.spec.wins_by_exile and targets:
        # Nothing looks more like a wolf than a stray vote on the seat that the table trusts.
        bait = mind.best(targets, lambda seat: -mind.public.wolf[seat])
        return Pick(bait, Line("motives.vote.bait", bait))
    if mind.is_for_wolves and not mind.is_wolf:  # No story is worth the wolf that it is told for.
        targets = [seat for seat in targets if mind.belief.wolf[seat] < BELIEVED] or targets
    if mind.is_for_wolves and (target := _rally(mind, targets)):
        section = "vote" if said in (None, target) else "changed"
        return Pick(target, Line(f"motives.{section}.stampede", target, said))
    targets = [seat for seat in targets if seat == said or not stands_by(mind, seat)] or targets
    if not _has_cause_to_change(mind):
        if said and said in targets:
            return Pick(said, partial(_motive, mind, said))
        targets = _in_keeping(mind, targets)
    elif said and said in targets and not is_cleared(mind, said):
        wolf, argued = mind.face.wolf, _put_up_by_people(mind)
        targets = [s for s in targets if s in (said, *argued) or wolf[s] > wolf[said] + BETTER_BY]
    if not (options := exile_options(mind, targets) or exile_options(mind, mind.ask.targets)):
        return Pick(None, Line(f"motives.{'changed' if said else 'vote'}.abstain", other=said))
    target = mind.choose(Decision.VOTE, options)
    return Pick(target, partial(_motive, mind, target))


def _rally(mind: Mind, targets: Sequence[Seat]) -> Seat | None:
    """The seat on which the pack's bots drop their cover and vote as one (冲票), if it pays.

    They foresee the same and draw the same lot, which stands for a signal agreed at night.
    """
    prey = [seat for seat in targets if seat not in mind.pack]
    bloc = [s for s in mind.memory.pack if s in mind.seating.bots or s == mind.me] or [mind.me]
    stakes, calls = mind.foresight.votes(mind.ballot, bloc), mind.claims.calls[mind.day]
    # Between equals, a seat that has been called needs the least explaining.
    target = max(prey, key=lambda s: stakes[s] + [*calls.values()].count(s) / 100, default=None)
    if target is None or (gain := stakes[target] - mind.foresight.today(mind.ballot)) < LEAST_GAIN:
        return None
    features = {
        "rallies": 1,
        "rally_breaks_word": sum(calls.get(wolf, target) != target for wolf in bloc),
        "stake": gain,
    }
    options: list[Option[Seat | None]] = [Option(None, {}), Option(target, features)]
    return mind.choose(Decision.RALLY, options, Random(mind.pack_luck))


def _has_cause_to_change(mind: Mind) -> bool:
    """A call is a promise, unless news or a person's case has come since."""
    claims = mind.claims
    if mind.role.has_power and mind.claim is not mind.role and claims.claimants(mind.role):
        return True
    since = {heard.moment for heard in claims.since_last_spoke(mind.me)}
    cases = (each for each in claims.arguments if each.moment in since and each.fact)
    return claims.has_news_for(mind.me) or any(c.speaker not in mind.seating.bots for c in cases)


def _in_keeping(mind: Mind, targets: list[Seat]) -> list[Seat]:
    """Those whom it has accused today, and the table's choice unless that is a friend."""
    claims = mind.claims
    friends = {seat for seat, is_liked in claims.likes[mind.me].items() if is_liked}
    friends -= {*claims.rivals(claims.backed.get(mind.me, mind.me))}
    fair = [seat for seat in targets if seat not in friends] or targets
    suspicions = claims.of_kind(StanceKind.SUSPECT)
    named = [s.stance.seat for s in suspicions if (s.day, s.speaker) == (mind.day, mind.me)]
    if not named:
        return fair
    crowd = Counter(claims.calls[mind.day].values()).most_common(1)
    kept = [seat for seat in fair if seat in named or (crowd and seat == crowd[0][0])]
    return kept if worth_suspecting(mind, kept) else fair


def _backed_today(mind: Mind) -> Seat | None:
    reads = mind.claims.of_kind(StanceKind.READ)
    own = [said.stance.seat for said in reads if (said.day, said.speaker) == (mind.day, mind.me)]
    return own[-1] if own else None


def _motive(mind: Mind, target: Seat) -> Line:
    said, wolf = mind.claims.calls[mind.day].get(mind.me), mind.face.wolf
    is_top = wolf[target] > max(wolf[seat] for seat in mind.ask.targets) - 0.1
    if said not in (None, target):
        return Line(f"motives.changed.{_what_changed(mind, target, said)}", target, said)
    if mind.pretends and not mind.is_wolf:
        key = "serve"
    elif mind.is_wolf:
        key = "sacrifice" if target in mind.pack else "scapegoat"
    elif target in mind.memory.wolves:
        key = "known"
    elif not is_top:
        key = "promised" if said else "along" if target in _urged(mind) else "safest"
    else:
        key = "likely" if wolf[target] > 0.6 else "guess"
    return Line(f"motives.vote.{key}", target)


def _what_changed(mind: Mind, target: Seat, said: Seat | None) -> str:
    if said not in mind.ask.targets:
        return "off_ballot"
    if mind.claims.has_news_for(mind.me):
        return "news"
    urged = _urged(mind)
    return "table" if urged.get(target, 0) > urged.get(said or 0, 0) else "speeches"
