"""Printing to the terminal, and leaving it with the right status."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import typer

from moonhollow.match.pauses import CapReached
from moonhollow.providers.chat import ServiceError
from moonhollow.rules.refusals import RuleError
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError, explain
from moonhollow.text.typed import one_line, printable

CHECK_FAILED = 1
USER_MISTAKE = 2


def say(text: str) -> None:
    """Print text. Control characters are dropped, so a speech cannot drive the terminal."""
    typer.echo(printable(text))


def say_json(value: object) -> None:
    typer.echo(json.dumps(value))


def warn(text: str) -> None:
    typer.echo(one_line(text), err=True)


def fail(text: str, status: int) -> NoReturn:
    warn(text)
    raise typer.Exit(status)


@contextmanager
def mistakes_reported(language: Language = Language.EN) -> Iterator[Words]:
    """Within this, a user's mistake or a service's failure ends the command with one clear line."""
    words = Words(language)
    try:
        _check_current_folder()
        yield words
    except BrokenPipeError:
        raise
    except (ServiceError, CapReached) as error:
        fail(error.message(words), CHECK_FAILED)
    except (InputError, RuleError, OSError) as error:
        fail(explain(error, words), USER_MISTAKE)


def _check_current_folder() -> None:
    try:
        Path.cwd()
    except FileNotFoundError:
        raise InputError("cli.no_folder") from None


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the count done so far."""
    from rich.console import Console  # Slow to import, and most commands show no bar.
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task(label, total=total)
        yield lambda done: progress.update(bar, completed=done)
