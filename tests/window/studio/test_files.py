import json
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from moonhollow.records.entries import Shown
from moonhollow.records.library import Library
from moonhollow.records.match_file import as_lines, read_match
from moonhollow.rules import events as ev
from moonhollow.rules.boards import DEFAULT_BOARD, Role
from moonhollow_desktop.replays.share_sheet import ShareSheet
from moonhollow_desktop.studio.screen import StudioScreen
from moonhollow_desktop.table.screen import TableScreen
from tests.analysis.matches import HUNTER, SEER, WOLF, Story, left_at, with_person
from tests.rules.twins import Change, twins
from tests.window.hands import button, click, play_until, press, until, visible_text
from tests.window.studio.helpers import NIGHT_TALK, go_to_the_lie, next_page, turn_to

Key = Qt.Key


def open_share_sheet(studio):
    click(studio.top.share)
    return next(sheet for sheet in studio.findChildren(ShareSheet) if sheet.isVisible())


def export(studio, path):
    """Every view that the sheet offers."""
    texts = []
    while len(texts) < (sheet := open_share_sheet(studio)).view.count():
        sheet.view.setCurrentIndex(len(texts))
        click(button(sheet, "Save…"))
        dialog = next(each for each in studio.findChildren(QFileDialog) if each.isVisible())
        dialog.fileSelected.emit(str(path))
        dialog.reject()
        texts.append(path.read_text("utf-8"))
    sheet.dismiss()
    return texts


def test_a_fork_is_played_on_names_its_parent_and_leaves_it_alone(run, open_studio, match, home):
    async def scenario():
        studio = await open_studio(match)
        window = studio.window()
        stored = window.path.read_bytes()
        go_to_the_lie(studio)
        place = studio.playhead.place
        click(studio.top.take_over)
        studio.sheet.seat.choose(HUNTER)
        studio.sheet.opponents.choose("mock")
        click(button(studio.sheet, "Sit down"))
        table = await next_page(window, TableScreen)
        assert (table.shown.seat, table.shown.role) == (HUNTER, Role.HUNTER)
        assert NIGHT_TALK not in visible_text(table)
        await play_until(window)
        [fork] = set(Library(home).folder.glob("*.jsonl")) - {window.path}
        assert read_match(fork).calls
        assert window.path.read_bytes() == stored

        window.routes.open_studio(fork, back=window.show_home)
        studio = await next_page(window, StudioScreen)
        assert window.path.stem in studio.top.about.text()
        click(studio.top.original)
        studio = await next_page(window, StudioScreen)
        assert (studio.analysis.record, studio.playhead.place) == (match, place)

    run(scenario())


@pytest.mark.usefixtures("sharp_scenery")
def test_unfinished_twins_give_the_same_pixels_and_exports(run, open_studio, tmp_path):
    async def impression(record, seat):
        record = with_person(record, seat)
        studio = await open_studio(
            replace(record, entries=(*record.entries, Shown(len(record.events), seat)))
        )
        await until(lambda: studio.analysis.suspicion(seat))
        press(studio.window(), Key.Key_End)
        seen = []
        for name in studio.pages:
            turn_to(studio, name)
            seen += [visible_text(studio), studio.grab().toImage()]
        return seen + [export(studio, tmp_path / f"match.{s}") for s in ("html", "md", "json")]

    async def scenario():
        pair = next(p for p in twins(Change.ROLES, 3, board=DEFAULT_BOARD) if not p.first.result)
        assert await impression(pair.first, pair.seat) == await impression(pair.second, pair.seat)

    run(scenario())


def test_an_unfinished_match_is_opened_only_by_giving_it_up(
    run, open_studio, match, home, tmp_path
):
    async def scenario():
        moment = next(n for n, e in enumerate(match.events) if isinstance(e, ev.Exiled))
        studio = await open_studio(left_at(match, moment))
        window = studio.window()
        click(studio.table.seats[WOLF])
        assert studio.playhead.viewpoint == SEER
        assert list(studio.pages) == ["now", "board", "suspects"]
        assert (studio.analysis.odds, studio.analysis.decisions) == ([], {})
        assert not studio.top.take_over.isVisible()
        views = [json.loads(text)["view"] for text in export(studio, tmp_path / "match.json")]
        assert views == ["public", SEER]
        assert NIGHT_TALK not in visible_text(studio)

        click(studio.top.give_up)
        click(button(studio.sheet, "Cancel"))
        assert Library(home).unfinished() == [window.path]
        click(studio.top.give_up)
        click(button(studio.sheet, "Give up"))
        studio = await next_page(window, StudioScreen)
        assert NIGHT_TALK in visible_text(studio)
        assert "Given up" in studio.top.about.text()
        assert Library(home).unfinished() == []

    run(scenario())


@pytest.mark.parametrize(("language", "share"), [("en", 0), ("zh", 0.6)])
def test_a_file_cut_off_anywhere_opens_up_to_the_cut(run, open_window, language, share, home):
    story = Story()
    story.exile(WOLF)
    header, lines = as_lines([story.record.header]), as_lines(story.record.entries)
    home.mkdir()
    (path := home / "cut.jsonl").write_bytes(header + lines[: 5 + round(share * len(lines))])

    async def scenario():
        window = open_window(language=language)
        window.routes.open_studio(path, back=window.show_home)
        studio = await next_page(window, StudioScreen)
        assert window.context.words("studio.cut_off") in studio.top.about.text()
        events = studio.analysis.timeline.events
        assert list(events) == story.record.events[: len(events)]
        press(window, Key.Key_End)
        for name in studio.pages:
            turn_to(studio, name)
            studio.grab()

    run(scenario())
