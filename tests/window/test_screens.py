from functools import partial
from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QPushButton,
    QWidget,
)

from moonhollow.players.cast import Personality
from moonhollow.records.settings import load_settings
from moonhollow.rules.boards import BOARDS, Role
from moonhollow.text.catalogue import Language
from moonhollow_desktop.home.panels import todays_cast
from moonhollow_desktop.home.screen import Destination, HomeScreen
from moonhollow_desktop.widgets.rules_sheet import rules_sheet
from tests.window.fit import clipped
from tests.window.hands import button, click, only_match, press, random_table, until, visible_text


def test_new_match_deals_what_was_chosen(run, open_window, home):
    async def choose():
        window = open_window()
        click(button(window, "New match"))
        screen = window.page
        click(screen.boards.cards["guard9"])
        screen.boards.editor.counts[Role.VILLAGER].setValue(4)
        screen.boards.editor.switches["bidding"].click()
        screen.role.choose(Role.GUARD)
        screen.seat.choose(10)
        screen.seats.choices[2].choose("random")
        screen.language.choose(Language.ZH)
        screen.seed.setText(" ４２ ")
        click(screen.start)

    run(choose())
    header = only_match(home).header
    assert (header.user_seat, header.setup.roles[9], header.setup.seed) == (10, Role.GUARD, 42)
    assert (header.setup.board.name, header.setup.board.rules.bidding) == ("custom", True)
    assert (header.language, header.occupants[1].player) == (Language.ZH, "random")


def test_new_match_says_why_it_cannot_deal(run, open_window):
    async def choose():
        window = open_window()
        window.routes.show_new_match()
        screen = window.page
        screen.boards.editor.counts[Role.WEREWOLF].setValue(0)
        assert "at least one werewolf" in screen.problem.text()
        assert not screen.start.isEnabled()
        click(screen.boards.cards["classic9"])
        assert screen.start.isEnabled()
        screen.seed.setText("1.5")
        assert "whole number" in screen.problem.text()
        press(window, Qt.Key.Key_Escape)
        assert isinstance(window.page, HomeScreen)

    run(choose())


def test_settings_are_saved_at_once_and_used(run, open_window, tmp_path):
    folder = tmp_path / "我的对局"
    folder.mkdir()

    async def change():
        window = open_window()
        click(button(window, "Settings"))
        window.page.nudge.setValue(200)
        window.page.use_folder(folder)
        window.page.use_folder(tmp_path / "missing")
        assert "missing" in window.notices.pop()
        QTest.keyClicks(window.page.name, " Ann ")
        window.page.language.choose(Language.ZH)
        assert "数据文件夹" in visible_text(window)
        window.routes.start(random_table())

    run(change())
    saved = load_settings()
    assert (saved.nudge_seconds, saved.skip_seconds, saved.language) == (200, 201, Language.ZH)
    assert "Ann" in only_match(folder).header.names.values()


def test_a_match_that_cannot_be_read_says_why(run, open_window, home):
    (home / "matches/unfinished").mkdir(parents=True)
    (home / "matches/unfinished/a.jsonl").write_text('{"format": "moonhollow-match", "version": 9}')

    async def resume():
        window = open_window()
        click(await until(lambda: window.findChild(QAbstractButton, "continue")))
        assert "needs a newer Moonhollow" in (await until(lambda: window.notices))[0]

    run(resume())


def test_a_data_folder_that_cannot_be_written_says_so(run, open_window, tmp_path):
    (tmp_path / "file").touch()

    async def play():
        window = open_window(data_folder=tmp_path / "file")
        click(button(window, "Play"))
        assert window.notices[0].startswith("Cannot use")

    run(play())


@pytest.mark.parametrize("language", Language)
def test_the_rules_of_every_board_can_be_read(language, run, open_window):
    async def read():
        window = open_window(language=language)
        words = window.context.words
        for board in BOARDS.values():
            sheet = rules_sheet(window.page, words, board)
            sheet.open()
            assert (words("rules.sheriff") in visible_text(sheet)) == board.rules.sheriff
            press(window, Qt.Key.Key_Escape)
            assert not sheet.isVisible()

    run(read())


def area(widget):
    """What it shows of itself, in the window's coordinates."""
    return widget.visibleRegion().translated(widget.mapTo(widget.window(), widget.rect().topLeft()))


@pytest.mark.parametrize("language", Language)
def test_every_screen_fits_the_smallest_window_and_names_its_controls(language, run, open_window):
    async def look():
        window = open_window(size=(1024, 560), language=language)
        table = random_table(BOARDS["classic12"], role=Role.WEREWOLF, language=language)
        screens = [partial(window.routes.go, d) for d in Destination if d is not Destination.ABOUT]
        profile = partial(window.routes.show_gallery, "ilse")
        for show in (*screens, profile, partial(window.routes.start, table), window.show_home):
            show()
            await until(lambda: True)
            if show is profile:
                await until(lambda: window.page.key)
            elif isinstance(window.page, HomeScreen) and show not in screens:
                await until(lambda: window.findChild(QAbstractButton, "continue"))
            assert clipped(window) == []
            assert window.size().toTuple() == (1024, 560)
            buttons = [b for b in window.page.findChildren(QPushButton) if b.isVisible()]
            for one, other in combinations(buttons, 2):
                assert not area(one).intersects(area(other)), (one.text(), other.text())
            for widget in window.page.findChildren(QWidget):
                is_stop = widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
                is_inner = widget.focusProxy() or isinstance(widget.parent(), QAbstractSpinBox)
                if widget.isVisible() and is_stop and not is_inner:
                    assert widget.accessibleName() or getattr(widget, "text", str)(), widget

    run(look())


@pytest.mark.parametrize("place", [Destination.NEW_MATCH, Destination.SETTINGS, Destination.ARENA])
def test_scrolling_a_page_changes_no_choice_that_passes_under_the_pointer(place, run, open_window):
    async def scroll():
        window = open_window(size=(1024, 620))
        window.routes.go(place)
        page = window.page
        fields = page.findChildren(QComboBox) + page.findChildren(QAbstractSpinBox)
        await until(lambda: all(field.isEnabled() for field in fields))
        for field in fields:
            shown = field.currentText if isinstance(field, QComboBox) else field.text
            before, spot, notch = shown(), QPointF(5, 5), QPoint(0, -120)
            keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
            wheel = QWheelEvent(
                spot, spot, QPoint(), notch, *keys, Qt.ScrollPhase.NoScrollPhase, False
            )
            QApplication.sendEvent(field, wheel)
            assert shown() == before, field.accessibleName()

    run(scroll())


def test_home_shows_one_character_of_each_personality(run, open_window):
    async def count():
        return len(await todays_cast(open_window().context, 1.0))

    assert run(count()) == len(Personality)
