import asyncio
from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QLineEdit

from moonhollow.background import THINKING, in_background, start
from moonhollow.characters.character import SHIPPED, read_character, shipped
from moonhollow.characters.roster import Roster
from moonhollow.match.plan import MatchPlan
from moonhollow.records.library import Library
from moonhollow.rules.boards import Role
from moonhollow_desktop.art.figures import Expression
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.gallery.character_page import CharacterPage
from moonhollow_desktop.gallery.editor_page import EditorPage
from moonhollow_desktop.gallery.screen import GalleryScreen
from moonhollow_desktop.home.screen import HomeScreen
from moonhollow_desktop.widgets.controls import Link
from tests.characters.samples import BLUE, RED, SAMPLE, is_near, opened, red_over_blue
from tests.characters.zhipu_server import DESCRIPTION, KEY, failure, serving
from tests.window.dialogs import open_sheet, pick_file, reply, tap
from tests.window.hands import (
    button,
    click,
    only_match,
    played_offline,
    press,
    random_table,
    until,
    visible_text,
)


@pytest.fixture
def roster(home):
    return Roster(home)


@pytest.fixture
def server(monkeypatch):
    with serving(monkeypatch) as server:
        yield server


@pytest.fixture
def photo(tmp_path):
    path = tmp_path / "相册" / "我.webp"
    path.parent.mkdir()
    red_over_blue().save(path)
    return path


@pytest.fixture
def visit(open_window, roster):
    """The window and its Gallery, after pressing these."""

    async def visit(*names, **settings):
        window = open_window(**settings)
        await tap(window, window.context.words("home.gallery"))
        for name in names:
            await tap(window, name)
        await until(lambda: window.page.state.meetings is not None)
        return window, window.page

    return visit


async def at(screen, kind):
    return await until(lambda: isinstance(screen.page, kind) and screen.page)


async def told(window, text):
    await until(lambda: text in visible_text(window))


def test_characters_and_cards_are_searched_and_filtered(run, visit):
    async def scenario():
        window, screen = await visit(language="zh")
        browser = screen.browser
        assert browser.shown() == list(SHIPPED)
        browser.search.setText(" ＲＯＳＥＳ magistrate")
        assert [key for key, tile in browser.tiles.items() if tile.isVisible()] == ["ilse"]
        browser.search.setText("zzz")
        assert window.context.words("gallery.nothing") in visible_text(window)
        browser.search.clear()
        browser.personality.choose("joker")
        assert browser.shown() == ["odo", "tilly"]
        click(browser.tiles["odo"])
        press(window, Qt.Key.Key_Right)
        assert screen.key == "tilly"
        press(window, Qt.Key.Key_Escape)
        browser.tabs.setCurrentIndex(1)
        browser.search.setText("king")
        assert (bool(button(window, "狼王")), button(window, "女巫")) == (True, None)
        browser.search.clear()
        browser.side.choose("wolves")
        assert button(window, "女巫") is None
        await tap(window, "狼人")
        assert "悍跳" in visible_text(await open_sheet(window))
        for _ in range(2):
            press(window, Qt.Key.Key_Escape)
        assert isinstance(window.page, HomeScreen)

    run(scenario())


def test_a_page_tells_the_story_and_the_record_and_leads_to_the_replay(run, open_window, home):
    record = played_offline(random_table(seed=1, role=Role.SEER))
    path, wolf = Library(home).add(record), record.header.setup.roles.index(Role.WEREWOLF)
    key = record.header.occupants[wolf].character

    async def scenario():
        window, wanted = open_window(), []
        window.show_page(screen := GalleryScreen(window.context, key))
        screen.replay_wanted.connect(wanted.append)
        await told(window, f"you won {int(record.result.winner == 'village')} of 1")
        before = visible_text(window)
        assert shipped(key).story.en in before
        assert f"{shipped(key).name.en}: Werewolf · you: Seer" in before
        await tap(window, "Hear more")
        assert visible_text(window) != before
        click(screen.findChild(Link))
        assert wanted == [path]
        screen.browser.group.choose("met")
        assert len(screen.browser.shown()) == 8

    run(scenario())


def test_a_question_goes_with_the_page_that_asked_it(run, visit):
    async def scenario():
        window, screen = await visit("New character")
        screen.page.story.lines["name"].setText("Odile")
        click(button(window, "Save"))
        press(window, Qt.Key.Key_Escape)
        assert button(window, "Discard")
        await at(screen, CharacterPage)
        assert not button(window, "Discard")

    run(scenario())


