"""The `play` command."""

from dataclasses import replace
from typing import Annotated

import typer

from moonhollow.cli import options
from moonhollow.cli.learning import learn_from, training_meanwhile
from moonhollow.cli.output import say, warn
from moonhollow.cli.store import store_opened
from moonhollow.cli.terminal.client import play_in_terminal
from moonhollow.cli.terminal.prompt import Left
from moonhollow.learning.equipping import equip
from moonhollow.learning.store import Store
from moonhollow.match.names import audible
from moonhollow.match.plan import with_level
from moonhollow.match.seating import (
    by_side,
    cast_table,
    check_models,
    fresh_seed,
    place_person,
    seat_players,
)
from moonhollow.players.skills import Level
from moonhollow.players.spec import BOT, PERSON
from moonhollow.records.library import Journal, Library
from moonhollow.records.settings import Settings, load_settings
from moonhollow.rules.boards import Role
from moonhollow.rules.game import Setup
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError


def play(
    board: options.BoardFlags,
    seed: options.FreshSeedOption = None,
    language: options.LanguageOption = Language.EN,
    village: options.VillageOption = BOT,
    wolves: options.WolvesOption = BOT,
    level: Annotated[
        Level | None,
        typer.Option(case_sensitive=False, help="Of the bots. Default: as last chosen, or club."),
    ] = None,
    seat: Annotated[int | None, typer.Option(metavar="N", help="Default: random.")] = None,
    role: Annotated[
        Role | None, typer.Option(case_sensitive=False, help="Default: random.")
    ] = None,
    copilot: Annotated[bool, typer.Option(help="Advice before each choice of a seat.")] = True,
    league_order: Annotated[
        bool, typer.Option("--league-order", help="Speeches in turn only, with no open floor.")
    ] = False,
    resume: Annotated[bool, typer.Option("--continue", help="Take up the latest match.")] = False,
) -> None:
    """Sit at the table in the terminal."""
    with store_opened(language) as (store, _):
        settings, library = load_settings(), Library(store.data_folder)
        if resume:
            journal = _latest(library)
        else:
            table = board.chosen(f"open_floor={not league_order}")
            setup, seat = place_person(
                Setup(table, fresh_seed() if seed is None else seed), seat, role
            )
            seated = by_side(setup, village, wolves) | {seat: PERSON}
            header = cast_table(setup, language, seated, audible(settings.name))
            header = equip(with_level(header, level or Level(settings.level)), store)
            check_models(header)
            seat_players(header)
            journal = library.start(replace(header, seed_chosen=seed is not None))
        try:
            _sit_down(journal, library, store, settings, copilot=copilot)
        finally:
            journal.close()


def _latest(library: Library) -> Journal:
    for path in library.unfinished():
        journal = Journal(path)
        outsiders = [each for each in journal.recorder.header.occupants if each.spec.has_feed]
        if [each.player for each in outsiders] == [PERSON]:
            return journal
        journal.close()
    raise InputError("terminal.nothing_to_continue")


def _sit_down(
    journal: Journal, library: Library, store: Store, settings: Settings, *, copilot: bool
) -> None:
    header = journal.recorder.header
    words = Words(header.language)
    say(words("terminal.welcome", seats=Narrator(words, header.names).seats(header.names)))
    if header.setup.board.rules.open_floor:
        say(words("terminal.floor.welcome"))
    with training_meanwhile(store, words):
        try:
            play_in_terminal(journal.recorder, header.user_seat or 0, settings, copilot=copilot)
        except Left:
            warn(words("terminal.saved"))
            return
        match = library.shelve(journal).stem
        say("\n".join(["", *learn_from(journal.recorder.record, match, store)]))
