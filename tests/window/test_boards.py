"""The board cards, the editor, and the user's own boards."""

from collections import Counter

import pytest

from moonhollow.records.board_files import SavedBoards, read_board
from moonhollow.rules.boards import BOARDS, Role
from moonhollow.rules.events import Winner
from moonhollow.text.catalogue import Language
from moonhollow_desktop.context import words_in
from moonhollow_desktop.new_match import balance
from tests.window.dialogs import pick_file
from tests.window.fit import clipped
from tests.window.hands import button, click, only_match, until, visible_text


def picker_in(window, tab=0):
    window.routes.show_new_match()
    window.page.boards.tabs.setCurrentIndex(tab)
    return window.page.boards


@pytest.mark.parametrize("language", Language)
def test_every_board_has_a_card_that_chooses_it(language, run, open_window):
    async def choose():
        window, chosen = open_window(language=language, open_floor=False), {}
        boards = picker_in(window)
        for tab in range(4):
            boards.tabs.setCurrentIndex(tab)
            assert clipped(window) == []
            for card in [card for card in boards.cards.values() if card.isVisible()]:
                click(card)
                assert [each for each in boards.cards.values() if each.isChecked()] == [card]
                chosen[card.board.name] = window.page.plan().board
        for players in range(6, 13):
            boards.players.setValue(players)
            chosen[f"party{players}"] = window.page.plan().board
        return chosen

    assert run(choose()) == BOARDS


def test_a_board_is_built_saved_shared_deleted_imported_and_played(
    run, open_window, home, tmp_path
):
    async def build():
        window = open_window()
        boards = picker_in(window, 3)
        editor = boards.editor
        editor.counts[Role.KNIGHT].setValue(1)
        editor.switches["peaceful_first_night"].click()
        click(editor.save)
        assert "needs a name" in editor.told.text()
        editor.name.setText("<b>Friday")
        click(editor.save)
        (built,) = SavedBoards(home).all()[0]
        assert (Role.KNIGHT in built.roles, built.rules.peaceful_first_night) == (True, True)
        click(editor.share)
        await pick_file(window, shared)
        assert read_board(shared) == built

        editor.counts[Role.IDIOT].setValue(1)
        click(editor.save)
        click(button(window, "Cancel"))
        boards.tabs.setCurrentIndex(2)
        click(boards.cards["<b>Friday"])
        assert editor.board() == built
        click(boards.delete)
        click(button(window, "Delete it"))
        assert SavedBoards(home).all() == ([], [])
        click(boards.import_file)
        await pick_file(window, shared)
        assert "<b>Friday" in visible_text(boards.tabs)
        click(window.page.start)

    shared = tmp_path / "friday.json"
    run(build())
    assert only_match(home).header.setup.board.name == "<b>Friday"


def test_the_estimate_plays_the_board_and_an_edit_clears_it(run, open_window, monkeypatch):
    async def estimate():
        editor = picker_in(open_window(), 3).editor
        editor.show_board(BOARDS["classic6"])
        editor.counts[Role.WEREWOLF].setValue(8)
        click(editor.balance.run)
        await editor.balance.playing.task
        told = editor.balance.told.text()
        editor.counts[Role.WEREWOLF].setValue(0)
        assert not editor.balance.told.isVisible()
        click(editor.balance.run)
        await until(lambda: "at least one werewolf" in editor.balance.told.text())
        return told

    monkeypatch.setattr(balance, "MATCHES", 12)
    assert "In 12 matches" in (told := run(estimate()))
    assert "favours the wolves" in told


@pytest.mark.parametrize(("wolves", "verdict"), [(55, "fair"), (65, "leans"), (75, "favours")])
def test_a_side_is_called_favoured_only_beyond_doubt(wolves, verdict):
    wins = Counter({Winner.WOLVES: wolves, Winner.VILLAGE: 100 - wolves})
    assert verdict in balance.told(wins, words_in(Language.EN), is_final=True)
