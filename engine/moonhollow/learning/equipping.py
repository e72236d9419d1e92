"""Handing each kind of player what the store holds for it."""

from collections.abc import Iterable
from dataclasses import replace

from moonhollow.learning.store import Store
from moonhollow.learning.store.lessons import for_prompt
from moonhollow.players.skills import Skills
from moonhollow.players.spec import PlayerKind, parse_player
from moonhollow.records.entries import Header
from moonhollow.rules.boards import Role
from moonhollow.text.catalogue import Language

_UNTAUGHT = (PlayerKind.PERSON, PlayerKind.GUEST, PlayerKind.RECORDED, PlayerKind.RANDOM)
_NO_SKILLS = Skills()


def equip(header: Header, store: Store) -> Header:
    """The header of a new match, with the skills that it is to be played with."""
    players = dict.fromkeys(occupant.player for occupant in header.occupants)
    skills = skills_for(players, header.language, store)
    for player, given in header.skills.items():
        if given.level is not _NO_SKILLS.level:
            skills[player] = replace(skills.get(player, _NO_SKILLS), level=given.level)
    if header.user_seat:
        from moonhollow.learning.habits import HabitBook  # Matches with no person do without it.

        if habits := HabitBook(store).for_bots(header.user_seat):
            bots = (player for player in players if parse_player(player).is_bot)
            skills |= {bot: replace(skills.get(bot, _NO_SKILLS), habits=habits) for bot in bots}
    return header if skills == header.skills else replace(header, skills=skills)


def skills_for(players: Iterable[str], language: Language, store: Store) -> dict[str, Skills]:
    """Bots get tactics and tells, and other players lessons. Empty skills are left out."""
    skills = {player: _skills(player, language, store) for player in dict.fromkeys(players)}
    return {player: each for player, each in skills.items() if each != _NO_SKILLS}


def _skills(player: str, language: Language, store: Store) -> Skills:
    spec = parse_player(player)
    if spec.kind in _UNTAUGHT:
        return _NO_SKILLS
    if spec.is_bot:
        number = spec.generation
        return (store.current() if number is None else store.generation(number)).skills
    lessons = {role: for_prompt(store.lessons_for(role), language) for role in Role}
    return Skills(store.current().number, {role: texts for role, texts in lessons.items() if texts})
