import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from moonhollow.records.advisor_games import read_game
from moonhollow.records.board_files import SavedBoards, with_name
from moonhollow.records.positions import parse_position
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import BOARDS, Role
from moonhollow.rules.events import Shot
from moonhollow.rules.knowledge import Knowledge
from moonhollow_desktop.advisor.screen import AdvisorScreen
from moonhollow_desktop.advisor.setup import AdvisorSetup
from tests.records.made_up_roles import make_the_doctor
from tests.window.hands import button, click, pick_from_menu, until, visible_text


async def begin(window, role, seat=1, pack=()):
    click(button(window.page, window.context.words("advisor.title")))
    setup = window.page
    setup.seat.choose(seat)
    setup.role.choose(role)
    setup.names[5].setText("<b>Ann</b>")
    for mate in pack:
        click(setup.pack.buttons[mate])
    click(setup.start)
    return window.page


async def advice_of(screen):
    await until(lambda: not screen.tabs.copilot.thinking.is_running)
    return screen.tabs.copilot.advice


def open_form(screen, kind):
    click(screen.entry.kinds[kind])
    return screen.entry.form


def enter(screen, kind, **picks):
    form = open_form(screen, kind)
    for field, seats in picks.items():
        for seat in seats:
            click(getattr(form, field).buttons[seat])
    click(screen.entry.add)


def say(screen, seat, text):
    form = open_form(screen, "speech")
    click(form.speaker.buttons[seat])
    form.box.setPlainText(text)
    QTest.keyClick(form.box, Qt.Key.Key_Return)


def test_a_whole_day_is_entered_and_moves_the_advice(run, open_window):
    async def scenario():
        screen = await begin(open_window(), Role.SEER)
        assert (await advice_of(screen)).move.kind is AskKind.CHECK
        night = screen.entry.form
        click(night.pickers["check"].buttons[4])
        night.found_wolf[0].setChecked(True)
        click(screen.entry.add)
        enter(screen, "election", candidates=[1, 7], sheriff=[7])
        enter(screen, "dawn", dead=[2])
        before = await advice_of(screen)
        say(screen, 7, "I am the seer, and 5 is good")
        after = await advice_of(screen)
        assert before.wolf[4] == 1
        assert after.wolf[7] > max(0.5, before.wolf[7])
        assert "<b>Ann</b>" in visible_text(screen)

        ballot = open_form(screen, "ballot")
        ballot.votes.choices[1].choose(4)
        ballot.votes.choices[7].choose(3)
        assert ballot.exiled.seat == 3  # The sheriff's vote counts for more.
        click(screen.entry.add)
        assert (screen.entry.form.kind, screen.entry.form.day) == ("night", 2)
        enter(screen, "shot", shooter=[3], target=[7])
        enter(screen, "badge", heir=[5])
        enter(screen, "reveal", holder=[7])
        enter(screen, "self_destruct", wolf=[4])
        assert sorted((await advice_of(screen)).dead) == [2, 3, 4, 7]
        assert len(screen.game.events) == 9

    run(scenario())


def test_undo_and_redo_and_the_game_is_there_next_time(run, open_window, home):
    async def scenario():
        window = open_window()
        screen = await begin(window, Role.VILLAGER)
        enter(screen, "dawn", dead=[2])
        say(screen, 3, "我是预言家，5号查杀")
        accused = (await advice_of(screen)).wolf[5]
        click(screen.undo)
        assert (await advice_of(screen)).wolf[5] < accused
        click(screen.redo)
        again = open_window()
        again.routes.show_advisor()
        assert isinstance(again.page, AdvisorScreen)
        assert (await advice_of(again.page)).wolf[5] == accused
        (path,) = home.glob("advisor/*.jsonl")
        assert parse_position(1, path.read_text("utf-8")).view() == read_game(path).view()

    run(scenario())


def test_the_witch_is_advised_once_she_names_the_victim(run, open_window):
    async def scenario():
        screen = await begin(open_window(), Role.WITCH)
        click(screen.entry.form.pickers["kill"].buttons[6])
        assert (await advice_of(screen)).move.choice is Act.HEAL
        screen.entry.form.healed.setChecked(True)
        click(screen.entry.add)
        enter(screen, "dawn")
        assert list(open_form(screen, "night").pickers) == ["poison"]
        assert (await advice_of(screen)).move.kind is AskKind.POTION

    run(scenario())


@pytest.mark.parametrize("language", ["en", "zh"])
def test_what_cannot_be_entered_says_why_and_keeps_the_draft(run, open_window, language):
    async def scenario():
        window = open_window(language=language)
        setup = await begin(window, Role.WEREWOLF, pack=[2])
        assert isinstance(setup, AdvisorSetup)
        assert "3" in setup.problem.text()
        click(setup.pack.buttons[3])
        click(setup.start)
        screen = window.page
        form = open_form(screen, "speech")
        form.box.setPlainText("vote 4")
        click(screen.entry.add)
        assert screen.entry.problem.text()
        assert (form.box.toPlainText(), screen.game.events) == ("vote 4", [])
        assert (await advice_of(screen)).table is not None

    run(scenario())


def test_a_speech_keeps_every_part_of_a_stance_that_is_added_by_hand(run, open_window):
    async def scenario():
        screen = await begin(open_window(), Role.VILLAGER)
        form = open_form(screen, "speech")
        click(form.speaker.buttons[2])
        for labels in [("Question", "Whom", "3", "4"), ("Opinion", "among", "4", "6", "4, 6")]:
            click(await until(lambda: button(form, "+ add")))
            pick_from_menu(*labels)
        click(screen.entry.add)
        assert "asks 3 about 4 · a wolf in 4, 6" in screen.log.toPlainText().replace("\xa0", " ")

    run(scenario())