def test_a_character_is_created_edited_duplicated_and_deleted(run, visit, roster):
    name = "<b>{x}&amp;"

    async def scenario():
        window, screen = await visit("New character")
        editor = screen.page
        for typed, problem in (("", "a name first"), ("ILSE", "already called"), ("7", "misheard")):
            editor.story.lines["name"].setText(typed)
            await tap(window, "Save")
            await told(window, problem)
        editor.story.lines["name"].setText(name)
        editor.story.paragraphs["story"].setPlainText("<img src=x> {name}")
        await tap(window, "中文")
        editor.story.lines["name"].setText("阿福")
        editor.tabs.setCurrentIndex(1)
        first = editor.draft.look
        await tap(window, "Roll a new face")
        await tap(window, "Skin 7")
        await tap(window, "Save")
        key = (await at(screen, CharacterPage)).key
        made = roster.find(key)
        assert (made.name.zh, made.look.skin) == ("阿福", "#8a583a")
        assert made.look != first.changed(skin="#8a583a")
        labels = [each for each in window.findChildren(QLabel) if each.text().startswith("<")]
        assert {made.name.en, made.story.en} <= {label.text() for label in labels}
        assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
        await tap(window, "Edit")
        screen.page.story.lines["trade"].setText("Miller")
        press(window, Qt.Key.Key_Escape)
        await reply(window, "Discard")
        await tap(window, "Duplicate")
        twin = await until(lambda: screen.key != key and screen.key)
        assert roster.find(twin).name.zh == "阿福 II"
        await tap(window, "Save a seat at my table")
        await tap(window, "Delete")
        await reply(window, "Delete")
        await until(lambda: screen.page is screen.browser)
        assert (roster.find(key), roster.find(twin)) == (made, None)
        assert (screen.state.choices.guests, window.notices) == ((), [])

    run(scenario())


def test_my_own_picture_is_framed_worn_and_taken_off_again(run, visit, roster, photo):
    async def scenario():
        window, screen = await visit("Ilse", "Edit")
        drawn = portrait("ilse", 80, 1).toImage()
        screen.page.tabs.setCurrentIndex(2)
        await tap(window, "Use a picture of mine…")
        await pick_file(window, SAMPLE)
        assert "not a picture" in (await until(lambda: window.notices)).pop()
        await tap(window, "Use a picture of mine…")
        await pick_file(window, photo)
        sheet = await open_sheet(window)
        cropper = sheet.focusWidget()
        cropper.zoom.setValue(300)
        for _ in range(50):
            QTest.keyClick(cropper, Qt.Key.Key_Up)
        await reply(window, "Use it")
        await until(lambda: screen.page.draft.avatar)
        assert roster.find("ilse").avatar is None
        await tap(window, "Save")
        await at(screen, CharacterPage)
        assert is_near(portrait("ilse", 80, 1).toImage().pixelColor(40, 20).getRgb(), BLUE)
        await tap(window, "Restore")
        await reply(window, "Restore")
        await until(lambda: portrait("ilse", 80, 1).toImage() == drawn)
        await until(lambda: not button(window, "Restore"))
        await tap(window, "Edit")
        (await at(screen, EditorPage)).tabs.setCurrentIndex(2)
        await tap(window, "Portrait: picture 1")
        assert screen.page.draft.avatar == roster.kept_pictures("ilse", "avatar")[0]

    run(scenario())


def test_my_picture_is_at_the_table_after_a_restart_with_no_visit_here(run, open_window, roster):
    roster.save("ilse", read_character(SAMPLE))

    async def scenario():
        open_window().routes.start(MatchPlan(seed=1))
        assert is_near(portrait("ilse", 80, 1).toImage().pixelColor(40, 20).getRgb(), RED)

    run(scenario())


def test_a_character_is_imported_shared_and_seated(run, visit, home, tmp_path):
    async def scenario():
        window, screen = await visit("Odo", "Play as Odo", "Back", "Import…")
        await pick_file(window, SAMPLE)
        await tap(window, "Share…")
        await pick_file(window, tmp_path / "给朋友")
        await until(lambda: window.notices)
        assert read_character(tmp_path / "给朋友.json") == read_character(SAMPLE)
        await tap(window, "Save a seat at my table")
        assert is_near(portrait(screen.key, 80, 1).toImage().pixelColor(40, 20).getRgb(), RED)
        window.routes.start(MatchPlan(seed=1))
        header = only_match(home).header
        assert header.names[header.user_seat] == "Odo"
        assert "Marta" in header.names.values()

    run(scenario())


