"""From the arguments to the command that they name."""

import gc
import pkgutil
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Annotated

import typer
from threadpoolctl import threadpool_limits

from moonhollow.cli.output import say, warn


def dispatch(arguments: Sequence[str], commands: Mapping[str, str]) -> int | None:
    """The exit status. Only the named command is imported; help and typos need them all."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_moonhollow)
    gc.disable()  # Importing keeps nearly all that it makes, so collecting only costs time.
    for name in arguments[:1] if arguments[0] in commands else commands:
        command = pkgutil.resolve_name(f"moonhollow.cli.{commands[name]}")
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    gc.enable()
    try:
        with threadpool_limits(1, "blas"):  # The matrices are small: more threads only burn time.
            status: int | None = app(prog_name="moonhollow", standalone_mode=False)
    except typer.TyperException as error:
        warn(error.format_message())
        return error.exit_code
    except typer.Abort:
        raise KeyboardInterrupt from None
    return status


def _show_version(is_wanted: bool) -> None:
    if is_wanted:
        say(f"moonhollow {version('moonhollow')}")
        raise typer.Exit


def _moonhollow(
    show_version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_show_version)
    ] = False,
) -> None:
    """Werewolf at a round table. With no command, the window opens."""
