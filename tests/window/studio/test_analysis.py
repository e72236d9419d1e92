from moonhollow.analysis.chances import Chance, Odds
from moonhollow.analysis.inquiries import OddsInquiry
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.events import Winner
from moonhollow_desktop.table.screen import TableScreen
from moonhollow_desktop.widgets.link import Link
from tests.analysis.matches import (
    HUNTER,
    OTHER_WOLF,
    SEER,
    VILLAGER,
    WOLF,
)
from tests.window.hands import button, click, play_until, until, visible_text
from tests.window.studio.hands import next_page, place_where, turn_to


def test_the_odds_are_played_out_in_other_processes_with_progress(run, study, watched):
    async def scenario():
        studio = await study(watched, processes=True)
        assert studio.transport.bar.isVisible()
        await until(studio.transport.deeper.isVisible)
        odds = turn_to(studio, "odds")
        await until(lambda: "Bots played on 2 times" in visible_text(odds))
        click(studio.transport.deeper)
        await until(lambda: "Bots played on 4 times" in visible_text(odds))

    run(scenario())


def test_my_decisions_are_judged_unasked_and_can_be_played_again(run, study, match):
    async def scenario():
        studio = await study(match)
        await until(studio.transport.deeper.isVisible)
        assert {deed.seat for deed in studio.findings.verdicts} == {SEER}
        choices = turn_to(studio, "choices")
        assert "Night 1 · Check" in visible_text(choices)
        click(button(choices, "Play it again"))
        click(button(studio.sheet, "Sit down"))
        table = await next_page(studio.window(), TableScreen)
        await play_until(table.window(), lambda table: table.dialog)
        assert (table.dialog.ask.seat, table.dialog.ask.kind) == (SEER, AskKind.CHECK)

    run(scenario())


def test_a_turning_point_is_explained_and_leads_to_its_place(run, study, match, monkeypatch):
    def chances(inquiry):
        wins = [10] * 2 + [90] * len(inquiry.jobs)
        pairs = zip(inquiry.jobs, wins, strict=False)
        return [Chance(job.event, Odds(won, 100 - won, 100)) for job, won in pairs]

    async def scenario():
        studio = await study(match)
        await until(lambda: studio.findings.turns)
        [link] = turn_to(studio, "odds").findChildren(Link)
        assert "from 10% to 90%" in link.text()
        assert "seat 2 (Werewolf)" in link.text()
        sentence = link.text()
        click(link)
        assert studio.playhead.on_stage == ev.Exiled(OTHER_WOLF)
        assert sentence in visible_text(turn_to(studio, "now"))

    monkeypatch.setattr(OddsInquiry, "chances", property(chances))
    run(scenario())


def test_a_lie_is_listed_with_the_truth_and_its_believers(run, study, match):
    async def scenario():
        studio = await study(match)
        lies = turn_to(studio, "lies")
        assert "Player 1 was a Werewolf" in visible_text(lies)
        _, believer = lies.findChildren(Link)
        assert "Player 5 believed it" in believer.text()
        click(believer)
        assert studio.playhead.on_stage.seat == HUNTER

    run(scenario())


def test_the_analysis_follows_whichever_seat_is_chosen(run, study, watched):
    async def scenario():
        studio = await study(watched)
        seat = turn_to(studio, "choices").seat
        seat.choose(WOLF)
        seat.choose(None)
        await until(studio.transport.deeper.isVisible)
        seat.choose(VILLAGER)
        assert {deed.seat for deed in await until(lambda: studio.findings.verdicts)} == {VILLAGER}

    run(scenario())


def test_a_moment_is_run_again_with_one_decision_changed(run, study, match):
    async def scenario():
        studio = await study(match)
        studio.playhead.seek(place_where(studio, lambda event: isinstance(event, ev.Checked)))
        click(await until(lambda: button(studio, "What if…")))
        sheet = studio.sheet
        await until(sheet.run.isEnabled)
        sheet.instead.choose(HUNTER)
        click(sheet.run)
        await until(lambda: "over 4 play-outs" in sheet.count.text())
        assert "seat 1 (as played)" in sheet.bars.accessibleName()
        assert "seat 5" in sheet.result.text()

    run(scenario())


def test_the_odds_climb_towards_the_name_of_the_side_that_is_winning(run, study, match):
    def is_green(image, xs, ys):
        colours = [image.pixelColor(x, y) for x in xs for y in ys]
        return sum(c.green() - c.red() for c in colours) > 0

    async def look():
        studio = await study(match)
        studio.playhead.watch("god")
        await until(lambda: studio.findings.chances)
        assert match.result.winner is Winner.VILLAGE
        image = studio.transport.timeline.grab().toImage()
        label, end = range(20, 90), range(image.width() - 40, image.width() - 12)
        top, bottom = range(18, 31), range(62, 75)
        assert [is_green(image, label, rows) for rows in (top, bottom)] == [True, False]
        assert is_green(image, end, range(34, 44))

    run(look())