def test_every_expression_is_a_different_face(themed_app):
    for key in SHIPPED:
        faces = [portrait(key, 64, 1, expression=each).toImage() for each in Expression]
        assert len({bytes(face.constBits()) for face in faces}) == len(Expression), key


def test_without_a_key_the_buttons_explain_and_a_pasted_key_works(run, visit, server, monkeypatch):
    monkeypatch.delenv("MOONHOLLOW_API_KEY")

    async def scenario():
        window, _ = await visit("Ilse", "Paint…", "Describe a picture of mine…")
        assert "open.bigmodel.cn" in visible_text(await open_sheet(window))
        await reply(window, "Close")
        await tap(window, "Paint")
        (await open_sheet(window)).findChild(QLineEdit).setText(f" {KEY}\n")
        assert server.requests["paint"] == []
        await reply(window, "Save")
        await until(lambda: window.notices)
        await tap(window, "Paint")
        await told(window, "Done.")

    run(scenario())


def test_a_painting_replaces_nothing_until_i_say_and_can_be_undone(run, visit, server, roster):
    server.script["paint"] = [failure(429, 1113)]

    async def scenario():
        window, screen = await visit("Ilse", "Paint…", "Paint")
        await told(window, "balance")
        await tap(window, "Paint")
        await told(window, "Done.")
        await tap(window, "Back")
        await reply(window, "Cancel")
        assert roster.find("ilse") == shipped("ilse")
        await tap(window, "Use what is ticked")
        await told(window, "in use")
        assert opened(roster.find("ilse").art).size == (864, 1152)
        assert roster.find("ilse").avatar == screen.page.previews[0].paintings["avatar"].picture
        await tap(window, "Undo")
        await told(window, "are back")
        assert roster.find("ilse") == shipped("ilse")

    run(scenario())


def test_painting_many_goes_on_past_a_refusal_and_can_be_cancelled(run, visit, server, roster):
    server.script["paint"] = [failure(400, 1301), None, server.HANG]

    async def scenario():
        window, screen = await visit()
        screen.browser.personality.choose("joker")
        await tap(window, "Paint them all…")
        await tap(window, "Paint")
        await until(lambda: not server.script["paint"])
        assert "Painting Tilly: picture 4 of 4" in visible_text(window)
        assert "content filter" in screen.page.previews[0].status.text()
        await tap(window, "Cancel")
        await tap(window, "Use what is ticked")
        await told(window, "in use")
        assert roster.find("odo") == shipped("odo")
        assert (bool(roster.find("tilly").avatar), roster.find("tilly").art) == (True, None)
        server.release.set()
        await until(lambda: roster.kept_pictures("tilly", "art"))
        assert len(server.requests["paint"]) == 3

    run(scenario())


def test_my_picture_is_uploaded_only_after_i_agree(run, visit, server, photo):
    async def scenario():
        window, screen = await visit("Ilse", "Paint…")
        for answer in ("Cancel", "Upload"):
            await tap(window, "Describe a picture of mine…")
            await pick_file(window, photo)
            assert photo.name in visible_text(await open_sheet(window))
            await asyncio.sleep(0.1)
            assert server.requests["look"] == []
            await reply(window, answer)
        await until(lambda: screen.page.description.toPlainText() == DESCRIPTION)
        (upload,) = server.uploads
        assert is_near(upload.getpixel((300, 100)), RED)

    run(scenario())


def test_a_change_is_made_even_if_the_gallery_is_left_at_once(run, visit, roster):
    async def scenario():
        window, screen = await visit()
        screen.show_character("ilse")
        await until(lambda: button(window, "Duplicate"))
        busy = Event()
        start(lambda: busy.wait(5), THINKING)
        await tap(window, "Duplicate")
        await asyncio.sleep(0.05)
        window.show_home()
        await asyncio.sleep(0.05)
        busy.set()
        await until(lambda: len(roster.everyone()[0]) > len(SHIPPED))
        await in_background(lambda: None, THINKING)

    run(scenario())


def test_a_description_for_the_painter_outlasts_leaving(run, visit):
    async def scenario():
        window, screen = await visit("Ilse", "Paint…")
        screen.page.description.setPlainText("A judge in a red scarf")
        await tap(window, "Back")
        await tap(window, "Paint…")
        assert screen.page.description.toPlainText() == "A judge in a red scarf"

    run(scenario())
