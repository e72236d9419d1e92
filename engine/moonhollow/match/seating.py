"""Who sits where, and what each player is handed."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from moonhollow.match.names import check_person_name, same_to_the_ear
from moonhollow.match.plugin_loader import load_named
from moonhollow.players.bot import Bot
from moonhollow.players.cast import CAST, TRAVELLER, Personality, deal_characters
from moonhollow.players.player import Player, PlayerFactory, Seating, Turn
from moonhollow.players.random_player import RandomPlayer
from moonhollow.players.skills import Skills
from moonhollow.players.spec import BOT, PERSON, PlayerKind, parse_player, unknown_player
from moonhollow.records.entries import Header, Occupant
from moonhollow.records.model_settings import profile_for
from moonhollow.records.settings import Settings, load_settings
from moonhollow.rules.asks import Ask
from moonhollow.rules.boards import Role
from moonhollow.rules.game import Game, Setup
from moonhollow.rules.lots import derive, shuffled
from moonhollow.rules.seats import Seat, Side
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError

NO_SKILLS = Skills()
_FACTORIES: Mapping[PlayerKind, PlayerFactory] = {
    PlayerKind.BOT: Bot,
    PlayerKind.VOICE: Bot,
    PlayerKind.RANDOM: RandomPlayer,
}


def find_factory(player: str) -> PlayerFactory:
    """A built-in player by name, or one's own as `package.module:factory`."""
    spec = parse_player(player)
    if spec.kind is PlayerKind.PLUGIN:
        return partial(_own_player, spec.name)
    if spec.kind not in _FACTORIES:
        raise unknown_player(player)
    return _FACTORIES[spec.kind]


def _own_player(name: str, seating: Seating) -> Player:
    try:
        player: Player = load_named(name)(seating)
    except Exception as error:  # The user's code may raise anything.
        raise InputError("errors.player_import", name=name, reason=str(error)) from error
    if not hasattr(player, "decide"):
        raise InputError("errors.not_a_player", name=name)
    return player


def fresh_seed() -> int:
    return secrets.randbelow(10**15)


def by_side(setup: Setup, village: str, wolves: str) -> dict[Seat, str]:
    for spec in map(parse_player, (village, wolves)):
        if spec.has_feed:  # Nobody would fill those seats.
            raise unknown_player(spec.name)
    return {
        seat: wolves if role.side is Side.WOLVES else village
        for seat, role in enumerate(setup.roles, 1)
    }


def cast_table(
    setup: Setup, language: Language, players: Mapping[Seat, str], person_name: str = ""
) -> Header:
    """Deal the characters by lot, apart from the roles. Seats not in `players` get bots."""
    words = Words(language)
    characters = deal_characters(setup.seed)
    if person_name := person_name.strip() if PERSON in players.values() else "":
        check_person_name(person_name)
        characters = _without_namesake(person_name, characters, words)
    occupants = []
    for seat, drawn in zip(setup.board.seats, characters, strict=False):
        player = parse_player(players.get(seat, BOT)).name
        character = TRAVELLER if player == PERSON else drawn
        name = (player == PERSON and person_name) or words(f"cast.name.{character}")
        occupants.append(Occupant(name, player, character, CAST.get(character)))
    return Header(setup, language, tuple(occupants))


def _without_namesake(name: str, characters: list[str], words: Words) -> list[str]:
    """A character who has the person's name gives way to a later one of the same personality."""
    for place, character in enumerate(characters):
        if same_to_the_ear(words(f"cast.name.{character}"), name):
            later = characters[place + 1 :]
            alike = [other for other in later if CAST[other] is CAST[character]][:1]
            return characters[:place] + alike + [other for other in later if other not in alike]
    return characters


def place_person(setup: Setup, seat: Seat | None, role: Role | None) -> tuple[Setup, Seat]:
    """A seat and a deal for a person, with whatever they did not choose left to chance."""
    board = setup.board
    if seat is not None and seat not in board.seats:
        raise InputError("errors.no_such_seat", seats=len(board.seats))
    if role is not None and role not in board.roles:
        raise InputError("errors.no_such_role")
    seat = seat or shuffled(setup.seed, "person", board.seats)[0]
    if role is None:
        return setup, seat
    others = list(board.roles)
    others.remove(role)
    deal = shuffled(setup.seed, "deal", others)
    deal.insert(seat - 1, role)
    return replace(setup, deal=tuple(deal)), seat


def seating_for(header: Header, seat: Seat, *, prose: bool = True) -> Seating:
    occupant = header.occupants[seat - 1]
    skills, level = header.skills.get(occupant.player, NO_SKILLS), occupant.spec.level
    return Seating(
        seat,
        occupant.personality or Personality.DETECTIVE,
        dict(header.names),
        header.language,
        derive(header.setup.seed, f"player/{seat}"),
        prose,
        replace(skills, level=level) if level else skills,
        occupant.character,
        header.bots,
        header.like_people,
    )


def stand_in_skills(header: Header) -> Skills:
    """Those of the table's bots, with nobody's habits."""
    usual = next((skills for skills in header.skills.values() if skills.playbooks), NO_SKILLS)
    return usual.without_habits()


def model_seats(header: Header) -> list[Seat]:
    return [seat for seat, o in enumerate(header.occupants, 1) if o.spec.is_model]


def calls_models(header: Header) -> bool:
    """To play, or as voices."""
    return any(occupant.spec.model for occupant in header.occupants)


def check_models(header: Header, settings: Callable[[], Settings] = load_settings) -> None:
    """Refuse a model that has no profile, before anything is written or paid for."""
    for model in filter(None, dict.fromkeys(each.spec.model for each in header.occupants)):
        profile_for(model, settings())


def seat_players(header: Header, *, prose: bool = True) -> dict[Seat, Player]:
    """A player for every seat but those of people, agents and models."""
    return {
        seat: find_factory(occupant.player)(seating_for(header, seat, prose=prose))
        for seat, occupant in enumerate(header.occupants, 1)
        if not (occupant.spec.has_feed or occupant.spec.is_model)
    }


def turn_for(game: Game, ask: Ask) -> Turn:
    return Turn(ask, game.view(ask.seat), luck_for(game.setup.seed, ask))


def luck_for(seed: int, ask: Ask) -> int:
    return derive(seed, f"player/{ask.seat}/{ask.number}")
