import json
import os
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from moonhollow.records.entries import Answered, Shown
from moonhollow.records.library import Library
from moonhollow.records.match_file import write_match
from moonhollow.records.transcript import escape_markdown
from moonhollow.rules.boards import Role
from moonhollow.rules.events import Spoke
from moonhollow.rules.speech import Speech
from moonhollow_desktop.replays.share_sheet import ShareSheet, share
from moonhollow_desktop.studio.screen import StudioScreen
from tests.window.hands import button, click, played_offline, random_table, until

NASTY = "<script>alert(1)</script> {{7*7}} **bold** \x1b[31m"


@pytest.fixture
def library(home):
    library = Library(home)
    for seed, role in enumerate([Role.SEER, Role.WEREWOLF, Role.WITCH]):
        path = library.add(played_offline(random_table(seed=seed, role=role)))
        os.utime(path, (86_400 * (seed + 2),) * 2)
    (library.folder / "broken.jsonl").write_text("{")
    return library


async def listed(window):
    click(button(window.page, window.context.words("home.replays")))
    return await settled(window.page)


async def settled(screen):
    await until(lambda: screen.busy.isHidden() and screen.library_page.count.text())
    return screen


def roles(screen):
    return [match.summary and match.summary.role for match in screen.library_page.list.rows]


def drop(screen, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    screen.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *keys))


def test_matches_are_listed_searched_filtered_and_starred(run, open_window, library):
    async def scenario():
        screen = await listed(open_window())
        library_page = screen.library_page
        assert roles(screen) == [None, Role.WITCH, Role.WEREWOLF, Role.SEER]
        library_page.search.setText(" ＳＥＥＲ classic")
        assert roles(screen) == [Role.SEER]
        click(library_page.star)
        library_page.search.clear()
        library_page.role.choose(Role.WITCH)
        assert roles(screen) == [Role.WITCH]

        again = await listed(open_window())
        again.library_page.kind.choose("starred")
        assert roles(again) == [Role.SEER]

    run(scenario())


def test_a_deleted_match_comes_back_whole(run, open_window, library):
    def files():
        return {path: path.read_bytes() for path in library.folder.glob("*.jsonl")}

    async def scenario():
        before = files()
        screen = await listed(open_window())
        screen.library_page.table.selectRow(1)
        click(screen.library_page.delete)
        assert Role.WITCH not in roles(screen)
        assert len(files()) == 3
        click(screen.library_page.undo)
        await until(lambda: Role.WITCH in roles(screen))
        assert files() == before

    run(scenario())


def test_dropped_files_are_brought_in_or_refused_each_with_its_cause(run, open_window, tmp_path):
    async def scenario():
        good, foreign, empty = (tmp_path / f"{name}.jsonl" for name in ("对局", "foreign", "empty"))
        write_match(good, played_offline(random_table(seed=9, role=Role.HUNTER)))
        good.write_bytes(b"\xef\xbb\xbf" + good.read_bytes().replace(b"\n", b"\r\n\r\n"))
        foreign.write_text('{"id": "a line of a log"}\n' * 50_000)
        empty.touch()
        window = open_window()
        screen = await listed(window)
        drop(screen, foreign, good, empty)
        await until(lambda: roles(screen) == [Role.HUNTER])
        assert "not a Moonhollow match" in window.notices[0]
        assert "empty" in window.notices[1]

    run(scenario())


def test_table_records_are_imported_past_a_broken_one(run, open_window, human_games, tmp_path):
    async def scenario():
        lines = (human_games / "makto-classic9.jsonl").read_bytes().splitlines()
        (tmp_path / "two.jsonl").write_bytes(b"\n".join([lines[2][:99], *lines[:2]]))
        window = open_window()
        screen = await listed(window)
        drop(screen, tmp_path / "two.jsonl")
        await until(lambda: len(screen.library_page.list.rows) == 2)
        assert all(match.summary.source for match in screen.library_page.list.rows)
        assert "2 of 3 records" in window.notices[0]

    run(scenario())


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags |= {tag, *(name for name, _ in attributes)}

    def handle_data(self, data):
        self.text += data


def nasty_match():
    record = played_offline(random_table(seed=1, seat=1, role=Role.SEER))
    loud = (replace(e, speech=Speech(NASTY)) if isinstance(e, Spoke) else e for e in record.entries)
    return replace(record, entries=tuple(loud))


def test_the_web_page_stands_alone_and_keeps_words_as_text(run, open_window, tmp_path):
    async def scenario():
        share(open_window().context, nasty_match(), "god", tmp_path / "match.html")

    run(scenario())
    page = Page(tmp_path / "match.html")
    assert NASTY.replace("\x1b", "") in page.text
    assert page.text.count("data:image/png;base64,iVBOR") == 9
    assert not page.tags & {"script", "src", "href"}


def test_markdown_keeps_words_and_addresses_as_text():
    said = "[a](b) <i>c</i> https://example.org www.example.org"
    assert escape_markdown(said) == (r"\[a\](b) \<i\>c\</i\> https\://example.org www\.example.org")


@pytest.mark.parametrize("suffix", ["html", "md", "json"])
def test_without_spoilers_neither_roles_nor_the_winner_are_told(run, open_window, tmp_path, suffix):
    async def scenario():
        for view in ("god", "public"):
            share(open_window().context, nasty_match(), view, tmp_path / f"{view}.{suffix}")

    run(scenario())
    for spoiler in ["pack_met", "match_ended"] if suffix == "json" else ["The pack", " win"]:
        assert spoiler in (tmp_path / f"god.{suffix}").read_text("utf-8")
        assert spoiler not in (tmp_path / f"public.{suffix}").read_text("utf-8")


def test_an_unfinished_match_is_shared_only_as_far_as_it_was_shown(run, open_window, tmp_path):
    async def scenario():
        window, whole = open_window(), nasty_match()
        ahead = (e for e in whole.entries[:-9] if not isinstance(e, Answered))
        record = replace(whole, entries=(*ahead, Shown(12, 1)))
        assert ShareSheet(window.page, window.context, record, "god").view.count() == 2
        share(window.context, record, 1, tmp_path / "mine.json")

    run(scenario())
    events = json.loads((tmp_path / "mine.json").read_bytes())["events"]
    assert [event["type"] for event in events] == ["match_began", "role_dealt", "night_fell"]


def test_a_search_outlasts_studying_one_of_its_matches_and_no_more(run, open_window, library):
    async def scenario():
        window = open_window()
        library_page = (await listed(window)).library_page
        library_page.search.setText("classic")
        library_page.role.choose(Role.WITCH)
        click(library_page.open)
        await until(lambda: isinstance(window.page, StudioScreen))
        click(window.page.top.leave)
        screen = await settled(window.page)
        assert (screen.library_page.search.text(), roles(screen)) == ("classic", [Role.WITCH])
        click(button(window, "Back"))
        assert len(roles(await listed(window))) == 4

    run(scenario())
