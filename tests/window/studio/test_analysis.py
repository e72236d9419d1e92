import pytest

from moonhollow.analysis.jobs import Job
from moonhollow.analysis.odds import Odds, odds_of
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.events import Winner
from moonhollow_desktop.studio import analysis
from moonhollow_desktop.table.screen import TableScreen
from moonhollow_desktop.widgets.controls import Link
from tests.analysis.matches import (
    HUNTER,
    OTHER_VILLAGER,
    OTHER_WOLF,
    SEER,
    VILLAGER,
    WOLF,
    last_vote,
    under_other_rules,
    with_person,
)
from tests.window.hands import button, click, play_until, until, visible_text
from tests.window.studio.helpers import MOTIVE, go_to_the_lie, next_page, place_where, turn_to


def test_the_odds_are_there_as_it_opens_with_no_play_outs(run, open_studio, watched, monkeypatch):
    async def scenario():
        studio = await open_studio(watched)
        village, wolves = turn_to(studio, "odds").chart.series
        assert len(village.points) > 5
        assert (village.points[-1].y, wolves.points[-1].y) == (1, 0)

    monkeypatch.setattr(Job, "play", None)
    run(scenario())


def test_it_opens_on_what_mattered_which_leads_to_the_reason_and_to_what_if(run, open_studio):
    async def scenario():
        studio = await open_studio(with_person(last_vote(VILLAGER), SEER))
        await until(lambda: "What mattered" in visible_text(studio))
        links = studio.pages["now"].findChildren(Link)
        click(next(x for x in links if x.text() == "Day 3, seat 3 (Seer): voting against seat 6."))
        assert isinstance(studio.playhead.on_stage, ev.BallotCounted)
        for name in ("choices", "now"):
            text = visible_text(turn_to(studio, name))
            assert "Better was voting against seat 1" in text
            assert "With hindsight" in text
        studio.playhead.watch(SEER)
        assert "Better was" in visible_text(studio)
        assert "With hindsight" not in visible_text(studio)
        click(button(studio, "What if…"))
        await until(studio.sheet.run.isEnabled)
        assert studio.sheet.instead.value == WOLF

    run(scenario())


def test_it_says_when_nothing_mattered_and_offers_the_whole_table(run, open_studio):
    async def scenario():
        studio = await open_studio(with_person(last_vote(VILLAGER), OTHER_VILLAGER))
        choices = turn_to(studio, "choices")
        await until(lambda: "whole table" in visible_text(choices))
        assert "Better was" not in visible_text(choices)
        click(next(x for x in choices.findChildren(Link) if "whole table" in x.text()))
        await until(lambda: "Better was" in visible_text(choices))
        assert choices.seat.value is None

    run(scenario())


def test_my_decisions_are_judged_unasked_and_can_be_played_again(run, open_studio, match):
    async def scenario():
        studio = await open_studio(match)
        assert {each.played.seat for each in await until(lambda: studio.analysis.judged)} == {SEER}
        choices = turn_to(studio, "choices")
        assert "Night 1, seat 3 (Seer): checking seat 1." in visible_text(choices)
        click(button(choices, "Play it again"))
        click(button(studio.sheet, "Sit down"))
        table = await next_page(studio.window(), TableScreen)
        await play_until(table.window(), lambda table: table.dialog)
        assert (table.dialog.ask.seat, table.dialog.ask.kind) == (SEER, AskKind.CHECK)

    run(scenario())


def test_a_turning_point_is_explained_and_leads_to_its_place(run, open_studio, match, monkeypatch):
    def odds(timeline):
        exiled = timeline.events.index(ev.Exiled(OTHER_WOLF))
        return [Odds(o.event, 0.9 if o.event > exiled else 0.1) for o in odds_of(timeline)]

    async def scenario():
        studio = await open_studio(match)
        [link] = turn_to(studio, "odds").findChildren(Link)
        assert "from 10% to 90%" in link.text()
        assert "seat 2 (Werewolf)" in link.text()
        assert "◆ Day 1" in visible_text(studio)
        sentence = link.text()
        click(link)
        assert studio.playhead.on_stage == ev.Exiled(OTHER_WOLF)
        assert sentence in visible_text(turn_to(studio, "now"))

    monkeypatch.setattr(analysis, "odds_of", odds)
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
        seat.choose(HUNTER)
        judged = await until(lambda: studio.analysis.judged)
        assert {each.played.seat for each in judged} == {HUNTER}

    run(scenario())


def test_a_moment_is_run_again_with_one_decision_changed(run, open_studio, match):
    async def scenario():
        studio = await open_studio(match, processes=True)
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
        assert match.result.winner is Winner.VILLAGE
        image = studio.playback.slider.grab().toImage()
        label, end = range(20, 90), range(image.width() - 40, image.width() - 12)
        top, bottom = range(18, 31), range(62, 75)
        assert [is_green(image, label, rows) for rows in (top, bottom)] == [True, False]
        assert is_green(image, end, range(34, 44))

    run(look())


@pytest.mark.parametrize(("language", "why"), [("en", "Today's rules"), ("zh", "按现在的规则")])
def test_a_match_under_other_rules_shows_all_but_choices(run, open_studio, match, language, why):
    async def scenario():
        studio = await open_studio(under_other_rules(match), language=language)
        await until(lambda: studio.analysis.suspicion("god"))
        go_to_the_lie(studio)
        assert MOTIVE in visible_text(studio)
        assert turn_to(studio, "lies").findChildren(Link)
        assert why in visible_text(turn_to(studio, "choices"))
        assert turn_to(studio, "odds").chart.isVisible()
        assert not studio.top.take_over.isVisible()
        assert studio.window().notices == []

    run(scenario())
