"""Play with friends: the lobby, and the window as the screen that a room shares."""

import asyncio

import aiohttp
import psutil
import pytest

from moonhollow.party import server
from moonhollow.party.saved import Way
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.rules.boards import BOARDS
from moonhollow.rules.events import Private
from moonhollow_desktop.friends.screen import FriendsScreen
from moonhollow_desktop.widgets.fields import DropDown
from tests.party.guests import QUICK, Guest, until
from tests.window.fit import clipped
from tests.window.hands import button, click, visible_text


@pytest.fixture(autouse=True)
def any_port(monkeypatch):
    monkeypatch.setattr(server, "USUAL_PORT", 0)


def is_listening():
    return any(each.status == psutil.CONN_LISTEN for each in psutil.Process().net_connections())


async def open_lobby(window):
    click(button(window, window.context.words("home.friends")))
    screen = window.page
    assert isinstance(screen, FriendsScreen)
    await until(lambda: screen.table or (hasattr(screen, "lobby") and screen.lobby.isVisible()))
    return screen


async def guests_at(screen, http, *names):
    url = screen.lobby.invitation.link.text()
    guests = [await (await Guest(http, url).connect()).join(name) for name in names]
    await until(lambda: names[-1] in visible_text(screen))
    return guests


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_lobby_listens_only_while_it_is_up(run, open_window, language):
    async def check():
        window = open_window((1024, 560), language=language)
        words, was_listening = window.context.words, is_listening()
        screen = await open_lobby(window)
        assert (screen.party.invitation.startswith("http://127.0.0.1:"), is_listening()) == (
            True,
            True,
        )
        assert not screen.lobby.start.isEnabled()
        async with aiohttp.ClientSession() as http:
            ada, rogue = await guests_at(screen, http, "Ada", "<b>Bo&Co</b>")
            assert not ada["me"]["is_leader"]
            assert clipped(window) == []
            click(button(window, words("page.lobby.remove", name="<b>Bo&Co</b>")))
            assert await rogue.closed_with() == 4002
            screen.findChild(DropDown, "board").choose("guard9")
            await until(lambda: ada["lobby"]["settings"][1]["value"] == "guard9")
            screen.lobby.public.setText("wolves.example.org")
            screen.lobby.public.editingFinished.emit()
            await until(
                lambda: "https://wolves.example.org/#" in screen.lobby.invitation.link.text()
            )
            click(button(window, words("app.back")))
            click(button(window, words("friends.closing.yes")))
            await ada.closed_with()
        await until(lambda: is_listening() == was_listening)

    run(check())


def test_a_room_shares_what_is_public_and_the_match_outlasts_leaving(run, open_window, home):
    async def check():
        window, spoken = open_window(name="Ada"), []
        audio, words = window.context.audio, window.context.words
        audio.speak = lambda text, character, _: spoken.append((character, text))
        audio.apply_settings = lambda _: asyncio.sleep(0)
        screen = await open_lobby(window)
        async with aiohttp.ClientSession() as http:
            guests = await guests_at(screen, http, "Bo", "ada")
            screen.party.choose(**QUICK, board=BOARDS["classic6"], way=Way.ROOM)
            await until(screen.lobby.start.isEnabled)
            click(screen.lobby.start)
            await until(
                lambda: any(each["ask"] and each["match"]["night"] is None for each in guests)
            )
            asks = [each["ask"] for each in guests]
            click(screen.table.leave)
            click(button(window, words("friends.leaving.yes")))
            screen = await open_lobby(window)
            for guest in guests:
                await guest.connect()
            await until(lambda: [each["ask"] for each in guests] == asks)
            await asyncio.gather(*(each.play() for each in guests))
            await until(screen.table.again.isVisible)
            assert not any(isinstance(event, Private) for event in screen.table.shown.events)
            assert clipped(window) == []
            click(screen.table.lobby)
            await until(screen.lobby.isVisible)
        (path,) = Library(home).folder.glob("*.jsonl")
        header = read_match(path).header
        assert header.names[header.user_seat] == "ada"
        voices = {character for character, _ in spoken}
        assert ("referee", words("roles.seer.called")) in spoken
        assert ("referee", "Close your eyes.") in spoken
        assert (len(voices) > 2, "friend-1" in voices) == (True, False)
        window.routes.open_studio(path, back=window.show_home)
        await until(lambda: type(window.page).__name__ == "StudioScreen")

    run(check())
