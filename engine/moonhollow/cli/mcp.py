"""The `mcp` command."""

import asyncio
import signal
import sys
from typing import Annotated

import typer

from moonhollow.cli import options
from moonhollow.cli.output import mistakes_reported
from moonhollow.learning.equipping import skills_for
from moonhollow.learning.store import Store
from moonhollow.mcp.hosted_match import ServerOptions
from moonhollow.players.spec import BOT, parse_player
from moonhollow.records.settings import load_settings
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError


def mcp(
    language: options.LanguageOption = Language.EN,
    opponents: Annotated[str, typer.Option(metavar="PLAYER", help="bot, bot@N or random.")] = BOT,
    seed: Annotated[
        int | None,
        typer.Option(help="The same seed gives the same series of matches. Default: random."),
    ] = None,
    rules: options.RulesOption = None,
) -> None:
    """Serve seats to an agent host, over standard input and output."""
    with mistakes_reported(language):
        try:
            from moonhollow.mcp.server import serve  # It needs an optional extra.
        except ImportError as error:
            raise InputError("mcp.error.no_sdk", reason=error) from None
        data_folder = load_settings().data_path
        _check_opponents(opponents := parse_player(opponents).name)
        skills_for([opponents], language, Store(data_folder))  # Refuses an unknown generation.
        wanted = ServerOptions(
            data_folder=data_folder,
            language=language,
            opponents=opponents,
            seed=seed,
            switches=options.read_switches(rules or ()),
        )
        # Every move is already on disk, so Ctrl+C may end the server as abruptly as SIGTERM does.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        asyncio.run(serve(wanted, sys.stdin.buffer, sys.stdout.buffer))


def _check_opponents(name: str) -> None:
    """Models and the user's own players could outlast a call, or print into the protocol."""
    if not parse_player(name).is_built_in:
        raise InputError("mcp.error.opponents", name=name)
