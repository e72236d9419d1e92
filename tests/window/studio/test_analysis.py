import pytest

from moonhollow.analysis.estimates import OddsEstimate
from moonhollow.analysis.jobs import Job
from moonhollow.analysis.odds import Odds
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.events import Winner
from moonhollow_desktop.table.screen import TableScreen
from moonhollow_desktop.widgets.controls import Link
from tests.analysis.matches import HUNTER, OTHER_WOLF, SEER, VILLAGER, WOLF, under_other_rules
from tests.window.hands import button, click, play_until, until, visible_text
from tests.window.studio.helpers import MOTIVE, go_to_the_lie, next_page, place_where, turn_to


def test_the_odds_are_played_out_in_other_processes_with_progress(run, open_studio, watched):
    async def scenario():
        studio = await open_studio(watched, processes=True)
        assert studio.playback.bar.isVisible()
        await until(studio.playback.deeper.isVisible)
        odds = turn_to(studio, "odds")
        await until(lambda: "Bots played on 2 times" in visible_text(odds))
        click(studio.playback.deeper)
        await until(lambda: "Bots played on 4 times" in visible_text(odds))

    run(scenario())


def test_my_decisions_are_graded_unasked_and_can_be_played_again(run, open_studio, match):
    async def scenario():
        studio = await open_studio(match)
        await until(studio.playback.deeper.isVisible)
        assert {played.seat for played in studio.analysis.comparisons} == {SEER}
        choices = turn_to(studio, "choices")
        assert "Night 1 · Check" in visible_text(choices)
        click(button(choices, "Play it again"))
        click(button(studio.sheet, "Sit down"))
        table = await next_page(studio.window(), TableScreen)
        await play_until(table.window(), lambda table: table.dialog)
        assert (table.dialog.ask.seat, table.dialog.ask.kind) == (SEER, AskKind.CHECK)

    run(scenario())


def test_a_turning_point_is_explained_and_leads_to_its_place(run, open_studio, match, monkeypatch):
    def odds(estimate):
        wins = [10] * 2 + [90] * len(estimate.jobs)
        pairs = zip(estimate.jobs, wins, strict=False)
        return [Odds(job.event, (won, 100 - won), 100) for job, won in pairs]

    async def scenario():
        studio = await open_studio(match)
        await until(lambda: studio.analysis.turns)
        [link] = turn_to(studio, "odds").findChildren(Link)
        assert "from 10% to 90%" in link.text()
        assert "seat 2 (Werewolf)" in link.text()
        assert "◆ Day 1" in visible_text(studio)
        sentence = link.text()
        click(link)
        assert studio.playhead.on_stage == ev.Exiled(OTHER_WOLF)
        assert sentence in visible_text(turn_to(studio, "now"))

    monkeypatch.setattr(OddsEstimate, "odds", property(odds))
    run(scenario())


def test_a_lie_is_listed_with_the_truth_and_its_believers(run, open_studio, match):
    async def scenario():
        studio = await open_studio(match)
        lies = turn_to(studio, "lies")
        assert "Player 1 was a Werewolf" in visible_text(lies)
        _, believer = lies.findChildren(Link)
        assert "Player 5 believed it" in believer.text()
        click(believer)
        assert studio.playhead.on_stage.seat == HUNTER

    run(scenario())


def test_the_analysis_follows_whichever_seat_is_chosen(run, open_studio, watched):
    async def scenario():
        studio = await open_studio(watched)
        seat = turn_to(studio, "choices").seat
        seat.choose(WOLF)
        seat.choose(None)
        await until(studio.playback.deeper.isVisible)
        seat.choose(VILLAGER)
        assert {played.seat for played in await until(lambda: studio.analysis.comparisons)} == {
            VILLAGER
        }

    run(scenario())


def test_a_moment_is_run_again_with_one_decision_changed(run, open_studio, match):
    async def scenario():
        studio = await open_studio(match)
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


def test_the_odds_climb_towards_the_name_of_the_side_that_is_winning(run, open_studio, match):
    def is_green(image, xs, ys):
        colours = [image.pixelColor(x, y) for x in xs for y in ys]
        return sum(c.green() - c.red() for c in colours) > 0

    async def look():
        studio = await open_studio(match)
        studio.playhead.watch("god")
        await until(lambda: studio.analysis.odds)
        assert match.result.winner is Winner.VILLAGE
        image = studio.playback.slider.grab().toImage()
        label, end = range(20, 90), range(image.width() - 40, image.width() - 12)
        top, bottom = range(18, 31), range(62, 75)
        assert [is_green(image, label, rows) for rows in (top, bottom)] == [True, False]
        assert is_green(image, end, range(34, 44))

    run(look())


def test_the_analysis_opens_from_its_file_with_no_play_outs(run, open_studio, match, monkeypatch):
    async def scenario():
        studio = await open_studio(match)
        await until(studio.playback.deeper.isVisible)
        made, window = (studio.analysis.odds, studio.analysis.comparisons), studio.window()
        window.show_home()
        await until(lambda: list(window.path.parent.glob("analysis/*.analysis")))
        monkeypatch.setattr(Job, "play", None)
        studio = await open_studio(match)
        await until(studio.playback.deeper.isVisible)
        assert (studio.analysis.odds, studio.analysis.comparisons) == made

    run(scenario())


@pytest.mark.parametrize(("language", "why"), [("en", "Today's rules"), ("zh", "按现在的规则")])
def test_a_match_under_other_rules_shows_all_but_play_outs(run, open_studio, match, language, why):
    async def scenario():
        studio = await open_studio(under_other_rules(match), language=language)
        await until(lambda: studio.analysis.suspicion("god"))
        go_to_the_lie(studio)
        assert MOTIVE in visible_text(studio)
        assert turn_to(studio, "lies").findChildren(Link)
        for name in ("odds", "choices"):
            assert why in visible_text(turn_to(studio, name))
        assert not studio.top.take_over.isVisible()
        assert not studio.playback.bar.isVisible()
        assert studio.window().notices == []

    run(scenario())
