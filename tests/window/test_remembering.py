"""The window remembers my choices, and never throws away what I typed."""

import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QLineEdit, QSpinBox

from moonhollow.match.plan import usual_board
from moonhollow.records.settings import load_settings
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.text.catalogue import Language
from moonhollow_desktop.academy.screen import TrainingBar
from moonhollow_desktop.drafts import Draft
from moonhollow_desktop.game_over.screen import GameOverScreen
from moonhollow_desktop.studio.screen import StudioScreen
from moonhollow_desktop.widgets.fields import DropDown, Value, remember
from tests.window.dialogs import open_sheet, reply, tap
from tests.window.hands import button, click, play_until, press, random_table, until
from tests.window.test_advisor import begin, enter, open_form, say
from tests.window.test_table import at_dialog


@pytest.fixture
def after_a_kill(open_window, home, tmp_path):
    """A new window on the files as they are, with no chance for the old one to save anything."""

    async def after_a_kill(last_words):
        drafts = home / "drafts"
        await until(lambda: any(last_words in p.read_text() for p in drafts.glob("[!.]*.json")))
        leftovers = shutil.ignore_patterns("*.lock", "*.tmp")
        return open_window(data_folder=shutil.copytree(home, tmp_path / "copy", ignore=leftovers))

    return after_a_kill


async def resume(window):
    click(await until(lambda: window.findChild(QAbstractButton, "continue")))
    return await until(lambda: getattr(window.page, "dialog", None) and window.page)


def test_a_draft_and_its_corrections_outlast_leaving_and_a_kill(run, open_window, after_a_kill):
    async def write():
        window = open_window()
        window.routes.start(random_table(seed=1, role=Role.WEREWOLF, seat=1))
        table = await play_until(window, at_dialog(AskKind.WOLF_TALK))
        table.composer.box.setPlainText("刀5号\nI will claim seer")
        await tap(table, "Remove: 1 poses as Seer")
        click(table.top.leave)
        table = await resume(window)
        QTest.keyClicks(table.composer.box, " tomorrow")
        table = await resume(await after_a_kill("tomorrow"))
        speech = table.composer.speech
        assert speech.text == "刀5号\nI will claim seer tomorrow"
        assert [stance.kind for stance in speech.stances] == ["attack"]

    run(write())


def test_a_draft_that_was_said_does_not_come_back(run, open_window, home):
    async def speak():
        window = open_window()
        window.routes.start(random_table(seed=1, role=Role.WEREWOLF, seat=1))
        table = await play_until(window, at_dialog(AskKind.WOLF_TALK))
        QTest.keyClicks(table.composer.box, "Good evening\r")

    run(speak())
    assert list(home.glob("drafts/*")) == []


def test_the_advisor_keeps_a_speech_until_it_is_entered(run, open_window, after_a_kill):
    async def write():
        screen = await begin(open_window(), Role.VILLAGER)
        form = open_form(screen, "speech")
        click(form.speaker.buttons[7])
        form.box.setPlainText("I am the seer")
        open_form(screen, "dawn")
        click(screen.entry.add)
        assert screen.entry.form.box.toPlainText() == "I am the seer"
        window = await after_a_kill("the seer")
        window.routes.show_advisor()
        click(window.page.entry.add)
        entered = window.page.game.events[-1]
        assert (entered.seat, entered.text) == (7, "I am the seer")
        assert window.page.entry.form.box.toPlainText() == ""
        await tap(window, window.context.words("advisor.new_game"))
        assert window.page.names[5].text() == "<b>Ann</b>"

    run(write())


def test_the_advisor_keeps_a_half_entered_ballot_until_it_is_added(run, open_window, after_a_kill):
    async def write():
        screen = await begin(open_window(), Role.VILLAGER)
        enter(screen, "dawn", dead=[2])
        ballot = open_form(screen, "ballot")
        ballot.votes.choices[1].choose(4)
        ballot.votes.choices[3].choose(None)
        click(ballot.exiled.buttons[5])
        say(screen, 7, "Wait, I am the seer")
        window = await after_a_kill('/5": true')
        window.routes.show_advisor()
        ballot = open_form(window.page, "ballot")
        assert (ballot.votes.votes, ballot.exiled.seats) == ({1: 4, 3: None}, [5])
        click(window.page.entry.add)
        click(window.page.undo)
        assert open_form(window.page, "ballot").votes.votes == {}

    run(write())


def test_the_length_of_training_is_as_i_left_it(run, open_window, after_a_kill):
    async def choose():
        window = open_window()
        window.routes.show_academy()
        window.findChild(TrainingBar).games.choose(30_000)
        window = await after_a_kill("30000")
        window.routes.show_academy()
        assert window.findChild(TrainingBar).games.value == 30_000

    run(choose())


