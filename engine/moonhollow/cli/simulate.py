"""The `simulate` command."""

import sys
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from moonhollow.cli import options
from moonhollow.cli.output import say, say_json, warn
from moonhollow.cli.output_files import check_transcript
from moonhollow.cli.store import store_opened
from moonhollow.learning.equipping import equip
from moonhollow.match.model_matches import kept, unfinished_of_models
from moonhollow.match.runner import play_on
from moonhollow.match.seating import by_side, cast_table, check_models, fresh_seed, seat_players
from moonhollow.match.spending import total_spent
from moonhollow.match.voices import speeches_worded
from moonhollow.players.spec import BOT
from moonhollow.records.entries import MatchRecord
from moonhollow.records.library import Journal, Library
from moonhollow.records.match_file import read_match
from moonhollow.records.recorder import Recorder
from moonhollow.records.transcript import as_text, summary, transcribing
from moonhollow.rules.game import Setup
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError


def simulate(
    board: options.BoardFlags,
    seed: options.FreshSeedOption = None,
    language: options.LanguageOption = Language.EN,
    village: options.VillageOption = BOT,
    wolves: options.WolvesOption = BOT,
    view: options.ViewOption = "god",
    transcript: options.TranscriptOption = None,
    learn: Annotated[
        bool, typer.Option("--learn", help="Keep the match, review it and train for 30 s.")
    ] = False,
    resume: Annotated[
        bool, typer.Option("--continue", help="Take up the latest unfinished match of models.")
    ] = False,
    force: options.ForceOption = False,
    as_json: options.JsonOption = False,
) -> None:
    """Play one match with no person."""
    with store_opened(language) as (store, words):
        library = Library(store.data_folder)
        if resume:
            if not (begun := unfinished_of_models(library)):
                raise InputError("cli.nothing_to_continue")
            header = read_match(begun).header
        else:
            setup = Setup(board.chosen(), fresh_seed() if seed is None else seed)
            header = equip(cast_table(setup, language, by_side(setup, village, wolves)), store)
            begun = unfinished_of_models(library, header) if header.calls_a_service else None
        viewpoint = options.choose_view(view, header.setup.board)
        if transcript:
            check_transcript(transcript, force=force, source=read_match(begun) if begun else None)
        check_models(header)
        # What a plugin prints must not mix with the match or its JSON.
        with redirect_stdout(sys.stderr), ExitStack() as ending:
            seated, recorder, name = seat_players(header), Recorder(header), None
            if begun or header.calls_a_service:
                journal = Journal(begun) if begun else library.start(header)
                ending.callback(_tell_if_kept, journal.path, words)
                recorder, name = ending.enter_context(kept(library, journal)), journal.path.stem
            if begun:
                warn(words("cli.taken_up", path=begun))
            if transcript:
                ending.enter_context(transcribing(transcript, recorder, viewpoint, words))
            play_on(recorder, seated)
        record, spent = recorder.record, total_spent(recorder.entries)
        if as_json:
            say_json({**summary(record), "seed": header.setup.seed, **spent.as_json()})
        else:
            say(as_text(record, viewpoint, words))
            if seed is None:
                warn(words("cli.seed", seed=header.setup.seed))
        if spent.calls:
            warn(spent.told(words))
            _tell_of_unused_replies(record, words)
        if learn:
            from moonhollow.cli.learning import learn_from, train_after_match  # Slow to import.

            tell = warn if as_json else say
            for line in learn_from(record, name or library.add(record, "simulated").stem, store):
                tell(line)
            for line in train_after_match(store, words):
                tell(line)


def _tell_of_unused_replies(record: MatchRecord, words: Words) -> None:
    if record.header.voice_model:
        warn(words("llm.worded", **speeches_worded(record)._asdict()))
    if record.fallbacks:
        warn(words("llm.fallbacks", count=record.fallbacks))


def _tell_if_kept(unfinished: Path, words: Words) -> None:
    if unfinished.exists():
        warn(words("cli.kept", path=unfinished))
