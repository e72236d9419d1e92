"""What the user has chosen in the Gallery."""

from typing import Literal, Self

from pydantic import ConfigDict, ValidationError

from moonhollow.characters.roster import Roster
from moonhollow.files import read_text, write_atomically
from moonhollow.players.cast import TRAVELLER
from moonhollow.rules.seats import MAX_SEATS
from moonhollow.text.errors import InputError
from moonhollow.text.user_files import UserModel, first_problem

MAX_GUESTS = MAX_SEATS


class GalleryChoices(UserModel):
    model_config = ConfigDict(frozen=True, extra="allow")

    version: Literal[1] = 1
    me: str = TRAVELLER
    guests: tuple[str, ...] = ()
    """Those who get a seat before the rest are drawn by lot."""
    painter: str = "cogview-3-flash"
    viewer: str = "glm-4.6v-flash"
    """The vision model that checks and describes pictures."""

    def changed(self, **changes: object) -> Self:
        return self.model_validate(dict(self) | changes)

    def playing_as(self, key: str) -> Self:
        return self.without(key).changed(me=key)

    def inviting(self, key: str) -> Self:
        rest = self.without(key)
        if len(rest.guests) >= MAX_GUESTS:
            raise InputError("characters.table_full", most=MAX_GUESTS)
        return rest.changed(guests=(*rest.guests, key))

    def without(self, key: str) -> Self:
        guests = tuple(guest for guest in self.guests if guest != key)
        return self.changed(me=TRAVELLER if self.me == key else self.me, guests=guests)


def load_choices(roster: Roster) -> GalleryChoices:
    path = roster.folder / "choices.json"
    try:
        return GalleryChoices.model_validate_json(read_text(path, megabytes=1))
    except FileNotFoundError:
        return GalleryChoices()
    except ValidationError as error:
        raise InputError("characters.choices", path=path, reason=first_problem(error)) from None


def save_choices(roster: Roster, choices: GalleryChoices) -> None:
    write_atomically(roster.folder / "choices.json", choices.model_dump_json(indent=2).encode())
