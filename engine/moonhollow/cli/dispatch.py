"""From the arguments to the command that they name."""

import gc
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import wraps
from importlib.metadata import version
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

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
            app.command(name)(_with_groups_spread(command))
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


def _with_groups_spread(command: Callable[..., None]) -> Callable[..., None]:
    """A parameter whose type is a dataclass is a group of flags, one for each of its fields."""
    own = signature(command).parameters
    groups: dict[str, Any] = {n: p.annotation for n, p in own.items() if is_dataclass(p.annotation)}

    @wraps(command)
    def gather(**flags: Any) -> None:
        made = {n: g(*(flags.pop(field.name) for field in fields(g))) for n, g in groups.items()}
        command(**flags, **made)

    parts = (signature(groups[n]).parameters.values() if n in groups else [own[n]] for n in own)
    spread = [flag.replace(kind=Parameter.KEYWORD_ONLY) for part in parts for flag in part]
    vars(gather)["__signature__"] = Signature(spread)  # Typer reads both this and the annotations.
    gather.__annotations__ = {flag.name: flag.annotation for flag in spread}
    return gather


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
