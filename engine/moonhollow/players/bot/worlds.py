"""Speaking from worlds: a whole pack with a spare, both sides of a duel, the count, and orders.

All of it comes from the bot's face, so a wolf's packs fit its story as a good player's do.
"""

from moonhollow.belief.posterior import Supposed
from moonhollow.lookahead.counting import misses_to_spare
from moonhollow.players.bot.draft import Draft
from moonhollow.players.bot.mind import Mind
from moonhollow.players.bot.voting import BYSTANDER, is_in_my_camp
from moonhollow.rules.asks import AskKind
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.talk.phrasing import Line
from moonhollow.talk.roles import is_seer

PLAUSIBLE = 0.4
"""The least chance, in the speaker's world, of a seat that it puts in the pack."""
SPARE = 0.2
WORTH_POISON = 0.7
SURE_OF_COUNT = 0.55


def own_world(draft: Draft) -> Supposed | None:
    """In which its seer is true, and its suspect is a wolf."""
    given = _if_true(draft.mind, draft.reasons.seer) if draft.reasons.seer else {}
    suspect = draft.standpoint.suspect
    return draft.mind.face.likeliest(given | ({suspect: True} if suspect else {}))


def name_pack(draft: Draft) -> bool:
    """The living wolves of its world, with a spare (狼坑). Returns whether it had any to add."""
    mind, world = draft.mind, own_world(draft)
    if world is None:
        return False
    friends = {s.seat for s in draft.stances if s.kind in (StanceKind.TRUST, StanceKind.READ)}
    friends |= {draft.standpoint.trusted, *mind.lovers}
    seats = sorted((s for s in mind.others if s not in friends), key=lambda s: -world.wolf[s])
    seats = [seat for seat in seats if _fits(draft, seat, seats)]
    count = sum(seat in mind.others for seat in world.pack)
    pack, rest = seats[:count], [seat for seat in seats[count:] if world.wolf[seat] > SPARE]
    sure = tuple(seat for seat in pack if world.wolf[seat] > PLAUSIBLE and _may_name(draft, seat))
    if len(sure) < count:
        open_seats = tuple(sorted([*(s for s in pack if s not in sure), *rest][:3]))
        return _name_part_of_pack(draft, sure, open_seats)
    callers = [*mind.claims.calls[mind.day].values()].count(draft.standpoint.suspect or 0)
    if not pack or (len(pack) == 1 and (callers > 1 or not rest)):
        return False
    key = "last" if count == 1 else "spare" if rest else "whole"
    line = Line(f"speech.pack.{key}", sure, rest[0] if rest else None)
    draft.say(line, *(Stance(StanceKind.SUSPECT, seat) for seat in sure))
    return True


def _fits(draft: Draft, seat: Seat, likeliest_first: list[Seat]) -> bool:
    """A pack takes one of two who contest a role, and nobody from the speaker's own camp."""
    mind, suspect = draft.mind, draft.standpoint.suspect
    likelier = likeliest_first[: likeliest_first.index(seat)]
    has_rival_in = any(rival in likelier for rival in mind.claims.rivals(seat))
    return seat == suspect or not (has_rival_in or is_in_my_camp(mind, seat))


def _may_name(draft: Draft, seat: Seat) -> bool:
    return seat in draft.mind.claims.heard or draft.mind.face.wolf[seat] > 0.6


def _name_part_of_pack(draft: Draft, sure: tuple[Seat, ...], open_seats: tuple[Seat, ...]) -> bool:
    if len(open_seats) < 2:
        return False
    among = Stance(StanceKind.AMONG, seats=open_seats)
    if not sure:
        draft.say(Line("speech.among", open_seats), among)
    elif all(draft.has(StanceKind.SUSPECT, seat) for seat in sure):
        draft.say(Line("speech.among_rest", open_seats), among)
    else:
        suspects = (Stance(StanceKind.SUSPECT, seat) for seat in sure)
        line = Line("speech.pack.open", sure, why=Line("speech.pack.one_of", open_seats))
        draft.say(line, *suspects, among)
    return True


def lay_out_duel(draft: Draft) -> bool:
    """Who the wolves are if each of two seers is true. One speaker a day does it for the table."""
    mind, claims = draft.mind, draft.mind.claims
    seers = tuple(sorted(claims.seers))
    if len(seers) != 2 or mind.me in seers or not claims.rivals(seers[0]) or mind.cards.bluffers:
        return False
    duel = Stance(StanceKind.AMONG, seats=seers)
    was_done = any(s.stance == duel and s.day == mind.day for s in claims.of_kind(StanceKind.AMONG))
    if was_done or claims.dead.issuperset(seers) or min(mind.face.wolf[s] for s in seers) < 0.12:
        return False
    lines: list[Line] = []
    named: set[Seat] = set()
    for seer in sorted(seers, key=lambda seat: seat == draft.reasons.seer):
        world = mind.face.likeliest(_if_true(mind, seer))
        if world is None:
            return False
        living = [seat for seat in world.pack if seat in mind.others]
        bars = {s: BYSTANDER if claims.backed.get(s) == seer else PLAUSIBLE for s in living}
        if not (wolves := tuple(seat for seat in living if world.wolf[seat] > bars[seat])):
            return False
        named.update(wolves)
        is_partial = len(wolves) < len(living)
        clause = Line(f"speech.world.{'some' if is_partial else 'all'}", wolves)
        lines.append(Line(f"speech.world.{'second' if lines else 'first'}", seer, why=clause))
    if named.issubset(seers):  # That each makes the other a wolf is no news.
        return False
    for line in lines:
        draft.say(line, duel)
    return True


