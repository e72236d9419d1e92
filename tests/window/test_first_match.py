"""What someone who has never played is told."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow_desktop.table.pages import CardPage
from tests.window.hands import click, play_until, random_table, until, visible_text


async def sit_as(window, role, stop):
    window.routes.start(random_table(seed=1, seat=1, role=role))
    return await play_until(window, stop)


def at_the_card(table):
    return isinstance(table.table.stage.page, CardPage)


def at_the_election(table):
    return table.dialog and table.dialog.ask.kind is AskKind.RUN


def test_the_card_says_my_side_and_what_the_others_call_me(run, open_window):
    async def deal():
        for role, side in (Role.WITCH, "village"), (Role.WEREWOLF, "wolves"):
            table = await sit_as(open_window(), role, at_the_card)
            await until(table.table.stage.page.isVisible)
            told = f"You win with the {side}. The others call you Traveller."
            assert told in visible_text(table.table.stage)

    run(deal())


def test_a_wolf_who_has_yet_to_meet_the_pack_is_not_told_that_it_hunts_alone(run, open_window):
    async def deal():
        table = await sit_as(open_window(), Role.WEREWOLF, at_the_card)
        assert table.role.facts.toPlainText() == table.shown.words("roles.werewolf.power")

    run(deal())


def test_a_click_on_my_turn_to_speak_leaves_me_in_the_draft(run, open_window):
    async def look_around():
        window = open_window()
        table = await sit_as(window, Role.WEREWOLF, lambda table: table.dialog)
        for control in table.top.speeds.button(2), table.side.tabs.tabBar():
            click(control)
            QTest.keyClicks(window.focusWidget(), "hop ")
        assert table.composer.box.toPlainText() == "hop hop "

    run(look_around())


def test_tips_keep_up_with_the_match_without_a_click(run, open_window):
    async def read():
        window = open_window()
        tips = (await sit_as(window, Role.VILLAGER, at_the_election)).tips
        assert "counts 1.5" in tips.text.text()  # It explains a number, so it has jumped the queue.
        tips.reading.setInterval(1)
        await until(lambda: "Press C" in tips.text.text() and not tips.reading.isActive())
        assert tips.isVisible()
        seen = {"card", "role.villager", "space", "sheriff", "copilot"}
        assert window.context.settings.tips_seen == seen
        click(tips.got_it)
        assert not tips.isVisible()

    run(read())


def test_advice_given_during_an_election_says_that_it_is_about_the_exile(run, open_window):
    def at_a_campaign_speech(table):
        return not table.dialog and table.shown.knowledge.yet_to_speak

    async def ask():
        table = await sit_as(open_window(), Role.VILLAGER, at_a_campaign_speech)
        table.side.toggle_advice()
        await until(lambda: not table.side.copilot.thinking.is_running)
        await until(lambda: "Vote for" in visible_text(table.side))
        assert "Whom to exile" in visible_text(table.side)

    run(ask())


def test_unfinished_matches_are_told_apart_by_my_role(run, open_window):
    def offered(window):
        found = window.page.findChildren(QAbstractButton, "continue")
        return len(found) == 2 and {each.text().partition("  ")[0] for each in found}

    async def leave_two():
        window = open_window()
        for role in Role.WITCH, Role.VILLAGER:
            click((await sit_as(window, role, at_the_election)).top.leave)
        labels = await until(lambda: offered(window))
        assert labels == {"Continue as the Witch", "Continue as a Villager"}

    run(leave_two())
