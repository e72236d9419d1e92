"""Dealing a party's match: who gets which chair, and which characters fill the rest."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from moonhollow.learning.equipping import equip
from moonhollow.learning.guests import GuestBook
from moonhollow.learning.store import Store
from moonhollow.match.names import same_to_the_ear
from moonhollow.match.plan import with_level
from moonhollow.match.seating import cast_table, fresh_seed
from moonhollow.party.saved import Deal, Member, Options, Way
from moonhollow.players.cast import CAST, deal_characters
from moonhollow.players.spec import AGENT, GUEST, PERSON
from moonhollow.records.entries import Header, Occupant
from moonhollow.rules.game import Setup
from moonhollow.rules.lots import shuffled
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError


def obstacle(options: Options, people: int, agents: int) -> InputError | None:
    """Why a match cannot be dealt as things stand."""
    count, seats = people + agents, len(options.board.roles)
    if not count:
        return InputError("party.error.nobody")
    if count > seats:
        return InputError("party.error.too_many", count=count, seats=seats)
    if options.way is Way.MODERATOR and count < seats:
        return InputError("party.error.too_few", count=count, seats=seats)
    return None


def deal(
    options: Options, members: Sequence[Member], agents: int, store: Store
) -> tuple[Header, Deal]:
    """In one room, people sit in the order in which they came. Elsewhere, by lot."""
    if problem := obstacle(options, len(members), agents):
        raise problem
    open_floor = options.open_floor and options.way is not Way.MODERATOR
    board = options.board.with_rules(replace(options.board.rules, open_floor=open_floor))
    setup = Setup(board, fresh_seed())
    chairs = shuffled(setup.seed, "friends", board.seats)[: len(members) + agents]
    chairs = sorted(chairs) if options.is_aloud else chairs
    people, for_agents = dict(zip(chairs, members, strict=False)), tuple(chairs[len(members) :])
    header = cast_table(setup, options.language, dict.fromkeys(for_agents, AGENT))

    words, occupants = Words(options.language), list(header.occupants)
    names = {key: words(f"cast.name.{key}") for key in deal_characters(setup.seed)}
    free = [k for k, n in names.items() if not any(same_to_the_ear(n, m.name) for m in members)]
    others = [each for seat, each in enumerate(occupants, 1) if seat not in people]
    spare = (key for key in free if all(key != each.character for each in others))
    for seat, occupant in enumerate(occupants, 1):
        if member := people.get(seat):
            player = PERSON if member.is_user else GUEST
            occupants[seat - 1] = Occupant(member.name, player, member.face)
        elif occupant.character not in free:
            key = next(spare)
            occupants[seat - 1] = Occupant(names[key], occupant.player, key, CAST[key])
    header = replace(header, occupants=tuple(occupants), started=datetime.now().astimezone())

    guests = GuestBook(store)
    guests.forget(member.name for member in members if not member.is_remembered)
    header = equip(with_level(header, options.level), store)
    header = guests.equip(header, (s for s, member in people.items() if not member.is_user))
    return header, Deal(members={seat: m.id for seat, m in people.items()}, agents=for_agents)