def _if_true(mind: Mind, seer: Seat) -> dict[Seat, bool]:
    claims = mind.claims
    impostors = () if mind.cards.bluffers else claims.rivals(seer)
    return {**dict.fromkeys(impostors, True), **claims.checks[seer], seer: False}


def count_exiles(draft: Draft) -> None:
    """How many wolves are left, and how many misses the village can afford (轮次)."""
    (wolves, villagers, powers), chance = draft.mind.face_foresight.heads()
    if chance > SURE_OF_COUNT and wolves:
        misses = min(2, misses_to_spare(draft.mind.board, wolves, villagers, powers))
        left = Line("speech.count.one" if wolves == 1 else "speech.count.many", number=wolves)
        draft.say(Line(f"speech.count.spare_{misses}", why=left))


def orders(draft: Draft) -> list[tuple[Line, Stance]]:
    """For the power roles that may be alive, and warnings, if nobody has said it today."""
    mind, claims, role = draft.mind, draft.mind.claims, draft.reasons.role
    made = {s.stance.effect for s in claims.of_kind(StanceKind.REQUEST) if s.day == mind.day}
    wanted: dict[Effect, Seat | None] = {}
    seer = draft.reasons.seer
    if seer in mind.others or (is_seer(role) and mind.me not in claims.dead):
        wanted[Effect.PROTECT] = seer
    is_poison_left = len(claims.night_deaths) == len({*claims.night_deaths.values()})
    if is_poison_left and not claims.of_kind(StanceKind.POISONED) and (world := own_world(draft)):
        # The dead have had their vote, so their first suspect is for the witch too.
        spoken_for = None if mind.me in claims.dead else draft.standpoint.suspect
        wolves = [s for s in mind.others if s != spoken_for and world.wolf[s] > WORTH_POISON]
        wolves = [seat for seat in wolves if mind.face.wolf[seat] > 0.5 and seat not in mind.lovers]
        wanted[Effect.POISON] = max(wolves, key=world.wolf.__getitem__, default=None)
    found = []
    for effect, seat in wanted.items():
        holders = mind.board.roles_that_can(effect)
        is_mine = role is not None and role.can(effect)
        is_due = holders and effect not in made and not is_mine
        if seat and is_due and mind.face_foresight.chance_alive(effect) > 0.6:
            verb = Effect.SLEEP if holders[0].can(Effect.SLEEP) else effect
            line = Line(f"speech.request.{verb}", seat, role=holders[0])
            found.append((line, Stance(StanceKind.REQUEST, seat, effect=effect)))
    return found + ([] if Effect.DUEL in made else _call_for_duel(draft)) + _warnings(draft)


def _call_for_duel(draft: Draft) -> list[tuple[Line, Stance]]:
    """Of a knight who may yet speak today, on a suspect who contests a role."""
    mind, suspect = draft.mind, draft.standpoint.suspect
    knights, is_talk = mind.board.roles_that_can(Effect.DUEL), mind.ask.kind is AskKind.SPEAK
    if not (knights and suspect and is_talk and mind.claims.rivals(suspect)):
        return []
    to_come = (seat for seat in mind.memory.yet_to_speak if seat != mind.me)
    if mind.memory.has_duelled or sum(mind.face.chance(s, *knights) for s in to_come) < 0.5:
        return []
    line = Line("speech.request.duel", suspect, role=knights[0])
    return [(line, Stance(StanceKind.REQUEST, suspect, effect=Effect.DUEL))]


def _warnings(draft: Draft) -> list[tuple[Line, Stance]]:
    """Of a liar who is no wolf, once a day: to exile a minion wastes it, and a jester loses all."""
    mind = draft.mind
    for role in mind.cards.bluffers:
        reads = mind.claims.of_kind(StanceKind.READ)
        chances = {seat: mind.face.chance(seat, role) for seat in mind.others}
        seat = max(chances, key=chances.__getitem__)
        is_said = any(said.day == mind.day and said.stance.role is role for said in reads)
        if chances[seat] > PLAUSIBLE and seat != draft.standpoint.suspect and not is_said:
            key = "jester" if role.spec.wins_by_exile else "minion"
            line = Line(f"speech.beware.{key}", seat, role=role)
            return [(line, Stance(StanceKind.READ, seat, role))]
    return []
