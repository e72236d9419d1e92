"""The night powers that tie one seat to another or show a card: sleep, charm, bind and inspect."""

from math import log

from moonhollow.lookahead.foresight import Chances
from moonhollow.players.bot.features import Decision
from moonhollow.players.bot.judgement import Option
from moonhollow.players.bot.mind import Mind, Pick
from moonhollow.players.bot.promises import requested
from moonhollow.rules.asks import choice_of
from moonhollow.rules.roles.spec import Effect
from moonhollow.talk.phrasing import Line

WORTH_KILLING = 0.55
"""The least doubt for a second night's sleep."""


def sleep(mind: Mind, stakes: Chances) -> Pick:
    """Looking ahead sees only tonight, so a suspect is also worth the chance to kill tomorrow."""
    wolf, last, wanted = mind.belief.wolf, mind.scene.sleeper, requested(mind, Effect.PROTECT)
    may_kill = last and wolf[last] > WORTH_KILLING and last not in mind.lovers

    def shelter(seat: int) -> float:
        """Once the pack knows the dreamweaver, a friend asleep would only die with him."""
        return (1 - wolf[seat]) * (seat != last and mind.claim is not mind.role)

    options = [
        Option(
            seat,
            {
                "stake": stakes[seat] * (mind.day > 1),
                "marks_suspect": wolf[seat] ** 2,
                "kills_sleeper": seat == last,
                "requested": wanted.get(seat, 0),
                "shelters_seer": shelter(seat) * (seat in mind.claims.seers),
                "shelters_power": shelter(seat) * mind.claims.claims_power(seat),
            },
        )
        for seat in [s for s in mind.ask.targets if s != last or may_kill] or mind.ask.targets
    ]
    seat = mind.choose(Decision.SLEEP, options)
    key = "again" if seat == last else "suspect" if wolf[seat] > 0.5 else "shelter"
    return Pick(seat, Line(f"motives.sleep.{key if mind.day > 1 else 'blind'}", seat))


def charm(mind: Mind, stakes: Chances) -> Pick:
    """Whom the village could least spare. Tonight's victim would be a charm wasted."""
    spared = (*mind.pack, *mind.lovers, mind.memory.victims.get(mind.day))
    powers = mind.board.roles_where(lambda role: role.has_power)
    options = [
        Option(
            seat,
            {
                "stake": stakes[seat] * (mind.day > 1),
                "hunts_powers": mind.belief.chance(seat, *powers),
                "hunts_trusted": 1 - mind.public.wolf[seat],
            },
        )
        for seat in mind.ask.targets
        if seat not in spared
    ]
    if not options:
        return Pick(None, Line("motives.power.unused"))
    seat = mind.choose(Decision.CHARM, options)
    return Pick(seat, Line("motives.charm", seat))


def inspect(mind: Mind, _: Chances) -> Pick:
    """The card that it knows least about, among those that will still be in play when it hunts."""
    roles = mind.board.roles_where(bool)

    def features(seat: int) -> dict[str, float]:
        chances = filter(None, (mind.belief.chance(seat, role) for role in roles))
        return {
            "unknown": -sum(chance * log(chance) for chance in chances),
            "sees_seer": seat in mind.claims.seers and bool(mind.claims.rivals(seat)),
            "sees_the_doomed": mind.public.wolf[seat],
        }

    seat = mind.choose(Decision.INSPECT, [Option(s, features(s)) for s in mind.ask.targets])
    return Pick(seat, Line("motives.inspect", seat))


def bind(mind: Mind, _: Chances) -> Pick:
    """To be one of the two makes a third side less likely, and a third side seldom wins."""
    one, other = mind.rng.sample([seat for seat in mind.ask.pickable if seat != mind.me], 2)
    if mind.whether(Decision.BIND, binds_self=1):
        return Pick(choice_of([mind.me, one]), Line("motives.bind.self", one))
    return Pick(choice_of([one, other]), Line("motives.bind.others", one, other))
