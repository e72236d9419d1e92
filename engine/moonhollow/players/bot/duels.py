"""Ending the talk by force: a knight's duel, and a self-destruct, with a victim or without."""

from moonhollow.lookahead.foresight import Chances
from moonhollow.lookahead.scene import Fate
from moonhollow.players.bot import plan
from moonhollow.players.bot.features import Decision
from moonhollow.players.bot.judgement import Option
from moonhollow.players.bot.mind import Mind, Pick
from moonhollow.players.bot.promises import requested
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.talk.phrasing import Line

SECOND_WIND = 0.1
"""In the pack's chance of winning: what staying must be worth, for a wolf who said it would go."""
WORTH_A_DUEL = 0.4
OPPONENTS = 2
"""The likeliest wolves, who alone are worth looking ahead for."""
HUNTED = 0.3
"""The table's suspicion below which a wolf with a victim to take is in no hurry."""


def instead_of_speaking(mind: Mind) -> Pick | None:
    if Act.DUEL in mind.ask.options and (reason := _reason_to_duel(mind)):
        return Pick(Act.DUEL, reason)
    if Act.SELF_DESTRUCT in mind.ask.options:
        find = _reason_to_take if mind.role.can(Effect.TAKE) else _reason_to_self_destruct
        if reason := find(mind):
            return Pick(Act.SELF_DESTRUCT, reason)
    return None


def opponent(mind: Mind, _: Chances) -> Pick:
    """The card is face up by now, so there is no going back."""
    wolf, seats = mind.belief.wolf, [s for s in mind.ask.targets if s not in mind.lovers]
    options = _duel_options(mind, sorted(seats or mind.ask.targets, key=lambda s: -wolf[s]))
    seat = mind.choose(Decision.DUEL, options)
    return Pick(seat, Line(f"motives.duel.{'seers' if mind.claims.rivals(seat) else 'wolf'}", seat))


def _duel_options(mind: Mind, likeliest_first: list[Seat]) -> list[Option[Seat]]:
    claims, wanted = mind.claims, requested(mind, Effect.DUEL)
    return [
        Option(
            seat,
            {
                "duels": 1,
                "suspicion": mind.belief.wolf[seat],
                "settles_seers": seat in claims.seers and bool(claims.rivals(seat)),
                "requested": wanted.get(seat, 0),
                "stake": mind.foresight.duel(mind.me, mind.role, seat, claims, mind.unspoken),
            },
        )
        for seat in likeliest_first[:OPPONENTS]
    ]


def _reason_to_duel(mind: Mind) -> Line | None:
    wolf = mind.belief.wolf
    seats = [s for s in mind.others if wolf[s] > WORTH_A_DUEL and s not in mind.lovers]
    if not (duels := _duel_options(mind, sorted(seats, key=lambda seat: -wolf[seat]))):
        return None
    waiting: Option[Seat | None] = Option(None, {"stake": mind.foresight.today(mind.ballot)})
    seat = mind.choose(Decision.DUEL, [waiting, *(Option[Seat | None](*each) for each in duels)])
    return Line("motives.duel.now") if seat else None


def _reason_to_take(mind: Mind) -> Line | None:
    """Exile, poison or a duel would waste the power, so a wolf who is suspected goes first."""
    if mind.ask.kind in plan.CAMPAIGNS or mind.lovers:
        return None
    prey = [seat for seat in mind.others if seat not in mind.pack]
    best = max(mind.foresight.revenges(mind.me, prey, Fate.FALLING).values())
    if mind.public.wolf[mind.me] < HUNTED and best < 0.9:
        return None
    stake = best - mind.foresight.today(mind.ballot)
    is_due = mind.whether(Decision.SELF_DESTRUCT, self_destructs=1, takes_one=1, stake=stake)
    return Line("motives.self_destruct.take") if is_due else None


def _reason_to_self_destruct(mind: Mind) -> Line | None:
    """A wolf who is lost anyway can still keep the others from speaking."""
    if mind.ask.kind is not AskKind.SPEAK or not plan.may_self_destruct(mind):
        return None
    waiting = [s for s in mind.claims.seers if s in mind.memory.yet_to_speak and s not in mind.pack]
    seers = [seer for seer in waiting if len(mind.claims.checks[seer]) < mind.day]
    is_planned = plan.self_destructs_today(mind)
    if not (seers or is_planned or mind.unspoken > 0.5):
        return None
    stake = mind.foresight.exiles[mind.me] - mind.foresight.today(mind.ballot)
    features = {"self_destructs": 1, "silences_seer": bool(seers), "stake": stake}
    is_as_agreed = is_planned and stake > -SECOND_WIND
    if not (is_as_agreed or mind.whether(Decision.SELF_DESTRUCT, **features)):
        return None
    return Line(f"motives.self_destruct.{'seer' if seers else 'talk'}", seers[0] if seers else None)
