"""The `skills` commands."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from moonhollow.cli import options
from moonhollow.cli.output import progress_bar, say, say_json, warn
from moonhollow.cli.output_files import check_output, sealed_as
from moonhollow.cli.store import plays_json, store_opened, strength_json, trial_json
from moonhollow.files import with_checksum, write_atomically
from moonhollow.learning import backup
from moonhollow.learning.habits import HabitBook
from moonhollow.learning.repertoire import retired
from moonhollow.learning.reports import exports, figures, wording
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import TrialOutcome
from moonhollow.learning.store.generations import Generation
from moonhollow.learning.store.lessons import ranked
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Side
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError

LARGEST_TELLS = 5
HINTS_TOLD = 10

skills = typer.Typer(help="Look at and manage what the bots have learned.", rich_markup_mode=None)

_Generation = Annotated[int, typer.Argument(min=0)]
_Latest = Annotated[int | None, typer.Argument(min=0, help="Default: the one in force.")]


@skills.command("list")
def list_generations(
    language: options.LanguageOption = Language.EN, as_json: options.JsonOption = False
) -> None:
    """List the generations with their strength, and the trials."""
    with store_opened(language) as (store, words):
        current, history = store.current().number, store.history.read()
        generations, strengths = store.generations(), store.strengths.read()
        if as_json:
            rows = [
                {"generation": each.number, "strength": strength_json(each, strengths)}
                for each in generations
            ]
            trials = [trial_json(trial) for trial in history.trials]
            say_json({"generation": current, "generations": rows, "trials": trials})
            return
        say(words("learning.cli.legend"))
        for each in generations:
            points = {side: figures.point_of(each, side, strengths) for side in Side}
            rates = {side: wording.describe_strength(points[side], words) for side in Side}
            mark = "*" if each.number == current else " "
            say(words("learning.cli.row", mark=mark, number=each.number, **rates))
        totals = {outcome.value: history.totals.get(outcome, 0) for outcome in TrialOutcome}
        say("\n" + words("learning.cli.totals", **totals))
        for trial in history.trials:
            say(wording.describe_trial(trial, words))


@skills.command()
def show(
    generation: _Latest = None,
    language: options.LanguageOption = Language.EN,
    as_json: options.JsonOption = False,
) -> None:
    """Show what a generation has learned, and the lessons, with their evidence."""
    with store_opened(language) as (store, words):
        shown = _chosen(store, generation)
        lessons = {role: ranked(store.lessons(role)) for role in Role}
        if as_json:
            policies = {side.value: asdict(shown.policy(side)) for side in Side}
            listed = [asdict(lesson) for role in Role for lesson in lessons[role]]
            books = {side: retired(shown.policy(side).playbook) for side in Side}
            unused = {side: {"tactics": x.tactics, "tells": x.tells} for side, x in books.items()}
            plays = [each for side in Side for each in plays_json(shown.policy(side), words)]
            rest = {"plays": plays, "lessons": listed, "retired": unused}
            say_json({"generation": shown.number, **policies, **rest})
            return
        say(words("learning.cli.generation", number=shown.number))
        for side in Side:
            lines = list(wording.describe_policy(shown, side, words))
            _section(words(f"learning.side.{side}"), lines)
        if generation is None:
            _say_hints(store, words)
        for role in Role:
            title = words("learning.cli.lessons", role=words(f"roles.{role}.name"))
            _section(title, [wording.describe_lesson(lesson, words) for lesson in lessons[role]])


@skills.command()
def diff(
    before: _Generation,
    after: _Latest = None,
    language: options.LanguageOption = Language.EN,
    as_json: options.JsonOption = False,
) -> None:
    """Show how two generations differ."""
    with store_opened(language) as (store, words):
        difference = figures.diff(store.generation(before), _chosen(store, after))
        if as_json:
            say_json(asdict(difference))
            return
        if not (difference.tactics or difference.tells or difference.plays):
            say(words("learning.cli.same"))
        for side in Side:
            lines = [
                wording.describe_tactic(c, words) for c in difference.tactics if c.side is side
            ]
            lines += [
                wording.describe_play_change(c, words) for c in difference.plays if c.side is side
            ]
            if tells := [change for change in difference.tells if change.side is side]:
                lines.append(words("learning.cli.tells", count=len(tells)))
                lines += [
                    f"  {words('learning.change', **asdict(c))}" for c in tells[:LARGEST_TELLS]
                ]
            _section(words(f"learning.side.{side}"), lines)


@skills.command()
def rollback(
    generation: _Generation,
    language: options.LanguageOption = Language.EN,
    as_json: options.JsonOption = False,
) -> None:
    """Put another generation in force. The later ones are kept."""
    with store_opened(language) as (store, words):
        backup.roll_back(store, generation)
        _say_in_force(store, words, as_json)


@skills.command()
def export(
    path: Path,
    agent_skills: Annotated[
        bool, typer.Option("--agent-skills", help="Write a SKILL.md folder for each role in PATH.")
    ] = False,
    force: options.ForceOption = False,
    language: options.LanguageOption = Language.EN,
) -> None:
    """Write the store as one file. What it knows of you is left out."""
    with store_opened(language) as (store, words):
        if agent_skills:
            for file in filter(Path.exists, exports.skill_files(path).values()):
                check_output(file, sealed_as(exports.SKILL_SEAL), force=force)
            exports.export_agent_skills(store, path, words)
        else:
            check_output(path, partial(backup.is_earlier_export, store), force=force)
            backup.export_store(store, path)
        say(words("learning.cli.written", path=path))


@skills.command("import")
def import_store(
    path: Path, language: options.LanguageOption = Language.EN, as_json: options.JsonOption = False
) -> None:
    """Replace the store with an exported one. The old one is set aside."""
    with store_opened(language) as (store, words):
        _say_in_force(store, words, as_json, backup.import_store(store, path))


@skills.command()
def reset(
    language: options.LanguageOption = Language.EN, as_json: options.JsonOption = False
) -> None:
    """Start again from generation 0. The old store is set aside."""
    with store_opened(language) as (store, words):
        _say_in_force(store, words, as_json, backup.reset(store))


@skills.command()
def drift(language: options.LanguageOption = Language.EN) -> None:
    """Print each generation's strength and tactics as CSV."""
    with store_opened(language) as (store, _):
        say(exports.drift_csv(store).rstrip("\n"))