def test_a_damaged_game_is_reported_and_left_alone(run, open_window, home):
    async def scenario():
        path = home / "advisor" / "1.jsonl"
        path.parent.mkdir(parents=True)
        path.write_text('{"board": "classic9"')
        window = open_window()
        window.routes.show_advisor()
        assert isinstance(window.page, AdvisorSetup)
        assert len(window.notices) == 1
        assert path.read_text() == '{"board": "classic9"'

    run(scenario())


def test_a_wolf_names_the_wolf_king_whose_shot_shows_no_card(run, open_window):
    async def scenario():
        window = open_window()
        setup = await begin(window, Role.WEREWOLF)
        setup.board.choose("wolfking12")
        assert [role for role, each in setup.special.items() if each.isVisible()] == [
            Role.WOLF_KING
        ]
        for mate in (2, 3, 12):
            click(setup.pack.buttons[mate])
        click(setup.special[Role.WOLF_KING].buttons[12])
        click(setup.start)
        screen = window.page
        enter(screen, "ballot", exiled=[12])
        enter(screen, "shot", shooter=[12], target=[6])
        known = screen.game.view().events
        assert Knowledge.of(known).roles[12] is Role.WOLF_KING
        assert Shot(12, 6, None) in known

    run(scenario())


@pytest.mark.parametrize(
    ("kind", "field", "seats"), [("killer", "attack", [4]), ("protector of two", "protect", [4, 6])]
)
def test_a_made_up_role_has_a_night_of_its_own(run, open_window, monkeypatch, kind, field, seats):
    async def scenario():
        window = open_window()
        window.routes.show_advisor()
        window.page.board.choose("village9")
        window.page.role.choose(Role.DOCTOR)
        click(window.page.start)
        screen = window.page
        night = screen.entry.form
        assert (list(night.pickers), night.question()[1].picks) == ([field], len(seats))
        for seat in seats:
            click(night.pickers[field].buttons[seat])
        click(screen.entry.add)
        assert screen.game.events[0].powers == {1: seats}
        enter(screen, "dawn")
        assert bool(open_form(screen, "night").pickers) is (kind != "killer")

    make_the_doctor(monkeypatch, kind)
    monkeypatch.setattr(AdvisorScreen, "_consult_copilot", lambda screen: None)
    run(scenario())


async def begin_on(window, board, role):
    click(button(window.page, window.context.words("advisor.title")))
    window.page.board.choose(board)
    window.page.role.choose(role)
    click(window.page.start)
    return window.page


def test_the_rarer_roles_nights_are_entered(run, open_window):
    async def scenario():
        screen = await begin_on(open_window(), "gargoyle12", Role.GARGOYLE)
        assert (await advice_of(screen)).move.kind is AskKind.INSPECT
        click(screen.entry.form.pickers["inspect"].buttons[4])
        screen.entry.form.card.choose(Role.WEREWOLF)
        click(screen.entry.add)
        assert (await advice_of(screen)).wolf[4] == 1
        return screen.game

    assert run(scenario()).events[0].card is Role.WEREWOLF


@pytest.mark.parametrize(
    ("role", "field", "picks"), [(Role.CUPID, "bind", (3, 5)), (Role.VILLAGER, "lover", (5,))]
)
def test_lovers_are_entered_and_one_follows_the_other(role, field, picks, run, open_window):
    async def scenario():
        screen = await begin_on(open_window(), "lovers10", role)
        for seat in picks:
            click(screen.entry.form.pickers[field].buttons[seat])
        click(screen.entry.add)
        enter(screen, "dawn")
        enter(screen, "ballot", exiled=[5])
        enter(screen, "followed", follower=[3 if role is Role.CUPID else 1])
        assert not screen.entry.kinds["night"].isVisible()
        return Knowledge.of(screen.game.view().events)

    known = run(scenario())
    assert known.lovers == tuple(sorted(known.deaths)) == (3 if role is Role.CUPID else 1, 5)


def test_a_gravekeeper_is_asked_only_after_an_exile(run, open_window):
    async def scenario():
        screen = await begin_on(open_window(), "gargoyle12", Role.GRAVEKEEPER)
        assert not screen.entry.kinds["night"].isVisible()
        enter(screen, "dawn")
        enter(screen, "ballot", exiled=[5])
        screen.entry.form.found_wolf[0].setChecked(True)
        click(screen.entry.add)
        return Knowledge.of(screen.game.view().events)

    assert run(scenario()).wolves == {5}


def test_a_duel_and_a_pardon_are_entered_on_a_board_of_my_own(run, open_window, home):
    async def scenario():
        screen = await begin_on(open_window(), "Ours", Role.VILLAGER)
        enter(screen, "dawn")
        enter(screen, "duel", knight=[2], target=[3])
        assert not screen.entry.kinds["duel"].isVisible()
        ballot = open_form(screen, "ballot")
        click(ballot.exiled.buttons[4])
        ballot.pardoned.setChecked(True)
        click(screen.entry.add)
        return await advice_of(screen), Knowledge.of(screen.game.view().events)

    SavedBoards(home).save(with_name(BOARDS["grand16"], "Ours"))
    advice, known = run(scenario())
    assert (advice.wolf[3], advice.wolf[4], [*known.deaths], known.pardoned) == (0, 0, [2], {4})
    assert known.board.rules == BOARDS["grand16"].rules
