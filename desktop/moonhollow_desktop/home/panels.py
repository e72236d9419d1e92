"""The parts of Home that come from the user's files: matches to continue, progress, the cast."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QBoxLayout

from moonhollow.background import THINKING, in_background
from moonhollow.characters.roster import Roster
from moonhollow.journey.evenings import Journey, evening_of
from moonhollow.players.cast import Personality, deal_characters
from moonhollow.progress.file import QUEUE, Progress
from moonhollow.records.entries import MatchRecord
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.records.stored_events import as_far_as_shown
from moonhollow.rules.events import NightFell, RoleDealt
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError
from moonhollow_desktop import theme
from moonhollow_desktop.art.portraits import framed_face
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import Button, Label, column, picture, set_tip

MOST_TO_CONTINUE = 3


async def continue_buttons(context: Context, resume: Callable[[Path], None]) -> list[Button]:
    buttons = []
    for path, record in await in_background(partial(_latest, context.library), THINKING):
        button = Button(_describe(record, context.words), partial(resume, path))
        button.setObjectName("continue")
        buttons.append(button)
    return buttons


async def read_progress(context: Context) -> Progress:
    """Home does without one that cannot be read. The screens that need it say why."""
    with suppress(InputError, OSError):
        return await in_background(context.progress.read, QUEUE)
    return Progress()


def journey_status(progress: Progress, context: Context) -> str:
    journey, words = Journey(progress.stars, context.settings.is_veteran), context.words
    stars = journey.all_stars
    if evening := journey.next:
        return words("home.next_evening", number=evening.number, stars=sum(stars))
    return words("home.journey_done", stars=sum(stars), most=len(stars))


def puzzle_status(progress: Progress, words: Words) -> str:
    is_solved, streak = progress.puzzles.today(datetime.now())
    if not streak:
        return words("home.unsolved")
    return words("home.solved" if is_solved else "home.waiting", days=streak)


async def todays_cast(context: Context, ratio: float) -> list[QBoxLayout]:
    roster, words = Roster(context.settings.data_path), context.words
    keys = deal_characters(date.today().toordinal())[: len(Personality)]
    members = []
    for character in await in_background(lambda: [*filter(None, map(roster.find, keys))], THINKING):
        name = character.name(words.language)
        face = picture(framed_face(character.look, character.avatar, 66, ratio), name)
        set_tip(face, words(f"cast.personality.{character.personality}"))
        caption = Label(name, theme.MUTED, 12, centred=True)
        caption.setFixedWidth(70)
        members.append(column(face, caption, spacing=3))
    return members


def _latest(library: Library) -> list[tuple[Path, MatchRecord | None]]:
    """The latest few. One that cannot be read is still offered, so that opening it says why."""
    found: list[tuple[Path, MatchRecord | None]] = []
    for path in library.unfinished()[:MOST_TO_CONTINUE]:
        try:
            found.append((path, read_match(path)))
        except (InputError, OSError):
            found.append((path, None))
    return found


def _describe(record: MatchRecord | None, words: Words) -> str:
    if record is None:
        return words("home.continue_unreadable")
    header, events = record.header, as_far_as_shown(record).events
    day = max(1, sum(isinstance(event, NightFell) for event in events))
    facts = {"day": day, "players": len(header.occupants)}
    if evening := evening_of(header):
        return words("home.continue_evening", title=evening.told("title", words), **facts)
    if header.evening or header.parent:
        return words("home.continue_practice" if header.evening else "home.continue_fork", **facts)
    for event in events:
        if isinstance(event, RoleDealt) and event.seat == header.user_seat:
            return words("home.continue_as", a_role=words(f"roles.{event.role}.a_name"), **facts)
    return words("home.continue" if header.user_seat else "home.continue_watching", **facts)