@skills.command("curve")
def draw_curve(
    path: Path, force: options.ForceOption = False, language: options.LanguageOption = Language.EN
) -> None:
    """Draw the learning curve as an SVG file."""
    with store_opened(language) as (store, words):
        if path.suffix.lower() not in (".svg", ""):
            raise InputError("cli.output.svg_only", path=path)
        check_output(path, sealed_as("curve"), force=force)
        svg = exports.curve_svg(figures.curve(store), words)
        write_atomically(path, with_checksum(svg, "curve"))
        say(words("learning.cli.written", path=path))


@skills.command("try")
def try_out(
    lesson: Annotated[str, typer.Argument(help="Its id, as `skills show` gives it.")],
    player: Annotated[str, typer.Option("--player", metavar="PLAYER", help="Who reads it.")],
    games: Annotated[int, typer.Option(min=2, max=10**5, metavar="N", help="The budget.")] = 100,
    board: options.BoardOption = None,
    seed: options.SeedOption = 0,
    language: options.LanguageOption = Language.EN,
    as_json: options.JsonOption = False,
) -> None:
    """Put one lesson through the gate, on a model."""
    from moonhollow.learning.lessons.trial import find_lesson, try_lesson  # Only this one plays.

    with store_opened(language) as (store, words):
        with progress_bar(words("learning.cli.training"), games) as advance:
            trial = try_lesson(
                store,
                find_lesson(store, lesson.strip()),
                player,
                games,
                board=options.BoardFlags(board).chosen() if board else None,
                language=language,
                seed=seed,
                on_progress=lambda score: advance(2 * score.pairs),
            )
        if as_json:
            say_json(trial_json(trial))
        else:
            say(wording.describe_trial(trial, words))


@skills.command()
def habits(
    on: Annotated[bool | None, typer.Option("--on/--off", help="Note and use them.")] = None,
    wipe: Annotated[bool, typer.Option("--wipe", help="Make the table forget you.")] = False,
    language: options.LanguageOption = Language.EN,
) -> None:
    """Show what the table has on you."""
    from moonhollow.learning.privacy import forget_person, watch_person  # Slow to import.

    with store_opened(language) as (store, words):
        if wipe:
            forget_person(store)
        if on is not None:
            watch_person(store, on=on)
        say("\n".join(HabitBook(store).describe(words)))


def _chosen(store: Store, number: int | None) -> Generation:
    return store.current() if number is None else store.generation(number)


def _say_hints(store: Store, words: Words) -> None:
    # These are slow to import.
    from moonhollow.learning.reports.story import Fate, story_of
    from moonhollow.learning.training.stages import training_in

    chapters = story_of(store, training_in(store).read().stage)
    for fate in (Fate.ON_TRIAL, Fate.WAITING):
        ideas = [chapter.idea for chapter in chapters if chapter.fate is fate]
        _section(words(f"learning.cli.{fate}"), wording.describe_ideas(ideas, words, HINTS_TOLD))


def _section(title: str, lines: list[str]) -> None:
    if lines:
        say("\n  ".join([f"\n{title}", *lines]))


def _say_in_force(store: Store, words: Words, as_json: bool, kept: Path | None = None) -> None:
    number = store.current().number
    if as_json:
        say_json({"generation": number})
    else:
        say(words("learning.cli.in_force", number=number))
    if kept:
        warn(words("learning.cli.set_aside", path=kept))