def test_a_remembered_value_that_no_longer_fits_is_passed_over(run, open_window):
    async def recall():
        context = open_window().context
        stale = {"player": "llm@deleted", "games": 10**12, "seed": 3, "on": "yes"}
        Draft(context, "form", dict[str, Value]).keep(stale)
        player, games = DropDown("Player", [("bot", "Bot")]), QSpinBox(value=5)
        seed, on = QLineEdit("0"), QCheckBox()
        remember(context, "form", {"player": player, "games": games, "seed": seed, "on": on})
        assert (player.value, games.value(), seed.text(), on.isChecked()) == ("bot", 5, "0", False)

    run(recall())


def test_an_unsaved_character_comes_back_until_it_is_discarded(run, open_window, after_a_kill):
    async def editor_in(window):
        window.routes.show_gallery()
        await tap(window, "New character")
        return window.page.page

    async def write():
        editor = await editor_in(open_window())
        await tap(editor, "Roll a new face")
        editor.story.lines["name"].setText("Ada")
        await tap(editor, "中文")
        editor.story.paragraphs["story"].setPlainText("长" * 500 + "end")
        window = await after_a_kill('end"')
        again = await editor_in(window)
        assert (again.story.values(), again.draft) == (editor.story.values(), editor.draft)
        again.leave()
        await reply(window, window.context.words("gallery.discard.yes"))
        assert (await editor_in(window)).story.lines["name"].text() == ""

    run(write())


def test_a_half_written_lesson_comes_back(run, open_window, after_a_kill):
    async def editor_in(window):
        window.routes.show_academy()
        await until(lambda: window.page.snapshot)
        await tap(window, window.context.words("academy.lessons.tab"))
        await tap(window, "Add a lesson")
        return await open_sheet(window)

    async def write():
        window = open_window()
        (await editor_in(window)).box.setPlainText("Claim early")
        press(window, Qt.Key.Key_Escape)
        sheet = await editor_in(await after_a_kill("Claim early"))
        assert sheet.box.toPlainText() == "Claim early"

    run(write())


def test_new_match_opens_as_i_left_it_but_for_the_seed(run, open_window, after_a_kill):
    async def choose():
        window = open_window()
        window.routes.show_new_match()
        screen = window.page
        click(screen.boards.cards["guard9"])
        screen.boards.editor.counts[Role.VILLAGER].setValue(4)
        screen.boards.editor.switches["bidding"].click()
        screen.role.choose(Role.GUARD)
        screen.seat.choose(10)
        screen.language.choose(Language.ZH)
        screen.seed.setText("42")
        screen.seats.choices[2].choose("random")
        window = await after_a_kill("random")
        window.routes.show_new_match()
        assert window.page.plan() == screen.plan().again()

    run(choose())


@pytest.mark.parametrize(
    "stored", [b"", b"[", b"\xff", b'{"version": 1, "value": {"board": {"name": "x"}}}']
)
def test_a_damaged_draft_is_as_good_as_none(stored, run, open_window, home):
    (home / "drafts").mkdir(parents=True)
    (home / "drafts" / "new-match.json").write_bytes(stored)

    async def look():
        window = open_window()
        window.routes.show_new_match()
        assert window.page.plan().board == usual_board(open_floor=True)

    run(look())


def test_a_draft_that_cannot_be_saved_says_so_once_and_is_still_there(run, open_window, home):
    home.mkdir(exist_ok=True)
    (home / "drafts").touch()

    async def write():
        window = open_window()
        draft = Draft(window.context, "note", str)
        draft.keep("one")
        await until(lambda: window.notices)
        draft.keep("two")
        await window.context.before_closing[-1]()
        await until(lambda: True)
        assert (len(window.notices), draft.read()) == (1, "two")

    run(write())


def test_the_speed_lasts_from_match_to_match(run, open_window):
    async def watch():
        window = open_window()
        window.routes.start(random_table(seed=1))
        click(button(window, "Speed 4×"))
        window.routes.start(random_table(seed=2))
        assert button(window, "Speed 4×").isChecked()
        assert window.page.client.feed._speed == 4

    run(watch())
    assert load_settings().speed == 4


def test_back_from_the_replay_returns_to_the_result(run, open_window):
    async def study():
        window = open_window()
        window.routes.start(random_table(seed=1, watch="public"))
        click(window.page.top.skip)
        await until(lambda: isinstance(window.page, GameOverScreen))
        result = window.page.verdict.text()
        await tap(window, "Watch the replay")
        await until(lambda: isinstance(window.page, StudioScreen))
        click(window.page.top.leave)
        assert window.page.verdict.text() == result

    run(study())
