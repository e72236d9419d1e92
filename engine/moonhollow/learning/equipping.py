"""Handing each kind of player what the store holds for it."""

import re
from collections.abc import Iterable
from dataclasses import replace

from moonhollow.learning.habits import HabitBook
from moonhollow.learning.store import Store
from moonhollow.learning.store.lessons import for_prompt
from moonhollow.players.skills import Skills
from moonhollow.players.spec import PERSON, RANDOM, RECORDED
from moonhollow.records.entries import Header
from moonhollow.rules.boards import Role
from moonhollow.text.catalogue import Language

_BOT = re.compile(r"bot(?:@(\d{1,100}))?")
_UNTAUGHT = (PERSON, RECORDED, RANDOM)


def equip(header: Header, store: Store) -> Header:
    """The header of a new match, with the skills that it is to be played with."""
    players = dict.fromkeys(occupant.player for occupant in header.occupants)
    skills = skills_for(players, header.language, store)
    if header.user_seat and (habits := HabitBook(store).for_bots(header.user_seat)):
        bots = (player for player in players if _BOT.fullmatch(player.strip().lower()))
        skills |= {bot: replace(skills.get(bot, Skills()), habits=habits) for bot in bots}
    return replace(header, skills=skills)


def skills_for(players: Iterable[str], language: Language, store: Store) -> dict[str, Skills]:
    """Bots get tactics and tells, and other players lessons. Empty skills are left out."""
    skills = {player: _skills(player, language, store) for player in dict.fromkeys(players)}
    return {player: each for player, each in skills.items() if each != Skills()}


def _skills(player: str, language: Language, store: Store) -> Skills:
    name = player.strip().lower()
    if name in _UNTAUGHT:
        return Skills()
    if bot := _BOT.fullmatch(name):
        return (store.generation(int(bot[1])) if bot[1] else store.current()).skills
    lessons = {role: for_prompt(store.lessons(role), language) for role in Role}
    return Skills(store.current().number, {role: texts for role, texts in lessons.items() if texts})
