"""Seating the characters that the user chose. Nothing here looks at a role."""

from contextlib import suppress
from dataclasses import replace

from moonhollow.characters.character import Character, shipped
from moonhollow.characters.roster import GalleryChoices, Roster, load_choices
from moonhollow.match.names import audible, same_to_the_ear
from moonhollow.players.cast import CAST, TRAVELLER
from moonhollow.records.entries import Header
from moonhollow.rules.lots import shuffled
from moonhollow.rules.seats import Seat
from moonhollow.text.errors import InputError


def seat_chosen_characters(header: Header, roster: Roster) -> Header:
    """A fresh header with the user's own character, their guests and their edits to the cast."""
    choices = GalleryChoices()
    with suppress(InputError, OSError):  # The Gallery tells of it; it must not stop a match.
        choices = load_choices(roster)
    language, occupants = header.language, list(header.occupants)
    keys = dict.fromkeys([choices.me, *choices.guests, TRAVELLER, *CAST])
    known = {key: character for key in keys if (character := roster.find(key))}
    me = choices.me if choices.me in known else TRAVELLER
    mine = known[me]
    del known[TRAVELLER]
    if header.user_seat:
        person = occupants[header.user_seat - 1]
        is_unnamed = person.name == shipped(TRAVELLER).name(language)
        name = audible(mine.name(language)) if is_unnamed else person.name
        occupants[header.user_seat - 1] = replace(person, name=name, character=me)
        known = {
            key: character
            for key, character in known.items()
            if key != me and not same_to_the_ear(character.name(language), name)
        }
    for seat, key in _seated(header, choices, known).items():
        occupants[seat - 1] = replace(
            occupants[seat - 1],
            name=audible(known[key].name(language)),
            character=key,
            personality=known[key].personality,
        )
    return replace(header, occupants=tuple(occupants))


def _seated(
    header: Header, choices: GalleryChoices, known: dict[str, Character]
) -> dict[Seat, str]:
    """Guests take seats by lot, beginning with those of characters who cannot come."""
    seed = header.setup.seed
    dealt = {
        seat: occupant.character or ""
        for seat, occupant in enumerate(header.occupants, 1)
        if seat not in header.people
    }
    invited = [key for key in dict.fromkeys(choices.guests) if key in known]
    guests = shuffled(seed, "guests", invited)[: len(dealt)]
    free = [
        seat for seat in shuffled(seed, "guest seats", list(dealt)) if dealt[seat] not in guests
    ]
    free.sort(key=lambda seat: dealt[seat] in known)
    newcomers = [guest for guest in guests if guest not in dealt.values()]
    dealt.update(zip(free, newcomers, strict=False))
    for seat, key in dealt.items():
        if key not in known:
            spare = [other for other in CAST if other in known and other not in dealt.values()]
            dealt[seat] = min(spare, key=lambda other: CAST[other] is not CAST.get(key))
    return dealt
