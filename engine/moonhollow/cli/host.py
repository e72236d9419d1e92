"""The `host` command."""

import asyncio
import signal
import sys
from contextlib import closing, suppress
from functools import partial
from ipaddress import ip_address
from typing import Annotated

import segno
import typer

from moonhollow import background
from moonhollow.analysis.jobs import JobRunner
from moonhollow.cli import options
from moonhollow.cli.output import mistakes_reported, say, say_json, warn
from moonhollow.learning.after_match import after_match
from moonhollow.learning.store import Store
from moonhollow.mcp.relay import new_token
from moonhollow.party.addresses import LOOPBACK, public_link
from moonhollow.party.party import Party
from moonhollow.party.saved import Options, Way
from moonhollow.party.server import Server
from moonhollow.players.skills import Level
from moonhollow.records.entries import MatchRecord
from moonhollow.records.settings import load_settings
from moonhollow.rules.seats import MAX_SEATS
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError
from moonhollow.text.typed import folded
from moonhollow.workers import open_pool

_USUAL = Options()


def host(
    board: options.BoardFlags,
    bind: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets the local network in.")
    ] = LOOPBACK,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Default: the last one, or 7319.")
    ] = None,
    people: Annotated[
        int, typer.Option(min=0, max=MAX_SEATS, help="The most who may sit. Others watch.")
    ] = MAX_SEATS,
    agents: Annotated[int, typer.Option(min=0, max=MAX_SEATS, help="Seats for MCP agents.")] = 0,
    public_url: Annotated[
        str, typer.Option(metavar="URL", help="The address that a tunnel or a proxy gives.")
    ] = "",
    way: Annotated[Way, typer.Option(case_sensitive=False, help="How people sit.")] = _USUAL.way,
    level: Annotated[Level, typer.Option(case_sensitive=False, help="Of the bots.")] = Level.CLUB,
    turn_seconds: Annotated[
        float, typer.Option(min=1, max=3600, help="For a speech or a ballot.")
    ] = _USUAL.turn_seconds,
    call_seconds: Annotated[
        float, typer.Option(min=0.1, max=600, help="For each secret decision.")
    ] = _USUAL.call_seconds,
    speed: Annotated[float, typer.Option(min=0.5, max=100, help="Of what is shown.")] = 1,
    new: Annotated[bool, typer.Option("--new", help="Give up a match that was left.")] = False,
    language: options.LanguageOption = Language.EN,
    as_json: options.JsonOption = False,
) -> None:
    """Serve a table to browsers, with no window, until stopped."""
    with mistakes_reported(language) as words:
        address, public = _address(bind), public_url and public_link(public_url)
        table = board.chosen("open_floor=true")
        wanted = Options(
            way=way,
            board=table,
            level=level,
            language=language,
            open_floor=table.rules.open_floor,
            turn_seconds=turn_seconds,
            call_seconds=call_seconds,
            speed=speed,
        )
        with closing(Party(load_settings().data_path, wanted, people)) as party:
            if new:
                party.to_lobby()
                party.save(members=[], agent_tokens=[])
                party.renew_invitation()
            if party.is_in_play:
                warn(words("party.host.carries_on"))
            else:
                _prepare(party, wanted, agents)
            party.on_finished = partial(_learn, Store(party.data_folder))
            server = Server(party)
            if public or not party.is_in_play:
                server.use_public_link(public)
            asyncio.run(_serve(server, address, port, words, as_json))


def _address(typed: str) -> str:
    plain = folded(typed).strip().strip("[]")
    try:
        return str(ip_address(LOOPBACK if plain == "localhost" else plain))
    except ValueError:
        raise InputError("party.error.not_an_address", address=typed) from None


def _prepare(party: Party, wanted: Options, agents: int) -> None:
    """A lobby that was killed keeps its people and its tokens."""
    party.choose(**dict(wanted))
    tokens = [*party.saved.agent_tokens, *(new_token() for _ in range(agents))]
    party.save(agent_tokens=tokens[:agents])
    is_hopeless = not party.most_people or agents > len(wanted.board.roles)
    if is_hopeless and party.obstacle:
        raise party.obstacle


def _learn(store: Store, record: MatchRecord, name: str) -> None:
    """On a process of its own, or the review would slow the next match."""

    def learn() -> None:
        with open_pool(1, polite=True) as pool:
            after_match(record, name, store, runner=JobRunner(pool.executor))

    background.start(learn)


async def _serve(
    server: Server, address: str, port: int | None, words: Words, as_json: bool
) -> None:
    party = server.party
    async with server.listening([address], port):
        running = asyncio.create_task(party.run())
        with suppress(NotImplementedError):  # Windows has no such signal.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, running.cancel)
        if server.has_moved:
            warn(words("party.host.moved"))
        if as_json:
            say_json({"url": party.invitation, "agents": party.saved.agent_tokens})
        else:
            _tell(party, words, is_private=ip_address(address).is_loopback)
        try:
            await asyncio.wait([running])
        finally:
            running.cancel()
            await asyncio.wait([running])


def _tell(party: Party, words: Words, *, is_private: bool) -> None:
    say(party.invitation)
    for token in party.saved.agent_tokens:
        say(words("table.agents.invitation", token=token))
    if is_private and LOOPBACK in party.link:
        warn(words("party.host.this_computer"))
    elif sys.stderr.isatty():
        segno.make(party.invitation, micro=False).terminal(sys.stderr, compact=True)
    warn(words("party.host.until_stopped"))
